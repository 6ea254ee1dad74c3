// Each thread keeps the workers that it has started, and gives the same work to the same one each
// time, so that threadprivate variables last from one region to the next.
#include "events/openmp/team.h"

#include "events/openmp/pieces.h"
#include "events/openmp/settings.h"
#include "events/openmp/storage.h"
#include "events/openmp/task.h"
#include "events/openmp/watcher.h"

#include <stdlib.h>

typedef struct {
    Thread *thread;
    unsigned id;
    Team *team; // NULL while it is idle
    unsigned number;
} Worker;

typedef struct {
    Worker **workers;
    unsigned count, busy;
    unsigned id; // this thread's; 0 until it has one
} Pool;

const Watcher *watcher;
__thread Task *running_task;
static __thread Pool own_pool;
static unsigned thread_count;

static void begin_member(Member *member, Task *task, Team *team, unsigned number,
                         uintptr_t stack_top) {
    *member = (Member){.team = team, .number = number};
    pieces_begin_member(member, stack_top);
    *task = (Task){
        member,      team->parent,     team->parent ? team->parent->settings : settings_initial(),
        team->group, .number = number, .has_number = true};
    if (team->level)
        settings_enter_level(&task->settings, team->level);
    running_task = task;
}

static void end_member(Task *task) {
    pieces_end(task->member);
    task_wait_for_descendants(task);
    task_forget_children(task);
    if (task->member->number || task->member->team->level == 1)
        on_worker_end();
}

Task *team_begin_first(void) {
    static __thread Lead lead;
    lead.team.size = 1;
    begin_member(&lead.member, &lead.task, &lead.team, 0, 0);
    return running_task;
}

static void run_routine(const Member *member) {
    TELL_WATCHER(begin_member, member);
    member->team->routine(member->team->argument);
    TELL_WATCHER(end_member, member);
}

static void serve(Worker *worker) {
    Team *team = worker->team;
    Member member;
    Task task;
    begin_member(&member, &task, team, worker->number, (uintptr_t)__builtin_dwarf_cfa());
    run_routine(&member);
    end_member(&task);
    running_task = NULL;
    on_release(&team->working);
    worker->team = NULL;
    if (--team->working == 0)
        thread_wake_one(&team->working);
}

static void *work(void *argument) {
    Worker *worker = argument;
    own_pool.id = worker->id;
    for (;;) {
        while (!worker->team)
            thread_wait(WAIT_IDLE, worker, FOR_EVER, 0);
        serve(worker);
    }
    return NULL;
}

static bool add_worker(Pool *pool) {
    Worker *worker = storage_take(sizeof *worker);
    worker->id = ++thread_count;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, settings_stack_size());
    int error = thread_create(&worker->thread, &attributes, work, worker);
    pthread_attr_destroy(&attributes);
    if (error)
        storage_give(worker);
    else
        pool->workers[pool->count++] = worker;
    return !error;
}

unsigned team_size(unsigned requested) {
    const Task *task = task_current();
    const Settings *settings = &task->settings;
    unsigned size = requested ? requested : settings->threads;
    if (task->member->team->active_level >= settings->max_active_levels || !thread_self())
        return 1;
    size = size < settings->thread_limit ? size : settings->thread_limit;
    Pool *pool = &own_pool;
    if (!pool->workers)
        pool->workers = storage_take(MOST_THREADS * sizeof(Worker *));
    while (pool->count < pool->busy + size - 1)
        if (pool->count == MOST_THREADS || !add_worker(pool))
            return pool->count - pool->busy + 1;
    return size;
}

static void begin_team(Lead *lead, unsigned size, Group *group, uintptr_t stack_top) {
    Task *parent = task_current();
    const Team *outer = parent->member->team;
    if (!own_pool.id)
        own_pool.id = ++thread_count;
    const Site *site = pieces_take_site();
    lead->team = (Team){site           ? site
                        : outer->level ? NULL
                                       : outer->site,
                        parent,
                        size,
                        outer->level + 1,
                        outer->active_level + (size > 1),
                        outer->league_number,
                        outer->league_size,
                        outer->lock_space,
                        own_pool.id,
                        size > 1 ? own_pool.workers[own_pool.busy]->id : 0,
                        .group = group,
                        .working = size - 1};
    begin_member(&lead->member, &lead->task, &lead->team, 0, stack_top);
}

void team_begin_alone(Lead *lead, uintptr_t stack_top) {
    begin_team(lead, 1, NULL, stack_top);
}

void team_begin_initial(Lead *lead, uintptr_t stack_top) {
    lead->team = (Team){.parent = task_current(), .size = 1};
    begin_member(&lead->member, &lead->task, &lead->team, 0, stack_top);
}

void team_end(Lead *lead, uintptr_t pc) {
    Team *team = &lead->team;
    end_member(&lead->task);
    if (team->size > 1) {
        while (team->working)
            thread_wait(WAIT_BARRIER, &team->working, FOR_EVER, pc);
        on_acquire(&team->working);
        on_forget(&team->working);
        barrier_destroy(&team->barrier);
    }
    for (unsigned i = 0; team->turn && i < ORDERED_BEACONS; i++)
        on_forget(&team->ordered[i]);
    running_task = team->parent;
}

void team_run(Routine *routine, void *argument, unsigned size, Group *group, uintptr_t pc) {
    if (size > 1)
        pieces_admit_threads();
    Lead lead;
    begin_team(&lead, size, group, (uintptr_t)__builtin_dwarf_cfa());
    lead.team.routine = routine;
    lead.team.argument = argument;
    TELL_WATCHER(begin_team, &lead.team);
    for (unsigned number = 1; number < size; number++) {
        Worker *worker = own_pool.workers[own_pool.busy++];
        worker->team = &lead.team;
        worker->number = number;
        on_thread_fork(thread_state(worker->thread), lead.team.site, pc);
        thread_wake_one(worker);
    }
    run_routine(&lead.member);
    team_end(&lead, pc);
    TELL_WATCHER(end_team, &lead.team);
    own_pool.busy -= size - 1;
}

void team_barrier(uintptr_t pc) {
    Task *task = task_current();
    Member *member = task->member;
    pieces_end(member);
    task_wait_for_descendants(task);
    task_forget_children(task);
    member->singles = 0;
    if (member->team->size > 1)
        barrier_wait(&member->team->barrier, member->team->size, pc);
}

// Starts from the last thread, to stay apart from `masked` and from a static loop's first block.
bool team_takes_single(void) {
    Member *member = member_current();
    unsigned size = member->team->size;
    return size - 1 - member->singles++ % size == member->number;
}

unsigned team_thread_id(const Team *team, unsigned number) {
    return number ? team->first_worker + number - 1 : team->first_thread;
}

Common *team_join_common(size_t size, size_t alignment) {
    Member *member = member_current();
    Team *team = member->team;
    unsigned serial = member->commons++;
    for (Common *common = team->commons; common; common = common->next)
        if (common->serial == serial)
            return common;
    Common *common = storage_take(sizeof *common);
    *common = (Common){team->commons, serial, team->size, size, storage_lend(size, alignment)};
    team->commons = common;
    return common;
}

void team_leave_common(Common *common) {
    if (--common->users)
        return;
    Common **link = &member_current()->team->commons;
    while (*link != common)
        link = &(*link)->next;
    *link = common->next;
    storage_reclaim(common->memory, common->size);
    storage_give(common);
}
