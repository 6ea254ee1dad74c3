// gcc's entry points for tasks, taskloops and task reductions.
#include "events/openmp/gomp.h"
#include "events/openmp/pieces.h"
#include "events/openmp/storage.h"
#include "events/openmp/team.h"

#include <string.h>

enum {
    TASK_FINAL = 1 << 1,
    TASK_DEPEND = 1 << 3,
    TASK_RISES = 1 << 8,
    TASK_GRAIN = 1 << 9,
    TASK_IF = 1 << 10,
    TASK_NO_GROUP = 1 << 11,
    TASK_REDUCTION = 1 << 12,
    TASK_DETACH = 1 << 13,
};

// The words of gcc's description of task reductions. Those marked are the runtime's to fill in.
enum {
    REDUCTIONS_COUNT,
    REDUCTIONS_SIZE,       // of one thread's copies
    REDUCTIONS_COPIES,     // the alignment, and then the address
    REDUCTIONS_COMMON = 5, // ours
    REDUCTIONS_END,        // ours
    REDUCTIONS_ITEMS,
};

typedef struct {
    uintptr_t original, offset, unused;
} Reduction;

typedef struct {
    Routine *routine;
    void *data;
    void (*copy)(void *to, void *from);
    size_t size, alignment;
} Body;

// The short form is { count, outs, addresses... }. The long one is { 0, count, outs, mutexes, ins,
// addresses..., depend objects... }.
static Dependence dependence_at(const void *list, size_t index) {
    const uintptr_t *counts = list;
    const void *const *addresses = list;
    if (counts[0])
        return (Dependence){addresses[2 + index], index < counts[1] ? DEPEND_OUT : DEPEND_IN};
    const void *address = addresses[5 + index];
    if (index < counts[2] + counts[3])
        return (Dependence){address, index < counts[2] ? DEPEND_OUT : DEPEND_MUTEX};
    if (index < counts[2] + counts[3] + counts[4])
        return (Dependence){address, DEPEND_IN};
    const struct {
        const void *address;
        uintptr_t kind;
    } *object = address;
    static const DependKind kinds[] = {DEPEND_OUT, DEPEND_IN,    DEPEND_OUT,
                                       DEPEND_OUT, DEPEND_MUTEX, DEPEND_SET};
    return (Dependence){object->address, kinds[object->kind % (sizeof kinds / sizeof *kinds)]};
}

Clauses gomp_clauses(void **depend) {
    if (!depend)
        return (Clauses){0};
    size_t count = (uintptr_t)(depend[0] ? depend[0] : depend[1]);
    for (size_t i = 0; i < count; i++)
        if (!dependence_at(depend, i).address)
            on_unfollowed("a dependence on omp_all_memory");
    return (Clauses){depend, count, dependence_at};
}

// A task of a taskloop finds its `iterations` at the start of its data.
static void run(const Body *body, const TaskOrder *order, const Range *iterations) {
    void *data = body->size ? storage_lend(body->size, body->alignment) : NULL;
    if (body->copy)
        body->copy(data, body->data);
    else if (data)
        memcpy(data, body->data, body->size);
    if (iterations && data) {
        ((uint64_t *)data)[0] = iterations->first;
        ((uint64_t *)data)[1] = range_at(*iterations, iterations->count);
    }
    Task task;
    task_begin(&task, order);
    body->routine(data);
    task_end(&task, order);
    if (data)
        storage_reclaim(data, body->size);
}

ENTRY(void, GOMP_task, Routine *routine, void *data, void (*copy)(void *, void *), size_t size,
      size_t alignment, bool may_defer, unsigned flags, void **depend) {
    if (flags & TASK_DETACH)
        on_unfollowed("the detach clause");
    TaskOrder order = {pieces_take_site(), gomp_clauses(flags & TASK_DEPEND ? depend : NULL),
                       may_defer && task_can_defer(), flags & TASK_FINAL, CALLER()};
    run(&(Body){routine, data, copy, size, alignment}, &order, NULL);
}

ENTRY(void, GOMP_taskwait, void) {
    task_wait_for_children(task_current());
}

ENTRY(void, GOMP_taskwait_depend, void **depend) {
    Clauses clauses = gomp_clauses(depend);
    depend_wait(task_current(), &clauses);
}

static void do_nothing(UNUSED void *data) {}

// OpenMP defines this as an empty task with those dependences.
ENTRY(void, GOMP_taskwait_depend_nowait, void **depend) {
    TaskOrder order = {pieces_take_site(), gomp_clauses(depend), task_can_defer(), false, CALLER()};
    run(&(Body){.routine = do_nothing}, &order, NULL);
}

ENTRY(void, GOMP_taskyield, void) {}

ENTRY(void, GOMP_taskgroup_start, void) {
    task_begin_group();
}

ENTRY(void, GOMP_taskgroup_end, void) {
    task_end_group();
}

static void run_loop(const Body *body, Range range, unsigned flags, size_t asked, uintptr_t pc) {
    TaskOrder order = {
        pieces_take_site(), {0}, flags & TASK_IF && task_can_defer(), flags & TASK_FINAL, pc};
    Group *group = flags & TASK_NO_GROUP ? NULL : task_begin_group();
    if (group && flags & TASK_REDUCTION)
        gomp_register_reductions(group, ((uintptr_t **)body->data)[2],
                                 member_current()->team->size);
    uint64_t tasks = order.is_deferred ? task_count_for_loop(range.count, asked, flags & TASK_GRAIN)
                                       : range.count > 0;
    for (uint64_t i = 0; i < tasks; i++) {
        Range iterations = range_block(range, i, tasks);
        run(body, &order, &iterations);
    }
    if (group)
        task_end_group();
}

ENTRY(void, GOMP_taskloop, Routine *routine, void *data, void (*copy)(void *, void *), size_t size,
      size_t alignment, unsigned flags, size_t asked, UNUSED int priority, long from, long to,
      long step) {
    run_loop(&(Body){routine, data, copy, size, alignment}, gomp_range(from, to, step), flags,
             asked, CALLER());
}

ENTRY(void, GOMP_taskloop_ull, Routine *routine, void *data, void (*copy)(void *, void *),
      size_t size, size_t alignment, unsigned flags, size_t asked, UNUSED int priority,
      uint64_t from, uint64_t to, uint64_t step) {
    run_loop(&(Body){routine, data, copy, size, alignment},
             gomp_unsigned_range(flags & TASK_RISES, from, to, step), flags, asked, CALLER());
}

static void place_copies(Group *group, uintptr_t *reductions, const void *copies, size_t size) {
    reductions[REDUCTIONS_COPIES] = (uintptr_t)copies;
    reductions[REDUCTIONS_END] = (uintptr_t)copies + size;
    group->reductions = reductions;
}

void gomp_register_reductions(Group *group, uintptr_t *reductions, unsigned threads) {
    size_t size = reductions[REDUCTIONS_SIZE] * threads;
    place_copies(group, reductions, storage_lend(size, reductions[REDUCTIONS_COPIES]), size);
}

void gomp_share_reductions(uintptr_t *reductions) {
    size_t size = reductions[REDUCTIONS_SIZE] * member_current()->team->size;
    Common *common = team_join_common(size, reductions[REDUCTIONS_COPIES]);
    reductions[REDUCTIONS_COMMON] = (uintptr_t)common;
    place_copies(task_begin_group(), reductions, common->memory, size);
    // gcc picks the thread's copy by a call that cannot be told from those that share out a loop.
    task_learn_number(task_current());
}

ENTRY(void, GOMP_taskgroup_reduction_register, uintptr_t *reductions) {
    gomp_register_reductions(task_current()->group, reductions, member_current()->team->size);
}

ENTRY(void, GOMP_taskgroup_reduction_unregister, const uintptr_t *reductions) {
    storage_reclaim((void *)reductions[REDUCTIONS_COPIES],
                    reductions[REDUCTIONS_END] - reductions[REDUCTIONS_COPIES]);
}

ENTRY(void, GOMP_workshare_task_reduction_unregister, void) {
    const uintptr_t *reductions = task_current()->group->reductions;
    team_leave_common((Common *)reductions[REDUCTIONS_COMMON]);
    task_end_group();
    team_barrier(CALLER());
}

// `address` is a reduction's original, or any thread's copy of it.
static const Reduction *find_reduction(const uintptr_t *reductions, uintptr_t address) {
    const Reduction *items = (const Reduction *)&reductions[REDUCTIONS_ITEMS];
    uintptr_t copies = reductions[REDUCTIONS_COPIES];
    bool is_copy = address >= copies && address < reductions[REDUCTIONS_END];
    for (size_t i = 0; i < reductions[REDUCTIONS_COUNT]; i++)
        if (is_copy ? items[i].offset == (address - copies) % reductions[REDUCTIONS_SIZE]
                    : items[i].original == address)
            return &items[i];
    return NULL;
}

// Turns each address into that of this thread's copy. The first few also want their originals.
ENTRY(void, GOMP_task_reduction_remap, size_t count, size_t originals, uintptr_t *addresses) {
    Task *task = task_current();
    unsigned number = task_learn_number(task);
    for (size_t i = 0; i < count; i++) {
        for (const Group *group = task->group; group; group = group->outer) {
            const uintptr_t *reductions = group->reductions;
            const Reduction *item = reductions ? find_reduction(reductions, addresses[i]) : NULL;
            if (!item)
                continue;
            addresses[i] =
                reductions[REDUCTIONS_COPIES] + number * reductions[REDUCTIONS_SIZE] + item->offset;
            if (i < originals)
                addresses[count + i] = item->original;
            break;
        }
    }
}
