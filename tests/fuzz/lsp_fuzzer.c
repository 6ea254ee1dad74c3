// Gives any bytes to a language server's dialogue, as a stream and as one message a line. Besides
// not crashing or leaking, it must send only well-framed JSON.

#undef NDEBUG

#include "lsp/dialogue.h"

#include <assert.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static void feed(Dialogue *dialogue, const char *bytes, size_t length) {
    for (size_t taken = 0; taken < length;) {
        size_t used = dialogue_read(dialogue, bytes + taken, length - taken);
        assert(used > 0);
        taken += used;
    }
}

// A mutation would seldom keep a header's length right.
static void feed_lines(Dialogue *dialogue, const char *bytes, size_t length) {
    for (const char *end = bytes + length, *stop; bytes < end; bytes = stop + (stop < end)) {
        stop = memchr(bytes, '\n', (size_t)(end - bytes));
        stop = stop ? stop : end;
        char header[64];
        snprintf(header, sizeof header, "Content-Length: %td\r\n\r\n", stop - bytes);
        feed(dialogue, header, strlen(header));
        feed(dialogue, bytes, (size_t)(stop - bytes));
    }
}

static void check_output(const Text *output) {
    Frame frame = {0};
    for (size_t at = 0, used; at < output->length; at += used) {
        FrameState state = frame_read(&frame, output->bytes + at, output->length - at, &used);
        assert(state == FRAME_WHOLE);
        json_t *message = json_loadb(frame.body.bytes, frame.body.length, JSON_ALLOW_NUL, NULL);
        assert(json_is_object(message));
        json_decref(message);
    }
    frame_free(&frame);
}

// The dialogue is never updated, so it looks for no project and starts nothing.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Dialogue dialogue = {0};
    feed_lines(&dialogue, (const char *)bytes, length);
    feed(&dialogue, (const char *)bytes, length);
    check_output(&dialogue.editor.output);
    dialogue_free(&dialogue);
    return 0;
}
