// Takes the place of src/watch/client.c, so that no target can start an engine. A client is just
// its board, which belongs to the target, and requests go nowhere.
#include "watch/client.h"

#include "fuzz.h"

Client *client_open(uv_loop_t *loop, const ClientOptions *options) {
    (void)loop, (void)options;
    return NULL;
}

void client_close(Client *client) {
    (void)client;
}

const json_t *client_board(const Client *client) {
    return (const json_t *)client;
}

const json_t *client_project(const Client *client) {
    return json_object_get(client_board(client), "project");
}

const json_t *client_tool(const Client *client, const char *part, const char *tool) {
    return json_object_get(client_board(client), arena_format(fuzz_arena(), "%s/%s", part, tool));
}

void client_run_again(Client *client) {
    (void)client;
}

void client_run_once(Client *client, const char *tool) {
    (void)client, (void)tool;
}

void client_pause(Client *client, bool is_paused) {
    (void)client, (void)is_paused;
}

void client_notice_save(Client *client) {
    (void)client;
}
