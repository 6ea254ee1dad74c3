// A connection that stays open for other commands to share, until it is closed or we end.
#pragma once

#include "project/peer.h"
#include "project/remote/remote.h"

typedef struct Login Login;

struct Login {
    // Set by the caller.
    Remote *remote;
    void *context;
    void (*on_change)(Login *login); // it has opened, or ended; may be NULL

    bool is_open;
    bool needs_prompt; // is why it ended
    Failure failure;   // likewise

    // Private.
    Peer *peer;
    bool shows_errors;
};

// ssh asks at our terminal, or through the user's SSH_ASKPASS.
void login_start(Login *login, uv_loop_t *loop, bool may_ask);
// The same, and runs the loop until it has opened or failed. It shows what ssh has to say.
bool login_wait(Login *login, uv_loop_t *loop);
bool login_is_alive(const Login *login);
// The connection lasts as long as another process is using it.
void login_close(Login *login);
