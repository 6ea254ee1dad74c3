// Failures, and their JSON.
#include "project/failure.h"

#include "tools/json.h"

#include <string.h>

static const char *const kind_names[] = {
    [FAILURE_USAGE] = "usage",   [FAILURE_FILE] = "file",           [FAILURE_SYSTEM] = "system",
    [FAILURE_BUILD] = "build",   [FAILURE_START] = "start",         [FAILURE_SIGNAL] = "signal",
    [FAILURE_EXIT] = "exit",     [FAILURE_TIME] = "timeout",        [FAILURE_MEMORY] = "memory",
    [FAILURE_OUTPUT] = "output", [FAILURE_CANCELLED] = "cancelled", [FAILURE_TOOL] = "tool",
    [FAILURE_CONFIG] = "config", [FAILURE_REMOTE] = "remote",
};

bool failure_set(Failure *failure, FailureKind kind, const char *format, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&message, format, arguments);
    va_end(arguments);
    free(failure->message);
    failure->message = text_release(&message);
    failure->kind = kind;
    return false;
}

bool failure_hint(Failure *failure, const char *format, ...) {
    Text hint = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&hint, format, arguments);
    va_end(arguments);
    free(failure->hint);
    failure->hint = text_release(&hint);
    return false;
}

json_t *failure_to_json(const Failure *failure) {
    if (!failure->kind)
        return json_null();
    json_t *object = json_pack("{ss so}", "kind", kind_names[failure->kind], "message",
                               json_text(failure->message));
    if (failure->hint)
        json_object_set_new(object, "hint", json_text(failure->hint));
    if (failure->place.file)
        json_set_place(object, failure->place);
    if (failure->kind == FAILURE_SIGNAL)
        json_object_set_new(object, "signal", json_integer(failure->code));
    if (failure->kind == FAILURE_EXIT)
        json_object_set_new(object, "status", json_integer(failure->code));
    if (failure->log.length)
        json_object_set_new(object, "log", json_text(text_string(&failure->log)));
    return object;
}

void failure_from_json(Failure *failure, const json_t *object, Arena *arena) {
    if (!json_is_object(object))
        return;
    FailureKind kind = FAILURE_SYSTEM;
    for (size_t i = FAILURE_USAGE; i < COUNT_OF(kind_names); i++)
        if (json_says(object, "kind", kind_names[i]))
            kind = (FailureKind)i;
    failure_set(failure, kind, "%s", json_get_text(object, "message"));
    if (*json_get_text(object, "hint"))
        failure_hint(failure, "%s", json_get_text(object, "hint"));
    failure->place = json_get_place(object, arena);
    failure->code = (int)json_integer_value(
        json_object_get(object, kind == FAILURE_SIGNAL ? "signal" : "status"));
    text_add(&failure->log, json_get_text(object, "log"));
}

void failure_free(Failure *failure) {
    free(failure->message);
    free(failure->hint);
    text_free(&failure->log);
    *failure = (Failure){0};
}

Status failure_status(const Failure *failure) {
    switch (failure->kind) {
    case FAILURE_NONE:
        return STATUS_CLEAN;
    case FAILURE_USAGE:
    case FAILURE_FILE:
    case FAILURE_CONFIG:
    case FAILURE_SYSTEM:
        return STATUS_USAGE;
    case FAILURE_BUILD:
        return STATUS_NOT_BUILT;
    default:
        return STATUS_RUN_FAILED;
    }
}
