#include "project/mirror/kinds.h"

#include "base/path.h"
#include "project/root.h"
#include "project/target.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static bool name_matches(const char *path, const char *const *patterns) {
    for (; *patterns; patterns++)
        if (wildcards_match(*patterns, basename(path)))
            return true;
    return false;
}

// `make.inc` holds a makefile's settings, though its ending is that of included code.
static bool is_make_fragment(const char *path) {
    static const char *const names[] = {"Make.inc", "make.inc", "Makefile*.inc", "makefile*.inc",
                                        NULL};
    return name_matches(path, names);
}

bool file_is_code(const char *path) {
    if (is_make_fragment(path))
        return false;
    return target_is_source(path) || target_is_header(path) ||
           path_has_extension(path, ".hxx .tcc .inc .inl .ipp .s .S .y .l .fi .fh");
}

bool file_is_recipe(const char *path) {
    static const char *const names[] = {"Makefile*", "makefile*",      "GNUmakefile", "Make.*",
                                        "make.*",    "CMakeLists.txt", "meson.build", NULL};
    return !file_is_code(path) && !file_is_compiled(path) &&
           !path_has_extension(path, ".log .out .err") &&
           (name_matches(path, names) || path_has_extension(path, ".mk .mak .make .cmake"));
}

bool file_is_settings(const char *path) {
    return strcmp(path, PROJECT_FILE) == 0 || strcmp(path, PERSONAL_FILE) == 0;
}

bool file_gives_commands(const char *path) {
    return file_is_recipe(path) || path_has_extension(path, ".sh") || file_is_settings(path);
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
           (!is_folder &&
            path_has_extension(path, ".gch .pch .gcda .gcno .kate-swp .htrace .switches"));
}

bool bytes_start_as_product(const char *bytes, size_t length) {
    return length >= 7 && (memcmp(bytes, "\177ELF", 4) == 0 || memcmp(bytes, "!<arch>", 7) == 0);
}

bool file_starts_as_product(const char *path) {
    char start[8];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    ssize_t length = read(descriptor, start, sizeof start);
    close(descriptor);
    return length > 0 && bytes_start_as_product(start, (size_t)length);
}
