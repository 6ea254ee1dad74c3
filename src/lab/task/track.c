// Sets up what a task's entrants share.
#include "lab/task/entrant.h"
#include "lab/task/machine.h"
#include "project/root.h"
#include "tools/json.h"

// Where Slurm does not confine its jobs, two of them would be pinned to the same processors.
static void fit_allocation(Track *track) {
    unsigned allocated = (unsigned)strtoul(getenv("SLURM_CPUS_ON_NODE") ?: "0", NULL, 10);
    track->pinning = json_get_text(track->plan, "pin");
    if (!allocated || allocated >= limits_own_cores())
        return;
    track->pinning = "none";
    track->workers = track->workers ?: allocated;
}

bool track_open(Track *track, Failure *failure) {
    fit_allocation(track);
    const CheckConfig *check = &track->config->lab.check;
    track->rules = (OutputRules){check->tolerance, .checker = check->checker.text};
    LIST_EACH (pattern, &check->ignored)
        LIST_ADD(&track->rules.ignored, pattern->text);
    LIST_EACH (file, &check->files)
        LIST_ADD(&track->rules.files, file->text);
    track->machine = machine_describe();
    return output_rules_check(&track->rules, failure) &&
           (track->private_folder = root_private_folder(track->config->root, failure)) &&
           scratch_create(&track->scratch, track->private_folder, failure);
}

unsigned track_workers(const Track *track) {
    return track->workers ?: limits_own_cores();
}

void track_close(Track *track) {
    scratch_remove(&track->scratch);
    free(track->private_folder);
    json_decref(track->machine);
    LIST_FREE(&track->rules.ignored);
    LIST_FREE(&track->rules.files);
}
