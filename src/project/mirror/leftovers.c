// Finds what a build should have made again and did not, as when a makefile's program does not
// depend on its library. A compiled file holds the names of its sources, in its debugging data.
#include "project/mirror/mirror.h"

#include "base/file.h"
#include "base/path.h"
#include "project/mirror/kinds.h"
#include "project/target.h"

#include <string.h>

enum {
    LARGEST_READ = 256 << 20
};

typedef LIST(const Entry *) Entries;

// A name that two sources share would not tell which of them a file was made from.
static Entries find_changed_sources(const Tree *tree, int64_t since) {
    Entries sources = {0};
    LIST_EACH (entry, &tree->entries)
        if (entry->kind == ENTRY_FILE && target_is_source(entry->path) &&
            entry->copy.modified >= since && tree_find_by_ending(tree, basename(entry->path)))
            LIST_ADD(&sources, entry);
    return sources;
}

static bool holds_name(const Text *contents, const char *name) {
    const char *start = text_string(contents), *end = start + contents->length;
    for (const char *at = start; (at = memmem(at, (size_t)(end - at), name, strlen(name) + 1));
         at++)
        if (at > start && (at[-1] == '/' || !at[-1]))
            return true;
    return false;
}

static bool is_named_after(const char *file, const Entry *source) {
    const char *name = basename(source->path);
    return memmem(basename(file), strlen(basename(file)), name, strcspn(name, "."));
}

// Reading every object at every save would be slow, so only those named after the source count.
static bool may_be_behind(const char *file, Stamp stamp, const Entry *source) {
    return stamp.modified < source->copy.modified &&
           (!path_has_extension(file, ".o") || is_named_after(file, source));
}

static bool is_behind(const char *file, Stamp stamp, const Entries *sources) {
    Text contents = {0};
    bool found = false;
    LIST_EACH (source, sources) {
        if (found || !may_be_behind(file, stamp, *source))
            continue;
        if (!contents.length && !(file_starts_as_product(file) && file_read(file, &contents)))
            break;
        found = holds_name(&contents, basename((*source)->path));
    }
    text_free(&contents);
    return found;
}

static bool is_users_own(Mirror *mirror, const char *file) {
    const Entry *given = tree_find(&mirror->manifest.tree,
                                   arena_adopt(&mirror->arena, path_relative(mirror->root, file)));
    return given && stamps_equal(given->copy, stamp_of(file));
}

static bool is_leftover(Mirror *mirror, const char *file, const Entries *sources) {
    struct stat status;
    if (lstat(file, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > LARGEST_READ ||
        !(status.st_mode & S_IXUSR || file_is_compiled(file)))
        return false;
    return !is_users_own(mirror, file) && is_behind(file, stamp_from(&status), sources);
}

void mirror_find_leftovers(Mirror *mirror, int64_t since, Arguments *leftovers) {
    Entries sources = find_changed_sources(&mirror->manifest.tree, since);
    LIST_EACH (entry, &mirror->manifest.built.entries) {
        if (!sources.count)
            break;
        const char *file = arena_format(&mirror->arena, "%s%s", mirror->base, entry->path);
        if (is_leftover(mirror, file, &sources))
            LIST_ADD(leftovers, file);
    }
    LIST_FREE(&sources);
}

static bool has_new_object(Mirror *mirror, const Entry *source) {
    LIST_EACH (entry, &mirror->manifest.built.entries)
        if (path_has_extension(entry->path, ".o") && is_named_after(entry->path, source) &&
            !is_users_own(mirror, arena_format(&mirror->arena, "%s%s", mirror->base, entry->path)))
            return true;
    return false;
}

static bool holds_unbuilt_source(Mirror *mirror, const char *library, const Arguments *ignored) {
    Text contents = {0};
    bool found = false;
    file_read(library, &contents);
    LIST_EACH (entry, &mirror->manifest.tree.entries)
        found = found ||
                (target_is_source(entry->path) && !patterns_match(ignored, entry->path) &&
                 holds_name(&contents, basename(entry->path)) && !has_new_object(mirror, entry));
    text_free(&contents);
    return found;
}

const char *mirror_find_unbuilt_library(Mirror *mirror, const Arguments *ignored) {
    LIST_EACH (entry, &mirror->manifest.tree.entries) {
        if (entry->kind != ENTRY_PRODUCT || !file_is_library(entry->path))
            continue;
        const char *copy = mirror_path(mirror, entry->path);
        if (is_users_own(mirror, copy) && holds_unbuilt_source(mirror, copy, ignored))
            return entry->path;
    }
    return NULL;
}
