// The language server's dialogue, with any bytes from the editor and any board from the engine.
// Besides not crashing or leaking, it must send only well-framed JSON.
#include "fuzz.h"

#include "lsp/dialogue.h"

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

// The dialogue is never updated, so it looks for no project.
FUZZ_TARGET(lsp, .has_json = true, .sources = "lsp/*.c") {
    Dialogue dialogue = {0};
    feed_lines(&dialogue, input->bytes, input->length);
    feed(&dialogue, input->bytes, input->length);
    check_output(&dialogue.editor.output);
    dialogue_free(&dialogue);
}

// A board of docs/engine.md, for the project /absent; then what the editor says. See client.c.
FUZZ_TARGET(board, .has_json = true, .sources = "lsp/*.c watch/status.c") {
    Dialogue dialogue = {0};
    json_t *board = json_array_get(fuzz_json_lines(fuzz_part(input, 0)), 0);
    LIST_ADD(&dialogue.workspace.projects,
             (Project){string_copy("/absent"), true, (Client *)board, .rewrite = json_object()});
    char *rest = fuzz_part(input, 1)->bytes;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        feed_lines(&dialogue, line, strlen(line));
        dialogue.needs_survey = false; // which would find that there is no such project
        dialogue_update(&dialogue);
    }
    check_output(&dialogue.editor.output);
    dialogue_free(&dialogue);
}
