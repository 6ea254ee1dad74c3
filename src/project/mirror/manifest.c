// The file is a series of fields, each ending in a NUL, since a path may hold any other byte.
#include "project/mirror/manifest.h"

#include "base/file.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static const char heading[] = "heddle-manifest 2";

typedef struct {
    const char *next, *end;
    bool damaged;
} Reader;

static const char *read_field(Reader *reader) {
    reader->damaged |= reader->next >= reader->end;
    if (reader->damaged)
        return "";
    const char *field = reader->next;
    reader->next += strlen(field) + 1;
    return field;
}

static uint64_t read_number(Reader *reader) {
    char *end;
    uint64_t number = strtoull(read_field(reader), &end, 16);
    reader->damaged |= *end != 0;
    return number;
}

static Stamp read_stamp(Reader *reader) {
    int64_t numbers[4];
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = (int64_t)(read_number(reader) & INT64_MAX);
    return (Stamp){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static const char *read_string(Reader *reader, Arena *arena) {
    const char *field = read_field(reader);
    return arena_string(arena, field);
}

static void read_tree(Reader *reader, Tree *tree) {
    tree->time = (int64_t)(read_number(reader) & INT64_MAX);
    for (uint64_t count = read_number(reader); count && !reader->damaged; count--) {
        Entry entry = {.path = read_string(reader, &tree->arena)};
        entry.kind = (EntryKind)read_number(reader);
        entry.stamp = read_stamp(reader);
        entry.copy = read_stamp(reader);
        entry.hash = read_number(reader);
        entry.mentions = read_string(reader, &tree->arena);
        size_t length = strlen(entry.mentions);
        reader->damaged |= entry.kind > ENTRY_HUGE || (entry.kind != ENTRY_LINK && length &&
                                                       entry.mentions[length - 1] != '\n');
        LIST_ADD(&tree->entries, entry);
    }
    tree_sort(tree);
}

void manifest_load(Manifest *manifest, const char *path) {
    Text bytes = {0};
    Reader reader = {.damaged = !file_read(path, &bytes)};
    reader.next = text_string(&bytes);
    reader.end = reader.next + bytes.length;
    reader.damaged |= strcmp(read_field(&reader), heading) != 0;
    manifest->key = read_number(&reader);
    read_tree(&reader, &manifest->tree);
    read_tree(&reader, &manifest->built);
    if (reader.damaged)
        manifest_free(manifest);
    text_free(&bytes);
}

static void add_field(Text *bytes, const char *field) {
    text_add_bytes(bytes, field, strlen(field) + 1);
}

static void add_number(Text *bytes, uint64_t number) {
    text_print(bytes, "%" PRIx64, number);
    text_add_char(bytes, 0);
}

static void add_stamp(Text *bytes, Stamp stamp) {
    add_number(bytes, (uint64_t)stamp.size);
    add_number(bytes, (uint64_t)stamp.modified);
    add_number(bytes, (uint64_t)stamp.changed);
    add_number(bytes, (uint64_t)stamp.inode);
}

static void add_tree(Text *bytes, const Tree *tree) {
    add_number(bytes, (uint64_t)tree->time);
    add_number(bytes, tree->entries.count);
    LIST_EACH (entry, &tree->entries) {
        add_field(bytes, entry->path);
        add_number(bytes, entry->kind);
        add_stamp(bytes, entry->stamp);
        add_stamp(bytes, entry->copy);
        add_number(bytes, entry->hash);
        add_field(bytes, entry->mentions);
    }
}

bool manifest_save(const Manifest *manifest, const char *path, Failure *failure) {
    Text bytes = {0};
    add_field(&bytes, heading);
    add_number(&bytes, manifest->key);
    add_tree(&bytes, &manifest->tree);
    add_tree(&bytes, &manifest->built);
    bool saved = file_replace(path, bytes.bytes, bytes.length) ||
                 failure_set(failure, FAILURE_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    text_free(&bytes);
    return saved;
}

void manifest_free(Manifest *manifest) {
    tree_free(&manifest->tree);
    tree_free(&manifest->built);
    manifest->key = 0;
}
