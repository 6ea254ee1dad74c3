// Puts one entry into a mirror. Whatever was at its path is removed first, and never written to,
// since it may be a link to a file of the user's.
#include "project/mirror/mirror.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/sendfile.h>
#include <unistd.h>

static bool copy_bytes(int from, int to) {
    if (ioctl(to, FICLONE, from) == 0)
        return true;
    ssize_t length;
    while ((length = sendfile(to, from, NULL, 1 << 30)) > 0)
        continue;
    return length == 0;
}

// A file that has gone since the scan is no failure: the change will start another run.
static bool copy_large_file(const char *origin, const char *copy) {
    int from = open(origin, O_RDONLY | O_CLOEXEC);
    if (from < 0)
        return true;
    int to = open(copy, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    bool copied = to >= 0 && copy_bytes(from, to);
    close(from);
    return to >= 0 && close(to) == 0 && copied;
}

// The file may have changed since the scan, and the hash must be that of the copy.
static bool copy_small_file(const char *origin, const char *copy, Entry *entry) {
    Text contents = {0};
    bool copied =
        !file_read(origin, &contents) || file_write(copy, contents.bytes, contents.length);
    uint64_t hash = hash_bytes(HASH_START, contents.bytes, contents.length);
    if (hash != entry->hash)
        entry->stamp = (Stamp){0};
    entry->hash = hash;
    text_free(&contents);
    return copied;
}

static bool copy_file(const char *origin, const char *copy, Entry *entry, int64_t time) {
    if (!(entry->stamp.size > TREE_SMALL_BYTES ? copy_large_file(origin, copy)
                                               : copy_small_file(origin, copy, entry)))
        return false;
    chmod(copy, entry->mode | S_IRUSR | S_IWUSR);
    struct timespec moment = {time / 1000000000, time % 1000000000};
    if (time)
        utimensat(AT_FDCWD, copy, (struct timespec[]){moment, moment}, 0);
    return true;
}

static bool make_copy(const char *origin, const char *copy, Entry *entry, int64_t time) {
    switch (entry->kind) {
    case ENTRY_FOLDER:
        return mkdir(copy, 0777) == 0;
    case ENTRY_LINK:
        return symlink(entry->mentions, copy) == 0;
    case ENTRY_INPUT:
        return symlink(origin, copy) == 0;
    case ENTRY_HUGE:
        return true;
    default:
        return copy_file(origin, copy, entry, time);
    }
}

bool mirror_copy_entry(Mirror *mirror, Entry *entry, int64_t time, Failure *failure) {
    char *origin = tree_origin(&mirror->manifest.tree, entry->path);
    const char *copy = mirror_path(mirror, entry->path);
    folder_remove(copy);
    bool made = make_copy(origin, copy, entry, time) ||
                failure_set(failure, FAILURE_SYSTEM, "cannot copy '%s' to %s: %s", entry->path,
                            mirror->home, strerror(errno));
    entry->copy = stamp_of(copy);
    free(origin);
    return made;
}
