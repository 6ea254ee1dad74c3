#include "trace/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// The recorder holds a lock on the file.
bool trace_is_being_recorded(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    bool is_held = flock(file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(file);
    return is_held;
}

static bool read_head(Reader *reader) {
    FileHead head;
    if (fread(&head, sizeof head, 1, reader->file) != 1 ||
        memcmp(head.magic, TRACE_MAGIC, sizeof head.magic) != 0 || !head.version)
        reader->refusal = string_format("'%s' is not a trace of Heddle's", reader->path);
    else if (head.version > TRACE_VERSION)
        reader->refusal =
            string_format("'%s' is a trace of version %u, and this Heddle reads up to "
                          "version %d: open it with a newer Heddle",
                          reader->path, head.version, TRACE_VERSION);
    reader->offset = sizeof head;
    return !reader->refusal;
}

// A block that is not all there is left for later.
static void read_blocks(Reader *reader) {
    Bytes payload = {0};
    fseek(reader->file, 0, SEEK_END);
    long size = ftell(reader->file);
    fseek(reader->file, reader->offset, SEEK_SET);
    for (BlockHead head; !reader->damage && fread(&head, sizeof head, 1, reader->file) == 1;) {
        long end = reader->offset + (long)sizeof head + head.length;
        bool is_sane = head.length && head.length <= LARGEST_BLOCK;
        if (is_sane && (end > size || fread(bytes_reserve(&payload, head.length), head.length, 1,
                                            reader->file) != 1))
            break;
        if (!is_sane ||
            block_head(head.type, payload.items, head.length).checksum != head.checksum ||
            !timeline_take_block(&reader->timeline, head.type, payload.items, head.length))
            reader->damage = string_format(
                "the trace is damaged at byte %ld, and only what comes before is shown",
                reader->offset);
        reader->offset = end;
    }
    LIST_FREE(&payload);
}

json_t *trace_peek(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    json_t *facts = NULL;
    if (file >= 0 && lseek(file, sizeof(FileHead) + sizeof(BlockHead), SEEK_SET) > 0)
        facts = json_loadfd(file, JSON_DISABLE_EOF_CHECK, NULL);
    json_t *first = json_incref(json_array_get(facts, 0));
    json_decref(facts);
    if (file >= 0)
        close(file);
    return first;
}

static bool read_on(Reader *reader, bool may_grow) {
    read_blocks(reader);
    Timeline *timeline = &reader->timeline;
    bool is_whole = json_object_get(timeline->facts, "ended");
    if (may_grow && !is_whole && !reader->damage && timeline->facts && !timeline->is_compensated)
        return true;
    if (!is_whole && !reader->damage && !may_grow)
        reader->damage =
            string_copy("the trace was cut short, and what was written until then is shown");
    timeline_finish(timeline);
    return true;
}

bool reader_open_stream(Reader *reader, FILE *file, const char *name) {
    reader->path = string_copy(name);
    reader->file = file;
    return read_head(reader) && read_on(reader, false);
}

bool reader_open(Reader *reader, const char *path) {
    reader->path = string_copy(path);
    bool may_grow = trace_is_being_recorded(path);
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        reader->refusal = string_format("'%s' is not a regular file", path);
    else if (!(reader->file = fopen(path, "rbe")))
        reader->refusal = string_format("cannot read '%s': %s", path, strerror(errno));
    return !reader->refusal && read_head(reader) && read_on(reader, may_grow);
}

static bool is_same_file(const Reader *reader) {
    struct stat opened, named;
    return reader->file && fstat(fileno(reader->file), &opened) == 0 &&
           stat(reader->path, &named) == 0 && opened.st_ino == named.st_ino &&
           opened.st_size >= reader->offset;
}

bool reader_refresh(Reader *reader) {
    if (!reader->refusal && is_same_file(reader)) {
        if (!reader->timeline.is_finished)
            return read_on(reader, trace_is_being_recorded(reader->path));
        if (reader->damage || json_object_get(reader->timeline.facts, "ended"))
            return true;
    }
    char *path = string_copy(reader->path);
    reader_close(reader);
    bool fine = reader_open(reader, path);
    free(path);
    return fine;
}

void reader_close(Reader *reader) {
    timeline_free(&reader->timeline);
    if (reader->file)
        fclose(reader->file);
    free(reader->refusal);
    free(reader->damage);
    free(reader->path);
    *reader = (Reader){.timeline = reader->timeline};
}
