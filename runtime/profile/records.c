// Writes the records. They are gathered first and added with one write, since several programs of
// one run may share the file.
#include "profile/records.h"

#include "events/rank.h"
#include "profile/holds.h"
#include "profile/pages.h"
#include "profile/profiler.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static char path[PATH_MAX];
static char *buffer;
static size_t length, capacity;
static uintptr_t executable_bias, executable_end;

static void put_bytes(const char *bytes, size_t count) {
    if (length + count > capacity) {
        buffer = pages_grow(buffer, capacity, 2 * (length + count));
        capacity = 2 * (length + count);
    }
    memcpy(buffer + length, bytes, count);
    length += count;
}

static void put(const char *text) {
    put_bytes(text, strlen(text));
}

static void put_number(uint64_t number) {
    char digits[24], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    *--first = ' ';
    put_bytes(first, (size_t)(digits + sizeof digits - first));
}

#define PUT_LAST_NUMBERS(...)                                                                      \
    put_last_numbers((const uint64_t[]){__VA_ARGS__},                                              \
                     sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

static void put_last_numbers(const uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        put_number(numbers[i]);
    put("\n");
}

static void put_string(const char *string) {
    put_number(string ? strlen(string) : 0);
    put(":");
    put(string ? string : "");
}

// The file is not kept open, since a program may close or count its descriptors.
static void flush(void) {
    int file = path[0] ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;
    for (size_t done = 0; file >= 0 && done < length;) {
        ssize_t written = write(file, buffer + done, length - done);
        if (written < 0 && errno != EINTR)
            break;
        done += written > 0 ? (size_t)written : 0;
    }
    if (file >= 0)
        close(file);
    length = 0;
}

void records_begin(void) {
    const char *wanted = getenv("HEDDLE_RECORDS");
    if (wanted && strlen(wanted) < sizeof path)
        memcpy(path, wanted, strlen(wanted) + 1);
    if (path[0])
        rank_add_suffix(path, sizeof path);
    put("heddle-profile 2\n");
    flush();
}

// The executable comes first.
static int note_executable(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size, (void)unused;
    executable_bias = object->dlpi_addr;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++)
        if (part->p_type == PT_LOAD)
            executable_end = part->p_vaddr + part->p_memsz;
    return 1;
}

static uint64_t linked_address(const void *address) {
    uintptr_t linked = (uintptr_t)address - executable_bias;
    return address && linked < executable_end ? linked : 0;
}

static void put_sums(Sums sums, bool is_inner) {
    put_number(sums.count);
    put_number(is_inner ? 0 : sums.work);
    put_number(is_inner ? 0 : sums.span);
    put_number(sums.local_work);
    put_number(sums.local_span);
}

static void put_site(const char *kind, const Account *site) {
    put(kind);
    put_string(site->origin.file);
    put_number(site->origin.line);
    put_string(site->origin.function);
    put_string(site->origin.callee);
    put_number(linked_address(site->address));
    for (const Ledger *ledger = site->ledgers; ledger < site->ledgers + NESTING_COUNT; ledger++) {
        put_sums(ledger->all, ledger == &site->ledgers[NESTING_INNER]);
        put_sums(ledger->on_span, ledger == &site->ledgers[NESTING_INNER]);
    }
    PUT_LAST_NUMBERS(site->iterations, site->tasks, site->heaviest, site->mean,
                     site->timing.charged, site->is_uncounted);
    if (site->construct) {
        put("openmp");
        put_string(site->construct);
        PUT_LAST_NUMBERS(site->threads, (uint64_t)site->delay);
    }
    if (site->barrier_wait) {
        put("barrier");
        PUT_LAST_NUMBERS(site->barrier_wait);
    }
    if (!site->locks_taken)
        return;
    put("lock");
    put_string(site->origin.file);
    PUT_LAST_NUMBERS(site->origin.line, site->locks_taken, site->held);
}

static void put_pieces(const LoadedModule *loaded) {
    const Module *module = loaded->module;
    for (const Piece *piece = module->pieces; piece < module->pieces_end; piece++) {
        const uint64_t *runs = piece_address(&piece->runs);
        if (!*runs)
            continue;
        const Ledger *block = loaded->ledgers[runs - module->runs];
        put("piece");
        put_string(piece_address(&piece->file));
        PUT_LAST_NUMBERS(piece->line, linked_address(piece_address(&piece->code)),
                         linked_address(runs), piece->instructions, *runs,
                         block ? block->on_span.count : 0, piece->forks);
        if (piece->streams) {
            put("streams");
            PUT_LAST_NUMBERS(piece->streams, piece->streamed);
        }
    }
}

static void put_edges(const Module *module) {
    for (const Edge *edge = module->edges; edge < module->edges_end; edge++) {
        const uint64_t *runs = piece_address(&edge->from_runs);
        if (*runs && linked_address(runs)) {
            put("edge");
            PUT_LAST_NUMBERS(linked_address(runs), linked_address(piece_address(&edge->to_code)));
        }
    }
}

// Threads are idle between the teams too.
static void put_schedules(const Schedules *schedules, const Sums *whole) {
    int64_t idle_between = (int64_t)(whole->span - schedules->span) -
                           (int64_t)(whole->work - schedules->work) / schedules->threads;
    put("schedules");
    PUT_LAST_NUMBERS(schedules->threads,
                     schedules->idle + (idle_between > 0 ? (uint64_t)idle_between : 0),
                     (uint64_t)schedules->delay);
}

static void put_resident(void) {
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) != 0)
        return;
    put("resident");
    PUT_LAST_NUMBERS((uint64_t)usage.ru_maxrss << 10);
}

static void put_program(void) {
    char executable[PATH_MAX] = "";
    (void)!readlink("/proc/self/exe", executable, sizeof executable - 1);
    Sums whole = profiler_since(&(Start){0});
    if (profiler.schedules.threads)
        put_schedules(&profiler.schedules, &whole);
    put("program");
    put_string(executable);
    PUT_LAST_NUMBERS(profiler.in_time, whole.work, whole.span, whole.span + paths.now.burden,
                     whole.local_work, whole.local_span, lock_totals.busiest, lock_totals.delay);
}

static void put_figures(void) {
    static const char *const kinds[] = {[ACCOUNT_CALL] = "call",
                                        [ACCOUNT_SPAWN] = "spawn",
                                        [ACCOUNT_LOOP] = "loop",
                                        [ACCOUNT_TEAM] = "parallel",
                                        [ACCOUNT_NAMED] = "region"};
    dl_iterate_phdr(note_executable, NULL);
    for (const Account *account = profiler.accounts; account; account = account->next)
        if (kinds[account->kind])
            put_site(kinds[account->kind], account);
    for (const LoadedModule *loaded = profiler.modules; loaded; loaded = loaded->next) {
        put_pieces(loaded);
        put_edges(loaded->module);
    }
    put_resident();
    put_program();
}

void records_end(void) {
    if (profiler.saw_threads)
        put("threads\n");
    else
        put_figures();
    flush();
}

void records_stop(const char *file, unsigned line) {
    length = 0;
    put("stopped");
    put_string(file);
    PUT_LAST_NUMBERS(line);
    flush();
}

void records_refuse(const char *feature) {
    put("unfollowed");
    put_string(feature);
    put("\n");
    flush();
}
