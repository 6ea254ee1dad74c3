// The marks on worksharing constructs, and the calls by which a thread learns who it is.
#include "events/openmp/pieces.h"

#include "events/openmp/entry.h"
#include "events/openmp/task.h"

#include <stdlib.h>

static __thread const Site *announced;
static __thread long live_blocks;

void openmp_count_blocks(int change) {
    live_blocks += change;
}

void pieces_begin_member(Member *member, uintptr_t stack_top) {
    member->stack_top = stack_top;
    member->blocks_before = live_blocks;
}

void pieces_end(Member *member) {
    if (member->in_pieces)
        on_iterations_end();
    member->in_pieces = false;
}

void pieces_draw_ticket(void) {
    Task *task = task_current();
    if (!task->is_explicit && !task->member->in_pieces)
        task->member->is_distinct = true;
}

// To the new threads, the earlier pieces' use of the stack would look like a race.
void pieces_admit_threads(void) {
    uintptr_t bottom = (uintptr_t)__builtin_dwarf_cfa();
    for (const Task *task = task_current(); task; task = task->member->team->parent) {
        Member *member = task->member;
        bool was_in_pieces = member->in_pieces;
        if (member->in_pieces && member->is_distinct && !task->is_explicit)
            pieces_end(member);
        else if (member->in_pieces && !member->leads_teams)
            on_reuse(bottom, member->stack_top - bottom);
        member->leads_teams |= was_in_pieces;
        if (member->number)
            break;
    }
}

bool openmp_thread_is_distinct(void) {
    for (const Task *task = task_current(); task; task = task->member->team->parent) {
        const Team *team = task->member->team;
        if (task->member->is_distinct && (team->level || team->league_size))
            return true;
        if (task->member->number)
            break;
    }
    return false;
}

bool openmp_scatters(void) {
    static int scatters = -1;
    if (scatters < 0)
        scatters = getenv("HEDDLE_SCATTER") != NULL;
    return scatters;
}

bool openmp_misdeals(void) {
    const Loop *loop = running_task ? &running_task->member->loop : NULL;
    return loop && loop->has_chunk && loop->is_misdealt;
}

const Site *pieces_take_site(void) {
    const Site *site = announced;
    announced = NULL;
    return site;
}

// Of the constructs that have pieces, only `loop` can stand within another's.
void __heddle_omp_reach(const Site *site) {
    on_reached(site);
    announced = site;
    if (site->__kind != __heddle_site_omp_loop || site->__callee[0] != 'l')
        return;
    Task *task = task_current();
    if (task->is_explicit || task->member->in_pieces)
        task->member->inner_loops++;
}

void __heddle_omp_piece(const Site *site, long number) {
    Member *member = member_current();
    announced = NULL;
    if (member->inner_loops)
        return;
    member->is_distinct |= live_blocks > member->blocks_before;
    if (member->leads_teams) {
        pieces_end(member);
        return;
    }
    if (!member->in_pieces) {
        if (!member->team->level && !member->team->league_size)
            return;
        on_iterations_begin(site, member->stack_top);
        member->in_pieces = true;
    }
    on_iteration((uint64_t)number);
}

void __heddle_omp_pieces_end(void) {
    Member *member = member_current();
    announced = NULL;
    if (member->inner_loops)
        member->inner_loops--;
    else
        pieces_end(member);
}

void __heddle_omp_capture(void) {
    pieces_draw_ticket();
}

int __heddle_omp_get_thread_num(void) {
    return (int)task_learn_number(task_current());
}

int __heddle_omp_get_team_num(void) {
    Member *member = member_current();
    unsigned number = member->team->league_number;
    while (member->team->level)
        member = member->team->parent->member;
    member->is_distinct = true;
    return (int)number;
}

// In marked code the program's own calls have another name, and these are gcc's.
static bool is_compilers_call(const Task *task) {
    return task->member->team->site && !task->is_explicit;
}

ENTRY(int, omp_get_thread_num, void) {
    Task *task = task_current();
    return (int)(is_compilers_call(task) ? task->number : task_learn_number(task));
}

ENTRY(int, omp_get_team_num, void) {
    const Task *task = task_current();
    return is_compilers_call(task) ? (int)task->member->team->league_number
                                   : __heddle_omp_get_team_num();
}

ENTRY(int, omp_get_ancestor_thread_num, int level) {
    Task *task = task_current();
    if (level < 0 || (unsigned)level > task->member->team->level)
        return -1;
    if ((unsigned)level == task->member->team->level)
        return (int)task_learn_number(task);
    while (task->member->team->level > (unsigned)level)
        task = task->member->team->parent;
    task->member->is_distinct = true;
    return (int)task->member->number;
}

ENTRY(int, omp_get_ancestor_thread_num_, const int *level) {
    return omp_get_ancestor_thread_num(*level);
}

ENTRY(int, omp_get_thread_num_, void) {
    return __heddle_omp_get_thread_num();
}

ENTRY(int, omp_get_team_num_, void) {
    return __heddle_omp_get_team_num();
}
