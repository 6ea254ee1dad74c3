#include "project/mirror/kinds.h"

#include "base/path.h"
#include "project/target.h"

#include <string.h>

static bool name_matches(const char *path, const char *const *patterns) {
    for (; *patterns; patterns++)
        if (wildcards_match(*patterns, basename(path)))
            return true;
    return false;
}

bool file_is_code(const char *path) {
    return target_is_source(path) || target_is_header(path) ||
           path_has_extension(path, ".hxx .tcc .inc .inl .ipp .s .S .y .l .f .F .f90 .F90");
}

bool file_is_recipe(const char *path) {
    static const char *const names[] = {"Makefile*", "makefile*",      "GNUmakefile", "Make.*",
                                        "make.*",    "CMakeLists.txt", "meson.build", NULL};
    return !file_is_code(path) && !file_is_compiled(path) &&
           !path_has_extension(path, ".log .out .err") &&
           (name_matches(path, names) || path_has_extension(path, ".mk .mak .make .cmake"));
}

bool file_is_library(const char *path) {
    return path_has_extension(path, ".a .so") || strstr(basename(path), ".so.");
}

bool file_is_compiled(const char *path) {
    return path_has_extension(path, ".o .lo") || file_is_library(path);
}

bool file_is_clutter(const char *path, bool is_folder) {
    static const char *const folders[] = {
        ".heddle", ".git",  ".hg",          ".svn",        ".jj",        ".cache", ".vscode",
        ".idea",   ".venv", "node_modules", "__pycache__", "CMakeFiles", NULL};
    static const char *const files[] = {".git",
                                        "*~",
                                        ".*.sw?",
                                        "#*#",
                                        ".#*",
                                        "4913",
                                        ".nfs*",
                                        ".DS_Store",
                                        "nohup.out",
                                        "*___jb_???___",
                                        ".goutputstream-*",
                                        "CMakeCache.txt",
                                        "compile_commands.json",
                                        NULL};
    return name_matches(path, is_folder ? folders : files) ||
           (!is_folder && path_has_extension(path, ".gch .pch .gcda .gcno .kate-swp"));
}
