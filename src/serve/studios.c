#include "serve/studios.h"

#include "serve/files.h"
#include "tools/json.h"

#include <string.h>

static void on_answer(void *context, json_t *answer) {
    Lane *lane = context;
    if (!lane->promises.count)
        return;
    Promise *promise = lane->promises.items[0];
    memmove(lane->promises.items, lane->promises.items + 1,
            --lane->promises.count * sizeof(Promise *));
    http_keep(promise, json_dumps(answer, JSON_COMPACT | JSON_REAL_PRECISION(6)));
}

static void on_end(void *context, int status, const char *errors) {
    (void)status;
    Lane *lane = context;
    json_t *answer = json_pack("{so}", "error",
                               json_text(*errors ? errors : "the engine for loops has stopped"));
    lane->peer = NULL;
    while (lane->promises.count)
        on_answer(lane, answer);
    json_decref(answer);
}

static void start(Lane *lane, Http *http) {
    PeerOptions options = {.is_heddle = true,
                           .is_background = true,
                           .context = lane,
                           .on_message = on_answer,
                           .on_end = on_end};
    ARGUMENTS_ADD(&options.command, "heddle", "loops", "serve");
    lane->peer = peer_start(http->poll.loop, &options);
    LIST_FREE(&options.command);
}

Reply studios_ask(Studios *studios, Http *http, const char *root, const HttpRequest *request) {
    json_t *question = json_loadb(text_string(request->body), request->body->length, 0, NULL);
    char *file = files_resolve(root, json_get_text(question, "path"));
    if (!file) {
        json_decref(question);
        return http_say(MHD_HTTP_BAD_REQUEST,
                        "A question is JSON, with the path of a file in the project.");
    }
    free(file);
    json_object_del(question, "folder");
    Lane *lane = json_says(question, "ask", "draw") || json_says(question, "ask", "nests")
                     ? &studios->quick
                 : json_says(question, "ask", "measure") ? &studios->measuring
                                                         : &studios->slow;
    if (!lane->peer)
        start(lane, http);
    Promise *promise;
    Reply reply = http_promise(http, request, &promise);
    LIST_ADD(&lane->promises, promise);
    peer_send(lane->peer, question);
    return reply;
}

void studios_rest(Studios *studios) {
    Lane *lanes[] = {&studios->quick, &studios->slow, &studios->measuring};
    for (size_t i = 0; i < COUNT_OF(lanes); i++) {
        if (lanes[i]->peer && !lanes[i]->promises.count) {
            peer_release(lanes[i]->peer);
            lanes[i]->peer = NULL;
        }
    }
}

void studios_close(Studios *studios) {
    Lane *lanes[] = {&studios->quick, &studios->slow, &studios->measuring};
    for (size_t i = 0; i < COUNT_OF(lanes); i++) {
        if (lanes[i]->peer)
            peer_abandon(lanes[i]->peer);
        on_end(lanes[i], 0, "");
        LIST_FREE(&lanes[i]->promises);
    }
}
