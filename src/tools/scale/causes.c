// Says why a measured speed-up may be below what work and span allow. They count instructions, as
// if each cost the same and every worker had a core to itself.
#include "tools/profile/bandwidth.h"
#include "tools/profile/wording.h"
#include "tools/scale/scaling.h"

#include <math.h>

// Timings differ by this much from run to run.
static const double noise = 0.05;
static const double short_run_seconds = 0.05;
static const double usual_cache_bytes = 16 << 20;

bool measurement_is_below(const Measurement *measurement) {
    return measurement->speedup < (1 - noise) * measurement->bounds.least;
}

bool measurement_is_above(const Measurement *measurement) {
    return measurement->bounds.most > 0 &&
           measurement->speedup > (1 + 2 * noise) * measurement->bounds.most;
}

const Measurement *scaling_shortfall(const Scaling *scaling) {
    const Measurement *worst = NULL;
    LIST_EACH (each, &scaling->measurements)
        if (measurement_is_below(each) &&
            (!worst || each->speedup / each->bounds.least < worst->speedup / worst->bounds.least))
            worst = each;
    return worst;
}

double scaling_top(const Scaling *scaling) {
    double top = 1;
    LIST_EACH (each, &scaling->measurements)
        top = fmax(top, fmax(each->speedup, each->bounds.most));
    return top;
}

#define ADD_CAUSE(scaling, id, ...)                                                                \
    LIST_ADD(&(scaling)->causes, (Cause){id, arena_format(&(scaling)->arena, __VA_ARGS__)})

static void blame_machine(Scaling *scaling, const Measurement *worst) {
    const Machine *machine = &scaling->machine;
    double processors = machine->processors;
    if (machine->quota > 0 && machine->quota < processors)
        processors = machine->quota;
    unsigned workers = worst->workers * (unsigned)(scaling->study->ranks.count ?: 1);
    if (processors > 0 && workers > processors)
        ADD_CAUSE(scaling, "too-few-cores",
                  "There were %u workers, and the cores that they could use came to %.3g.", workers,
                  processors);
    else if (machine->shares_cores && workers > processors / 2)
        ADD_CAUSE(scaling, "hyper-threads",
                  "This machine's processors share cores, so two workers may get "
                  "little more done than one.");
    if (machine->load >= 1 && machine->load + workers > machine->processors + 0.5)
        ADD_CAUSE(scaling, "busy-machine",
                  "The load was %.1f on %s before the first run. Measure again "
                  "when the machine is idle.",
                  machine->load, word_cores(&scaling->arena, machine->processors));
}

static void blame_run(Scaling *scaling, const Measurement *worst) {
    const RunCost *cost = &worst->best;
    double used = cost->user_seconds + cost->system_seconds;
    if (cost->seconds < short_run_seconds)
        ADD_CAUSE(scaling, "short-run",
                  "At %.1f ms, much of the run is starting the process and its workers. "
                  "Give it an input that takes a second or so.",
                  1000 * cost->seconds);
    else if (cost->system_seconds > 0.15 * used)
        ADD_CAUSE(scaling, "kernel",
                  "%.0f%% of the processor time was spent in the kernel, as on page faults, "
                  "input and output, or waking idle workers.",
                  100 * cost->system_seconds / used);
    double cache = scaling->machine.cache > 0 ? scaling->machine.cache : usual_cache_bytes;
    if (!bandwidth_limit(scaling->study, NULL) && cost->memory > fmin(cache, 2 * usual_cache_bytes))
        ADD_CAUSE(scaling, "memory-bandwidth",
                  "The program holds %.0f MiB, and all cores share the way to "
                  "whatever is not in their caches. Work on blocks that fit in them.",
                  cost->memory / (1 << 20));
}

static void blame_memory(Scaling *scaling) {
    const ProfileSite *loop = bandwidth_limit(scaling->study, NULL);
    if (loop)
        ADD_CAUSE(
            scaling, "memory-bound",
            "The loop at %s is probably bound by memory, to which all cores share the way. %s",
            word_place(&scaling->arena, loop->place),
            bandwidth_evidence(scaling->study, loop, &scaling->arena));
}

static void blame_ranks(Scaling *scaling) {
    if (scaling->study->ranks.count)
        ADD_CAUSE(scaling, "ranks",
                  "The bounds leave out starting MPI, its messages, and waits for other ranks. A "
                  "launcher may also bind a rank to one core: try 'mpirun --bind-to none' or 'srun "
                  "--cpus-per-task'.");
}

static void blame_program(Scaling *scaling, const Measurement *worst) {
    const Profile *profile = &scaling->study->profile;
    Arena *arena = &scaling->arena;
    if (worst->bounds.burdened < 0.9 * worst->bounds.least)
        ADD_CAUSE(scaling, "small-tasks",
                  "Moving tasks this small between cores could cut the speed-up to %s. 'heddle "
                  "profile' says where to coarsen.",
                  word_gain(arena, worst->bounds.burdened));
    if (profile->locks.count && profile->locked > profile->work / 50)
        ADD_CAUSE(scaling, "locks",
                  "Workers that contend for the lock at %s lose more than the time for which "
                  "it is held.",
                  word_place(arena, profile->locks.items[0].place));
    LIST_EACH (site, &profile->sites) {
        if (site->kind == SITE_CALL && site->foreign && site->local_work > profile->work / 10) {
            ADD_CAUSE(scaling, "library",
                      "%s at %s is %s of the work, and may take locks of its own.",
                      site_callee_name(site), word_place(arena, site->place),
                      word_share(arena, site->local_work, profile->work));
            break;
        }
    }
    if (profile->span * worst->workers > profile->work / 10)
        ADD_CAUSE(scaling, "slow-span",
                  "The critical path's instructions may take longer than the rest, as on "
                  "cache misses. 'heddle profile --clock time' shows if so.");
}

void scaling_find_causes(Scaling *scaling) {
    const Measurement *worst = scaling_shortfall(scaling);
    if (!worst)
        return;
    blame_machine(scaling, worst);
    blame_ranks(scaling);
    blame_memory(scaling);
    blame_run(scaling, worst);
    blame_program(scaling, worst);
    ADD_CAUSE(scaling, "sharing",
              "No count shows a shared cache line. Look for atomics, and for neighbouring "
              "variables or elements that different workers write.");
}
