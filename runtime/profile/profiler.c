// Sets up and grows the profiler's state.
#include "profile/profiler.h"

#include "profile/pages.h"

enum {
    FIRST_FRAMES = 1024,
    BUCKETS = 4096,
};

// All the copies of one site.
typedef struct Place {
    const Account *first;
    bool active;
    struct Place *next;
} Place;

// All the parts of one function.
typedef struct Function {
    const char *name;
    size_t length;
    unsigned open_callees;
    struct Function *next;
} Function;

static Frame before_start; // a hook may look at the top frame at any time
Profiler profiler = {.top = &before_start};
_Thread_local bool is_profiled_thread;

static Account *new_account(AccountKind kind) {
    Account *account = pages_take(sizeof *account);
    account->kind = kind;
    account->next = profiler.accounts;
    profiler.accounts = account;
    return account;
}

// Up to `end`, which for a function is the dot before a suffix such as .part.0 or .isra.0.
static bool same_name(const char *left, const char *right, char end) {
    if (!left || !right)
        return left == right;
    while (*left && *left != end && *left == *right)
        left++, right++;
    return (!*left || *left == end) && (!*right || *right == end);
}

static bool same_site(const Account *left, const Account *right) {
    return left->kind == right->kind && left->origin.line == right->origin.line &&
           same_name(left->origin.callee, right->origin.callee, '.') &&
           same_name(left->origin.file, right->origin.file, 0);
}

static Place *place_of(const Account *account) {
    static Place *buckets[BUCKETS];
    Place **link = &buckets[account->origin.line % BUCKETS];
    while (*link && !same_site((*link)->first, account))
        link = &(*link)->next;
    if (!*link) {
        *link = pages_take(sizeof **link);
        (*link)->first = account;
    }
    return *link;
}

static bool same_bytes(const char *left, const char *right, size_t length) {
    while (length && *left == *right)
        left++, right++, length--;
    return !length;
}

// A loop's body and a spawned statement are parts of their function. The helper of a spawned call
// is not: the callee may have been inlined into it.
static size_t source_name_length(const char *name) {
    static const char part[] = "__heddle_", helper[] = "__heddle_spawn_";
    const Account *parent = profiler.top->account;
    bool in_spawned_call = parent->kind == ACCOUNT_SPAWN && parent->has_callee;
    size_t length = 0;
    for (; name[length] && name[length] != '.'; length++)
        if (same_bytes(name + length, part, sizeof part - 1) &&
            !(in_spawned_call && same_bytes(name + length, helper, sizeof helper - 1)))
            break;
    return length;
}

static Function *function_of(const char *name) {
    static Function *buckets[BUCKETS];
    size_t length = source_name_length(name), hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = 31 * hash + (unsigned char)name[i];
    Function **link = &buckets[hash % BUCKETS];
    while (*link && !((*link)->length == length && same_bytes((*link)->name, name, length)))
        link = &(*link)->next;
    if (!*link) {
        *link = pages_take(sizeof **link);
        (*link)->name = name;
        (*link)->length = length;
    }
    return *link;
}

Account *profiler_new_site(AccountKind kind, const Origin *origin) {
    Account *account = new_account(kind);
    account->origin = *origin;
    account->alternatives = alternatives_of(account);
    account->has_callee = origin->callee && kind != ACCOUNT_NAMED;
    account->active = &place_of(account)->active;
    account->open_callees = &function_of(origin->function)->open_callees;
    return account;
}

void profiler_grow_frames(void) {
    size_t old = profiler.frames ? (size_t)(profiler.last_frame - profiler.frames) + 1 : 0;
    size_t capacity = old ? 2 * old : FIRST_FRAMES;
    size_t depth = old ? profiler_depth() / sizeof(Frame) : 0;
    profiler.frames = pages_grow(profiler.frames, old * sizeof(Frame), capacity * sizeof(Frame));
    profiler.top = profiler.frames + depth;
    profiler.last_frame = profiler.frames + capacity - 1;
}

void profiler_push(Account *account, uintptr_t stack) {
    if (profiler.top == profiler.last_frame)
        profiler_grow_frames();
    profiler_push_quickly(account, stack);
    profiler.top->start = profiler_mark();
    if (account->alternatives && !frame_is_inner(profiler.top))
        alternatives_enter(account->alternatives);
}

void profiler_pop(void) {
    if (profiler.top->account->alternatives && !frame_is_inner(profiler.top))
        alternatives_leave(profiler.top->account->alternatives);
    profiler_pop_quickly();
    if (paths.count >= paths.last_slot)
        path_collect();
}

void profiler_hear_slowly(void) {
    profiler.usual_hearing = HEARING_SLOWLY;
    for (Frame *frame = profiler.frames; frame <= profiler.top; frame++)
        frame->quick_stack = 0;
}

void profiler_start(void) {
    path_start();
    profiler_grow_frames();
    profiler.top->account = new_account(ACCOUNT_PROGRAM);
    profiler.top->stack = STACK_NONE;
    is_profiled_thread = true;
    clock_start();
    hook_end();
}

bool hook_begin(void) {
    if (profiler.hearing == HEARING_NOTHING)
        return false;
    if (!is_profiled_thread) {
        profiler.saw_threads = true;
        return false;
    }
    hook_begin_plainly();
    if (profiler.usual_hearing == HEARING_SLOWLY)
        clock_set();
    if (profiler.is_paused)
        __heddle_clock = profiler.paused_at;
    return true;
}

void hook_end(void) {
    profiler.paused_at = __heddle_clock;
    if (profiler.in_time)
        clock_resume();
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    profiler.hearing = profiler.usual_hearing;
}
