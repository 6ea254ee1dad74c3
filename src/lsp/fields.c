#include "lsp/fields.h"

#include <stdint.h>
#include <string.h>

enum {
    LONGEST_KEY = 63,
};

json_t *field(const json_t *object, const char *path) {
    for (const char *dot; (dot = strchr(path, '.')); path = dot + 1) {
        char key[LONGEST_KEY + 1];
        snprintf(key, sizeof key, "%.*s", (int)(dot - path), path);
        object = json_object_get(object, key);
    }
    return json_object_get(object, path);
}

const char *field_string(const json_t *object, const char *path) {
    return json_string_value(field(object, path));
}

size_t field_index(const json_t *object, const char *path) {
    double number = json_number_value(field(object, path));
    return number < 0 ? 0 : number > INT32_MAX ? INT32_MAX : (size_t)number;
}
