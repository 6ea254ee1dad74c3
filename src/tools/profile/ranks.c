// Ranks are taken to run side by side, each on cores of its own. Their messages give no order.
#include "tools/profile/ranks.h"

#include "tools/profile/what_if.h"

#include <math.h>
#include <string.h>

static double time_now(const Study *rank) {
    return outlook_time(rank, outlook_now(rank));
}

Study *ranks_join(Studies ranks) {
    Study *slowest = ranks.items[0];
    LIST_EACH (rank, &ranks)
        if (time_now(*rank) > time_now(slowest))
            slowest = *rank;
    if (ranks.count > 1)
        slowest->ranks = ranks;
    else
        LIST_FREE(&ranks);
    return slowest;
}

Speedup ranks_speedup(const Study *study, unsigned cores) {
    double on_one = 0, longest = 0, shortest = 0, burdened = 0;
    LIST_EACH (rank, &study->ranks) {
        double work = (double)(*rank)->profile.work;
        Speedup own = profile_speedup(&(*rank)->profile, cores);
        on_one = fmax(on_one, work);
        longest = fmax(longest, work / own.least);
        shortest = fmax(shortest, work / own.most);
        burdened = fmax(burdened, work / own.burdened);
    }
    return on_one > 0 ? (Speedup){on_one / longest, on_one / shortest, on_one / burdened}
                      : profile_speedup(&study->profile, cores);
}

static bool is_same(const Advice *one, const Advice *other) {
    return one->fault == other->fault && one->place.line == other->place.line &&
           strcmp(one->place.file, other->place.file) == 0;
}

const Advice *ranks_find_advice(const Study *rank, const Advice *advice) {
    LIST_EACH (own, &rank->advice)
        if (is_same(own, advice))
            return own;
    return NULL;
}

static double run_gain(const Study *study, const Advice *advice) {
    double after = 0;
    LIST_EACH (rank, &study->ranks) {
        const Advice *own = ranks_find_advice(*rank, advice);
        after = fmax(after, time_now(*rank) / (own ? own->gain : 1));
    }
    return after > 0 ? time_now(study) / after : advice->gain;
}

static void merge(const Study *study, Study *rank, const Advice *advice, AllAdvice *all) {
    LIST_EACH (known, all) {
        if (!is_same(known->advice, advice))
            continue;
        if (known->study != study && advice->gain > known->advice->gain)
            *known = (MergedAdvice){rank, advice, known->run_gain};
        return;
    }
    LIST_ADD(all, (MergedAdvice){rank, advice, run_gain(study, advice)});
}

static int greatest_gain_first(const void *left, const void *right) {
    const MergedAdvice *one = left, *other = right;
    double difference = other->advice->gain - one->advice->gain;
    return difference > 0   ? 1
           : difference < 0 ? -1
                            : (int)one->study->rank - (int)other->study->rank;
}

AllAdvice ranks_merge_advice(Study *study) {
    AllAdvice all = {0};
    LIST_EACH (advice, &study->advice)
        LIST_ADD(&all, (MergedAdvice){study, advice, run_gain(study, advice)});
    size_t own = all.count;
    LIST_EACH (rank, &study->ranks)
        LIST_EACH (advice, &(*rank)->advice)
            merge(study, *rank, advice, &all);
    if (all.count > own)
        qsort(all.items + own, all.count - own, sizeof *all.items, greatest_gain_first);
    return all;
}
