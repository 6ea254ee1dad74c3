#include "cli/self_check.h"

#include "base/diagnostic_print.h"
#include "cli/command.h"
#include "cli/report.h"
#include "project/config/config.h"

int self_check_report(const char *records, bool finished) {
    Config config = {0};
    Failure failure = {0};
    Analysis analysis = {0};
    config_load(&config, &failure);
    analysis.settings.suppressions = &config.suppressions;
    analysis_add_tool(&analysis, tool_find("race"), "race");

    Trial *trial = analysis.trials.items;
    ToolRun run = {.records = records,
                   .finished = finished,
                   .settings = &analysis.settings,
                   .rerun = &trial->rerun,
                   .state = &trial->state};
    trial->tool->read(&run, &trial->result);
    trial->ran = true;
    if (trial->result.failure && !failure.kind)
        failure_set(&failure, FAILURE_TOOL, "%s", trial->result.failure);

    Text report = {0};
    report_format(&report, &analysis, stream_wants_color(stderr));
    if (failure.kind)
        report_format_failure(&report, &failure, NULL, stream_wants_color(stderr));
    fputs(text_string(&report), stderr);
    int status = result_has_fault(&trial->result) ? STATUS_FOUND : STATUS_CLEAN;
    text_free(&report);
    analysis_free(&analysis);
    failure_free(&failure);
    config_free(&config);
    return status;
}
