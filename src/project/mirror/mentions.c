#include "project/mirror/mentions.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/strings.h"
#include "front/fortran/needs.h"
#include "project/mirror/kinds.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 64 << 10 // of one file's mentions
};

static const char word_ends[] = " \t\r\n\"'`<>()[]{},;:|&$*?%\\";

bool mentions_have(const char *mentions, MentionKind kind, const char *name) {
    for (const char *line = mentions; *line; line += strcspn(line, "\n") + 1)
        if (*line == (char)kind && string_starts(line + 1, name) && line[1 + strlen(name)] == '\n')
            return true;
    return false;
}

char *mentions_next(const char **rest, MentionKind kind) {
    while (**rest) {
        const char *line = *rest;
        int length = (int)strcspn(line, "\n");
        *rest += length + (line[length] != 0);
        if (*line == (char)kind)
            return string_format("%.*s", length - 1, line + 1);
    }
    return NULL;
}

static void add(Text *mentions, MentionKind kind, const char *start, size_t length) {
    char *path = string_format("%.*s", (int)length, start);
    const char *name = kind == MENTION_INCLUDE || kind == MENTION_FORCED ? basename(path) : path;
    if (length && mentions->length < MOST_BYTES &&
        !mentions_have(text_string(mentions), kind, name))
        text_print(mentions, "%c%s\n", kind, name);
    if (name != path)
        add(mentions, MENTION_INCLUDE_PATH, start, length);
    free(path);
}

static bool follows_hash(const char *text, const char *at) {
    while (at > text && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at > text && at[-1] == '#';
}

static void find_includes(const char *text, Text *mentions) {
    for (const char *at = text; (at = strstr(at, "include")); at++) {
        const char *name = at + strlen("include");
        name += strspn(name, " \t");
        if (*name == '"' || *name == '<' || *name == '\'')
            add(mentions, MENTION_INCLUDE, name + 1, strcspn(name + 1, "\">'\r\n"));
        else if (follows_hash(text, at) && (isupper((unsigned char)*name) || *name == '_'))
            add(mentions, MENTION_INCLUDE, "*", 1);
    }
}

static void find_fortran_needs(const char *path, const char *text, Text *mentions) {
    FortranNeeds needs = {0};
    fortran_needs_read(&needs, text, fortran_form_of(path));
    LIST_EACH (name, &needs.modules)
        add(mentions, MENTION_MODULE, *name, strlen(*name));
    arguments_add_all(&needs.includes, &needs.uses);
    LIST_EACH (name, &needs.includes)
        add(mentions, MENTION_INCLUDE, *name, strlen(*name));
    fortran_needs_free(&needs);
}

static void find_forced_includes(const char *text, Text *mentions) {
    for (const char *at = text; (at = strstr(at, "-include")); at++) {
        const char *name = at + strlen("-include");
        name += strspn(name, " \t,");
        add(mentions, MENTION_FORCED, name, strcspn(name, " \t\r\n\"',]"));
    }
}

static void add_settings(const char *words, Text *mentions) {
    char *line = string_format("%.*s", (int)strcspn(words, "#\r\n"), words), *rest = line;
    for (const char *word; (word = strsep(&rest, " \t"));)
        add(mentions, MENTION_SETTINGS, basename(word), strlen(basename(word)));
    free(line);
}

static void find_settings(const char *text, Text *mentions) {
    for (const char *at = text; (at = strstr(at, "include ")); at++) {
        const char *line = memrchr(text, '\n', (size_t)(at - text));
        line = line ? line + 1 : text;
        if (line + strspn(line, " -s") == at)
            add_settings(at + strlen("include "), mentions);
    }
}

// Not in `...`, `1..n` or `a/../b`, but in `-I..` and `$(HERE)/..`.
static bool starts_path(const char *text, const char *at, bool is_code) {
    char before = at > text ? at[-1] : ' ', earlier = at > text + 1 ? at[-2] : ' ';
    if (at[2] != '/' && !strchr(word_ends, at[2]))
        return false;
    if (is_code)
        return before == '"' || before == '<';
    return strchr(" \t\n\"'=:,([<>", before) ||
           (earlier == '-' && isupper((unsigned char)before)) ||
           (before == '/' && strchr(")}.", earlier) && !(at > text + 2 && at[-3] == '.'));
}

// After `TOP = ..`, a later `$(TOP)/lib` may be a folder up there.
static void find_paths_from_variables(const char *text, const char *up, size_t up_length,
                                      Text *mentions) {
    for (const char *at = text; (at = strpbrk(at, ")}")); at++) {
        size_t length = at[1] == '/' ? strcspn(at + 1, word_ends) : 0;
        char *path = string_format("%.*s%.*s", (int)up_length, up, (int)length, at + 1);
        if (length > 1 && at[2] != '.')
            add(mentions, MENTION_UPWARD, path, strlen(path));
        free(path);
    }
}

// In `cd build && cmake ..`, the dots only lead back. Each line of a makefile starts afresh.
static bool follows_descent(const char *path, const char *text, const char *at) {
    const char *line = file_is_recipe(path) ? memrchr(text, '\n', (size_t)(at - text)) : NULL;
    for (const char *cd = line ? line : text; (cd = memmem(cd, (size_t)(at - cd), "cd ", 3)); cd++)
        if (cd + 3 < at && !strchr(".\"$`", cd[3]))
            return true;
    return false;
}

static bool is_search_path(const char *text, const char *at) {
    while (at > text && at[-1] == ' ')
        at--;
    return at > text + 1 && at[-2] == '-' && strchr("IL", at[-1]);
}

static void find_upward_paths(const char *path, const char *text, Text *mentions) {
    bool is_code = file_is_code(path);
    for (const char *at = text; mentions->length < MOST_BYTES && (at = strstr(at, "..")); at++) {
        if (!starts_path(text, at, is_code))
            continue;
        bool is_quoted = at > text && (at[-1] == '"' || at[-1] == '\'');
        size_t length = strcspn(at, word_ends), before = mentions->length;
        add(mentions, MENTION_UPWARD, at, length);
        bool is_bare = !is_code && length == strspn(at, "./");
        if (is_bare && mentions->length > before)
            find_paths_from_variables(text, at, length, mentions);
        if (is_bare && !is_search_path(text, at) && !follows_descent(path, text, at))
            add(mentions, MENTION_ROAMING, at, length);
        if (is_code || is_quoted)
            add(mentions, MENTION_UPWARD, at, strcspn(at, "\"'>%$\r\n"));
    }
}

void mentions_find(const char *path, const Text *contents, Text *mentions) {
    const char *text = text_string(contents);
    bool is_code = file_is_code(path);
    if (!is_code && !file_gives_commands(path))
        return;
    (is_code ? find_includes : find_forced_includes)(text, mentions);
    if (fortran_is_source(path) || path_has_extension(path, ".inc .fi .fh"))
        find_fortran_needs(path, text, mentions);
    if (file_is_recipe(path))
        find_settings(text, mentions);
    find_upward_paths(path, text, mentions);
}
