// Listens to LLVM's OpenMP runtime through OMPT. gcc has no omp-tools.h, so the few numbers that
// are needed stand here, as OpenMP 5 fixes them.
#include "trace/log.h"
#include "trace/modules.h"

typedef union {
    uint64_t value;
    void *pointer;
} Data;

typedef void (*Function)(void);
typedef Function (*Lookup)(const char *name);

typedef struct {
    int (*initialize)(Lookup lookup, int device, Data *data);
    void (*finalize)(Data *data);
    Data data;
} Tool;

enum {
    SCOPE_BEGIN = 1
};
enum {
    TASK_IS_EXPLICIT = 4
};
enum {
    TASK_YIELD = 2,
    TASK_EARLY_FULFILL = 5,
    TASK_LATE_FULFILL = 6,
    TASK_SWITCH = 7
};
enum {
    WORK_LOOP = 1,
    WORK_SECTIONS = 2,
    WORK_FIRST_SCHEDULE = 10,
    WORK_LAST_SCHEDULE = 13
};
enum {
    SYNC_TASKWAIT = 5,
    SYNC_TASKGROUP = 6
};
enum {
    MUTEX_LOCK = 1,
    MUTEX_NEST_LOCK = 3,
    MUTEX_CRITICAL = 5,
    MUTEX_ATOMIC = 6,
    MUTEX_ORDERED = 7
};

// A task's data is its site, and this bit while it is on some thread's stack.
static const uint64_t is_running = UINT64_C(1) << 63;

static __thread uintptr_t region_site = SITE_UNKNOWN;

// There is no address for a worker's last barrier, nor for a call that ends a region's body.
static uintptr_t site_at(const void *address) {
    uintptr_t site = modules_site_of(address);
    return site && site != SITE_UNKNOWN ? site : region_site;
}

// The runtime copies a region's data about, so its object is this record of its first thread's.
typedef struct {
    uintptr_t site, outer_site;
} Region;

enum {
    DEEPEST_NESTING = 16
};

static __thread Region regions[DEEPEST_NESTING];
static __thread unsigned nesting;

static void on_parallel_begin(Data *task, const void *frame, Data *parallel, unsigned threads,
                              int flags, const void *address) {
    (void)task, (void)frame, (void)threads, (void)flags;
    Region *region = parallel->pointer = &regions[nesting++ % DEEPEST_NESTING];
    *region = (Region){site_at(address), region_site};
    log_put(OP_RELEASE, KIND_NONE, (uintptr_t)region);
}

static void on_parallel_end(Data *parallel, Data *task, int flags, const void *address) {
    (void)parallel, (void)task, (void)flags, (void)address;
    const Region *region = &regions[--nesting % DEEPEST_NESTING];
    region_site = region->outer_site;
    log_put(OP_JOINED, KIND_NONE, (uintptr_t)region);
}

// A worker tells of the end only when its next region begins, so the join stands for that.
static void on_implicit_task(int scope, Data *parallel, Data *task, unsigned threads,
                             unsigned index, int flags) {
    (void)threads, (void)index, (void)flags;
    if (scope != SCOPE_BEGIN)
        return;
    task->value = is_running;
    // The initial task of one of several teams has a region; that of the program has none.
    if (!parallel || !parallel->pointer)
        return;
    region_site = ((Region *)parallel->pointer)->site;
    log_begin(KIND_PARALLEL, region_site, (uintptr_t)parallel->pointer);
}

static void log_scope(int scope, Kind kind, const void *address, uintptr_t object) {
    if (scope == SCOPE_BEGIN)
        log_begin(kind, site_at(address), object);
    else
        log_end(kind, 0);
}

static void on_work(int type, int scope, Data *parallel, Data *task, uint64_t count,
                    const void *address) {
    (void)parallel, (void)task, (void)count;
    if (type == WORK_SECTIONS)
        log_scope(scope, KIND_SECTIONS, address, 0);
    if (type == WORK_LOOP || (type >= WORK_FIRST_SCHEDULE && type <= WORK_LAST_SCHEDULE))
        log_scope(scope, KIND_SHARED_LOOP, address, 0);
}

static void on_wait(int type, int scope, Data *parallel, Data *task, const void *address) {
    (void)parallel, (void)task;
    if (type == SYNC_TASKWAIT || type == SYNC_TASKGROUP)
        log_scope(scope, KIND_TASKWAIT, address, OBJECT_TASKS);
    else
        log_scope(scope, KIND_BARRIER, address, 0);
}

static void on_task_create(Data *parent, const void *frame, Data *task, int flags,
                           int has_dependences, const void *address) {
    (void)parent, (void)frame, (void)has_dependences;
    if (!(flags & TASK_IS_EXPLICIT))
        return;
    task->value = site_at(address);
    log_put(OP_RELEASE, KIND_NONE, OBJECT_TASKS);
}

// A switch to a task that is already running is the return from an untied one.
static void on_task_schedule(Data *prior, int status, Data *next) {
    if (status == TASK_EARLY_FULFILL || status == TASK_LATE_FULFILL || !next)
        return;
    if ((status == TASK_SWITCH || status == TASK_YIELD) && next->value &&
        !(next->value & is_running)) {
        log_begin(KIND_TASK, next->value, OBJECT_TASKS);
        next->value |= is_running;
    } else if (prior && prior->value & ~is_running) {
        prior->value &= ~is_running;
        log_end(KIND_TASK, 0);
    }
}

static Kind wait_for(int mutex) {
    return mutex == MUTEX_CRITICAL  ? KIND_CRITICAL
           : mutex == MUTEX_ORDERED ? KIND_ORDERED
                                    : KIND_LOCK;
}

static bool is_waited_for(int mutex) {
    return mutex == MUTEX_LOCK || mutex == MUTEX_NEST_LOCK || mutex == MUTEX_CRITICAL ||
           mutex == MUTEX_ORDERED;
}

static void on_mutex_acquire(int mutex, unsigned hint, unsigned kind, uint64_t lock,
                             const void *address) {
    (void)hint, (void)kind;
    if (is_waited_for(mutex))
        log_begin(wait_for(mutex), site_at(address), lock);
}

static void on_mutex_acquired(int mutex, uint64_t lock, const void *address) {
    if (is_waited_for(mutex))
        log_end(wait_for(mutex), 0);
    if (mutex != MUTEX_ATOMIC)
        log_begin(KIND_HOLD, site_at(address), lock);
}

// A thread takes again a lock that it has.
static void on_nest_lock(int scope, uint64_t lock, const void *address) {
    (void)lock, (void)address;
    if (scope == SCOPE_BEGIN)
        log_end(KIND_LOCK, 0);
}

static void on_mutex_released(int mutex, uint64_t lock, const void *address) {
    (void)address;
    if (mutex != MUTEX_ATOMIC)
        log_end(KIND_HOLD, lock);
}

static int initialize(Lookup lookup, int device, Data *data) {
    (void)device, (void)data;
    static const Function callbacks[] = {
        [3] = (Function)on_parallel_begin,  [4] = (Function)on_parallel_end,
        [5] = (Function)on_task_create,     [6] = (Function)on_task_schedule,
        [7] = (Function)on_implicit_task,   [16] = (Function)on_wait,
        [17] = (Function)on_mutex_released, [20] = (Function)on_work,
        [26] = (Function)on_mutex_acquire,  [27] = (Function)on_mutex_acquired,
        [28] = (Function)on_nest_lock,
    };
    int (*set)(int, Function) = (int (*)(int, Function))lookup("ompt_set_callback");
    for (size_t i = 0; i < sizeof callbacks / sizeof *callbacks; i++)
        if (callbacks[i])
            set((int)i, callbacks[i]);
    return true;
}

static void finalize(Data *data) {
    (void)data;
}

EXPORT Tool *ompt_start_tool(unsigned version, const char *runtime);

Tool *ompt_start_tool(unsigned version, const char *runtime) {
    (void)version, (void)runtime;
    static Tool tool = {initialize, finalize, {0}};
    log_attach();
    return shared ? &tool : NULL;
}
