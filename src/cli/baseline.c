// `heddle baseline`.
#include "tools/baseline.h"

#include "base/file.h"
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

static void write_marks(Request *call, json_t *marks, size_t findings) {
    Text text = {0};
    size_t lines = baseline_format(marks, &text);
    if (file_replace(BASELINE_FILE, text.bytes, text.length)) {
        Result *verdict = request_add_verdict(call);
        verdict->summary =
            arena_format(&verdict->arena, "%zu finding%s now old; commit " BASELINE_FILE, findings,
                         findings == 1 ? " is" : "s are");
        verdict->json = json_pack("{ss sI sI}", "file", BASELINE_FILE, "findings",
                                  (json_int_t)findings, "marks", (json_int_t)lines);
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
