// The accesses that libc's input and output functions make for the program.
#include "race/hooks_libc.h"

#include "events/threads/lock.h"
#include "race/formats.h"
#include "race/heap.h"

#include <stdio.h>
#include <sys/types.h>

#define READS_FORMATTED(format, arguments) format_check_printed(format, arguments, RETURN_ADDRESS())

ssize_t __real_getdelim(char **line, size_t *room, int delimiter, FILE *file);

// libc would wait for the file's lock unseen, and keep the turn from its holder.
static void await_file(FILE *file, uintptr_t pc) {
    for (Thread *holder; thread_self() && (holder = lock_holder(file)) && holder != thread_self();)
        thread_wait_for(holder, WAIT_LOCK, file, FOR_EVER, pc);
}

#define AWAIT(file) await_file(file, RETURN_ADDRESS())

static size_t printed_size(int length, size_t room) {
    return length < 0 ? 0 : (size_t)length < room ? (size_t)length + 1 : room;
}

WRAP(int, vsnprintf, char *to, size_t room, const char *format, va_list arguments) {
    READS_FORMATTED(format, arguments);
    int length = __real_vsnprintf(to, room, format, arguments);
    WRITES(to, printed_size(length, room));
    return length;
}

WRAP(int, vsprintf, char *to, const char *format, va_list arguments) {
    READS_FORMATTED(format, arguments);
    int length = __real_vsprintf(to, format, arguments);
    WRITES(to, printed_size(length, SIZE_MAX));
    return length;
}

WRAP(int, snprintf, char *to, size_t room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    READS_FORMATTED(format, arguments);
    int length = __real_vsnprintf(to, room, format, arguments);
    va_end(arguments);
    WRITES(to, printed_size(length, room));
    return length;
}

WRAP(int, sprintf, char *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    READS_FORMATTED(format, arguments);
    int length = __real_vsprintf(to, format, arguments);
    va_end(arguments);
    WRITES(to, printed_size(length, SIZE_MAX));
    return length;
}

WRAP(int, puts, const char *string) {
    READS(string, size_of(string));
    AWAIT(stdout);
    return __real_puts(string);
}

WRAP(int, fputs, const char *string, FILE *file) {
    READS(string, size_of(string));
    AWAIT(file);
    return __real_fputs(string, file);
}

WRAP(char *, fgets, char *to, int room, FILE *file) {
    char *line = __real_fgets(to, room, file);
    WRITES(to, line ? size_of(line) : 0);
    return line;
}

static ssize_t read_delimited(char **line, size_t *room, int delimiter, FILE *file, uintptr_t pc) {
    if (!line || !room)
        return __real_getdelim(line, room, delimiter, file);
    await_file(file, pc);
    uintptr_t old_line = (uintptr_t)*line;
    size_t old_room = *room;
    ssize_t length = __real_getdelim(line, room, delimiter, file);
    bool has_moved = (uintptr_t)*line != old_line;
    if (has_moved)
        heap_attribute(*line, pc);
    check_call(line, sizeof *line, has_moved ? VERB_WRITE : VERB_READ, pc);
    check_call(room, sizeof *room, *room != old_room ? VERB_WRITE : VERB_READ, pc);
    check_call(*line, length > 0 ? (size_t)length + 1 : 0, VERB_WRITE, pc);
    return length;
}

WRAP(ssize_t, getdelim, char **line, size_t *room, int delimiter, FILE *file) {
    return read_delimited(line, room, delimiter, file, RETURN_ADDRESS());
}

WRAP(ssize_t, getline, char **line, size_t *room, FILE *file) {
    return read_delimited(line, room, '\n', file, RETURN_ADDRESS());
}

WRAP(size_t, fread, void *to, size_t size, size_t count, FILE *file) {
    size_t done = __real_fread(to, size, count, file);
    WRITES(to, done * size);
    return done;
}

WRAP(size_t, fwrite, const void *from, size_t size, size_t count, FILE *file) {
    READS(from, size * count);
    AWAIT(file);
    return __real_fwrite(from, size, count, file);
}

WRAP(int, fprintf, FILE *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    READS_FORMATTED(format, arguments);
    AWAIT(file);
    int length = vfprintf(file, format, arguments);
    va_end(arguments);
    return length;
}

WRAP(int, printf, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    READS_FORMATTED(format, arguments);
    AWAIT(stdout);
    int length = vfprintf(stdout, format, arguments);
    va_end(arguments);
    return length;
}

#define SCAN(scan, source)                                                                         \
    va_list arguments, targets;                                                                    \
    va_start(arguments, format);                                                                   \
    va_copy(targets, arguments);                                                                   \
    int count = scan(source, format, arguments);                                                   \
    format_check_scanned(format, count, targets, RETURN_ADDRESS());                                \
    va_end(targets);                                                                               \
    va_end(arguments);                                                                             \
    return count

// glibc's headers give them these names: the second from 2.38 on, for C23 and _GNU_SOURCE.
WRAP(int, __isoc99_sscanf, const char *string, const char *format, ...) {
    SCAN(vsscanf, string);
}

WRAP(int, __isoc23_sscanf, const char *string, const char *format, ...) {
    SCAN(vsscanf, string);
}

WRAP(int, __isoc99_fscanf, FILE *file, const char *format, ...) {
    SCAN(vfscanf, file);
}

WRAP(int, __isoc23_fscanf, FILE *file, const char *format, ...) {
    SCAN(vfscanf, file);
}

WRAP(int, __isoc99_scanf, const char *format, ...) {
    SCAN(vfscanf, stdin);
}

WRAP(int, __isoc23_scanf, const char *format, ...) {
    SCAN(vfscanf, stdin);
}

WRAP(ssize_t, pread, int file, void *to, size_t size, off_t offset) {
    ssize_t done = __real_pread(file, to, size, offset);
    WRITES(to, done > 0 ? (size_t)done : 0);
    return done;
}

WRAP(ssize_t, pwrite, int file, const void *from, size_t size, off_t offset) {
    READS(from, size);
    return __real_pwrite(file, from, size, offset);
}

// Their names under -D_FILE_OFFSET_BITS=64.
WRAP(ssize_t, pread64, int file, void *to, size_t size, off_t offset) {
    ssize_t done = __real_pread64(file, to, size, offset);
    WRITES(to, done > 0 ? (size_t)done : 0);
    return done;
}

WRAP(ssize_t, pwrite64, int file, const void *from, size_t size, off_t offset) {
    READS(from, size);
    return __real_pwrite64(file, from, size, offset);
}
