#include "lab/variants/capture.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "cc/option_table.h"
#include "project/config/insert.h"
#include "project/root.h"
#include "project/target.h"
#include "tools/json.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

typedef struct {
    const char *root, *folder;
    Arena *arena;
    Text keys;
    const char *stray; // a word of a compiler's line that only a shell could read
} Capture;

static const char *quote(Capture *capture, const char *text) {
    if (*text && text[strspn(text, LETTERS "-./=+ ")] == 0 && text[strlen(text) - 1] != ' ' &&
        *text != ' ' && strcasecmp(text, "null") != 0 && strcmp(text, "-") != 0 &&
        !string_starts(text, "- "))
        return text;
    return json_quote(text, capture->arena);
}

static void add_key(Capture *capture, const char *key, const char *value) {
    if (*value)
        text_print(&capture->keys, "%s%s: %s", capture->keys.length ? ", " : "", key,
                   quote(capture, value));
}

static const char *from_root(Capture *capture, const char *path) {
    const char *whole = arena_adopt(capture->arena, path_join(capture->folder, path));
    return path_is_within(whole, capture->root)
               ? arena_adopt(capture->arena, path_relative(capture->root, whole))
               : whole;
}

// Returns how many words set a variable.
static size_t add_environment(Capture *capture, const Arguments *command) {
    size_t count = 0;
    for (; count < command->count; count++) {
        const char *word = command->items[count];
        size_t length = strspn(word, LETTERS);
        if (!length || word[length] != '=')
            break;
        text_print(&capture->keys, "%s%.*s: %s", count ? ", " : "env: { ", (int)length, word,
                   quote(capture, word + length + 1));
    }
    text_add(&capture->keys, count ? " }" : "");
    return count;
}

// As in gcc, clang-19 and aarch64-linux-gnu-gcc.
static bool is_compiler(const char *word) {
    const char *name = basename(word);
    return !path_has_extension(name, ".sh .py") &&
           (strstr(name, "cc") || strstr(name, "clang") || strstr(name, "++") ||
            string_starts(name, "icx"));
}

static bool is_launcher(const char *word) {
    const char *name = basename(word);
    return strcmp(name, "ccache") == 0 || strcmp(name, "sccache") == 0 ||
           strcmp(name, "distcc") == 0;
}

static bool is_for_shell(const char *word) {
    return *word && *word != '-' &&
           (strchr("&|<>$`", *word) || strchr(word, ';') || word[1] == '>');
}

static void add_compilation(Capture *capture, const Arguments *words, size_t at) {
    Arguments flags = {0};
    Text sources = {0};
    for (; at < words->count; at++) {
        const char *word = words->items[at];
        bool takes_next = option_classify(word, NULL).takes_next && at + 1 < words->count;
        const char *next = takes_next ? words->items[++at] : NULL;
        if (is_for_shell(word))
            capture->stray = capture->stray ?: word;
        else if (*word != '-' && target_is_source(word))
            text_print(&sources, "%s%s", sources.length ? ", " : "",
                       quote(capture, from_root(capture, word)));
        else if (*word != '-')
            LIST_ADD(&flags, from_root(capture, word));
        else if (word[1] == 'I' || word[1] == 'L')
            LIST_ADD(&flags, arena_format(capture->arena, "%.2s%s", word,
                                          from_root(capture, next ?: word + 2)));
        else if (word[1] != 'o' && strcmp(word, "-c") != 0)
            arguments_add_list(&flags, (const char *[]){word, next, NULL});
    }
    add_key(capture, "cflags", arguments_to_line(&flags, capture->arena));
    if (sources.length)
        text_print(&capture->keys, "%ssources: [%s]", capture->keys.length ? ", " : "",
                   sources.bytes);
    text_free(&sources);
    LIST_FREE(&flags);
}

static void add_build(Capture *capture, const Arguments *words, size_t at) {
    const char *folder = from_root(capture, "."),
               *line = arguments_to_line(&(Arguments){words->items + at, words->count - at, 0},
                                         capture->arena);
    add_key(capture, "build",
            strcmp(folder, ".") == 0
                ? line
                : arena_format(capture->arena, "cd %s && %s",
                               arguments_quote_word(folder, capture->arena), line));
}

// One word is a whole command in quotes.
static void add_command(Capture *capture, const Arguments *command) {
    Arguments words = {0};
    if (command->count == 1)
        arguments_split(&words, *command->items, capture->arena);
    else
        arguments_add_all(&words, command);
    size_t at = add_environment(capture, &words);
    at += at + 1 < words.count && is_launcher(words.items[at]);
    const char *program = at < words.count ? words.items[at] : "";
    if (strcmp(basename(program), "heddle") == 0) {
        add_compilation(capture, &words, at + 2);
    } else if (is_compiler(program)) {
        add_key(capture, "cc", program);
        add_compilation(capture, &words, at + 1);
    } else if (command->count == 1 && !at && strcmp(capture->root, capture->folder) == 0) {
        add_key(capture, "build", *command->items);
    } else if (*program) {
        add_build(capture, &words, at);
    }
    LIST_FREE(&words);
}

// Returns why the file does not have that variant now; or NULL.
static const char *find_fault(const char *name, Arena *arena) {
    Config config = {0};
    Failure failure = {0};
    const char *fault = !config_load(&config, &failure) ? arena_format(arena, "%s", failure.message)
                        : !LAB_FIND(&config.lab.variants, name) ? "it would be lost"
                                                                : NULL;
    failure_free(&failure);
    config_free(&config);
    return fault;
}

// The variant that a project has when it lists none stays its reference.
static bool save(const Config *config, const char *name, const char *entry, Arena *arena,
                 Failure *failure) {
    static const char *const path[] = {"lab", "variants", NULL};
    Text old = {0}, text = {0};
    bool existed = file_read(PROJECT_FILE, &old);
    bool keeps_base = existed && !config->lab.variants.items->place.file &&
                      strcmp(name, "base") != 0 &&
                      (config->recipe.build.text || config->recipe.sources.count);
    text_add_bytes(&text, text_string(&old), old.length);
    const char *fault =
        (!keeps_base || yaml_insert(&text, path, "base: {}")) && yaml_insert(&text, path, entry)
            ? NULL
            : "its layout is unusual";
    if (!fault && !file_save(PROJECT_FILE, text.bytes, text.length))
        fault = strerror(errno);
    else if (!fault && (fault = find_fault(name, arena)))
        (void)(existed ? file_save(PROJECT_FILE, text_string(&old), old.length)
                       : unlink(PROJECT_FILE));
    text_free(&old);
    text_free(&text);
    if (fault)
        failure_hint(failure, "the entry for 'variants' under 'lab' was: %s", entry);
    return !fault || failure_set(failure, FAILURE_CONFIG,
                                 "cannot add the variant to " PROJECT_FILE ": %s", fault);
}

const char *variant_capture(const Config *config, const char *name, const Arguments *command,
                            const char *folder, Arena *arena, Failure *failure) {
    const Variant *earlier = config->path ? LAB_FIND(&config->lab.variants, name) : NULL;
    if (lab_check_name(name))
        failure_set(failure, FAILURE_USAGE, "%s", lab_check_name(name));
    else if (!command->count)
        failure_set(failure, FAILURE_USAGE,
                    "write it as 'heddle lab capture fast -- gcc -O3 sim.c -lm'");
    else if (earlier && (failure->place = earlier->place).file)
        failure_set(failure, FAILURE_USAGE, "there is a variant '%s' already", name);
    if (failure->kind)
        return NULL;
    Capture capture = {config->root ?: folder, folder, .arena = arena};
    add_command(&capture, command);
    const char *entry =
        arena_format(arena, "%s: { %s }", quote(&capture, name), text_string(&capture.keys));
    text_free(&capture.keys);
    if (capture.stray) {
        failure_set(failure, FAILURE_USAGE,
                    "'%s' needs a shell; give the compiler's command alone, and not in quotes",
                    capture.stray);
        return NULL;
    }
    return save(config, name, entry, arena, failure) ? entry : NULL;
}
