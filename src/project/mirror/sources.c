// The commands for a project that lists its `sources`, and has no build of its own.
#include "project/mirror/bench.h"

#include "base/folder.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/strings.h"
#include "project/mirror/compile.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

// A pattern or a folder stands for the sources in it, and a plain name for any file.
static bool add_matches(Bench *bench, const char *written, Arguments *files) {
    const char *pattern = arena_adopt(bench->arena, path_normalize(written));
    if (*pattern == '/' && path_is_within(pattern, bench->config->root))
        pattern = arena_adopt(bench->arena, path_relative(bench->config->root, pattern));
    struct stat status;
    if (stat(mirror_path(bench->mirror, pattern), &status) == 0 && S_ISREG(status.st_mode)) {
        if (!target_is_header(pattern))
            arguments_add_once(files, pattern);
        return true;
    }
    bool found = false;
    LIST_EACH (entry, &bench->mirror->manifest.tree.entries) {
        bool matches = strcmp(pattern, ".") == 0 ? !path_leads_out(entry->path)
                                                 : path_matches(pattern, entry->path);
        if (matches && entry->kind != ENTRY_FOLDER && target_is_source(entry->path)) {
            arguments_add_once(files, entry->path);
            found = true;
        }
    }
    return found;
}

// `a.c b.c` is two files, unless there is one of that name.
static bool add_item(Bench *bench, Setting item, Arguments *files) {
    if (add_matches(bench, item.text, files))
        return true;
    char *rest = arena_format(bench->arena, "%s", item.text);
    for (const char *word; (word = strsep(&rest, " ,\t\n"));)
        if (*word && !add_matches(bench, word, files))
            return blame_missing_file(bench, "sources", (Setting){word, item.place});
    return true;
}

static Arguments find_sources(Bench *bench) {
    Arguments files = {0};
    LIST_EACH (item, &bench->recipe->sources)
        if (!add_item(bench, *item, &files))
            break;
    return files;
}

static const char *objects_of(Bench *bench) {
    const char *shared = mirror_objects(bench->mirror);
    if (!bench->target)
        return shared;
    const char *own = arena_format(bench->arena, "%s/%016" PRIx64, shared,
                                   hash_string(HASH_START, bench->target));
    folder_make(own, 0777);
    return own;
}

// Where `run` looks for it: at its first word that starts with ./, or else under the first
// source's name. With no `run`, it is kept out of the way of the user's files.
static const char *program_path(Bench *bench) {
    Arguments words = find_sources(bench);
    const char *name =
        arena_adopt(bench->arena, target_name_after(words.count ? *words.items : NULL));
    const Recipe *recipe = bench->recipe;
    words.count = 0;
    arguments_split(&words, recipe->run.text ? recipe->run.text : "", bench->arena);
    for (size_t i = words.count; i-- > 0;) {
        const char *word = words.items[i];
        const Entry *entry = tree_find(&bench->mirror->manifest.tree, word + strspn(word, "./"));
        if (string_starts(word, "./") && !strchr(word + 2, '/') &&
            (!entry || entry->kind == ENTRY_PRODUCT))
            name = arena_copy(bench->arena, word + 2, strcspn(word + 2, ";|&<>"));
    }
    LIST_FREE(&words);
    if (!recipe->run.text)
        return arena_format(bench->arena, "%s/program/%s", objects_of(bench), name);
    return arena_format(bench->arena, "%s/%s",
                        mirror_path(bench->mirror, recipe->folder.text ? recipe->folder.text : "."),
                        name);
}

const char *sources_build_command(Bench *bench) {
    Arguments words = {0}, sources = find_sources(bench);
    ARGUMENTS_ADD(&words, "heddle", COMPILE_COMMAND, objects_of(bench), program_path(bench));
    arguments_add_list(&words, bench->trial->tool->default_flags);
    LIST_EACH (source, &sources)
        LIST_ADD(&words,
                 strchr("-@", **source) ? arena_format(bench->arena, "./%s", *source) : *source);
    const char *cflags = bench->recipe->cflags.text;
    const char *command = arena_format(
        bench->arena, "%s %s", arguments_to_line(&words, bench->arena), cflags ? cflags : "");
    LIST_FREE(&words);
    LIST_FREE(&sources);
    return bench->trial->failure.kind ? NULL : command;
}

const char *sources_run_command(Bench *bench, const char *arguments) {
    return arena_format(bench->arena, "%s %s",
                        arguments_quote_word(program_path(bench), bench->arena), arguments);
}
