// JSON-RPC messages. Those that are sent are added to `output`, and take over the JSON given.
#pragma once

#include "base/text.h"

#include <jansson.h>

typedef enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
} RpcError;

// NULL if it is not JSON.
json_t *rpc_parse(const Text *body, json_error_t *error);

// These two only borrow the id. A refusal's may be NULL.
void rpc_answer(Text *output, json_t *id, json_t *result);
void rpc_refuse(Text *output, json_t *id, RpcError code, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

// `params` may be NULL.
void rpc_notify(Text *output, const char *method, json_t *params);
void rpc_ask(Text *output, json_int_t id, const char *method, json_t *params);
