#include "watch/link.h"

#include "base/hash.h"
#include "tools/json.h"

enum {
    FIRST_PAUSE_MS = 500,
    MOST_DOUBLINGS = 5,
};

static void on_retry(uv_timer_t *timer) {
    Link *link = timer->data;
    link_retry(link, true);
    link->on_change(link->context);
}

static void retry_later(Link *link) {
    unsigned doublings = link->failures < MOST_DOUBLINGS ? link->failures++ : MOST_DOUBLINGS;
    uv_timer_start(&link->retry, on_retry, FIRST_PAUSE_MS << doublings, 0);
}

static void on_login_change(Login *login) {
    Link *link = login->context;
    if (!login->is_open && !login->needs_prompt)
        retry_later(link);
    link->on_change(link->context);
}

void link_open(Link *link, uv_loop_t *loop) {
    uv_timer_init(loop, &link->retry);
    link->retry.data = link;
    link->login = (Login){&link->remote, link, .on_change = on_login_change};
}

void link_aim(Link *link, const Config *config) {
    const RemoteConfig *remote = config && config->remote.host.text ? &config->remote : NULL;
    uint64_t settings =
        remote
            ? hash_string(hash_string(hash_string(HASH_START, remote->host.text), remote->ssh.text),
                          remote->folder.text)
            : 0;
    if (settings == link->settings && (!remote || link->remote.is_open))
        return;
    link->settings = settings;
    link->failures = 0;
    uv_timer_stop(&link->retry);
    login_close(&link->login);
    remote_close(&link->remote);
    if (remote && remote_open(&link->remote, config, &link->login.failure))
        link_retry(link, true);
}

void link_retry(Link *link, bool may_ask) {
    if (!link->remote.is_open || login_is_alive(&link->login))
        return;
    uv_timer_stop(&link->retry);
    login_start(&link->login, link->retry.loop, may_ask);
}

// A login that is still up is kept, since another might need the user.
void link_report(Link *link, const json_t *failure) {
    if (!failure)
        link->failures = 0;
    else if (!uv_is_active((uv_handle_t *)&link->retry) && login_is_alive(&link->login))
        retry_later(link);
    if (failure && link->login.is_open) {
        failure_free(&link->login.failure);
        failure_from_json(&link->login.failure, failure, &link->remote.arena);
    }
}

bool link_is_ready(const Link *link) {
    return !link->remote.host ||
           (link->login.is_open && !uv_is_active((const uv_handle_t *)&link->retry));
}

json_t *link_describe(const Link *link) {
    const Login *login = &link->login;
    if (!link->remote.host)
        return json_null();
    const char *state = link_is_ready(link)                        ? "connected"
                        : login_is_alive(login) && !login->is_open ? "connecting"
                        : login->needs_prompt                      ? "login"
                                                                   : "lost";
    const Failure *failure = link_is_ready(link) ? &(Failure){0} : &login->failure;
    return json_pack("{so ss so so}", "host", json_text(link->remote.host), "state", state,
                     "message", json_text(failure->message), "hint", json_text(failure->hint));
}

void link_close(Link *link) {
    uv_close((uv_handle_t *)&link->retry, NULL);
    login_close(&link->login);
    remote_close(&link->remote);
}
