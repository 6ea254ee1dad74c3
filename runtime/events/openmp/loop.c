// Chunks are dealt in rounds, and `guided` is taken as `dynamic`: small chunks part the most pairs.
#include "events/openmp/loop.h"

#include "events/openmp/pieces.h"
#include "events/openmp/watcher.h"

Range range_of(uint64_t first, uint64_t step, bool rises, uint64_t distance) {
    return (Range){first, step, distance ? (distance - 1) / (rises ? step : -step) + 1 : 0};
}

Range range_block(Range range, uint64_t part, uint64_t parts) {
    uint64_t size = range.count / parts, larger = range.count % parts;
    return (Range){range_at(range, part * size + (part < larger ? part : larger)), range.step,
                   size + (part < larger)};
}

void loop_begin(Range range, Schedule schedule, uint64_t chunk_size, bool is_ordered) {
    const Task *task = task_current();
    Loop *loop = &task->member->loop;
    unsigned threads = task->member->team->size;
    bool is_misdealt = schedule == SCHEDULE_RUNTIME || schedule == SCHEDULE_GUIDED;
    if (schedule == SCHEDULE_RUNTIME) {
        schedule = task->settings.schedule;
        chunk_size = (uint64_t)task->settings.chunk;
    }
    if (chunk_size == __heddle_omp_blocks) {
        schedule = SCHEDULE_STATIC;
        chunk_size = 0;
    }
    if (openmp_scatters())
        chunk_size = 1;
    bool is_static = schedule == SCHEDULE_STATIC || schedule == SCHEDULE_AUTO;
    if (!is_static && !chunk_size)
        chunk_size = 1;
    uint64_t blocks = range.count < threads ? range.count : threads;
    *loop = (Loop){
        .range = range,
        .chunk_size = chunk_size,
        .chunk_count = chunk_size && range.count ? (range.count - 1) / chunk_size + 1 : blocks,
        .turn_base = loop->turn_base + (loop->is_ordered ? loop->chunk_count : 0),
        .serial = loop->serial + 1,
        .is_static = is_static,
        .is_ordered = is_ordered,
        .is_misdealt = is_misdealt,
    };
    loop->is_watched = watcher && watcher->begin_loop(task->member, schedule);
}

// Each still needs a thread of its own, since sections may wait for each other.
bool sections_spare_first_thread(uint64_t count) {
    return !watcher && count < member_current()->team->size;
}

static void wait_for_turn(const Member *member, uintptr_t pc) {
    Team *team = member->team;
    while (team->turn != member->loop.turn_base + member->loop.chunk)
        thread_wait(WAIT_BARRIER, &team->turn, FOR_EVER, pc);
}

static void pass_turn(const Member *member, uintptr_t pc) {
    wait_for_turn(member, pc);
    member->team->turn++;
    thread_wake_all(&member->team->turn);
}

static Range chunk_of(const Loop *loop) {
    if (!loop->chunk_size)
        return range_block(loop->range, loop->chunk, loop->chunk_count);
    uint64_t start = loop->chunk * loop->chunk_size, left = loop->range.count - start;
    return (Range){range_at(loop->range, start), loop->range.step,
                   left < loop->chunk_size ? left : loop->chunk_size};
}

// Static loops must all deal alike. A scattered dynamic one moves every chunk from where it was.
static unsigned start_of_round(const Loop *loop, unsigned threads) {
    bool scatters = openmp_scatters() && threads > 1;
    if (loop->spares_first)
        return threads - 1;
    if (loop->is_static)
        return scatters ? round_start(loop->round, threads) : 0;
    unsigned shift = scatters ? 1 + loop->round % (threads - 1) : 0;
    return round_start(loop->round + loop->serial, threads) + shift;
}

bool loop_next(Range *chunk, uintptr_t pc) {
    Member *member = member_current();
    Loop *loop = &member->loop;
    if (loop->is_watched)
        return watcher->next_chunk(chunk, &loop->is_last);
    if (loop->has_chunk && loop->is_ordered)
        pass_turn(member, pc);
    unsigned threads = member->team->size;
    unsigned start = start_of_round(loop, threads);
    loop->chunk = loop->round++ * threads + (member->number + start) % threads;
    loop->has_chunk = loop->chunk < loop->chunk_count;
    if (loop->has_chunk)
        *chunk = chunk_of(loop);
    return loop->has_chunk;
}

bool loop_has_last_chunk(void) {
    const Loop *loop = &member_current()->loop;
    return loop->is_watched ? loop->is_last : loop->chunk + 1 == loop->chunk_count;
}

// The ordered regions of loops with no barrier between them are not ordered with each other.
static const void *ordered_beacon(const Member *member) {
    return &member->team->ordered[member->loop.serial % ORDERED_BEACONS];
}

static bool in_ordered_loop(const Member *member) {
    return member->loop.is_ordered && member->loop.has_chunk;
}

void loop_begin_ordered(uintptr_t pc) {
    const Member *member = member_current();
    if (!in_ordered_loop(member))
        return;
    wait_for_turn(member, pc);
    on_acquire(ordered_beacon(member));
}

void loop_end_ordered(void) {
    const Member *member = member_current();
    if (in_ordered_loop(member))
        on_release(ordered_beacon(member));
}
