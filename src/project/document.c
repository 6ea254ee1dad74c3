// Puts the schema's version and the failure around each tool's own fields.
#include "project/document.h"

enum {
    SCHEMA = 1,
};

static json_t *new_document(const Failure *failure) {
    return json_pack("{si so}", "schema", SCHEMA, "failure", failure_to_json(failure));
}

json_t *document_from_trial(const Trial *trial) {
    json_t *document = new_document(&trial->failure);
    if (trial->result.json)
        json_object_update_missing(document, trial->result.json);
    return document;
}

json_t *document_from_analysis(const Analysis *analysis, const Failure *refusal) {
    if (!analysis->settings.brief && analysis->trials.count && !refusal->kind)
        return document_from_trial(analysis->trials.items);
    const Trial *failed = analysis_failed_trial(analysis);
    json_t *document = new_document(failed ? &failed->failure : refusal);
    if (analysis->settings.brief)
        LIST_EACH (trial, &analysis->trials)
            json_object_set_new(document, trial->name,
                                trial->ran ? document_from_trial(trial) : json_null());
    return document;
}
