// `heddle baseline`.
#include "tools/baseline.h"

#include "base/file.h"
#include "base/strings.h"
#include "cli/analyze.h"
#include "project/root.h"
#include "tools/rule.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// Marks name their files from the root.
static void load(Request *call, void *unused) {
    (void)unused;
    Options *options = &call->options;
    char *root = root_find(".");
    if (options->target.build.count || options->target.arguments.count || !root || chdir(root) != 0)
        failure_set(&call->refusal, FAILURE_USAGE,
                    "a baseline is of a project's own run, as its " PROJECT_FILE " gives it");
    else
        config_load(&call->config, &call->refusal);
    free(root);
    options->keeps_marks = true;
    call->remote_command = "check";
    LIST_ADD(&options->forwarded, "--marks");
    LIST_EACH (tool, &call->config.tools) {
        if (!tool->enabled || !config_can_run(tool) ||
            !(tool->tool->gathers || tool->tool->reads_output))
            continue;
        LIST_ADD(&options->tools, tool->name);
        ARGUMENTS_ADD(&options->forwarded, "--tool", tool->name);
    }
}

// A fault that such runs did not meet may not have been mended. NULL if they were the whole.
static const char *why_incomplete(const Request *call) {
    LIST_EACH (trial, &call->analysis.trials)
        if (json_object_get(trial->result.json, "partial"))
            return "a window cut the run short";
    return access(PERSONAL_FILE, F_OK) == 0 ? PERSONAL_FILE " may have changed the run" : NULL;
}

// Returns how many there were that `marks` lacked.
static size_t keep_earlier_marks(Config *config, json_t *marks) {
    Failure unreadable = {0};
    config_load_baseline(config, &unreadable);
    failure_free(&unreadable);
    return baseline_add_missing(marks, config->suppressions.baseline);
}

static void write_marks(Request *call, json_t *marks, size_t findings) {
    Text text = {0};
    const char *reason = why_incomplete(call);
    size_t kept = reason ? keep_earlier_marks(&call->config, marks) : 0;
    size_t lines = baseline_format(marks, &text);
    if (file_save(BASELINE_FILE, text.bytes, text.length)) {
        Result *verdict = request_add_verdict(call);
        verdict->summary =
            arena_format(&verdict->arena, "%zu finding%s now old; commit " BASELINE_FILE, findings,
                         findings == 1 ? " is" : "s are");
        if (kept)
            result_add_figure(
                verdict, "kept",
                arena_format(&verdict->arena, "%zu earlier mark%s", kept, plural(kept)),
                arena_format(&verdict->arena, "not met, but %s", reason));
        verdict->json =
            json_pack("{ss sI sI sI}", "file", BASELINE_FILE, "findings", (json_int_t)findings,
                      "marks", (json_int_t)lines, "kept", (json_int_t)kept);
    } else {
        failure_set(&call->refusal, FAILURE_FILE, "cannot write " BASELINE_FILE ": %s",
                    strerror(errno));
    }
    text_free(&text);
}

// A run that failed has not met all the faults.
static void conclude(Request *call, void *unused) {
    (void)unused;
    call->has_verdict = true;
    if (analysis_failed_trial(&call->analysis))
        return;
    json_t *marks = json_array();
    size_t findings = 0;
    LIST_EACH (trial, &call->analysis.trials) {
        json_array_extend(marks, trial->result.marks);
        LIST_EACH (finding, &trial->result.findings)
            findings += finding->place.file &&
                        (trial->tool->reads_output || (finding->rule && rule_find(finding->rule)));
    }
    write_marks(call, marks, findings);
    json_decref(marks);
}

static int run(int count, char **arguments) {
    static const char *const tools[] = {"race", "memory", NULL};
    return analyze_for(&(Purpose){NULL, load, conclude}, &baseline_command, tools, count,
                       arguments);
}

const Command baseline_command = {
    .name = "baseline",
    .usage = "[OPTIONS]",
    .summary = "accept the project's present findings, so that only new ones show",
    .description =
        "Runs race, memory and the project's own tools, and writes what they find "
        "to\n" BASELINE_FILE ". The editor and the exit status then leave those out, even after\n"
        "their lines have moved. Run it again to drop the ones that have been mended.\n",
    .print_more_help = options_print_own_help,
    .run = run,
};
