// Names that no other process, on any machine, will choose.
#pragma once

#include <inttypes.h>
#include <stdio.h>
#include <uv.h>

typedef struct {
    char text[17];
} Key;

static inline uint64_t random_number(void) {
    uint64_t number = uv_hrtime();
    uv_random(NULL, NULL, &number, sizeof number, 0, NULL);
    return number;
}

static inline Key key_new(void) {
    Key key;
    snprintf(key.text, sizeof key.text, "%016" PRIx64, random_number());
    return key;
}
