// `heddle run`.
#include "base/diagnostic_print.h"
#include "cli/command.h"
#include "cli/session.h"
#include "cli/watch_view.h"
#include "tools/json.h"
#include "watch/outcome.h"
#include "watch/status.h"

typedef struct {
    Session session;
    View view;
    const char *tool;
    double asked_at;
    bool was_busy, has_told_queue;
} Running;

static const json_t *status_of(const Running *running) {
    return client_tool(running->view.client, "status", running->tool);
}

static bool has_answer(const Running *running) {
    return !status_is_busy(status_of(running)) &&
           json_get_number(status_of(running), "finished") >= running->asked_at;
}

static const json_t *trouble_of(const Running *running) {
    const json_t *project = client_project(running->view.client),
                 *problem = json_object_get(project, "problem"),
                 *remote = json_object_get(project, "remote");
    return json_is_object(problem) ? problem : *json_get_text(remote, "message") ? remote : NULL;
}

static void on_change(void *context, const json_t *changes) {
    (void)changes;
    Running *running = context;
    const json_t *status = status_of(running);
    if (json_says(status, "state", "queued") && !running->has_told_queue) {
        Text line = {0};
        view_add_status(running->view, running->tool, false, &line);
        fputs(text_string(&line), stderr);
        text_free(&line);
        running->has_told_queue = true;
    }
    if (has_answer(running) || trouble_of(running) ||
        (running->was_busy && !status_is_busy(status)))
        session_end(&running->session);
    running->was_busy |= status_is_busy(status);
}

static Status status_of_answer(const Running *running) {
    const json_t *result = client_tool(running->view.client, "result", running->tool);
    JSON_EACH (finding, json_object_get(result, "findings"))
        if (json_says(finding, "level", "error"))
            return STATUS_FOUND;
    Arena arena = {0};
    Failure failure = {0};
    failure_from_json(&failure, outcome_failure(result), &arena);
    Status status = failure_status(&failure);
    failure_free(&failure);
    arena_free(&arena);
    return status;
}

static Status report(const Running *running) {
    Text text = {0};
    if (has_answer(running)) {
        view_add_findings(running->view, running->tool, &text);
        view_add_details(running->view, running->tool, SIZE_MAX, &text);
        view_add_status(running->view, running->tool, json_get_flag(status_of(running), "stale"),
                        &text);
    } else if (trouble_of(running)) {
        view_add_trouble(running->view, &text);
    } else {
        print_error("%s was stopped before it had an answer", running->tool);
    }
    fputs(text_string(&text), has_answer(running) ? stdout : stderr);
    text_free(&text);
    return has_answer(running) ? status_of_answer(running) : STATUS_RUN_FAILED;
}

static bool check_tool(const char *name, Config *config, Failure *failure) {
    if (!config_load(config, failure))
        return false;
    const ToolConfig *tool = config_find_tool(config, name);
    if (!tool)
        return failure_set(failure, FAILURE_USAGE, "%s",
                           arena_adopt(&config->arena, LAB_UNKNOWN(&config->tools, "tool", name)));
    return config_can_run(tool) || config_refuse_for_no_program(config, failure);
}

static Status run_tool(Running *running, bool local) {
    Session *session = &running->session;
    if (!local)
        session_log_in(session);
    Client *client = client_open(
        &session->loop, &(ClientOptions){session->root, local, running, .on_change = on_change});
    running->view = (View){client, stream_wants_color(stdout)};
    running->asked_at = status_now();
    client_run_once(client, running->tool);
    while (session_turn(session))
        continue;
    Status status = report(running);
    client_close(client);
    return status;
}

static int run(int count, char **arguments) {
    Running running = {.tool = count && *arguments[0] != '-' ? arguments[0] : NULL};
    if (running.tool)
        arguments++, count--;
    else if (count && *arguments[count - 1] != '-')
        running.tool = arguments[--count];
    bool local = false;
    int status;
    if (!command_read_flags(&run_command, count, arguments, (Flag[]){{"--local", &local}, {0}},
                            &status))
        return status;
    Failure failure = {0};
    Config config = {0};
    if (!running.tool) {
        failure_set(&failure, FAILURE_USAGE, "name a tool, as in 'heddle run race'");
    } else if (session_open(&running.session, &failure)) {
        if (check_tool(running.tool, &config, &failure))
            status = run_tool(&running, local);
        session_close(&running.session);
    }
    if (failure.kind)
        status = command_report_failure(&failure);
    config_free(&config);
    return command_finish(status);
}

const Command run_command = {
    .name = "run",
    .usage = "[--local] TOOL",
    .summary = "run one tool now, and show its answer in every editor too",
    .description =
        "Has the engine that 'heddle watch' and editors share run a tool, even one with\n"
        "'when: manual' or during a pause. It prints the answer, and exits as 'heddle check'.\n"
        "\n"
        "  --local  run here, even if heddle.yaml names a remote host or Slurm\n",
    .run = run,
};
