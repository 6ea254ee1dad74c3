#include "watch/outcome.h"

#include "tools/json.h"

const json_t *outcome_failure(const json_t *result) {
    const json_t *failure = json_object_get(result, "failure");
    return json_is_object(failure) ? failure : NULL;
}

// A fault; or a warning of a kind, which advice and remarks on the run are not.
static bool has_findings(const json_t *result) {
    JSON_EACH (finding, json_object_get(result, "findings"))
        if (json_says(finding, "level", "error") ||
            (json_says(finding, "level", "warning") && *json_get_text(finding, "rule")))
            return true;
    return false;
}

json_t *outcome_describe(const json_t *result, double finished) {
    const json_t *failure = outcome_failure(result);
    const char *outcome = "findings", *summary = json_get_text(result, "summary");
    if (!has_findings(result)) {
        outcome = !failure                              ? "clean"
                  : json_says(failure, "kind", "build") ? "build-error"
                                                        : "failed";
        summary = failure ? json_get_text(failure, "message") : summary;
    }
    const char *partial = json_get_text(json_object_get(result, "data"), "partial");
    return json_pack("{ss ss sf ss*}", "outcome", outcome, "summary",
                     *summary   ? summary
                     : *partial ? "done (partial)"
                                : "done",
                     "finished", finished, "partial", *partial ? partial : NULL);
}
