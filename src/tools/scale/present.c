// The measurements as a table with a chart in it, and as JSON. docs/scale.md lists the fields.
#include "base/strings.h"
#include "tools/json.h"
#include "tools/profile/wording.h"
#include "tools/scale/scaling.h"

#include <math.h>
#include <string.h>

enum {
    CHART_CELLS = 40
};

static const char *time_of(Arena *arena, double seconds) {
    return word_duration(arena, (uint64_t)(seconds * 1e9));
}

static const char *range_of(Arena *arena, Speedup bounds) {
    const char *least = word_gain(arena, bounds.least), *most = word_gain(arena, bounds.most);
    return strcmp(least, most) == 0 ? most : arena_format(arena, "%s to %s", least, most);
}

static long cell_of(double speedup, double top) {
    return lround(CHART_CELLS * speedup / top);
}

static const char *chart_of(Arena *arena, const Measurement *each, double top) {
    long measured = cell_of(each->speedup, top), least = cell_of(each->bounds.least, top);
    long most = each->bounds.most > 0 ? cell_of(each->bounds.most, top) : -1;
    Text chart = {0};
    for (long cell = 0; cell <= measured || cell <= most; cell++)
        text_add(&chart, cell == measured                ? "●"
                         : cell >= least && cell <= most ? "▒"
                         : cell < measured               ? "─"
                                                         : " ");
    const char *kept = arena_copy(arena, chart.bytes, chart.length);
    text_free(&chart);
    return kept;
}

static void add_chart(const Scaling *scaling, Result *result) {
    Arena *arena = &result->arena;
    Table *table = result_add_table(result, "Speed-up over one worker", "rrrlll");
    table->has_heading = true;
    result_add_row(result, table, (Place){0},
                   (const char *[]){"workers", "time", "speed-up",
                                    scaling->study ? "predicted" : "",
                                    scaling->study ? "● measured  ▒ predicted" : "", ""});
    LIST_EACH (each, &scaling->measurements)
        result_add_row(result, table, (Place){0},
                       (const char *[]){
                           word_number(arena, each->workers),
                           time_of(arena, each->best.seconds),
                           word_gain(arena, each->speedup),
                           scaling->study ? range_of(arena, each->bounds) : "",
                           chart_of(arena, each, scaling_top(scaling)),
                           measurement_is_below(each)   ? "below"
                           : measurement_is_above(each) ? "above"
                                                        : "",
                       });
    LIST_ADD(
        &table->notes,
        (Note){"", arena_format(arena,
                                "Each time is the best of %u, from the program's start to its end.",
                                scaling->repeats)});
    if (!scaling->study)
        LIST_ADD(&table->notes,
                 (Note){"", arena_format(arena,
                                         "There are no bounds: %s. A program that starts threads "
                                         "should take their number from HEDDLE_WORKERS.",
                                         scaling->no_bounds)});
    LIST_EACH (each, &scaling->measurements) {
        if (measurement_is_above(each)) {
            LIST_ADD(&table->notes,
                     (Note){"", "A speed-up can pass the bounds through noise, or because more "
                                "cores bring more cache, or end a search sooner."});
            break;
        }
    }
}

static void add_causes(const Scaling *scaling, Result *result) {
    if (!scaling->causes.count)
        return;
    Table *table = result_add_table(result, "Likely causes, which work and span do not model", "");
    LIST_EACH (cause, &scaling->causes)
        LIST_ADD(&table->notes, (Note){cause->id, arena_format(&result->arena, "%s", cause->text)});
}

static void add_summary(const Scaling *scaling, Result *result) {
    Arena *arena = &result->arena;
    const Measurement *worst = scaling_shortfall(scaling);
    const Measurement *shown =
        worst ? worst : &scaling->measurements.items[scaling->measurements.count - 1];
    result->summary =
        arena_format(arena, "%s times as fast on %u worker%s", word_gain(arena, shown->speedup),
                     shown->workers, plural(shown->workers));
    result->is_doubtful = worst != NULL;
    if (!scaling->study)
        return;
    const char *relation = worst                         ? "below the predicted"
                           : measurement_is_above(shown) ? "above the predicted"
                                                         : "close to the predicted";
    result->summary =
        arena_format(arena, "%s, %s %s", result->summary, relation, range_of(arena, shown->bounds));
    const Profile *profile = &scaling->study->profile;
    result_add_figure(result, "parallelism",
                      word_ratio(arena, profile_parallelism(profile->work, profile->span)),
                      "work / span: the most cores that it can keep busy");
    if (scaling->study->ranks.count)
        result_add_figure(result, "ranks", word_number(arena, scaling->study->ranks.count),
                          arena_format(arena, "each has the workers; rank %u limits the run",
                                       scaling->study->rank));
}

static json_t *real_if(bool known, double value) {
    return known ? json_real(value) : json_null();
}

static json_t *measurement_to_json(const Measurement *each, bool bounded) {
    return json_pack("{si sf sf sf sf so so so sb}", "workers", (int)each->workers, "seconds",
                     each->best.seconds, "slowest_seconds", each->slowest, "processor_seconds",
                     each->best.user_seconds + each->best.system_seconds, "speedup", each->speedup,
                     "least", real_if(bounded, each->bounds.least), "most",
                     real_if(bounded, each->bounds.most), "burdened",
                     real_if(bounded, each->bounds.burdened), "below_bounds",
                     measurement_is_below(each));
}

static json_t *to_json(const Scaling *scaling) {
    const Profile *profile = scaling->study ? &scaling->study->profile : NULL;
    json_t *runs = json_array(), *causes = json_array();
    LIST_EACH (each, &scaling->measurements)
        json_array_append_new(runs, measurement_to_json(each, profile != NULL));
    LIST_EACH (cause, &scaling->causes)
        json_array_append_new(
            causes, json_pack("{ss so}", "cause", cause->id, "why", json_text(cause->text)));
    return json_pack("{so si so sb so}", "parallelism",
                     profile ? json_real(profile_parallelism(profile->work, profile->span))
                             : json_null(),
                     "rounds", (int)scaling->repeats, "runs", runs, "below_bounds",
                     scaling_shortfall(scaling) != NULL, "causes", causes);
}

void scaling_present(const Scaling *scaling, Result *result) {
    result->json = to_json(scaling);
    add_summary(scaling, result);
    add_chart(scaling, result);
    add_causes(scaling, result);
}
