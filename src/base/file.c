#include "base/file.h"

#include "base/memory.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool close_stream(FILE *stream) {
    if (!ferror(stream))
        return fclose(stream) == 0;
    int cause = errno;
    fclose(stream);
    errno = cause;
    return false;
}

bool file_read(const char *path, Text *contents) {
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return false;
    char block[65536];
    for (size_t length; (length = fread(block, 1, sizeof block, stream)) > 0;)
        text_add_bytes(contents, block, length);
    return close_stream(stream);
}

bool file_read_regular(const char *path, Text *contents) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    if (S_ISREG(status.st_mode))
        return file_read(path, contents);
    errno = EINVAL;
    return false;
}

static bool put(const char *path, const char *mode, const char *bytes, size_t length) {
    FILE *stream = fopen(path, mode);
    if (!stream)
        return false;
    if (length)
        fwrite(bytes, 1, length, stream);
    return close_stream(stream);
}

bool file_write(const char *path, const char *bytes, size_t length) {
    return put(path, "wbe", bytes, length);
}

bool file_append(const char *path, const char *bytes, size_t length) {
    return put(path, "abe", bytes, length);
}

// Only root may keep another's ownership, and only a member a group's.
static bool take_permissions(const char *draft, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    if (chown(draft, status.st_uid, status.st_gid) != 0)
        (void)!chown(draft, (uid_t)-1, status.st_gid);
    return chmod(draft, status.st_mode) == 0;
}

bool file_replace(const char *path, const char *bytes, size_t length) {
    const char *name = basename(path);
    char *draft = string_format("%.*s.%.200s.%d~", (int)(name - path), path, name, getpid());
    unlink(draft);
    bool done = file_write(draft, bytes, length) && take_permissions(draft, path) &&
                rename(draft, path) == 0;
    int cause = errno;
    if (!done)
        unlink(draft);
    free(draft);
    errno = cause;
    return done;
}

bool file_save(const char *path, const char *bytes, size_t length) {
    char real[PATH_MAX];
    return file_replace(realpath(path, real) ? real : path, bytes, length);
}
