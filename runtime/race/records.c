// The file is opened for each record: they are rare, and the program may close any descriptor.
#include "race/records.h"

#include "events/rank.h"
#include "race/self_check.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    GAVE_UP_STATUS = 70
};

_Noreturn void __real__exit(int status);

static char path[PATH_MAX];
static uint64_t process;
static char line[1 << 18];
static size_t length;

static void put(char c) {
    if (length < sizeof line - 1)
        line[length++] = c;
}

static void put_number(uint64_t number, int least_digits) {
    for (int digit = 15; digit >= 0; digit--)
        if (number >> 4 * digit || digit < least_digits)
            put("0123456789abcdef"[number >> 4 * digit & 15]);
}

void record_begin(const char *type) {
    length = 0;
    put_number(process, 1);
    record_word(type);
}

void record_word(const char *word) {
    put(' ');
    while (*word)
        put(*word++);
}

void record_number(uint64_t number) {
    put(' ');
    put_number(number, 1);
}

void record_string(const char *string) {
    record_word("'");
    for (; string && *string; string++) {
        if ((unsigned char)*string > ' ' && *string != '%') {
            put(*string);
        } else {
            put('%');
            put_number((unsigned char)*string, 2);
        }
    }
}

// By system calls, which are neither wrapped nor cancellation points.
void record_end(void) {
    int saved = errno;
    line[length++] = '\n';
    int flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC;
    long file = path[0] ? syscall(SYS_openat, AT_FDCWD, path, flags, 0600) : -1;
    if (file >= 0) {
        while (syscall(SYS_write, file, line, length) < 0 && errno == EINTR) {
        }
        syscall(SYS_close, file);
    }
    errno = saved;
}

void records_end_run(void) {
    record_end();
    __real__exit(self_check_report(false) ? EXIT_FAILURE : GAVE_UP_STATUS);
}

void records_give_up(const char *type) {
    record_begin(type);
    records_end_run();
}

static int note_module(struct dl_phdr_info *module, size_t size, void *unused) {
    static unsigned long long noted_load;
    static char executable[PATH_MAX];
    (void)size, (void)unused;
    if (!module->dlpi_name[0]) { // the executable, which comes first
        if (module->dlpi_adds == noted_load)
            return 1;
        noted_load = module->dlpi_adds;
        if (readlink("/proc/self/exe", executable, sizeof executable - 1) < 0)
            return 0;
    }
    record_begin(RECORD_MODULE);
    record_number(module->dlpi_addr);
    record_string(module->dlpi_name[0] ? module->dlpi_name : executable);
    record_end();
    return 0;
}

void records_note_modules(void) {
    int saved = errno;
    dl_iterate_phdr(note_module, NULL);
    errno = saved;
}

void records_open(void) {
    const char *wanted = getenv("HEDDLE_RECORDS");
    if (wanted) {
        snprintf(path, sizeof path, "%s", wanted);
        rank_add_suffix(path, sizeof path);
    } else {
        self_check_start(path, sizeof path);
    }
    process = (uint64_t)getpid();
    record_begin(RECORD_START);
    record_number(RECORDS_VERSION);
    record_end();
    records_note_modules();
}
