#include "lsp/rpc.h"

#include "base/unicode.h"
#include "lsp/frame.h"
#include "tools/json.h"

#include <stdlib.h>
#include <string.h>

enum {
    ESCAPE_LENGTH = 6,
};

// Whether `at` is a \u escape from D800 on whose second digit is one of `digits`.
static bool is_surrogate(const char *at, const char *digits) {
    return strnlen(at, ESCAPE_LENGTH) == ESCAPE_LENGTH && at[0] == '\\' && at[1] == 'u' &&
           strchr("dD", at[2]) && strchr(digits, at[3]);
}

static void replace_lone_surrogates(Text *body) {
    static const char replacement[] = {'f', 'f', 'f', 'd'};
    for (size_t i = 0; i < body->length; i++) {
        char *at = body->bytes + i;
        if (is_surrogate(at, "89abAB") && is_surrogate(at + ESCAPE_LENGTH, "cdefCDEF"))
            i += 2 * ESCAPE_LENGTH - 1;
        else if (is_surrogate(at, "89abcdefABCDEF"))
            memcpy(at + 2, replacement, sizeof replacement);
        else if (*at == '\\')
            i++;
    }
}

// Editors send a buffer's stray bytes and half surrogates as they are, which jansson refuses. To
// drop such a message would leave our copy of the buffer wrong from then on.
json_t *rpc_parse(const Text *body, json_error_t *error) {
    size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_t *message = json_loadb(text_string(body), body->length, flags, error);
    if (message)
        return message;
    Text mended = {0};
    unicode_add_decoded(&mended, text_string(body), body->length);
    replace_lone_surrogates(&mended);
    message = json_loadb(text_string(&mended), mended.length, flags, error);
    text_free(&mended);
    return message;
}

static void send_message(Text *output, json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *body = json_dumps(message, JSON_COMPACT);
    if (body)
        frame_write(output, body);
    free(body);
    json_decref(message);
}

void rpc_answer(Text *output, json_t *id, json_t *result) {
    send_message(output, json_pack("{sO so?}", "id", id, "result", result));
}

void rpc_refuse(Text *output, json_t *id, RpcError code, const char *format, ...) {
    Text words = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&words, format, arguments);
    va_end(arguments);
    send_message(output, json_pack("{sO? s{si so}}", "id", id, "error", "code", code, "message",
                                   json_text(text_string(&words))));
    text_free(&words);
}

void rpc_notify(Text *output, const char *method, json_t *params) {
    send_message(output, json_pack("{ss so*}", "method", method, "params", params));
}

void rpc_ask(Text *output, json_int_t id, const char *method, json_t *params) {
    send_message(output, json_pack("{sI ss so*}", "id", id, "method", method, "params", params));
}
