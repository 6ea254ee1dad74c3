// Cuts a stream of bytes into the protocol's messages. A zeroed frame awaits the first one.
#pragma once

#include "base/text.h"

#include <stdbool.h>

#define FRAME_LIMIT_MIB 32

typedef enum {
    FRAME_PARTIAL,
    FRAME_WHOLE, // `body` holds a message, until more is read
    FRAME_NO_LENGTH,
    FRAME_TOO_LONG,
} FrameState;

typedef struct {
    char line[128]; // the end of the header line so far
    size_t line_length;
    bool has_header, has_length, in_body;
    size_t length;
    Text body;
} Frame;

// Takes bytes until they run out or there is something to tell, and sets `used` to their number.
// After a bad header it looks for the next Content-Length, so one mistake costs one message.
FrameState frame_read(Frame *frame, const char *bytes, size_t length, size_t *used);
void frame_free(Frame *frame);

void frame_write(Text *output, const char *body);
