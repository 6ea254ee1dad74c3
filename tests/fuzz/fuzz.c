// Chooses the target, and gives it each input in a clean folder.
#include "fuzz.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/memory.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static FuzzTarget *targets, *chosen;
static char *folder;
static int first_folder; // that the command line's paths are from

// What the current input has left.
static Arena arena;
static json_t *values;
static bool has_written;

void fuzz_add_target(FuzzTarget *target) {
    target->next = targets;
    targets = target;
}

const FuzzTarget *fuzz_chosen_target(void) {
    return chosen;
}

Arena *fuzz_arena(void) {
    return &arena;
}

Text *fuzz_part(const Text *input, size_t index) {
    const char *start = input->bytes, *end = start + input->length, *stop;
    for (; (stop = memchr(start, '\f', (size_t)(end - start))) && index; index--)
        start = stop + 1;
    Text *part = ARENA_NEW(&arena, Text);
    part->length = index ? 0 : (size_t)((stop ? stop : end) - start);
    part->bytes = arena_copy(&arena, start, part->length);
    return part;
}

json_t *fuzz_json_lines(const Text *text) {
    json_t *lines = json_array();
    char *rest = arena_copy(&arena, text_string(text), text->length);
    for (const char *line; (line = strsep(&rest, "\n"));) {
        json_t *value = json_loads(line, 0, NULL);
        if (json_is_object(value))
            json_array_append(lines, value);
        json_decref(value);
    }
    json_array_append_new(values, lines);
    return lines;
}

const char *fuzz_write(const char *name, const Text *contents) {
    const char *path = arena_format(&arena, "%s/%s", folder, name);
    has_written = file_write(path, text_string(contents), contents->length);
    assert(has_written);
    return path;
}

void fuzz_expect_json(json_t *value) {
    assert(json_dumpb(value, NULL, 0, JSON_ENCODE_ANY) > 0);
    json_decref(value);
}

static void empty_folder(void) {
    Arguments names = {0};
    folder_list(".", &arena, &names);
    LIST_EACH (name, &names)
        folder_remove(*name);
    LIST_FREE(&names);
}

static void remove_folder(void) {
    folder_remove(folder);
}

static void make_folder(void) {
    char *name = string_format("%s/heddle-fuzz-XXXXXX", getenv("TMPDIR") ?: "/tmp");
    folder = mkdtemp(name) ? realpath(name, NULL) : NULL;
    if (!folder) {
        perror(name);
        exit(2);
    }
    free(name);
    atexit(remove_folder);
    first_folder = open(".", O_PATH | O_CLOEXEC);
}

// libFuzzer passes over an option that has two dashes.
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    const char *option = *count > 1 ? (*arguments)[1] : "";
    bool lists = strcmp(option, "--list") == 0;
    for (FuzzTarget *target = targets; target; target = target->next) {
        if (lists)
            printf("%s %s\n", target->name, target->sources);
        if (strcmp(option, arena_format(&arena, "--target=%s", target->name)) == 0)
            chosen = target;
    }
    if (!chosen && !lists)
        fputs("Give --list, or --target=NAME and then the inputs.\n", stderr);
    if (!chosen)
        exit(lists ? 0 : 2);
    make_folder();
    return 0;
}

static void take(const uint8_t *bytes, size_t length) {
    Text input = {.bytes = memory_new(length + 1), .length = length, .capacity = length + 1};
    if (length)
        memcpy(input.bytes, bytes, length);
    values = json_array();
    has_written = false;
    chosen->take(&input);
    if (has_written)
        empty_folder();
    json_decref(values);
    arena_free(&arena);
    text_free(&input);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (chdir(folder) != 0)
        abort();
    take(bytes, length);
    return fchdir(first_folder);
}
