// Finds the recorder's memory, and takes and returns its chunks.
#include "trace/log.h"

#include "trace/modules.h"
#include "trace/sensors.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    // Calling the recorder this early keeps the chunks in use few, and so in the cache.
    CALL_AT_FULL = 128,
    CHUNKS_PER_MEASUREMENT = 16,
    TRIAL_STEPS = 64,
    NAP_NANOSECONDS = 20 * 1000 * 1000,
    PAGE_BYTES = 4096,
    LONGEST_TEXT = 255 * sizeof(Slot),
};

static Chunk no_room;

__thread Log thread_log = {.chunk = &no_room};
Shared *shared;
bool uses_counter;

static uint32_t image;
static pthread_key_t end_key;
static __thread uint64_t event_cost;

static void call_recorder(void) {
    if (!atomic_exchange(&shared->has_called, true))
        kill(shared->recorder, SIGURG);
}

static void return_chunk(Log *log) {
    if (log->chunk == &no_room)
        return;
    log->chunk = &no_room;
    unsigned full = ++shared->full;
    atomic_store_explicit(&shared->states[log->index], CHUNK_FULL, memory_order_release);
    if (full >= CALL_AT_FULL || shared->taken * 2 > shared->chunk_count)
        call_recorder();
}

static bool take_chunk(Log *log) {
    for (uint32_t i = 0; i < shared->chunk_count && shared->taken < shared->chunk_count; i++) {
        unsigned char state = atomic_load_explicit(&shared->states[i], memory_order_relaxed);
        if (state != CHUNK_FREE ||
            !atomic_compare_exchange_strong(&shared->states[i], &state, CHUNK_TAKEN))
            continue;
        shared->taken++;
        log->index = i;
        return true;
    }
    return false;
}

// With more threads than chunks, none might ever come free.
static bool wait_for_chunk(Log *log) {
    while (!take_chunk(log)) {
        unsigned full = shared->full;
        if (shared->may_drop || !full || kill(shared->recorder, 0) != 0)
            return take_chunk(log);
        call_recorder();
        syscall(SYS_futex, &shared->full, FUTEX_WAIT, full,
                &(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL, 0);
    }
    return true;
}

// Its page faults are taken now, while the time is being put down to the recording.
static Chunk *open_chunk(const Log *log) {
    static __thread uint32_t known_image;
    static __thread int32_t process, thread;
    if (known_image != image) {
        known_image = image;
        process = getpid();
        thread = (int32_t)syscall(SYS_gettid);
    }
    Chunk *chunk = shared_chunk(shared, log->index);
    for (size_t at = 0; log->chunks_taken && at < CHUNK_BYTES; at += PAGE_BYTES)
        ((volatile char *)chunk)[at] = 0;
    *chunk = (Chunk){0, CHUNK_SLOTS, image, process, thread, shared->sequence++};
    atomic_store_explicit(&shared->states[log->index], CHUNK_OPEN, memory_order_release);
    return chunk;
}

// The quicker of two tries, in ticks.
static uint64_t time_trial(Log *log, bool is_sensed, unsigned steps) {
    uint64_t least = UINT64_MAX;
    for (int turn = 0; turn < 2; turn++) {
        log->chunk->count = 0;
        log->is_busy = false;
        uint64_t start = clock_ticks(uses_counter);
        sensors_fire_trial(is_sensed, steps);
        uint64_t ticks = clock_ticks(uses_counter) - start;
        log->is_busy = true;
        least = ticks < least ? ticks : least;
    }
    return least;
}

// The cost drifts with the clock rate and with what shares the core, so it is measured all along. A
// processor hides part of it behind slow work, and none in an empty interval; real code lies
// between.
static void measure_cost(Log *log) {
    union {
        Chunk chunk;
        char bytes[sizeof(Chunk) + TRIAL_EVENTS * sizeof(Slot)];
    } trial = {.chunk.room = TRIAL_EVENTS};
    log->chunk = &trial.chunk;
    uint64_t sensed = time_trial(log, true, 0) + time_trial(log, true, TRIAL_STEPS);
    uint64_t bare = time_trial(log, false, 0) + time_trial(log, false, TRIAL_STEPS);
    log->chunk = &no_room;
    if (sensed > bare)
        event_cost = (sensed - bare) * COST_SCALE / TRIAL_EVENTS / 2;
}

static void put_first(Chunk *chunk, Op op, uint64_t object, uint64_t extra) {
    Slot *slot = &chunk->slots[chunk->count];
    slot[0] = (Slot){clock_ticks(uses_counter), word_of(op | WORD_WIDE, KIND_NONE, 0)};
    slot[1] = (Slot){object, extra};
    chunk->count += 2;
}

bool log_make_room(void) {
    Log *log = &thread_log;
    if (!shared || log->chunk->room == TRIAL_EVENTS)
        return false;
    int saved_errno = errno;
    uint64_t start = clock_ticks(uses_counter);
    return_chunk(log);
    bool has_room = wait_for_chunk(log);
    if (has_room) {
        if (!log->chunks_taken)
            pthread_setspecific(end_key, log);
        if (log->chunks_taken % CHUNKS_PER_MEASUREMENT == 0)
            measure_cost(log);
        log->chunk = open_chunk(log);
        log->chunks_taken++;
        if (log->lost)
            put_first(log->chunk, OP_LOST, log->lost, 0);
        put_first(log->chunk, OP_COST, clock_ticks(uses_counter) - start, event_cost);
    } else {
        shared->dropped++;
    }
    log->lost = has_room ? 0 : log->lost + 1;
    errno = saved_errno;
    return has_room;
}

void log_text(unsigned op, uint64_t value, const char *format, ...) {
    char text[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    uint32_t count = (uint32_t)(strlen(text) / sizeof(Slot) + 1);
    Slot *slot = log_reserve(1 + count);
    if (!slot)
        return;
    slot[0] = (Slot){clock_ticks(uses_counter), word_of(op, count, value)};
    memcpy(slot + 1, text, strlen(text) + 1);
    log_publish(slot + 1 + count);
}

// A later destructor may log again, and this is then called again.
static void end_thread(void *log) {
    log_put(OP_THREAD_END, KIND_NONE, (uintptr_t)pthread_self());
    return_chunk(log);
    ((Log *)log)->chunks_taken = 0;
}

static void begin_image(void) {
    thread_log = (Log){.chunk = &no_room};
    image = ++shared->images;
}

static void begin_child(void) {
    int saved_errno = errno;
    begin_image();
    modules_announce_after_fork();
    errno = saved_errno;
}

static Shared *map_shared(const char *path) {
    int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0)
        return NULL;
    struct stat status;
    void *memory =
        fstat(file, &status) == 0 && (size_t)status.st_size > sizeof(Shared)
            ? mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
            : MAP_FAILED;
    close(file);
    return memory == MAP_FAILED ? NULL : memory;
}

__attribute__((constructor)) void log_attach(void) {
    static atomic_bool has_tried;
    if (atomic_exchange(&has_tried, true))
        return;
    int saved_errno = errno;
    Shared *found = map_shared(getenv(SHARED_VARIABLE));
    if (found && pthread_key_create(&end_key, end_thread) == 0) {
        uses_counter = found->uses_counter;
        shared = found;
        pthread_atfork(NULL, NULL, begin_child);
        begin_image();
        modules_announce_all();
        if (shared->wants_outline && dlsym(RTLD_DEFAULT, "__heddle_is_traced"))
            _exit(EXIT_SUCCESS);
    }
    errno = saved_errno;
}
