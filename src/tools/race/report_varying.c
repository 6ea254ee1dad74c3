// The note for a result that can vary without a race: where, why, and what to try.
#include "tools/race/report.h"

#include "tools/json.h"

#define FIXED_ORDER                                                                                \
    "If runs must agree to the last bit, keep a partial result for each of a fixed number of "     \
    "blocks, and combine those in order. Otherwise compare results with a tolerance."

static const struct {
    const char *name, *why, *fix;
} causes[] = {
    [CAUSE_APPEND] = {"append", "it places items in the order in which strands take the lock",
                      "If the order matters, give each item a place that its index fixes, or sort "
                      "afterwards."},
    [CAUSE_LAST_WRITER] = {"last-writer", "it keeps the value of whichever takes the lock last",
                           "Choose the winner by a rule, such as the lowest index, or keep a value "
                           "for each and choose afterwards."},
    [CAUSE_LOCKED_UPDATE] = {"update",
                             "its updates do not commute, and strands take the lock in any order",
                             "Keep each one's contribution, and apply them in a fixed order "
                             "afterwards."},
    [CAUSE_LOCKED_SUM] = {"locked-sum",
                          "its rounding depends on the order in which strands take the lock",
                          FIXED_ORDER},
    [CAUSE_REDUCTION] = {"reduction",
                         "its rounding depends on how the work is shared out, and on the order in "
                         "which the threads' copies are combined",
                         FIXED_ORDER},
    [CAUSE_ATOMIC] = {"atomic", "its rounding depends on the order of the atomic updates",
                      FIXED_ORDER},
    [CAUSE_REDUCER] = {"reducer",
                       "its rounding depends on where steals split the reducer into views",
                       FIXED_ORDER},
};

json_t *variation_report(Result *result, const Variation *variation, Sources *sources) {
    Arena *arena = &result->arena;
    const Party *party = &variation->party;
    const char *why = causes[variation->cause].why;
    Finding *finding = result_add_finding(result, LEVEL_NOTE, access_column(&party->access),
                                          "%s can vary between runs: %s",
                                          subject_phrase(&party->subject, arena), why);
    if (variation->rival.place.file && !same_line(variation->rival.place, finding->place))
        result_add_related(result, finding, variation->rival.place,
                           "a parallel section writes it here in %s", variation->rival.function);
    finding->fix = causes[variation->cause].fix;
    finding->rule = "varying";
    suppression_offer(finding, sources);
    json_t *object =
        json_pack("{so so ss ss ss}", "variable", json_text(subject_name(&party->subject, arena)),
                  "declared", declared_json(&party->subject), "cause",
                  causes[variation->cause].name, "why", why, "fix", finding->fix);
    json_object_update_new(object, call_json(trail_head(&party->access.trail)));
    return object;
}
