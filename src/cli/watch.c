// `heddle watch`.
#include "base/diagnostic_print.h"
#include "cli/command.h"
#include "cli/session.h"
#include "cli/watch_log.h"
#include "cli/watch_screen.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    Session session;
    Client *client;
    bool has_screen;
    Screen screen;
    WatchLog log;
    bool must_log_in;
} Watch;

static void on_change(void *context, const json_t *changes) {
    Watch *watch = context;
    if (watch->has_screen)
        screen_update(&watch->screen);
    else
        watch_log_changes(&watch->log, changes);
    watch->must_log_in |=
        session_is_asked_to_log_in(&watch->session, json_object_get(changes, "project"));
    if (ferror(stdout))
        session_end(&watch->session);
}

static void on_quit(void *context) {
    session_end(&((Watch *)context)->session);
}

static void on_run(void *context, const char *tool) {
    Watch *watch = context;
    watch->session.login.needs_prompt = false;
    if (!tool)
        return client_run_again(watch->client);
    client_notice_login(watch->client);
    client_run_once(watch->client, tool);
}

static void on_pause(void *context, bool is_paused) {
    client_pause(((Watch *)context)->client, is_paused);
}

static void log_in_again(Watch *watch) {
    if (watch->has_screen)
        screen_hide(&watch->screen);
    fputs("heddle: the remote host needs a new login\n", stderr);
    if (session_log_in(&watch->session))
        client_notice_login(watch->client);
    watch->must_log_in = false;
    if (watch->has_screen)
        screen_show(&watch->screen);
}

static bool can_draw(void) {
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") != 0 && isatty(STDOUT_FILENO) &&
           tcgetpgrp(STDOUT_FILENO) == getpgrp();
}

static void watch_project(Watch *watch, bool local) {
    Session *session = &watch->session;
    if (!local)
        session_log_in(session);
    watch->client = client_open(
        &session->loop, &(ClientOptions){session->root, local, watch, .on_change = on_change});
    watch->log.view = (View){watch->client, stream_wants_color(stdout)};
    watch->screen =
        (Screen){watch->log.view, watch, on_quit, .on_run = on_run, .on_pause = on_pause};
    if (watch->has_screen)
        screen_open(&watch->screen, &session->loop);
    while (session_turn(session))
        if (watch->must_log_in)
            log_in_again(watch);
    if (watch->has_screen)
        screen_close(&watch->screen);
    watch_log_free(&watch->log);
    client_close(watch->client);
}

static int run(int count, char **arguments) {
    Watch watch = {0};
    bool local = false, plain = false;
    int status;
    Flag flags[] = {{"--local", &local}, {"--plain", &plain}, {"--json", &watch.log.json}, {0}};
    if (!command_read_flags(&watch_command, count, arguments, flags, &status))
        return status;
    Failure failure = {0};
    if (!session_open(&watch.session, &failure))
        return command_report_failure(&failure);
    watch.has_screen = !plain && !watch.log.json && can_draw();
    watch_project(&watch, local);
    session_close(&watch.session);
    return command_finish(STATUS_CLEAN);
}

const Command watch_command = {
    .name = "watch",
    .usage = "[--local] [--plain | --json]",
    .summary = "check the project at every save, and show the results live",
    .description = "Runs the project's tools whenever one of its files changes, races first, until "
                   "you end it.\n"
                   "An editor on the same project shares these runs.\n"
                   "\n"
                   "  --local  run here, even if heddle.yaml names a remote host or Slurm\n"
                   "  --plain  print each change as lines, as when the output is no terminal\n"
                   "  --json   print each change as a line of JSON\n",
    .run = run,
};
