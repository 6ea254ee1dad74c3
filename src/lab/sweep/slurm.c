// A batch as a Slurm job array, named after its folder. Many sites keep no accounts, so a task's
// fate is read from its journal and its log, and not from sacct.
#include "project/remote/slurm.h"

#include "base/strings.h"
#include "lab/sweep/lane.h"
#include "lab/task/task.h"
#include "project/mirror/tree.h"

#include <string.h>

enum {
    MOST_AT_ONCE = 16, // each needs a mirror of its own
    FIRST_PAUSE_MS = 250,
    LONGEST_PAUSE_MS = 15000,
    // Polls for which a task may be out of the queue with its journal unfinished, as NFS lags.
    MOST_ABSENCES = 3,
};

#define FORMAT(...) arena_format(&lane->sweep->arena, __VA_ARGS__)

// Defaults that a user may have set for the commands that they type. They would hide a job from
// squeue and scancel, move its log, or keep a command waiting.
#define FORGET_DEFAULTS                                                                            \
    "unset SBATCH_ERROR SBATCH_WAIT SQUEUE_ACCOUNT SQUEUE_LICENSES SQUEUE_PARTITION SQUEUE_QOS "   \
    "SQUEUE_STATES SQUEUE_USERS SQUEUE_FORMAT2 SCANCEL_ACCOUNT SCANCEL_INTERACTIVE "               \
    "SCANCEL_PARTITION SCANCEL_QOS SCANCEL_STATE SCANCEL_USER SCANCEL_WCKEY; "

// A script that gives the command to each cluster that sbatch may have chosen.
static const char *on_each_cluster(Lane *lane, const char *command) {
    const char *clusters = slurm_clusters(&lane->host->slurm, &lane->sweep->arena);
    return FORMAT(FORGET_DEFAULTS
                  "all=%s; IFS=,; for c in ${all:-,}; do %s ${c:+--clusters=$c} || exit; done",
                  clusters ? lane_quote(lane, clusters) : "$SBATCH_CLUSTERS", command);
}

bool slurm_submit(Lane *lane, const char *batch, size_t count, unsigned cores) {
    Arena *arena = &lane->sweep->arena;
    const char *heddle = arena_adopt(arena, errand_find_heddle(&lane->remote, &lane->failure));
    if (!heddle)
        return false;
    Text log = {0};
    text_add(&log, batch);
    text_replace(&log, "%", "%%");
    text_add(&log, "/%a.log");
    const char *job =
        FORMAT(TREE_WITHDRAWN_VARIABLE "=%s exec %s " TASK_COMMAND " %s $SLURM_ARRAY_TASK_ID",
               lane_quote(lane, lane->remote.withdrawn ?: ""), lane_quote(lane, heddle),
               lane_quote(lane, batch));
    bool fine = lane_call(
        lane, "submit the jobs on",
        FORMAT(FORGET_DEFAULTS
               "sbatch %s --job-name=%s --array=0-%zu%%%d --no-requeue --output=%s --wrap=%s",
               slurm_options(&lane->host->slurm, cores, arena), basename(batch), count - 1,
               MOST_AT_ONCE, lane_quote(lane, log.bytes), lane_quote(lane, job)),
        NULL, NULL);
    text_free(&log);
    if (fine)
        lane->sweep->on_news(lane->sweep->context,
                             FORMAT("Submitted %zu task%s to %s, as the job %s", count,
                                    plural(count), lane->host->name, basename(batch)));
    return fine;
}

static void report_loss(Lane *lane, Sent *sent) {
    Failure failure = {0};
    lane_call(lane, "read a log on",
              FORMAT("tail -n 12 %s/%zu.log 2>/dev/null; true", lane_quote(lane, sent->batch),
                     sent->slot),
              NULL, &failure.log);
    const char *log = text_string(&failure.log);
    if (strstr(log, "TIME LIMIT"))
        failure_hint(&failure, "raise 'time' under 'slurm', and then 'heddle lab retry'");
    failure_set(&failure, FAILURE_CANCELLED, "%s",
                strstr(log, "TIME LIMIT")  ? "the job passed its time limit"
                : strstr(log, "CANCELLED") ? "the job was cancelled"
                                           : "the job left the queue before it had finished");
    lane_fail_task(lane, sent, &failure);
    failure_free(&failure);
}

static void tell_queue(Lane *lane, const char *queue) {
    const char *pending = strstr(queue, " PENDING ");
    if (!pending || strstr(queue, " RUNNING "))
        return;
    pending += strlen(" PENDING ");
    char text[256];
    snprintf(text, sizeof text, "waiting in the queue of %s (%.*s)", lane->host->name,
             (int)strcspn(pending, "\n"), pending);
    lane->sweep->on_progress(lane->sweep->context, text);
}

static const char *job_names(Lane *lane) {
    Text names = {0};
    LIST_EACH (sent, &lane->sent)
        if (!sent->has_ended && !strstr(text_string(&names), basename(sent->batch)))
            text_print(&names, "%s%s", names.length ? "," : "", basename(sent->batch));
    return names.length ? arena_adopt_text(&lane->sweep->arena, &names) : NULL;
}

// The queue is read first: a task that was not in it has written all that it will.
bool slurm_poll(Lane *lane) {
    uint64_t now = uv_hrtime() / 1000000;
    const char *names = now < lane->next_poll ? NULL : job_names(lane);
    if (!names)
        return true;
    lane->pause = lane->pause ? lane->pause + lane->pause / 8 : FIRST_PAUSE_MS;
    lane->pause = lane->pause < LONGEST_PAUSE_MS ? lane->pause : LONGEST_PAUSE_MS;
    lane->next_poll = now + lane->pause;
    Text queue = {0};
    bool fine =
        lane_call(
            lane, "read the queue on",
            on_each_cluster(
                lane, FORMAT("squeue --noheader --array --all --name=%s --format='%%j:%%K %%T %%r'",
                             names)),
            NULL, &queue) &&
        lane_collect(lane);
    tell_queue(lane, text_string(&queue));
    LIST_EACH (sent, &lane->sent) {
        if (!fine || sent->has_ended)
            continue;
        char name[64];
        snprintf(name, sizeof name, "%s:%zu ", basename(sent->batch), sent->slot);
        sent->absences = strstr(text_string(&queue), name) ? 0 : sent->absences + 1;
        if (sent->absences > MOST_ABSENCES)
            report_loss(lane, sent);
    }
    text_free(&queue);
    return fine;
}

void slurm_cancel(Lane *lane) {
    char *names = (char *)job_names(lane);
    for (const char *name; (name = strsep(&names, ","));)
        lane_call(lane, "cancel the jobs on",
                  on_each_cluster(lane, FORMAT("scancel --name=%s", name)), NULL, NULL);
}
