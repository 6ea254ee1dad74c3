#include "project/remote/login.h"

#include <stdio.h>
#include <unistd.h>

static void tell(Login *login) {
    if (login->on_change)
        login->on_change(login);
}

static void on_message(void *context, json_t *message) {
    Login *login = context;
    if (login->is_open || !json_object_get(message, "ready"))
        return;
    login->is_open = true;
    login->shows_errors = false;
    tell(login);
}

// A second factor's instructions come this way.
static void on_errors(void *context, const char *bytes, size_t length) {
    if (((Login *)context)->shows_errors)
        fwrite(bytes, 1, length, stderr);
}

static void on_end(void *context, int status, const char *errors) {
    (void)status;
    Login *login = context;
    login->needs_prompt = !login->is_open && remote_needs_prompt(errors);
    remote_explain_ssh(login->remote, errors, &login->failure);
    login->peer = NULL;
    login->is_open = false;
    tell(login);
}

void login_start(Login *login, uv_loop_t *loop, bool may_ask) {
    login_close(login);
    PeerOptions options = {
        .context = login, .on_message = on_message, .on_errors = on_errors, .on_end = on_end};
    remote_add_script(login->remote, may_ask ? SSH_LOG_IN_ASKING : SSH_LOG_IN,
                      "echo; echo {\\\"ready\\\":true}; exec cat >/dev/null", &options.command);
    login->peer = peer_start(loop, &options);
    LIST_FREE(&options.command);
}

bool login_wait(Login *login, uv_loop_t *loop) {
    if (login->remote->is_here)
        return true;
    login_start(login, loop, true);
    login->shows_errors = isatty(STDERR_FILENO);
    while (login->peer && !login->is_open)
        uv_run(loop, UV_RUN_ONCE);
    return login->is_open;
}

bool login_is_alive(const Login *login) {
    return login->peer != NULL;
}

void login_close(Login *login) {
    if (login->peer)
        peer_abandon(login->peer);
    failure_free(&login->failure);
    login->peer = NULL;
    login->is_open = login->needs_prompt = login->shows_errors = false;
}
