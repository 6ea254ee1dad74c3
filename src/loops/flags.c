#include "loops/flags.h"

#include "base/path.h"
#include "base/strings.h"
#include "cc/option_table.h"
#include "tools/json.h"

#include <string.h>

// clang refuses many of gcc's other flags.
void flags_for_reading(const Arguments *words, Arguments *flags) {
    static const char *const starts[] = {"-I",
                                         "-D",
                                         "-U",
                                         "-i",
                                         "-std=",
                                         "-ansi",
                                         "-O",
                                         "-march=",
                                         "-m32",
                                         "-mavx",
                                         "-msse",
                                         "-mfma",
                                         "-fopenmp",
                                         "-pthread",
                                         "-funsigned-char",
                                         "-fsigned-char",
                                         "-nostdinc",
                                         "--sysroot"};
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        Option option = option_classify(word, i + 1 < words->count ? words->items[i + 1] : NULL);
        size_t length = 1 + (option.takes_next && i + 1 < words->count);
        for (size_t j = 0; j < COUNT_OF(starts); j++)
            if (string_starts(word, starts[j]))
                arguments_add_array(flags, words->items + i, length);
        i += length - 1;
    }
}

// Relative folders are from `folder`, and not from ours.
static void add_from(const char *folder, const Arguments *words, Arena *arena, Arguments *flags) {
    Arguments own = {0};
    flags_for_reading(words, &own);
    for (size_t i = 0; i < own.count; i++) {
        const char *word = own.items[i];
        bool is_path = i && (strcmp(own.items[i - 1], "-I") == 0 ||
                             (string_starts(own.items[i - 1], "-i") && *word != '-'));
        if (string_starts(word, "-I") && word[2])
            word = arena_format(arena, "-I%s", arena_adopt(arena, path_join(folder, word + 2)));
        LIST_ADD(flags, is_path ? arena_adopt(arena, path_join(folder, word)) : word);
    }
    LIST_FREE(&own);
}

static void add_from_database(const char *database, const char *real, Arena *arena,
                              Arguments *flags) {
    json_t *entries = json_load_file(database, 0, NULL);
    Arguments words = {0};
    JSON_EACH (entry, entries) {
        const char *folder = json_get_text(entry, "directory");
        if (words.count ||
            strcmp(arena_adopt(arena, path_join(folder, json_get_text(entry, "file"))), real) != 0)
            continue;
        arguments_split(&words, json_get_text(entry, "command"), arena);
        JSON_EACH (word, json_object_get(entry, "arguments"))
            LIST_ADD(&words, arena_format(arena, "%s", json_string_value(word) ?: ""));
        add_from(folder, &words, arena, flags);
    }
    LIST_FREE(&words);
    json_decref(entries);
}

static const char *real_path_within(const Config *config, const char *path, Arena *arena) {
    const char *real = config->path ? arena_adopt(arena, realpath(path, NULL)) : NULL;
    return real && path_is_within(real, config->root) ? real : NULL;
}

// Headers that only the build makes, such as config.h, are in a tool's mirror.
static void add_built_headers(const Config *config, const char *real, Arena *arena,
                              Arguments *flags) {
    const char *tree = arena_format(arena, "%s/.heddle/mirrors/race/tree", config->root);
    const char *own = arena_format(arena, "%.*s", (int)(basename(real) - real), real);
    ARGUMENTS_ADD(flags, "-idirafter", arena_format(arena, "%s%s", tree, own));
    static const char *const usual[] = {"", "include", "src", "build"};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        ARGUMENTS_ADD(flags, "-idirafter",
                      arena_format(arena, "%s%s/%s", tree, config->root, usual[i]));
}

void flags_of_project(const Config *config, const char *path, Arena *arena, Arguments *flags) {
    const char *real = real_path_within(config, path, arena);
    if (!real)
        return;
    Arguments words = {0};
    arguments_split(&words, config->recipe.cflags.text ?: "", arena);
    // Where a makefile would most likely have said to look.
    ARGUMENTS_ADD(&words, "-idirafter", ".", "-idirafter", "include", "-idirafter", "src");
    add_from(config->root, &words, arena, flags);
    add_from_database(arena_format(arena, "%s/compile_commands.json", config->root), real, arena,
                      flags);
    add_from_database(arena_format(arena, "%s/build/compile_commands.json", config->root), real,
                      arena, flags);
    add_built_headers(config, real, arena, flags);
    LIST_FREE(&words);
}

bool project_builds(const Config *config, const char *path) {
    Arena arena = {0};
    bool builds = real_path_within(config, path, &arena) &&
                  (config->recipe.sources.count || config->recipe.run.text);
    arena_free(&arena);
    return builds;
}
