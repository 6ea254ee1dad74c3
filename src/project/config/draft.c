#include "project/config/draft.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "front/fortran/needs.h"
#include "project/mirror/mentions.h"
#include "project/mirror/tree.h"
#include "project/target.h"
#include "tools/json.h"

#include <ctype.h>
#include <regex.h>
#include <string.h>

enum {
    MOST_LISTED = 8, // sources, before a pattern is shorter
    MOST_MENTIONED = 3,
    COMMENT_COLUMN = 30,
};

typedef struct {
    Draft *draft;
    Tree tree;
    const char *main; // the likeliest source that has one
} Survey;

static bool file_matches(const Survey *survey, const char *path, const char *pattern) {
    char *file = tree_origin(&survey->tree, path);
    Text text = {0};
    regex_t compiled;
    bool matches = false;
    if (file_read(file, &text) &&
        regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB) == 0) {
        matches = regexec(&compiled, text_string(&text), 0, NULL, 0) == 0;
        regfree(&compiled);
    }
    text_free(&text);
    free(file);
    return matches;
}

static bool has_file(const Survey *survey, const char *folder, const char *name) {
    return tree_find(&survey->tree, arena_adopt(&survey->draft->arena, path_join(folder, name)));
}

static bool has_makefile(const Survey *survey, const char *folder) {
    return has_file(survey, folder, "GNUmakefile") || has_file(survey, folder, "makefile") ||
           has_file(survey, folder, "Makefile");
}

static void offer(Draft *draft, const char *system, const char *command) {
    LIST_ADD(&draft->builds, (DraftBuild){system, command});
}

static void offer_folder(Survey *survey, const char *folder) {
    Arena *arena = &survey->draft->arena;
    const char *word = arguments_quote_word(arena_format(arena, "%s", folder), arena);
    if (has_makefile(survey, folder))
        offer(survey->draft, arena_format(arena, "a Makefile in %s", folder),
              arena_format(arena, "make -C %s", word));
    else
        offer(survey->draft, arena_format(arena, "CMake in %s", folder),
              arena_format(arena, "cmake -S %s -B build && cmake --build build", word));
}

static void find_builds(Survey *survey) {
    Draft *draft = survey->draft;
    if (has_makefile(survey, "."))
        offer(draft, "a Makefile", "make");
    if (has_file(survey, ".", "CMakeLists.txt"))
        offer(draft, "CMake", "cmake -S . -B build && cmake --build build");
    if (has_file(survey, ".", "configure"))
        offer(draft, "a configure script", "{ test -f Makefile || sh configure; } && make");
    else if (has_file(survey, ".", "configure.ac"))
        offer(draft, "configure.ac",
              "{ test -f Makefile || { autoreconf -i && sh configure; }; } && make");
    if (!draft->builds.count && has_makefile(survey, "src"))
        offer_folder(survey, "src");
}

static bool has_fortran_program(const Survey *survey, const char *path) {
    char *file = tree_origin(&survey->tree, path);
    FortranNeeds needs = {0};
    fortran_needs_of_file(&needs, file, fortran_form_of(path));
    bool found = needs.has_program;
    fortran_needs_free(&needs);
    free(file);
    return found;
}

static bool has_main(const Survey *survey, const char *path) {
    if (fortran_is_source(path))
        return has_fortran_program(survey, path);
    return file_matches(survey, path,
                        "(^|\r|\xef\xbb\xbf|(int|void)[ \t]+)main[ \t]*\\([^;]*($|\\{)");
}

static int merit_of_main(const Survey *survey, const char *path) {
    return 4 * !strstr(path, "test") + 2 * file_matches(survey, path, "cilk|omp|pthread") +
           (string_starts(basename(path), "main."));
}

static bool is_included(const Tree *tree, const char *path) {
    LIST_EACH (entry, &tree->entries)
        if (entry->kind == ENTRY_FILE &&
            mentions_have(entry->mentions, MENTION_INCLUDE, basename(path)))
            return true;
    return false;
}

static void shorten_sources(Draft *draft) {
    Arguments patterns = {0};
    LIST_EACH (source, &draft->sources)
        arguments_add_once(&patterns, arena_format(&draft->arena, "%.*s*%s",
                                                   (int)(basename(*source) - *source), *source,
                                                   path_extension(*source)));
    LIST_FREE(&draft->sources);
    draft->sources = patterns;
}

// One source with a main, and all that have none.
static void find_sources(Survey *survey) {
    Draft *draft = survey->draft;
    size_t total = 0;
    int best = -1;
    LIST_ADD(&draft->sources, NULL);
    LIST_EACH (entry, &survey->tree.entries) {
        if (entry->kind != ENTRY_FILE || !target_is_source(entry->path) ||
            path_leads_out(entry->path))
            continue;
        total++;
        const char *path = arena_format(&draft->arena, "%s", entry->path);
        if (is_included(&survey->tree, path))
            continue;
        if (!has_main(survey, path)) {
            LIST_ADD(&draft->sources, path);
            continue;
        }
        LIST_ADD(&draft->programs, path);
        if (merit_of_main(survey, path) > best) {
            best = merit_of_main(survey, path);
            survey->main = draft->sources.items[0] = path;
        }
    }
    if (best < 0)
        draft->sources.count = 0;
    else if (total == draft->sources.count && total > MOST_LISTED)
        shorten_sources(draft);
}

static bool has_source(const Tree *tree, const char *folder) {
    LIST_EACH (entry, &tree->entries)
        if (target_is_source(entry->path) && path_is_within(entry->path, folder))
            return true;
    return false;
}

// The outermost folders that have sources, and a build of their own.
static Arguments find_built_folders(const Survey *survey) {
    Arguments folders = {0};
    LIST_EACH (entry, &survey->tree.entries) {
        const char *path = entry->path;
        bool is_inner = false;
        LIST_EACH (outer, &folders)
            is_inner |= path_is_within(path, *outer);
        if (entry->kind == ENTRY_FOLDER && !is_inner && !path_leads_out(path) &&
            !strstr(path, "test") &&
            (has_makefile(survey, path) || has_file(survey, path, "CMakeLists.txt")) &&
            has_source(&survey->tree, path))
            LIST_ADD(&folders, path);
    }
    return folders;
}

static bool refuse_to_choose(const Arguments *folders, Failure *failure) {
    Text names = {0};
    for (size_t i = 0; i < folders->count && i < MOST_LISTED; i++)
        text_print(&names, "%s%s", i ? ", " : "", folders->items[i]);
    failure_hint(failure, "run 'heddle init' in the one that you want");
    failure_set(failure, FAILURE_USAGE, "each of these folders has a program of its own: %s%s",
                names.bytes, folders->count > MOST_LISTED ? " and more" : "");
    text_free(&names);
    return false;
}

// The folders that have a namesake of the likeliest source with a main, its own among them.
static Arguments find_versions(const Survey *survey) {
    Arguments folders = {0};
    LIST_EACH (program, &survey->draft->programs)
        if (strchr(survey->main, '/') && !strstr(*program, "test") &&
            strcmp(basename(*program), basename(survey->main)) == 0)
            LIST_ADD(&folders, arena_adopt(&survey->draft->arena, path_parent(*program)));
    return folders;
}

static bool has_one_version(const Survey *survey, Failure *failure) {
    Arguments folders = find_versions(survey);
    bool fine = folders.count < 2 || refuse_to_choose(&folders, failure);
    LIST_FREE(&folders);
    return fine;
}

// Such folders often hold versions of one program, whose sources must not be put together.
static bool prefer_built_folder(Survey *survey, Failure *failure) {
    Draft *draft = survey->draft;
    Arguments folders = find_built_folders(survey);
    bool is_loose = survey->main || !folders.count;
    LIST_EACH (folder, &folders)
        is_loose = is_loose && !path_is_within(survey->main, *folder);
    bool fine = is_loose || folders.count == 1 || refuse_to_choose(&folders, failure);
    if (!is_loose && fine) {
        offer_folder(survey, folders.items[0]);
        draft->sources.count = draft->programs.count = 0;
    }
    LIST_FREE(&folders);
    return fine;
}

// The folder to search for a header: `include` for include/sim/grid.h, and otherwise its own.
static void add_header_folder(Survey *survey, const Entry *header) {
    Draft *draft = survey->draft;
    const char *own = arena_adopt(&draft->arena, path_parent(header->path));
    LIST_EACH (entry, &survey->tree.entries) {
        if (entry->kind != ENTRY_FILE ||
            !mentions_have(entry->mentions, MENTION_INCLUDE, basename(header->path)) ||
            strcmp(arena_adopt(&draft->arena, path_parent(entry->path)), own) == 0)
            continue;
        arguments_add_once(
            &draft->flags,
            arena_format(&draft->arena, "-I%s", path_is_within(own, "include") ? "include" : own));
        return;
    }
}

bool draft_survey(Draft *draft, const char *root, Failure *failure) {
    Survey survey = {.draft = draft};
    bool fine = tree_scan(&survey.tree, &(TreeScan){.config = &(Config){.root = root}}, failure);
    if (fine && !draft->sources.count)
        find_builds(&survey);
    if (fine && !draft->sources.count && !draft->builds.count) {
        find_sources(&survey);
        fine = prefer_built_folder(&survey, failure) && has_one_version(&survey, failure);
    }
    draft->build = draft->builds.count ? draft->builds.items[0].command : NULL;
    bool wants_flags = !draft->build && !draft->flags.count;
    if (wants_flags)
        LIST_ADD(&draft->flags, "-O2");
    LIST_EACH (entry, &survey.tree.entries) {
        if (entry->kind == ENTRY_HUGE ||
            (entry->kind == ENTRY_FILE && entry->stamp.size > TREE_SMALL_BYTES))
            LIST_ADD(&draft->large_files, arena_format(&draft->arena, "%s", entry->path));
        if (wants_flags && target_is_header(entry->path) && !path_leads_out(entry->path))
            add_header_folder(&survey, entry);
    }
    tree_free(&survey.tree);
    if (!fine || draft->build || draft->sources.count)
        return fine;
    failure_hint(
        failure,
        "run it in the program's folder, or name the sources: heddle init sort.c util.c -- 100000");
    return failure_set(failure, FAILURE_USAGE,
                       "found no Makefile, no CMakeLists.txt and no source with a main here");
}

void draft_rank_programs(Draft *draft, const char *root) {
    const char **best = draft->programs.items;
    int most = -1;
    LIST_EACH (program, &draft->programs) {
        const char *name = basename(*program);
        int merit = 2 * !strstr(*program, "test") +
                    (strcasestr(basename(root), name) || strcmp(name, "main") == 0);
        if (merit > most) {
            most = merit;
            best = program;
        }
    }
    if (best) {
        const char *first = *best;
        *best = draft->programs.items[0];
        draft->programs.items[0] = first;
    }
}

// In a list, more characters are special. JSON's quoting is YAML's too.
static void add_scalar(Text *yaml, const char *text, bool in_list) {
    bool is_plain = *text &&
                    (isalnum((unsigned char)*text) || strchr("./", *text) ||
                     (*text == '-' && isalpha((unsigned char)text[1]))) &&
                    !strpbrk(text, in_list ? ":#,[]{}?\t\n\r" : ":#\t\n\r") &&
                    strcmp(text, "null") != 0;
    json_t *value = json_text(text);
    char *quoted = json_dumps(value, JSON_ENCODE_ANY);
    text_add(yaml, is_plain ? text : quoted);
    free(quoted);
    json_decref(value);
}

static void add_list(Text *yaml, const Arguments *items, size_t most) {
    text_add_char(yaml, '[');
    for (size_t i = 0; i < items->count && i < most; i++) {
        text_add(yaml, i ? ", " : "");
        add_scalar(yaml, items->items[i], true);
    }
    text_add_char(yaml, ']');
}

static void end_line(Text *yaml, const char *comment) {
    int used = (int)strlen(strrchr(yaml->bytes, '\n') + 1);
    text_print(yaml, "%*s# %s\n", used < COMMENT_COLUMN ? COMMENT_COLUMN - used : 2, "", comment);
}

static void add_key(Text *yaml, const char *key, const char *value, const char *comment) {
    text_print(yaml, "%s: ", key);
    add_scalar(yaml, value, false);
    end_line(yaml, comment);
}

static void add_program(Draft *draft, Text *yaml) {
    Arena *arena = &draft->arena;
    const char *arguments = arguments_to_line(&draft->arguments, arena);
    if (draft->build) {
        const char *program = draft->programs.count ? draft->programs.items[0] : "./program";
        add_key(yaml, "build", draft->build, "any command; Heddle stands in for gcc and clang");
        add_key(yaml, "run",
                arena_format(arena, "%s%s%s", arguments_quote_word(program, arena),
                             *arguments ? " " : "", arguments),
                "with arguments for a small input: it runs at every save");
    } else {
        text_add(yaml, "sources: ");
        add_list(yaml, &draft->sources, SIZE_MAX);
        text_add(yaml, "\n");
        add_key(yaml, "cflags", arguments_to_line(&draft->flags, arena),
                "Heddle adds -fopenmp, -pthread and -lm");
        add_key(yaml, "args", arguments, "for a small input: it runs at every save");
    }
    if (draft->programs.count > 1) {
        text_add(yaml, "# The programs here: ");
        add_list(yaml, &draft->programs, MOST_LISTED);
        text_add(yaml, "\n");
    }
}

void draft_write(Draft *draft, Text *yaml) {
    text_add(yaml, "# How Heddle builds and runs this program, in a private copy of this "
                   "folder.\nversion: 1\n");
    add_program(draft, yaml);
    add_key(yaml, "timeout", "60", "seconds for each run");
    text_add(yaml, "\n# cores: 16");
    end_line(yaml, "the machine that the advice is for");
    text_add(yaml, "# stdin: input.txt");
    end_line(yaml, "also env, cwd and setup");
    text_add(yaml, "# inputs: ");
    add_list(yaml,
             draft->large_files.count ? &draft->large_files
                                      : &(Arguments){(const char *[]){"data"}, 1, 1},
             MOST_MENTIONED);
    end_line(yaml, "large files that are only read, and need no copy");
    text_add(yaml, "# ignore: [logs]");
    end_line(yaml, "changes here start no run");
    text_add(yaml, "# remote: { host: bigbox, dir: work/sim }\n");
}

void draft_free(Draft *draft) {
    LIST_FREE(&draft->builds);
    LIST_FREE(&draft->sources);
    LIST_FREE(&draft->flags);
    LIST_FREE(&draft->programs);
    LIST_FREE(&draft->arguments);
    LIST_FREE(&draft->large_files);
    arena_free(&draft->arena);
}
