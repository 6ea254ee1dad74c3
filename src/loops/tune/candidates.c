// Each nest's rivals: what `auto` gives when it leans one way or another.
#include "loops/tune.h"

#include <math.h>
#include <string.h>

// The likeliest come first, since the budget may end early.
static const Leaning leanings[] = {
    {.tiling = TILES_IF_FASTER},
    {.tiling = TILES_NEVER},
    {.tiling = TILES_ALWAYS},
    {.tiling = TILES_ALWAYS, .outer_size = 32, .inner_size = 512},
    {.tiling = TILES_ALWAYS, .outer_size = 16, .inner_size = 128},
    {.tiling = TILES_ALWAYS, .outer_size = 64, .inner_size = 64},
    {.keeps_order = true},
    {.stays_rolled = true},
    {.parallelism = PARALLEL_NONE},
    {.tiling = TILES_ALWAYS, .outer_size = 8, .inner_size = 1024},
    {.tiling = TILES_ALWAYS, .outer_size = 64, .inner_size = 256},
    {.tiling = TILES_ALWAYS, .outer_size = 32, .inner_size = 32},
};

Contest *tuning_add_nest(Tuning *tuning, Nest *nest) {
    Contest contest = {.nest = nest};
    LIST_ADD(&contest.candidates, (Candidate){.seconds = INFINITY});
    LIST_ADD(&tuning->contests, contest);
    return &tuning->contests.items[tuning->contests.count - 1];
}

void contest_add(const Tuning *tuning, Contest *contest, const char *script) {
    LIST_EACH (earlier, &contest->candidates)
        if (!script || (earlier->script && strcmp(earlier->script, script) == 0))
            return;
    Candidate candidate = {script, .seconds = INFINITY};
    if (change_make(&candidate.change, contest->nest, script, tuning->leaning.parallelism))
        LIST_ADD(&contest->candidates, candidate);
    else
        change_free(&candidate.change);
}

void contest_fill(const Tuning *tuning, Contest *contest) {
    for (size_t i = 0; i < COUNT_OF(leanings); i++) {
        Leaning leaning = leanings[i];
        leaning.parallelism =
            leaning.parallelism == PARALLEL_NONE ? PARALLEL_NONE : tuning->leaning.parallelism;
        leaning.cores = tuning->leaning.cores;
        leaning.is_eager = true;
        contest_add(tuning, contest, auto_suggest(contest->nest, leaning).script);
    }
}

void tuning_free(Tuning *tuning) {
    LIST_EACH (contest, &tuning->contests) {
        LIST_EACH (candidate, &contest->candidates)
            change_free(&candidate->change);
        LIST_FREE(&contest->candidates);
    }
    LIST_FREE(&tuning->contests);
    arena_free(&tuning->arena);
}
