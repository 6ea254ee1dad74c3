// What `hyperfine --export-json` writes. Each command is a variant, and its parameters are columns.
#include "lab/import/ledger.h"
#include "tools/json.h"

#include <ctype.h>
#include <string.h>

enum {
    OWN_COLUMNS = 3
};

static bool is_taken(const Ledger *ledger, const char *parameter) {
    LIST_EACH (column, &ledger->import->rule->columns)
        if (strchr(column->text, '=') && strcmp(strchr(column->text, '=') + 1, parameter) == 0)
            return true;
    return false;
}

// A parameter that the rule takes for a field does not make another variant.
static const char *without_value(Ledger *ledger, const char *command, const char *parameter,
                                 const char *value) {
    Text name = {0};
    size_t length = strlen(value);
    for (const char *at = command; *at; at++) {
        bool is_value = length && strncmp(at, value, length) == 0 &&
                        !isalnum((unsigned char)at[length]) &&
                        (at == command || !isdigit((unsigned char)at[-1]));
        if (is_value)
            text_print(&name, "{%s}", parameter);
        else
            text_add_char(&name, *at);
        at += is_value ? length - 1 : 0;
    }
    return arena_adopt_text(&ledger->import->arena, &name) ?: "";
}

static const char *name_of(Ledger *ledger, json_t *result, json_t *seen) {
    const char *command = json_get_text(result, "command"), *name = LEDGER_FORMAT("%s", command);
    const json_t *parameters = json_object_get(result, "parameters");
    const char *key = name;
    for (size_t i = OWN_COLUMNS; i < ledger->headings.count; i++) {
        const char *parameter = ledger->headings.items[i],
                   *value = json_get_text(parameters, parameter);
        name = without_value(ledger, name, parameter, value);
        key = LEDGER_FORMAT("%s\n%s", key, value);
    }
    json_int_t count = json_integer_value(json_object_get(seen, key)) + 1;
    json_object_set_new(seen, key, json_integer(count));
    return count > 1 ? LEDGER_FORMAT("%s (%lld)", name, count) : name;
}

static bool add_result(Ledger *ledger, json_t *result, json_t *seen) {
    const char *name = name_of(ledger, result, seen);
    const json_t *codes = json_object_get(result, "exit_codes");
    if (!*name || !json_array_size(json_object_get(result, "times")))
        return ledger_refuse(ledger, 0, "a result lacks its \"command\" or its \"times\"");
    JSON_EACH (time, json_object_get(result, "times")) {
        const json_t *code = json_array_get(codes, time_index);
        if (!json_is_number(time))
            return ledger_refuse(ledger, 0, "a time of '%s' is not a number", name);
        ARGUMENTS_ADD(&ledger->values, name, LEDGER_FORMAT("%.16e", json_number_value(time)),
                      json_is_null(code) || json_integer_value(code) ? "failed" : "ok");
        for (size_t i = OWN_COLUMNS; i < ledger->headings.count; i++)
            LIST_ADD(&ledger->values,
                     LEDGER_FORMAT("%s", json_get_text(json_object_get(result, "parameters"),
                                                       ledger->headings.items[i])));
        LIST_ADD(&ledger->lines, 0);
    }
    return true;
}

bool ledger_read_hyperfine(Ledger *ledger, const char *text) {
    json_error_t error;
    json_t *document = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!document)
        return ledger_refuse(ledger, (unsigned)error.line, "this is not JSON: %s", error.text);
    json_t *results = json_object_get(document, "results"), *seen = json_object();
    json_t *parameters = json_object_get(json_array_get(results, 0), "parameters");
    ledger->is_exact = true;
    ARGUMENTS_ADD(&ledger->headings, "variant", "seconds", "state");
    for (void *at = json_object_iter(parameters); at; at = json_object_iter_next(parameters, at))
        if (is_taken(ledger, json_object_iter_key(at)))
            LIST_ADD(&ledger->headings, LEDGER_FORMAT("%s", json_object_iter_key(at)));
    bool fine = json_array_size(results) ||
                ledger_refuse(ledger, 0, "this JSON has no \"results\", as hyperfine's does");
    JSON_EACH (result, results)
        fine = fine && add_result(ledger, result, seen);
    json_decref(seen);
    json_decref(document);
    return fine;
}
