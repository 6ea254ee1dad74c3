// Gets a build to use Heddle's compiler, whichever one it asks for.
#include "project/mirror/bench.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/process.h"
#include "project/mirror/kinds.h"

#include <errno.h>
#include <regex.h>
#include <string.h>
#include <unistd.h>

enum {
    NEWEST_VERSION = 40 // of the names such as gcc-12 that are looked for
};

static const char *const plain_names[] = {"cc",        "c++",        "cilkc",
                                          "heddle-cc", "heddle-c++", "heddle-fc"};
static const char *const versioned_names[] = {"gcc", "g++", "clang", "clang++"};
// A build may look for these to see whether there is a Fortran compiler at all.
static const char *const fortran_names[] = {"gfortran", "f95", "f77"};

static bool add_link(Bench *bench, const char *folder, const char *name, const char *target) {
    return symlink(target, arena_format(bench->arena, "%s/%s", folder, name)) == 0;
}

static bool add_if_installed(Bench *bench, const char *folder, const char *name,
                             const char *target) {
    return !arena_adopt(bench->arena, process_find_program(name)) ||
           add_link(bench, folder, name, target);
}

static bool add_versions(Bench *bench, const char *folder, const char *name, const char *target) {
    bool fine = true;
    for (int version = 1; version <= NEWEST_VERSION; version++)
        fine &= add_if_installed(bench, folder, arena_format(bench->arena, "%s-%d", name, version),
                                 target);
    return fine;
}

static bool add_links(Bench *bench, const char *folder, const char *heddle) {
    const char *driver = arena_adopt(bench->arena, path_join(heddle, "../heddle-cc"));
    bool fine = true;
    for (size_t i = 0; i < COUNT_OF(plain_names); i++)
        fine &= add_link(bench, folder, plain_names[i], driver);
    for (size_t i = 0; i < COUNT_OF(versioned_names); i++) {
        fine &= add_link(bench, folder, versioned_names[i], driver);
        fine &= add_versions(bench, folder, versioned_names[i], driver);
    }
    for (size_t i = 0; i < COUNT_OF(fortran_names); i++)
        fine &= add_if_installed(bench, folder, fortran_names[i], driver);
    fine &= add_versions(bench, folder, "gfortran", driver);
    return fine && add_link(bench, folder, "heddle", heddle);
}

// PATH cannot hold a folder with a colon in its name, and the link to `heddle` is the last made.
const char *compilers_make_folder(Bench *bench) {
    Failure *failure = &bench->trial->failure;
    const char *folder = arena_format(bench->arena, "%s/compilers", mirror_objects(bench->mirror));
    const char *heddle = arena_adopt(bench->arena, process_own_sibling("heddle"));
    if (strchr(folder, ':')) {
        failure_set(failure, FAILURE_SYSTEM, "cannot build in %s, whose path has a colon",
                    bench->mirror->home);
        return NULL;
    }
    if (access(arena_format(bench->arena, "%s/heddle", folder), X_OK) == 0)
        return folder;
    folder_remove(folder);
    if (heddle && folder_make(folder, 0777) && add_links(bench, folder, heddle))
        return folder;
    failure_set(failure, FAILURE_SYSTEM, "cannot make links in %s: %s", folder, strerror(errno));
    return NULL;
}

// For `CC = /opt/llvm/bin/clang -std=c11`, adds ` CC=clang\ -std=c11`.
static void add_override(const char *makefile, const char *variable, Text *flags) {
    char *pattern = string_format(
        "^%s[ \t]*:*=[ \t]*[^ \t\r#]*/((gfortran|gcc|g\\+\\+|clang|clang\\+\\+|cc|c\\+\\+)"
        ")[-0-9.]*([ \t][^#$\\\r]*)?(#.*|\r)?$",
        variable);
    regex_t compiled;
    regmatch_t groups[4];
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE) == 0) {
        if (regexec(&compiled, makefile, COUNT_OF(groups), groups, 0) == 0) {
            text_print(flags, " %s=%.*s", variable, (int)(groups[1].rm_eo - groups[1].rm_so),
                       makefile + groups[1].rm_so);
            for (regoff_t at = groups[3].rm_so; at < groups[3].rm_eo; at++)
                text_print(flags, "%s%c", strchr(" \t", makefile[at]) ? "\\" : "", makefile[at]);
        }
        regfree(&compiled);
    }
    free(pattern);
}

const char *compilers_override_makefile(Bench *bench) {
    Text makefiles = {0}, flags = {0};
    LIST_EACH (entry, &bench->mirror->manifest.tree.entries) {
        if (entry->kind == ENTRY_FILE && file_is_recipe(entry->path)) {
            file_read(mirror_path(bench->mirror, entry->path), &makefiles);
            text_add_char(&makefiles, '\n');
        }
    }
    add_override(text_string(&makefiles), "CC", &flags);
    add_override(text_string(&makefiles), "CXX", &flags);
    add_override(text_string(&makefiles), "FC", &flags);
    add_override(text_string(&makefiles), "F77", &flags);
    add_override(text_string(&makefiles), "F90", &flags);
    text_free(&makefiles);
    return flags.length ? arena_adopt_text(bench->arena, &flags) : "";
}
