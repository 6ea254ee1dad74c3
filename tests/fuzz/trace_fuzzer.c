// Reads the input as a trace, and shows it in every way. Checksums are mended first, or next to no
// change would get past them.
#include "trace/export.h"
#include "trace/summary.h"
#include "trace/view.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void mend_checksums(uint8_t *bytes, size_t size) {
    BlockHead head;
    for (size_t at = sizeof(FileHead); at + sizeof head <= size; at += sizeof head + head.length) {
        memcpy(&head, bytes + at, sizeof head);
        if (head.length > size - at - sizeof head)
            return;
        head = block_head(head.type, bytes + at + sizeof head, head.length);
        memcpy(bytes + at, &head, sizeof head);
    }
}

static void show(const Reader *reader) {
    json_decref(trace_summarize(reader));
    for (int turn = 0; turn < 2; turn++) {
        Text view = {0};
        timeline_view(&reader->timeline, (Viewport){turn * 1e3, turn * 1e6, 40, turn, 0, 8}, &view);
        json_t *parsed = json_loads(view.bytes, JSON_DECODE_INT_AS_REAL, NULL);
        if (!parsed)
            abort();
        json_decref(parsed);
        text_free(&view);
    }
    timeline_export(&reader->timeline, "/dev/null");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    uint8_t *bytes = memcpy(memory_new(size), data, size);
    mend_checksums(bytes, size);
    Reader reader = {.timeline.is_compensated = size % 2};
    if (reader_open_stream(&reader, fmemopen(bytes, size, "r"), "input"))
        show(&reader);
    reader_close(&reader);
    free(bytes);
    return 0;
}
