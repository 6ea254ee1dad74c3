// Runs every heat once, then the close ones again while the budget lasts, and last the winners
// together.
#include "loops/tune/heat.h"

#include <math.h>
#include <string.h>
#include <uv.h>

enum {
    MOST_ROUNDS = 4
};

static const double close_enough = 1.3, least_gain = 1.05, least_saving = 50e-6;

typedef struct {
    Track track;
    LIST(Heat) heats; // the first is the original
    Outputs reference;
    Limits limits;
    double deadline, longest; // the last: of a build and a run
} Meeting;

static double now(void) {
    return (double)uv_hrtime() / 1e9;
}

static Candidate *candidate_of(const Meeting *meeting, const Heat *heat, size_t contest) {
    return &meeting->track.tuning->contests.items[contest]
                .candidates.items[heat->picks.items[contest]];
}

static bool run_once(Meeting *meeting, Heat *heat, Outputs *outputs, Failure *failure) {
    Tuning *tuning = meeting->track.tuning;
    double *seconds = memory_new(tuning->contests.count * sizeof(double)), start = now();
    if (tuning->on_progress)
        tuning->on_progress(heat == meeting->heats.items
                                ? "Timing the original"
                                : arena_format(&tuning->arena, "Timing candidate %td",
                                               heat - meeting->heats.items));
    bool ran = heat_run(&meeting->track, heat, meeting->limits, outputs, seconds, failure);
    for (size_t i = 0; ran && i < tuning->contests.count; i++) {
        Candidate *candidate = candidate_of(meeting, heat, i);
        candidate->seconds = fmin(candidate->seconds, seconds[i]);
        candidate->runs++;
    }
    meeting->longest = fmax(meeting->longest, now() - start);
    free(seconds);
    return ran;
}

// A fault is laid on every candidate in the heat, since it cannot be told whose it is.
static void race(Meeting *meeting, Heat *heat) {
    Tuning *tuning = meeting->track.tuning;
    Outputs outputs = {0};
    Failure failure = {0};
    char *fault = run_once(meeting, heat, &outputs, &failure)
                      ? outputs_judge(&tuning->rules, &meeting->reference, &outputs,
                                      meeting->track.folder, &meeting->track.scratch)
                      : string_copy(failure.message);
    const char *kept = arena_adopt(&tuning->arena, fault);
    heat->is_out |= kept != NULL;
    for (size_t i = 0; kept && i < heat->picks.count; i++)
        if (heat->picks.items[i])
            candidate_of(meeting, heat, i)->fault = kept;
    outputs_free(&outputs);
    failure_free(&failure);
}

// Two runs show which lines of its output are timings and the like.
static bool run_original(Meeting *meeting, Failure *failure) {
    Tuning *tuning = meeting->track.tuning;
    Outputs again = {0};
    bool ran = run_once(meeting, meeting->heats.items, &meeting->reference, failure) &&
               run_once(meeting, meeting->heats.items, &again, failure);
    tuning->steady_lines =
        ran ? outputs_mark_unsteady(&tuning->rules, &meeting->reference, &again) : 0;
    LIST_EACH (output, &meeting->reference)
        tuning->unsteady_lines += output->unsteady.count;
    char *difference = ran ? outputs_judge(&tuning->rules, &meeting->reference, &again,
                                           meeting->track.folder, &meeting->track.scratch)
                           : NULL;
    if (difference) {
        failure_hint(failure, "name the lines that vary with --ignore, or give a --checker");
        ran = failure_set(failure, FAILURE_TOOL, "two runs of the original do not agree: %s",
                          difference);
    }
    meeting->limits.seconds = fmin(meeting->limits.seconds, 3 * meeting->longest + 2);
    free(difference);
    outputs_free(&again);
    return ran;
}

static void choose_best(Tuning *tuning) {
    LIST_EACH (contest, &tuning->contests) {
        const Candidate *candidates = contest->candidates.items;
        double to_beat = fmin(candidates->seconds / least_gain, candidates->seconds - least_saving);
        contest->best = 0;
        for (size_t i = 1; i < contest->candidates.count; i++) {
            if (!candidates[i].fault && candidates[i].seconds < to_beat) {
                contest->best = i;
                to_beat = candidates[i].seconds;
            }
        }
    }
}

static bool is_close(const Meeting *meeting, const Heat *heat) {
    for (size_t i = 0; i < heat->picks.count && !heat->is_out; i++) {
        const Contest *contest = &meeting->track.tuning->contests.items[i];
        double best = contest->candidates.items[contest->best].seconds;
        if ((heat->picks.items[i] || heat == meeting->heats.items) && best > 0 &&
            candidate_of(meeting, heat, i)->seconds < best * close_enough)
            return true;
    }
    return false;
}

// With SIZE_MAX, each contest's best. Returns whether that differs from every earlier heat.
static bool add_heat(Meeting *meeting, size_t index) {
    Heat heat = {0};
    LIST_EACH (contest, &meeting->track.tuning->contests)
        LIST_ADD(&heat.picks, index == SIZE_MAX                   ? contest->best
                              : index < contest->candidates.count ? index
                                                                  : 0);
    LIST_EACH (earlier, &meeting->heats) {
        if (!heat.picks.items || memcmp(earlier->picks.items, heat.picks.items,
                                        heat.picks.count * sizeof(size_t)) == 0) {
            LIST_FREE(&heat.picks);
            return false;
        }
    }
    LIST_ADD(&meeting->heats, heat);
    return true;
}

// The first candidate always runs.
static void run_heats(Meeting *meeting) {
    Tuning *tuning = meeting->track.tuning;
    for (size_t index = 1;
         (index == 1 || now() + meeting->longest < meeting->deadline) && add_heat(meeting, index);
         index++)
        race(meeting, &meeting->heats.items[index]);
    for (int round = 1; round < MOST_ROUNDS; round++) {
        choose_best(tuning);
        LIST_EACH (heat, &meeting->heats)
            if (now() + meeting->longest < meeting->deadline && is_close(meeting, heat))
                race(meeting, heat);
    }
    for (choose_best(tuning); add_heat(meeting, SIZE_MAX); choose_best(tuning))
        race(meeting, &meeting->heats.items[meeting->heats.count - 1]);
}

bool tuning_run(Tuning *tuning, Failure *failure) {
    Meeting meeting = {
        {.tuning = tuning}, .limits = tuning->limits, .deadline = now() + tuning->budget};
    limits_complete(&meeting.limits, tuning->config ? tuning->config->recipe.limits : (Limits){0});
    limits_complete(&meeting.limits, limits_default());
    if (!tuning->contests.count || !scratch_create(&meeting.track.scratch, NULL, failure))
        return !failure->kind;
    add_heat(&meeting, 0);
    if (run_original(&meeting, failure))
        run_heats(&meeting);
    LIST_EACH (heat, &meeting.heats)
        LIST_FREE(&heat->picks);
    LIST_FREE(&meeting.heats);
    outputs_free(&meeting.reference);
    track_free(&meeting.track);
    return !failure->kind;
}
