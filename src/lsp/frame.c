#include "lsp/frame.h"

#include <stdlib.h>
#include <string.h>

static const char length_name[] = "Content-Length:";

// The name need not start the line: what is left of a broken message may come before it. No message
// can be mistaken for a header, since JSON has no line end inside a string.
static void read_header_line(Frame *frame) {
    frame->has_header = true;
    const char *value = NULL;
    for (const char *at = frame->line; (at = strcasestr(at, length_name));)
        value = at += strlen(length_name);
    if (!value)
        return;
    value += strspn(value, " \t");
    size_t digits = strspn(value, "0123456789");
    frame->has_length = digits && !value[digits + strspn(value + digits, " \t")];
    frame->length = strtoull(value, NULL, 10);
}

static FrameState end_header(Frame *frame) {
    bool had_header = frame->has_header, had_length = frame->has_length;
    frame->has_header = frame->has_length = false;
    if (!had_length)
        return had_header ? FRAME_NO_LENGTH : FRAME_PARTIAL;
    if (frame->length > (size_t)FRAME_LIMIT_MIB << 20)
        return FRAME_TOO_LONG;
    frame->in_body = frame->length > 0;
    return frame->in_body ? FRAME_PARTIAL : FRAME_WHOLE;
}

static void add_to_line(Frame *frame, char byte) {
    size_t half = sizeof frame->line / 2;
    if (frame->line_length == sizeof frame->line - 1) {
        frame->line_length -= half;
        memmove(frame->line, frame->line + half, frame->line_length);
    }
    frame->line[frame->line_length++] = byte ? byte : '?';
}

static FrameState read_header_byte(Frame *frame, char byte) {
    if (byte != '\n') {
        if (byte != '\r')
            add_to_line(frame, byte);
        return FRAME_PARTIAL;
    }
    if (frame->line_length == 0)
        return end_header(frame);
    frame->line[frame->line_length] = '\0';
    frame->line_length = 0;
    read_header_line(frame);
    return FRAME_PARTIAL;
}

FrameState frame_read(Frame *frame, const char *bytes, size_t length, size_t *used) {
    if (!frame->in_body)
        text_free(&frame->body);
    FrameState state = FRAME_PARTIAL;
    for (*used = 0; state == FRAME_PARTIAL && !frame->in_body && *used < length;)
        state = read_header_byte(frame, bytes[(*used)++]);
    if (!frame->in_body)
        return state;
    size_t missing = frame->length - frame->body.length;
    size_t taken = missing < length - *used ? missing : length - *used;
    text_add_bytes(&frame->body, bytes + *used, taken);
    *used += taken;
    frame->in_body = taken < missing;
    return frame->in_body ? FRAME_PARTIAL : FRAME_WHOLE;
}

void frame_free(Frame *frame) {
    text_free(&frame->body);
}

void frame_write(Text *output, const char *body) {
    text_print(output, "%s %zu\r\n\r\n", length_name, strlen(body));
    text_add(output, body);
}
