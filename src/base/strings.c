#include "base/strings.h"

bool string_is_among(const char *bytes, size_t length, const char *choices) {
    for (const char *at = choices; *at; at += strspn(at, " ")) {
        size_t size = strcspn(at, " ");
        if (size == length && memcmp(at, bytes, length) == 0)
            return true;
        at += size;
    }
    return false;
}
