#include "cli/session.h"

#include "project/root.h"
#include "tools/json.h"

#include <unistd.h>

void session_end(void *session) {
    ((Session *)session)->is_over = true;
}

bool session_open(Session *session, Failure *failure) {
    session->root = root_find(".");
    session->has_project = session->root != NULL;
    if (!session->root && session->needs_no_project)
        session->root = realpath(".", NULL);
    if (!session->root || chdir(session->root) != 0 || uv_loop_init(&session->loop) != 0) {
        free(session->root);
        failure_hint(failure, "'heddle init' writes one");
        return failure_set(failure, FAILURE_CONFIG,
                           "there is no " PROJECT_FILE " in this folder or above");
    }
    session->signals = (StopSignals){session, .on_stop = session_end};
    session->login.remote = &session->remote;
    signals_watch(&session->signals, &session->loop);
    return true;
}

// A mistake in the file is left for the engine to show, and to see mended.
bool session_log_in(Session *session) {
    Config config = {0};
    Failure failure = {0};
    login_close(&session->login);
    remote_close(&session->remote);
    bool is_in = config_load(&config, &failure) && config.remote.host.text &&
                 remote_open(&session->remote, &config, &failure) &&
                 login_wait(&session->login, &session->loop);
    failure_free(&failure);
    config_free(&config);
    return is_in;
}

// After a refusal it asks no more, until the user has asked for a run.
bool session_is_asked_to_log_in(const Session *session, const json_t *project) {
    return json_says(json_object_get(project, "remote"), "state", "login") &&
           isatty(STDIN_FILENO) && !session->login.needs_prompt && !session->login.is_open;
}

bool session_turn(Session *session) {
    if (!session->is_over)
        uv_run(&session->loop, UV_RUN_ONCE);
    return !session->is_over;
}

void session_close(Session *session) {
    login_close(&session->login);
    signals_close(&session->signals);
    uv_run(&session->loop, UV_RUN_DEFAULT);
    uv_loop_close(&session->loop);
    remote_close(&session->remote);
    free(session->root);
}
