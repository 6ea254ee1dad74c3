// `heddle pause` and `heddle resume`.
#include "watch/pause.h"

#include "cli/command.h"
#include "cli/session.h"
#include "tools/json.h"
#include "watch/board.h"
#include "watch/client.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool has_engine(const char *root, Failure *failure) {
    char *address = board_address(root, failure);
    int end = address ? board_socket(address, false) : -1;
    if (end >= 0)
        close(end);
    free(address);
    return end >= 0;
}

static void ignore_changes(void *context, const json_t *changes) {
    (void)context, (void)changes;
}

static bool has_obeyed(const Client *client, bool pauses) {
    const json_t *project = client_project(client);
    return project && json_get_flag(project, "paused") == pauses;
}

static void tell_engine(Session *session, bool pauses) {
    Client *client =
        client_open(&session->loop, &(ClientOptions){session->root, .on_change = ignore_changes});
    client_pause(client, pauses);
    while (!has_obeyed(client, pauses) && session_turn(session))
        continue;
    client_close(client);
}

// No engine is started for this: the next one finds the file.
static int set_pause(const Command *command, int count, char **arguments) {
    bool pauses = command == &pause_command;
    int status;
    Session session = {0};
    Failure failure = {0};
    if (!command_read_flags(command, count, arguments, (Flag[]){{0}}, &status))
        return status;
    if (!session_open(&session, &failure))
        return command_report_failure(&failure);
    if (!pause_set(session.root, pauses))
        failure_set(&failure, FAILURE_SYSTEM, "cannot write under .heddle: %s", strerror(errno));
    else if (has_engine(session.root, &failure))
        tell_engine(&session, pauses);
    if (!failure.kind)
        puts(pauses ? "Paused. No save runs a tool until 'heddle resume'."
                    : "Saves run the tools again.");
    session_close(&session);
    return command_finish(command_report_failure(&failure));
}

static int run_pause(int count, char **arguments) {
    return set_pause(&pause_command, count, arguments);
}

static int run_resume(int count, char **arguments) {
    return set_pause(&resume_command, count, arguments);
}

const Command pause_command = {
    .name = "pause",
    .usage = "",
    .summary = "stop checking this project at each save",
    .description =
        "Ends the runs of 'heddle watch', the workbench and editors, and lets no save start\n"
        "one until 'heddle resume'. A tool that you ask for still runs.\n",
    .run = run_pause,
};

const Command resume_command = {
    .name = "resume",
    .usage = "",
    .summary = "check this project at each save again",
    .description = "Ends a pause, and runs the tools that it held back.\n",
    .run = run_resume,
};
