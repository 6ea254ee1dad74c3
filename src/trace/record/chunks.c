// Empties the program's chunks into its threads' runs. The program can write anywhere in the shared
// memory, so nothing that is read there is trusted as a size.
#include "trace/record/recorder.h"

#include "base/file.h"

#include <errno.h>
#include <limits.h>
#include <linux/futex.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool kernel_trusts_counter(void) {
    Text source = {0};
    bool trusts =
        file_read("/sys/devices/system/clocksource/clocksource0/current_clocksource", &source) &&
        strcmp(text_string(&source), "tsc\n") == 0;
    text_free(&source);
    return trusts;
}

static uint32_t chunk_count(const Recorder *recorder) {
    return (uint32_t)earlier(recorder->plan.buffer / CHUNK_BYTES, MOST_CHUNKS);
}

int chunks_open(Recorder *recorder) {
    recorder->shared_size = sizeof(Shared) + (size_t)chunk_count(recorder) * CHUNK_BYTES;
    int file = memfd_create("heddle-trace", MFD_CLOEXEC);
    if (file < 0 || ftruncate(file, (off_t)recorder->shared_size) != 0)
        return -1;
    Shared *shared = mmap(NULL, recorder->shared_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (shared == MAP_FAILED)
        return -1;
    shared->recorder = getpid();
    shared->uses_counter = recorder->uses_counter = kernel_trusts_counter();
    shared->may_drop = recorder->plan.may_drop;
    shared->wants_outline = recorder->plan.wants_outline;
    shared->chunk_count = chunk_count(recorder);
    snprintf(shared->rules, sizeof shared->rules, "%s", recorder->plan.rules);
    recorder->shared = shared;
    recorder->taken = memory_new(chunk_count(recorder) * sizeof *recorder->taken);
    return file;
}

void chunks_close(Recorder *recorder) {
    if (recorder->shared)
        munmap(recorder->shared, recorder->shared_size);
    free(recorder->taken);
}

// One chunk's turn.
typedef struct {
    Recorder *recorder;
    Image *image;
    uint32_t track;
    double rate; // nanoseconds in a tick
} Source;

static uint32_t sensor_label(const Source *source, uint64_t value) {
    Recorder *recorder = source->recorder;
    uint32_t number = value % MOST_SENSORS;
    if (number < recorder->sensors.count && recorder->sensors.items[number].label)
        return recorder->sensors.items[number].label;
    return names_sensor(recorder, number, KIND_FUNCTION)->label;
}

static void read_wide(const Source *source, Event *event, Kind kind, uint64_t site) {
    if (event->op == OP_COST) {
        event->object =
            (uint64_t)((double)(uint32_t)earlier(event->object, UINT32_MAX) * source->rate);
        event->extra = (uint64_t)((double)(uint32_t)event->extra * source->rate);
    }
    if (event->op == OP_STEAL)
        event->extra = event->extra >> 32 << 32 |
                       map_get(&source->recorder->track_numbers, (uint32_t)event->extra);
    if (event->op == OP_SYNC)
        event->extra = 0;
    if (site && kind < KIND_COUNT)
        event->label = names_label(source->recorder, source->image, kind, site);
}

static void take_text(const Source *source, unsigned op, uint64_t value, const Slot *slots,
                      size_t count) {
    char text[UINT8_MAX * sizeof(Slot) + 1] = {0};
    memcpy(text, slots, count * sizeof(Slot));
    if (op == OP_MODULE)
        names_take_module(source->recorder, source->image, source->track, text);
    else
        names_take_sensor(source->recorder, source->image, value % MOST_SENSORS, text);
}

// Returns how many slots it takes. An event that was published late counts as this round's first.
static uint32_t take_event(const Source *source, const Slot *slot, uint32_t room) {
    Recorder *recorder = source->recorder;
    uint64_t word = slot->word, value = word >> WORD_VALUE_SHIFT;
    unsigned op = word & WORD_OP_MASK, kind = (uint8_t)(word >> WORD_KIND_SHIFT);
    int64_t ticks =
        (int64_t)(earlier(later(slot->time, recorder->before.ticks), recorder->now.ticks) -
                  recorder->before.ticks);
    Event event = {recorder->before.time + (uint64_t)(int64_t)((double)ticks * source->rate),
                   .op = op};
    bool is_wide = word & WORD_WIDE && room > 1;
    if (op == OP_ENTER || op == OP_LEAVE) {
        event.op = op == OP_ENTER ? OP_BEGIN : OP_END;
        event.label = sensor_label(source, value);
        event.extra = value / MOST_SENSORS;
    } else if (op >= OP_BORN) {
        uint32_t count = (uint32_t)earlier(kind, room - 1);
        take_text(source, op, value, slot + 1, count);
        return 1 + count;
    } else if (is_wide) {
        event.object = slot[1].time;
        event.extra = slot[1].word;
        read_wide(source, &event, kind, value);
    } else {
        event.object = value;
        event.extra = kind;
    }
    run_add(&recorder->tracks.items[source->track].run, source->track, event);
    return 1U + is_wide;
}

// With no word from the kernel, this is how the end of a process is seen.
static void notice_end(Recorder *recorder, Image *image) {
    if (kill(image->process, 0) == 0 || errno != ESRCH)
        return;
    image->is_gone = true;
    for (uint32_t track = 1; !recorder->rings.count && track < recorder->tracks.count; track++)
        if (recorder->tracks.items[track].process == image->process)
            LIST_ADD(&recorder->switches,
                     (Event){recorder->now.time, .extra = track, .op = OP_EXIT});
}

// Returns whether it will get no more, and has been emptied.
static bool drain_chunk(Recorder *recorder, uint32_t index, bool is_full) {
    const Chunk *chunk = shared_chunk(recorder->shared, index);
    Source source = {recorder, names_image(recorder, chunk),
                     names_track(recorder, chunk->process, chunk->thread),
                     (double)(recorder->now.time - recorder->before.time) /
                         (double)later(1, recorder->now.ticks - recorder->before.ticks)};
    if (!is_full && !source.image->is_gone && !recorder->is_behind)
        notice_end(recorder, source.image);
    uint32_t count =
        (uint32_t)earlier(atomic_load_explicit(&chunk->count, memory_order_acquire), CHUNK_SLOTS);
    uint32_t at = source.track ? recorder->taken[index] : count;
    if (!source.track)
        recorder->shared->dropped += count - earlier(count, recorder->taken[index]);
    while (at < count && (chunk->slots[at].time < recorder->now.ticks || recorder->is_last_round))
        at += take_event(&source, &chunk->slots[at], count - at);
    recorder->taken[index] = at;
    return at >= count && (is_full || source.image->is_gone);
}

typedef struct {
    uint64_t sequence;
    uint32_t index;
    bool is_full;
} InUse;

static int compare_sequences(const void *one, const void *other) {
    const InUse *a = one, *b = other;
    return COMPARE(a->sequence, b->sequence);
}

typedef LIST(InUse) InUses;

// Oldest first.
static InUses list_in_use(const Recorder *recorder) {
    Shared *shared = recorder->shared;
    InUses chunks = {0};
    for (uint32_t i = 0, count = chunk_count(recorder); i < count; i++) {
        ChunkState state = atomic_load_explicit(&shared->states[i], memory_order_acquire);
        if (state >= CHUNK_OPEN)
            LIST_ADD(&chunks, (InUse){shared_chunk(shared, i)->sequence, i, state == CHUNK_FULL});
    }
    LIST_SORT(&chunks, compare_sequences);
    return chunks;
}

uint64_t chunks_end_of_batch(const Recorder *recorder, uint64_t bytes) {
    InUses chunks = list_in_use(recorder);
    uint64_t end = UINT64_MAX, passed = 0;
    LIST_EACH (chunk, &chunks) {
        uint64_t start = shared_chunk(recorder->shared, chunk->index)->slots[0].time;
        if (start > recorder->before.ticks && (passed += CHUNK_BYTES) > bytes)
            end = earlier(end, start);
    }
    LIST_FREE(&chunks);
    return end;
}

void chunks_drain(Recorder *recorder) {
    Shared *shared = recorder->shared;
    shared->has_called = false;
    InUses chunks = list_in_use(recorder);
    LIST_EACH (chunk, &chunks) {
        if (!drain_chunk(recorder, chunk->index, chunk->is_full))
            continue;
        recorder->taken[chunk->index] = 0;
        // Its thread may have ended just now, and so have counted it as full.
        bool was_full = atomic_exchange(&shared->states[chunk->index], CHUNK_FREE) == CHUNK_FULL;
        shared->taken--;
        shared->full -= was_full;
    }
    syscall(SYS_futex, &shared->full, FUTEX_WAKE, INT_MAX, NULL, NULL, 0);
    LIST_FREE(&chunks);
}
