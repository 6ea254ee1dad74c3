// Reads the text of a project's commands, scripts and makefiles, for what it tells without a run.
#include "project/mirror/bench.h"

#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "project/mirror/kinds.h"

#include <regex.h>
#include <string.h>
#include <unistd.h>

static const char word_ends[] = " \t\r\n\"'`<>();:,|&=";

static Place place_in_file(Bench *bench, const Entry *entry, const char *text, const char *at) {
    const char *here = arena_adopt(bench->arena, getcwd(NULL, 0)), *root = bench->config->root;
    const char *file = arena_adopt(bench->arena, path_join(root, entry->path));
    Place place = {arena_adopt(bench->arena, path_relative(here ? here : root, file)), .line = 1};
    for (; text < at; text++)
        place.line += *text == '\n';
    return place;
}

static const char *read_copy(Bench *bench, const Entry *entry, Text *contents) {
    text_free(contents);
    if (entry->kind == ENTRY_FILE && entry->stamp.size <= TREE_SMALL_BYTES)
        file_read(mirror_path(bench->mirror, entry->path), contents);
    return text_string(contents);
}

Place commands_search_files(Bench *bench, bool (*is_wanted)(const char *), const char *pattern) {
    Place place = {0};
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE) != 0)
        return place;
    Text contents = {0};
    LIST_EACH (entry, &bench->mirror->manifest.tree.entries) {
        if (place.file || !is_wanted(entry->path) ||
            patterns_match(&bench->config->ignore, entry->path))
            continue;
        const char *text = read_copy(bench, entry, &contents);
        regmatch_t match;
        if (regexec(&compiled, text, 1, &match, 0) == 0)
            place = place_in_file(bench, entry, text, text + match.rm_so);
    }
    text_free(&contents);
    regfree(&compiled);
    return place;
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || at[-1] == '/' || strchr(word_ends, at[-1])) &&
            strchr(word_ends, at[strlen(word)]))
            return true;
    return false;
}

static bool is_script_of(const char *command, const Entry *entry) {
    return entry->kind == ENTRY_FILE &&
           (entry->mode & S_IXUSR || path_has_extension(entry->path, ".sh .bash")) &&
           has_word(command, entry->path);
}

bool commands_name_file(Bench *bench, const char *command, const char *path) {
    const char *word = strrchr(path, '/') > path + 1 && string_starts(path, "./") ? path + 2 : path;
    bool found = has_word(command, word);
    Text contents = {0};
    LIST_EACH (entry, &bench->mirror->manifest.tree.entries)
        found = found || (is_script_of(command, entry) &&
                          has_word(read_copy(bench, entry, &contents), word));
    text_free(&contents);
    return found;
}

// The ways to write the full path of the user's own folder.
static Arguments spell_root(Bench *bench) {
    static const char *const homes[] = {"~", "$HOME", "${HOME}", "$(HOME)"};
    const char *root = bench->config->root;
    const char *home =
        getenv("HOME") ? arena_adopt(bench->arena, realpath(getenv("HOME"), NULL)) : NULL;
    Arguments spellings = {0};
    LIST_ADD(&spellings, root);
    if (home && home[1] && path_is_within(root, home) && strcmp(root, home) != 0)
        for (size_t i = 0; i < COUNT_OF(homes); i++)
            LIST_ADD(&spellings, arena_format(bench->arena, "%s%s", homes[i], root + strlen(home)));
    return spellings;
}

// The mirror has no copy of a large file or of a folder such as .venv, so a full path is the way to
// those. `rest` is what follows the root's path.
static bool is_mirrored(Bench *bench, const char *rest) {
    const char *path = arena_adopt(
        bench->arena,
        path_normalize(arena_format(bench->arena, ".%.*s", (int)strcspn(rest, word_ends), rest)));
    const Entry *entry = tree_find(&bench->mirror->manifest.tree, path);
    return !path_leads_out(path) &&
           !file_is_clutter(arena_copy(bench->arena, path, strcspn(path, "/")), true) &&
           !(entry && (entry->kind == ENTRY_HUGE || entry->kind == ENTRY_INPUT));
}

static bool follows_cd(const char *text, const char *at) {
    const char *line = memrchr(text, '\n', (size_t)(at - text));
    line = line ? line + 1 : text;
    while (at > line && strchr(" \t\"'", at[-1]))
        at--;
    return at >= line + 2 && !memchr(line, '#', (size_t)(at - line)) &&
           (string_starts(at - 2, "cd") || string_starts(at - 2, "-C"));
}

static const char *find_root(Bench *bench, const char *text, bool only_as_folder) {
    Arguments spellings = spell_root(bench);
    const char *found = NULL;
    LIST_EACH (root, &spellings) {
        for (const char *at = text; !found && (at = strstr(at, *root)); at++) {
            const char *rest = at + strlen(*root);
            if ((at == text || strchr(word_ends, at[-1])) &&
                (*rest == '/' || strchr(word_ends, *rest)) && is_mirrored(bench, rest) &&
                (!only_as_folder || follows_cd(text, at)))
                found = at;
        }
    }
    LIST_FREE(&spellings);
    return found;
}

static Place find_way_out(Bench *bench, Setting command) {
    Place place = {0};
    if (!command.text || find_root(bench, command.text, false))
        return command.text ? command.place : place;
    Text contents = {0};
    LIST_EACH (entry, &bench->mirror->manifest.tree.entries) {
        if (place.file || !is_script_of(command.text, entry))
            continue;
        const char *text = read_copy(bench, entry, &contents), *at = find_root(bench, text, true);
        if (at)
            place = place_in_file(bench, entry, text, at);
    }
    text_free(&contents);
    return place;
}

bool commands_stay_in_mirror(Bench *bench) {
    Failure *failure = &bench->trial->failure;
    if (bench->trial->tool->reads_output)
        return true;
    Place place = find_way_out(bench, bench->recipe->build);
    place = place.file ? place : find_way_out(bench, bench->recipe->run);
    if (!place.file)
        return true;
    failure->place = place;
    failure_hint(failure, "commands start in Heddle's copy of the project, so write '.' in place "
                          "of that path");
    return failure_set(failure, FAILURE_CONFIG,
                       "this names the project's folder by its full path, so it would work among "
                       "your own files and could overwrite them");
}
