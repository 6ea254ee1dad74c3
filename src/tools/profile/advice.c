// Ranks the proposals, and keeps one for each piece of code. Sites nest, so one slow loop shows in
// every call that leads to it, and in every loop around it.
#include "tools/profile/advice.h"

#include "tools/profile/bandwidth.h"
#include "tools/profile/nesting.h"
#include "tools/profile/what_if.h"

#include <string.h>

enum {
    MOST_ADVICE = 8,
};

static const double least_gain = 1.03;
// Gains this close are taken as equal, and the plainer advice is given.
static const double nearly = 0.9;
// Any code would gain from being twice as fast, and nothing says that it can be. So for the same
// code, a change that is known to be open is preferred if it gains this much of what that would.
static const double sure_thing = 0.25;

Strategy advice_strategy(const Advice *advice) {
    static const Strategy strategies[] = {
        [FAULT_TINY_LOOPS] = STRATEGY_COARSEN,
        [FAULT_TINY_TASKS] = STRATEGY_COARSEN,
        [FAULT_SERIAL_LOOP] = STRATEGY_PARALLELIZE_CONTENTS,
        [FAULT_CALLS_IN_LOOP] = STRATEGY_PARALLELIZE_CALLS,
        [FAULT_SPAWNS_IN_LOOP] = STRATEGY_PARALLELIZE_CALLS,
        [FAULT_SERIAL_RECURSION] = STRATEGY_PARALLELIZE_CALLS,
        [FAULT_SERIAL_CODE] = STRATEGY_PARALLELIZE_CONTENTS,
        [FAULT_IDLE_THREADS] = STRATEGY_PARALLELIZE_CONTENTS,
        [FAULT_FEW_ITERATIONS] = STRATEGY_PARALLELIZE_CONTENTS,
        [FAULT_NEEDLESS_BARRIER] = STRATEGY_PARALLELIZE_CONTENTS,
        [FAULT_LOCKED_TOTAL] = STRATEGY_PARALLELIZE_CONTENTS,
        [FAULT_LONG_LOCK] = STRATEGY_OPTIMIZE_CONTENTS,
        [FAULT_MANY_CALLS] = STRATEGY_REDUCE_CALLS,
        [FAULT_HOT_CALLEE] = STRATEGY_OPTIMIZE_CONTENTS,
        [FAULT_HOT_LOOP] = STRATEGY_OPTIMIZE_CONTENTS,
    };
    return strategies[advice->fault];
}

const char *strategy_name(Strategy strategy) {
    static const char *const names[] = {
        [STRATEGY_OPTIMIZE_CONTENTS] = "optimize-contents",
        [STRATEGY_REDUCE_CALLS] = "reduce-calls",
        [STRATEGY_PARALLELIZE_CONTENTS] = "parallelize-contents",
        [STRATEGY_PARALLELIZE_CALLS] = "parallelize-calls",
        [STRATEGY_COARSEN] = "coarsen",
    };
    return names[strategy];
}

bool advice_is_exact(const Study *study, const Advice *advice) {
    if (!advice->scope || advice->fault == FAULT_TINY_TASKS ||
        advice->fault == FAULT_IDLE_THREADS || advice->fault == FAULT_NEEDLESS_BARRIER ||
        study_insight(study, advice->scope)->exact)
        return true;
    Outlook same_span = advice->outlook;
    same_span.span = study->profile.span;
    return outlook_gain(study, same_span) > 0.98 * advice->gain;
}

const ProfileSite *advice_memory_limit(const Study *study, const Advice *advice) {
    return advice->scope ? bandwidth_limit(study, advice->scope) : NULL;
}

static bool supposes_a_speedup(const Advice *advice) {
    return advice->fault >= FAULT_MANY_CALLS;
}

static bool overlap(const Study *study, const Advice *one, const Advice *other) {
    if (!one->scope || !other->scope)
        return false;
    return one->scope == other->scope || nesting_holds(study, one->scope, other->scope) ||
           nesting_holds(study, other->scope, one->scope);
}

static bool shortens_lock(const Study *study, const Advice *advice) {
    return advice->outlook.locked < study->profile.locked;
}

// Each nowait is judged with the barriers around it in place.
static bool leads_on_to(const Advice *one, const Advice *other) {
    return one->fault == FAULT_NEEDLESS_BARRIER && one->place.file == other->place.file &&
           one->clause.next_line == other->place.line &&
           (other->fault == FAULT_NEEDLESS_BARRIER || other->fault == FAULT_IDLE_THREADS);
}

// A recursion holds all that its function does, but a change to its grain touches only the tasks.
static bool are_rivals(const Study *study, const Advice *one, const Advice *other) {
    if (leads_on_to(one, other) || leads_on_to(other, one))
        return true;
    if (one->lock || other->lock) // whatever else is done, a reduction is worth having
        return false;
    if (one->fault == FAULT_LONG_LOCK || other->fault == FAULT_LONG_LOCK)
        return shortens_lock(study, one) && shortens_lock(study, other);
    if (one->fault == FAULT_TINY_TASKS && other->fault == FAULT_TINY_TASKS)
        return strcmp(one->site->function, other->site->function) == 0;
    if (one->fault != FAULT_TINY_TASKS && other->fault != FAULT_TINY_TASKS)
        return overlap(study, one, other);
    const Advice *tiny = one->fault == FAULT_TINY_TASKS ? one : other;
    const Advice *rest = tiny == one ? other : one;
    return supposes_a_speedup(rest) && overlap(study, tiny, rest) &&
           (rest->site == tiny->site || nesting_holds(study, rest->site, tiny->site) ||
            rest->fault == FAULT_MANY_CALLS);
}

// To parallelise, the outer of two sites makes the larger tasks. To optimise, the inner is nearer
// to the cost.
static bool is_plainer(const Study *study, const Advice *one, const Advice *other) {
    if (!one->clause.text != !other->clause.text)
        return one->clause.text;
    if ((one->fault == FAULT_IDLE_THREADS) != (other->fault == FAULT_IDLE_THREADS))
        return one->fault == FAULT_IDLE_THREADS;
    if (advice_strategy(one) == STRATEGY_COARSEN || advice_strategy(other) == STRATEGY_COARSEN ||
        supposes_a_speedup(one))
        return one->fault < other->fault ||
               (one->fault == other->fault && one->fault == FAULT_HOT_LOOP &&
                nesting_holds(study, other->scope, one->scope));
    bool inside = nesting_holds(study, other->scope, one->scope);
    bool around = nesting_holds(study, one->scope, other->scope);
    return around != inside ? around : one->fault < other->fault;
}

static bool is_a_fair_part(const Advice *sure, const Advice *doubtful) {
    return sure->gain >= least_gain && sure->gain - 1 >= sure_thing * (doubtful->gain - 1);
}

static bool is_better(const Study *study, const Advice *one, const Advice *other) {
    if (supposes_a_speedup(one) != supposes_a_speedup(other)) {
        const Advice *sure = supposes_a_speedup(one) ? other : one;
        const Advice *supposed = sure == one ? other : one;
        return is_a_fair_part(sure, supposed) == (sure == one);
    }
    if (one->is_unlikely != other->is_unlikely) {
        const Advice *likely = one->is_unlikely ? other : one,
                     *unlikely = likely == one ? other : one;
        return is_a_fair_part(likely, unlikely) == (likely == one);
    }
    if (one->gain - 1 >= nearly * (other->gain - 1) &&
        other->gain - 1 >= nearly * (one->gain - 1)) {
        if (is_plainer(study, one, other) != is_plainer(study, other, one))
            return is_plainer(study, one, other);
    }
    return one->gain > other->gain;
}

static int greatest_gain_first(const void *left, const void *right) {
    const Advice *one = left, *other = right;
    if (one->gain != other->gain)
        return one->gain < other->gain ? 1 : -1;
    if (one->site != other->site)
        return one->site < other->site ? -1 : 1;
    return (int)one->fault - (int)other->fault;
}

// A long stretch of the span is worth knowing of even if another path would take over.
static bool is_worth_giving(const Advice *advice) {
    return advice->gain >= least_gain || advice->gain_alone >= 1.5;
}

// The best that is left, or a rival that is to be preferred to it.
static const Advice *choose_next(const Study *study, const Proposals *proposals) {
    const Advice *best = proposals->items;
    LIST_EACH (rival, proposals)
        if (rival != best && are_rivals(study, best, rival) && is_better(study, rival, best))
            best = rival;
    return best;
}

// Advice to parallelise a site stands beside advice to speed it up, if it lost to that.
static void drop_rivals(const Study *study, Proposals *proposals, const Advice *given) {
    size_t kept = 0;
    LIST_EACH (advice, proposals) {
        bool is_given = advice->site == given->site && advice->fault == given->fault &&
                        advice->lock == given->lock;
        bool stands_beside = supposes_a_speedup(given) && !supposes_a_speedup(advice);
        if (!is_given && (stands_beside || !are_rivals(study, given, advice)))
            proposals->items[kept++] = *advice;
    }
    proposals->count = kept;
}

static bool is_replaced(const Proposals *proposals, const ProfileLock *lock) {
    LIST_EACH (advice, proposals)
        if (advice->lock == lock)
            return true;
    return false;
}

// For the places that take a lock and that no reduction replaces.
static void propose_shorter_lock(const Study *study, Proposals *proposals) {
    const ProfileLock *longest = NULL;
    double all = 0, left = 0;
    LIST_EACH (lock, &study->profile.locks) {
        all += (double)lock->held;
        if (is_replaced(proposals, lock))
            continue;
        left += (double)lock->held;
        longest = longest ?: lock;
    }
    if (!longest || !longest->held)
        return;
    Advice advice = {
        .fault = FAULT_LONG_LOCK, .place = longest->place, .outlook = outlook_now(study)};
    advice.outlook.locked -= (uint64_t)((double)advice.outlook.locked * left / all / 2);
    advice.gain = advice.gain_alone = outlook_gain(study, advice.outlook);
    LIST_ADD(proposals, advice);
}

static Proposals gather(Study *study) {
    Proposals proposals = {0};
    LIST_EACH (site, &study->notable)
        proposals_add(study, *site, &proposals);
    propose_shorter_lock(study, &proposals);
    size_t kept = 0;
    LIST_EACH (advice, &proposals)
        if (is_worth_giving(advice) &&
            suppressions_admit(study->settings->suppressions, advice->place.file))
            proposals.items[kept++] = *advice;
    proposals.count = kept;
    if (kept)
        qsort(proposals.items, kept, sizeof(Advice), greatest_gain_first);
    return proposals;
}

void advice_choose(Study *study) {
    Proposals proposals = gather(study);
    study->advice.count = 0;
    while (proposals.count && study->advice.count < MOST_ADVICE) {
        Advice given = *choose_next(study, &proposals);
        LIST_ADD(&study->advice, given);
        drop_rivals(study, &proposals, &given);
    }
    LIST_SORT(&study->advice, greatest_gain_first);
    LIST_FREE(&proposals);
}
