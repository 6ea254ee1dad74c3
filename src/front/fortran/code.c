#include "front/fortran/code.h"

#include "base/strings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *code_after(const char *code, const char *prefix) {
    return code && string_starts(code, prefix) ? code + strlen(prefix) : NULL;
}

size_t code_name_length(const char *code) {
    return isalpha((unsigned char)*code) ? strspn(code, "abcdefghijklmnopqrstuvwxyz0123456789_$")
                                         : 0;
}

const char *code_find(const char *code, const char *stops) {
    for (int depth = 0; *code && (depth || !strchr(stops, *code)); code++) {
        depth += *code == '(' || *code == '[';
        if ((*code == ')' || *code == ']') && --depth < 0)
            break;
    }
    return code;
}

const char *code_skip_brackets(const char *code) {
    if (*code != '(')
        return code;
    const char *close = code_find(code + 1, "");
    return close + (*close != 0);
}

const char *code_action(const char *code) {
    const char *rest = code_after(code, "if(") ? code_skip_brackets(code + strlen("if")) : "";
    return isalnum((unsigned char)*rest) ? rest : code;
}

const char *code_assignment(const char *code) {
    const char *at = code + code_name_length(code);
    while (at > code && (*at == '(' || *at == '%'))
        at = *at == '(' ? code_skip_brackets(at) : at + 1 + code_name_length(at + 1);
    return at > code && *at == '=' && !*code_find(at, ",") ? at : NULL;
}

bool code_mentions(const char *code, const char *end, const char *name) {
    for (size_t length; code < end; code += length ? length : 1) {
        length = code_name_length(code);
        if (length == strlen(name) && code_after(code, name))
            return true;
    }
    return false;
}

bool code_read_counter(const char *control, Counter *counter) {
    *counter = (Counter){(int)code_name_length(control), .step = 1};
    const char *start = code_after(control + counter->name_length, "=");
    if (!start)
        return false;
    char *rest;
    counter->first = strtol(start, &rest, 10);
    if (rest == start || *rest != ',')
        return false;
    const char *step = code_find(rest + 1, ",");
    if (!*step)
        return true;
    counter->step = strtol(step + 1, &rest, 10);
    return counter->step && !*rest;
}
