// Preloaded, it fills the disk under paths that have $FULL_UNDER in them, while $FULL_WHILE exists.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_full(int file) {
    char link[64], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (access(getenv("FULL_WHILE"), F_OK) != 0 || readlink(link, path, sizeof path - 1) < 0 ||
        !strstr(path, getenv("FULL_UNDER")))
        return 0;
    errno = ENOSPC;
    return 1;
}

ssize_t write(int file, const void *bytes, size_t length) {
    return is_full(file) ? -1 : syscall(SYS_write, file, bytes, length);
}

ssize_t pwrite64(int file, const void *bytes, size_t length, off64_t offset) {
    return is_full(file) ? -1 : syscall(SYS_pwrite64, file, bytes, length, offset);
}

int posix_fallocate(int file, off_t offset, off_t length) {
    return is_full(file) || ftruncate(file, offset + length) != 0 ? ENOSPC : 0;
}
