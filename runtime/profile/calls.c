// Follows calls. A frame is ended by the stack pointer's return to where it was at the call, so
// tail calls, longjmp and exceptions need no hooks of their own.
#include "profile/holds.h"
#include "profile/offsets.h"
#include "profile/profiler.h"
#include "profile/run.h"
#include "profile/timing.h"

#if defined(__x86_64__)
enum {
    RETURN_ADDRESS_SIZE = 8
};
#else
enum {
    RETURN_ADDRESS_SIZE = 0
};
#endif

static Account *open_account(Call *call, const void *address) {
    Account *account = profiler_new_site(
        ACCOUNT_CALL, &(Origin){call->file, call->caller, call->callee, call->line});
    account->address = address;
    account->alternatives = alternatives_of(account);
    if (!call->counted) {
        account->is_uncounted = *call->callee;
        account->model = library_find(call->callee);
        account->maybe_foreign = account->timing.wanted = !account->model && !profiler.in_time;
    }
    call->is_plain =
        !account->model && !account->maybe_foreign && !call->is_tail && !account->alternatives;
    return call->account = account;
}

static void end_call(bool just_returned) {
    if (profiler.top->account->maybe_foreign && !profiler.is_paused)
        timing_end(profiler.top, just_returned);
    profiler_pop();
}

void calls_unwind(size_t depth, bool just_returned) {
    while (profiler.top->stack != STACK_NONE && profiler_depth() > depth)
        end_call(just_returned);
}

static void begin_call(Account *account, uintptr_t stack) {
    profiler_push(account, stack);
    if (account->maybe_foreign)
        timing_begin(profiler.top);
}

static void charge_model(Account *account, const uintptr_t *arguments) {
    profiler_push(account, STACK_NONE);
    profiler_charge(library_cost(account->model, arguments));
    profiler_pop();
}

static void follow_rule(Account *account, const uintptr_t *arguments) {
    CostRule rule = account->model->rule;
    profiler.latest_modelled = account;
    if (rule == RULE_LOCKS_1)
        holds_take(arguments[0], account);
    else if (rule == RULE_UNLOCKS_1)
        holds_release(arguments[0]);
    profiler.saw_threads |=
        rule == RULE_STARTS_THREADS || (rule == RULE_STARTS_TEAM && !profiler.follows_openmp);
}

// Whether a call from this site has led here by tail calls alone, as in a state machine.
static bool is_in_chain(const Account *account, uintptr_t stack) {
    for (const Frame *frame = profiler.top; frame->stack == stack; frame--)
        if (frame->account == account)
            return true;
    return false;
}

// A tail call ends with the call or task that it is in. If that is unknown, as in a function that
// foreign code called back, its work stays with the frame on top.
static void begin_tail_call(Account *account, uintptr_t stack) {
    stack += RETURN_ADDRESS_SIZE;
    AccountKind kind = profiler.top->account->kind;
    bool will_end = profiler.top->stack == stack || kind == ACCOUNT_SPAWN || kind == ACCOUNT_TEAM;
    if (will_end && !(*account->active && is_in_chain(account, stack)))
        begin_call(account, stack);
    else
        path_record(profiler_ledger(account), (Sums){.count = 1});
}

void call_enter(Call *call, uintptr_t stack, const uintptr_t *arguments, const void *address) {
    if (!hook_begin())
        return;
    profiler.calls++;
    Account *account = call->account ? call->account : open_account(call, address);
    if (account->model)
        follow_rule(account, arguments);
    if (account->model && account->model->rule >= RULE_OPENMP) {
        profiler_charge(profiler_cost(account->model->instructions));
    } else if (account->model && !profiler.in_time) {
        charge_model(account, arguments);
    } else if (call->is_tail) {
        begin_tail_call(account, stack);
    } else {
        while (profiler.top->stack <= stack)
            end_call(false);
        begin_call(account, stack);
    }
    hook_end();
    if (account->model && account->model->rule == RULE_WAITS_FOR_RANKS)
        clock_pause();
    if (account->model && account->model->rule == RULE_ENDS_PROCESS)
        run_finish();
}

void call_leave(uintptr_t stack) {
    if (!hook_begin())
        return;
    while (profiler.top->stack <= stack)
        end_call(profiler.top->stack == stack);
    hook_end();
}

#if defined(__x86_64__)
#define CHECK_OFFSET(name, offset, type, field)                                                    \
    _Static_assert(offsetof(type, field) == (offset), #name);
OFFSETS(CHECK_OFFSET)
_Static_assert(sizeof(Frame) == FRAME_SIZE && sizeof(Step) == STEP_SIZE, "sizes");
_Static_assert(sizeof(Ledger) == LEDGER_SIZE && HEARING_PLAINLY == PLAINLY, "ledgers");
#endif
