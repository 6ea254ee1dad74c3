// Reads the input as a trace, and shows it in every way. Checksums are mended first, or next to no
// change would get past them.
#include "fuzz.h"

#include "trace/export.h"
#include "trace/summary.h"
#include "trace/view.h"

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
        fuzz_expect_json(json_loads(view.bytes, JSON_DECODE_INT_AS_REAL, NULL));
        text_free(&view);
    }
    timeline_export(&reader->timeline, "/dev/null");
}

FUZZ_TARGET(trace, .sources = "trace/*.c") {
    if (!input->length)
        return;
    mend_checksums((uint8_t *)input->bytes, input->length);
    Reader reader = {.timeline.is_compensated = input->length % 2};
    if (reader_open_stream(&reader, fmemopen(input->bytes, input->length, "r"), "input"))
        show(&reader);
    reader_close(&reader);
}
