// Stands in front of libgomp, which has no interface for tools. LLVM's runtime has these functions
// too, and reports by itself through ompt.c, so there the calls are only passed on.
#include "trace/log.h"
#include "trace/modules.h"

#include <dlfcn.h>

// Every argument of these functions is an integer or a pointer, and none has more than this. So one
// list passes on the arguments of any.
typedef uintptr_t Word;
#define PARAMETERS                                                                                 \
    Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k
#define REST c, d, e, f, g, h, i, j, k
typedef Word (*Entry)(PARAMETERS);
typedef void (*Body)(void *);

// `before` and `after` are statements, which may use `site`, the arguments and `answer`.
#define DEFINE(name, before, after)                                                                \
    EXPORT Word name(PARAMETERS);                                                                  \
    Word name(PARAMETERS) {                                                                        \
        Entry real = REAL_AS(Entry, name);                                                         \
        if (!is_libgomp())                                                                         \
            return real(a, b, REST);                                                               \
        __attribute__((unused)) uintptr_t site = or_enclosing(CALLER);                             \
        before;                                                                                    \
        Word answer = real(a, b, REST);                                                            \
        after;                                                                                     \
        return answer;                                                                             \
    }

static bool is_libgomp(void) {
    static atomic_int known;
    if (!known)
        known = dlsym(RTLD_DEFAULT, "__kmpc_fork_call") ? -1 : 1;
    return shared && known > 0;
}

static __thread uintptr_t enclosing_site; // of the innermost region or task

// A call that ends a body is a jump, and leaves no trace of its line.
static uintptr_t or_enclosing(uintptr_t site) {
    return site == SITE_UNKNOWN && enclosing_site ? enclosing_site : site;
}

static void run_body(Body body, void *data, uintptr_t site) {
    uintptr_t outer = enclosing_site;
    enclosing_site = site;
    body(data);
    enclosing_site = outer;
}

// A body's first line is its directive's, which the line of the call seldom is.
static uintptr_t site_of_body(Word body) {
    return modules_site_of((char *)body + 1);
}

typedef struct {
    Word reductions; // GOMP_parallel_reductions reads the first word of the data
    Body body;
    void *data;
    uintptr_t site;
} Team;

// The wait at the end of the region lasts until its first thread says that all have joined.
static void run_member(void *record) {
    const Team *team = record;
    log_begin(KIND_PARALLEL, team->site, (uintptr_t)team);
    run_body(team->body, team->data, team->site);
    log_begin(KIND_BARRIER, team->site, 0);
}

static void fork_team(Team *team, Word *body, Word *data) {
    *team = (Team){team->reductions, (Body)*body, (void *)*data, site_of_body(*body)};
    *body = (Word)run_member;
    *data = (Word)team;
    log_put(OP_RELEASE, KIND_NONE, (uintptr_t)team);
}

#define DEFINE_PARALLEL(name, first_word)                                                          \
    DEFINE(name, Team team = {.reductions = (first_word)};                                         \
           fork_team(&team, &a, &b), log_put(OP_JOINED, KIND_NONE, (uintptr_t)&team))

DEFINE_PARALLEL(GOMP_parallel, 0)
DEFINE_PARALLEL(GOMP_parallel_reductions, *(Word *)b)
DEFINE_PARALLEL(GOMP_parallel_sections, 0)
DEFINE_PARALLEL(GOMP_parallel_loop_static, 0)

#define DEFINE_START(name, kind) DEFINE(name, log_begin(kind, site, 0), )
#define DEFINE_LOOP(schedule)                                                                      \
    DEFINE_START(GOMP_loop_##schedule##start, KIND_SHARED_LOOP)                                    \
    DEFINE_START(GOMP_loop_ull_##schedule##start, KIND_SHARED_LOOP)
#define DEFINE_SCHEDULE(schedule)                                                                  \
    DEFINE_LOOP(schedule##_) DEFINE_PARALLEL(GOMP_parallel_loop_##schedule, 0)

DEFINE_SCHEDULE(dynamic)
DEFINE_SCHEDULE(guided)
DEFINE_SCHEDULE(runtime)
DEFINE_SCHEDULE(nonmonotonic_dynamic)
DEFINE_SCHEDULE(nonmonotonic_guided)
DEFINE_SCHEDULE(nonmonotonic_runtime)
DEFINE_SCHEDULE(maybe_nonmonotonic_runtime)
DEFINE_LOOP()
DEFINE_LOOP(static_)
DEFINE_LOOP(ordered_)
DEFINE_LOOP(ordered_static_)
DEFINE_LOOP(ordered_dynamic_)
DEFINE_LOOP(ordered_guided_)
DEFINE_LOOP(ordered_runtime_)
DEFINE_START(GOMP_sections_start, KIND_SECTIONS)
DEFINE_START(GOMP_sections2_start, KIND_SECTIONS)

#define DEFINE_WAIT(name, kind, object)                                                            \
    DEFINE(name, log_begin(kind, site, object), log_end(kind, 0))
#define DEFINE_BARRIER_AFTER(name, kind)                                                           \
    DEFINE(name, log_end(kind, 0); log_begin(KIND_BARRIER, site, 0), log_end(KIND_BARRIER, 0))
#define DEFINE_ENDS(construct, kind)                                                               \
    DEFINE_BARRIER_AFTER(GOMP_##construct##_end, kind)                                             \
    DEFINE_BARRIER_AFTER(GOMP_##construct##_end_cancel, kind)                                      \
    DEFINE(GOMP_##construct##_end_nowait, log_end(kind, 0), )

DEFINE_ENDS(loop, KIND_SHARED_LOOP)
DEFINE_ENDS(sections, KIND_SECTIONS)
DEFINE_WAIT(GOMP_barrier, KIND_BARRIER, 0)
DEFINE_WAIT(GOMP_barrier_cancel, KIND_BARRIER, 0)
DEFINE_WAIT(GOMP_taskwait, KIND_TASKWAIT, OBJECT_TASKS)
DEFINE_WAIT(GOMP_taskwait_depend, KIND_TASKWAIT, OBJECT_TASKS)
DEFINE_WAIT(GOMP_taskgroup_end, KIND_TASKWAIT, OBJECT_TASKS)

static char unnamed_critical, ordered_turn;

DEFINE_WAIT(GOMP_ordered_start, KIND_ORDERED, (uintptr_t)&ordered_turn)
DEFINE(GOMP_ordered_end, log_put(OP_RELEASE, KIND_NONE, (uintptr_t)&ordered_turn), )

#define DEFINE_LOCK(name, release, kind, lock)                                                     \
    DEFINE(name, log_begin(kind, site, lock), log_end(kind, 0); log_begin(KIND_HOLD, site, lock))  \
    DEFINE(release, log_end(KIND_HOLD, lock), )

// Before version 17, LLVM's runtime tells of a test as of a wait, and of no end to it if it fails.
#define DEFINE_TEST(name)                                                                          \
    EXPORT int name(void *lock);                                                                   \
    int name(void *lock) {                                                                         \
        int answer = REAL(name)(lock);                                                             \
        if (answer && is_libgomp())                                                                \
            log_begin(KIND_HOLD, CALLER, (uintptr_t)lock);                                         \
        else if (!answer && !is_libgomp())                                                         \
            log_end(KIND_LOCK, 0);                                                                 \
        return answer;                                                                             \
    }

DEFINE_LOCK(GOMP_critical_start, GOMP_critical_end, KIND_CRITICAL, (uintptr_t)&unnamed_critical)
DEFINE_LOCK(GOMP_critical_name_start, GOMP_critical_name_end, KIND_CRITICAL, a)
DEFINE_LOCK(omp_set_lock, omp_unset_lock, KIND_LOCK, a)
DEFINE_LOCK(omp_set_nest_lock, omp_unset_nest_lock, KIND_LOCK, a)
DEFINE_TEST(omp_test_lock)
DEFINE_TEST(omp_test_nest_lock)

// Fortran's names.
DEFINE_LOCK(omp_set_lock_, omp_unset_lock_, KIND_LOCK, a)
DEFINE_LOCK(omp_set_nest_lock_, omp_unset_nest_lock_, KIND_LOCK, a)
DEFINE_TEST(omp_test_lock_)
DEFINE_TEST(omp_test_nest_lock_)

// libgomp copies a task's data and writes into it, so that cannot carry the real body. Each body
// has a stand-in of its own instead.
#define SIXTEEN(each, high)                                                                        \
    each(high##0) each(high##1) each(high##2) each(high##3) each(high##4) each(high##5)            \
        each(high##6) each(high##7) each(high##8) each(high##9) each(high##a) each(high##b)        \
            each(high##c) each(high##d) each(high##e) each(high##f)
#define EACH_STAND_IN(each)                                                                        \
    SIXTEEN(each, 0x0)                                                                             \
    SIXTEEN(each, 0x1)                                                                             \
    SIXTEEN(each, 0x2)                                                                             \
    SIXTEEN(each, 0x3) SIXTEEN(each, 0x4) SIXTEEN(each, 0x5) SIXTEEN(each, 0x6) SIXTEEN(each, 0x7)

enum {
    STAND_INS = 0x80
};

static _Atomic Word task_bodies[STAND_INS];

__attribute__((noinline)) static void run_task(void *data, unsigned number) {
    log_begin(KIND_TASK, task_bodies[number] + 1, OBJECT_TASKS);
    run_body((Body)task_bodies[number], data, task_bodies[number] + 1);
    log_end(KIND_TASK, 0);
}

#define DEFINE_STAND_IN(number)                                                                    \
    static void stand_in_##number(void *data) {                                                    \
        run_task(data, number);                                                                    \
    }
#define NAME_STAND_IN(number) stand_in_##number,
EACH_STAND_IN(DEFINE_STAND_IN)

// When all are taken, further bodies run unseen.
static Word stand_in_for(Word body) {
    static const Body stand_ins[STAND_INS] = {EACH_STAND_IN(NAME_STAND_IN)};
    log_put(OP_RELEASE, KIND_NONE, OBJECT_TASKS);
    for (unsigned number = 0; number < STAND_INS; number++) {
        Word known = task_bodies[number];
        if ((!known && atomic_compare_exchange_strong(&task_bodies[number], &known, body)) ||
            known == body)
            return (Word)stand_ins[number];
    }
    return body;
}

// A taskloop's caller has nothing to do but make its tasks, run them and wait for them.
#define DEFINE_TASKLOOP(name)                                                                      \
    DEFINE(name, log_begin(KIND_TASKWAIT, site_of_body(a), OBJECT_TASKS);                          \
           a = stand_in_for(a), log_end(KIND_TASKWAIT, 0))

DEFINE(GOMP_task, a = stand_in_for(a), )
DEFINE_TASKLOOP(GOMP_taskloop)
DEFINE_TASKLOOP(GOMP_taskloop_ull)
