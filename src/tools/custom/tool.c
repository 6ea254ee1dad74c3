// A tool of the user's own: any command that prints a compiler's kind of messages, or SARIF.
#include "tools/tool.h"

#include "base/file.h"
#include "base/strings.h"
#include "tools/custom/sarif.h"
#include "tools/json.h"
#include "tools/messages.h"

#include <string.h>

static bool may_be(const ToolRun *run, const char *format) {
    return !run->format || strcmp(run->format, format) == 0;
}

// Returns whether it was SARIF.
static bool read_stream(const ToolRun *run, const char *suffix, Result *result, size_t *left_out) {
    Text output = {0};
    file_read(arena_format(&result->arena, "%s%s", run->records, suffix), &output);
    bool is_sarif = may_be(run, "sarif") && sarif_read(&output, run->locator, result, left_out);
    if (!is_sarif && may_be(run, "gcc"))
        *left_out += messages_read(&output, LEVEL_WARNING, run->locator, result);
    text_free(&output);
    return is_sarif;
}

static const char *summarize(Result *result, size_t left_out) {
    size_t counts[LEVEL_ERROR + 1] = {0};
    LIST_EACH (finding, &result->findings)
        counts[finding->level]++;
    Text words = {0};
    for (int level = LEVEL_ERROR; level >= LEVEL_NOTE; level--)
        if (counts[level])
            text_print(&words, "%s%zu %s%s", words.length ? ", " : "", counts[level],
                       level_name((Level)level), plural(counts[level]));
    if (left_out && !words.length)
        text_print(&words, "no new messages among the first %d", MESSAGES_MOST);
    if (left_out)
        text_print(&words, ", and %zu more", left_out);
    result->is_doubtful = counts[LEVEL_WARNING] || left_out;
    return words.length ? arena_adopt_text(&result->arena, &words) : NULL;
}

static json_t *messages_json(const Result *result) {
    json_t *list = json_array();
    LIST_EACH (finding, &result->findings)
        json_array_append_new(
            list, json_set_place(json_pack("{ss so so}", "level", level_name(finding->level),
                                           "rule", json_text(finding->rule), "message",
                                           json_text(finding->message)),
                                 finding->place));
    return json_pack("{so}", "messages", list);
}

static void set_old_ones_aside(const ToolRun *run, Result *result) {
    Sources sources = {.arena = &result->arena};
    Judge judge = {run->settings->suppressions, &sources, .result = result};
    __typeof__(result->findings) all = result->findings;
    result->findings = (__typeof__(all)){0};
    LIST_EACH (finding, &all) {
        Suspect suspect = {.kind = finding->rule ?: "message"};
        LIST_ADD(&suspect.variables, finding->message);
        if (finding->place.file)
            LIST_ADD(&suspect.lines, (FaultyLine){.place = finding->place});
        Excuse excuse = judge_novelty(&judge, &suspect);
        LIST_ADD(&result->findings, *finding);
        if (excuse.kind)
            result_suppress_latest(result, excuse);
    }
    suppressed_add_figure(result);
    LIST_FREE(&all);
    sources_free(&sources);
}

static void read_run(const ToolRun *run, Result *result) {
    size_t left_out = 0;
    bool has_sarif = read_stream(run, "", result, &left_out);
    has_sarif |= read_stream(run, TOOL_ERRORS_SUFFIX, result, &left_out);
    if (!has_sarif && !may_be(run, "gcc") && run->finished)
        result->failure = "the command printed no SARIF";
    set_old_ones_aside(run, result);
    result->summary = summarize(result, left_out);
    if (!result->summary && run->finished && !result->failure)
        result->summary = result->suppressed.count ? "no new messages" : "no messages";
    result->json = messages_json(result);
}

const Tool custom_tool = {.name = "custom", .reads_output = true, .read = read_run};
