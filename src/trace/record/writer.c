#include "trace/record/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <unistd.h>

enum {
    CUTS_PER_WINDOW = 16,
    ROOM_FOR_FACTS = 64 << 10, // that are written after the events have stopped
};

static const FileHead file_head = {TRACE_MAGIC, TRACE_VERSION};

static void add_bytes(Bytes *bytes, const void *more, size_t length) {
    if (length)
        memcpy(bytes_reserve(bytes, length), more, length);
    bytes->count += length;
}

static void add_block(Bytes *blocks, BlockType type, const void *payload, size_t length) {
    BlockHead head = block_head(type, payload, length);
    add_bytes(blocks, &head, sizeof head);
    add_bytes(blocks, payload, length);
}

static bool write_all(int file, const void *bytes, size_t length) {
    for (ssize_t written; length; length -= (size_t)written, bytes = (const char *)bytes + written)
        if ((written = write(file, bytes, length)) < 0)
            return false;
    return true;
}

// It is locked before it has its name, so that no reader takes it for one that was cut short.
static int open_draft(const char *draft) {
    int file = open(draft, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file >= 0 && (flock(file, LOCK_EX), !write_all(file, &file_head, sizeof file_head))) {
        close(file);
        return -1;
    }
    return file;
}

bool writer_open(Writer *writer, const Plan *plan) {
    char *draft = string_format("%s~", plan->path);
    *writer = (Writer){plan, open_draft(draft), sizeof file_head, .follower.keeps_no_bars = true};
    bool fine = writer->file >= 0 && rename(draft, plan->path) == 0;
    free(draft);
    return fine;
}

// A part of a block would hide all that follows it.
static bool append(Writer *writer, const Bytes *blocks) {
    if (write_all(writer->file, blocks->items, blocks->count)) {
        writer->size += blocks->count;
        return true;
    }
    writer->stopped_for =
        errno == ENOSPC || errno == EDQUOT ? "the disk is full" : "the trace could not be written";
    if (ftruncate(writer->file, (off_t)writer->size) == 0)
        lseek(writer->file, (off_t)writer->size, SEEK_SET);
    return false;
}

void writer_add_facts(Writer *writer, json_t *facts) {
    if (!json_array_size(facts))
        return;
    char *text = json_dumps(facts, JSON_COMPACT);
    Bytes block = {0};
    add_block(&block, BLOCK_FACTS, text, strlen(text));
    append(writer, &block);
    if (writer->plan->last) {
        add_bytes(&writer->facts, block.items, block.count);
        timeline_take_block(&writer->follower, BLOCK_FACTS, text, strlen(text));
    }
    LIST_FREE(&block);
    free(text);
    json_array_clear(facts);
}

void writer_add_run(Writer *writer, Run *run) {
    if (!run->count)
        return;
    add_block(&writer->round, BLOCK_EVENTS, run->bytes.items, run->bytes.count);
    writer->events += run->count;
    if (writer->plan->last)
        timeline_take_block(&writer->follower, BLOCK_EVENTS, run->bytes.items, run->bytes.count);
    run_clear(run);
}

static void add_run_as_block(Bytes *blocks, Run *run) {
    if (run->count)
        add_block(blocks, BLOCK_EVENTS, run->bytes.items, run->bytes.count);
    LIST_FREE(&run->bytes);
}

static Bytes describe_present(const Timeline *timeline) {
    Bytes blocks = {0};
    Run kernel = {0};
    LIST_EACH (each, &timeline->living) {
        const Thread *thread = *each;
        Run run = {0};
        if (thread->is_pool)
            run_add(&run, thread->number, (Event){timeline->raw, .op = OP_POOL});
        LIST_EACH (open, &thread->open)
            run_add(&run, thread->number,
                    (Event){timeline->raw, open->object, open->frame, open->label, OP_BEGIN});
        add_run_as_block(&blocks, &run);
        if (thread->processor >= 0)
            run_add(&kernel, KERNEL_TRACK,
                    (Event){timeline->raw, (uint64_t)thread->processor, thread->number, 0,
                            thread->standing});
    }
    add_run_as_block(&blocks, &kernel);
    return blocks;
}

static bool copy_from(int from, off_t offset, uint64_t end, int to) {
    while ((uint64_t)offset < end)
        if (sendfile(to, from, &offset, end - (uint64_t)offset) <= 0)
            return false;
    return true;
}

// The facts in the copied rounds come again, in their old order, and so end up the same.
static void begin_at(Writer *writer, size_t index) {
    Cut *cuts = writer->cuts.items;
    char *draft = string_format("%s~", writer->plan->path);
    int file = open_draft(draft);
    if (file >= 0 && write_all(file, writer->facts.items, writer->facts.count) &&
        write_all(file, cuts[index].opening.items, cuts[index].opening.count) &&
        copy_from(writer->file, (off_t)cuts[index].offset, writer->size, file) &&
        rename(draft, writer->plan->path) == 0) {
        uint64_t size = (uint64_t)lseek(file, 0, SEEK_CUR);
        for (size_t i = 0; i < index; i++)
            LIST_FREE(&cuts[i].opening);
        memmove(cuts, cuts + index, (writer->cuts.count -= index) * sizeof *cuts);
        LIST_EACH (cut, &writer->cuts)
            cut->offset += size - writer->size;
        close(writer->file);
        writer->file = file;
        writer->size = size;
    } else if (file >= 0) {
        close(file);
        unlink(draft);
    }
    free(draft);
}

// While a file is trimmed there are two, so the kept part has a third of the room.
static void trim(Writer *writer, uint64_t window) {
    const Cut *cuts = writer->cuts.items;
    size_t index = 0;
    while (index + 1 < writer->cuts.count &&
           (cuts[index + 1].time + window <= writer->follower.raw ||
            writer->size - cuts[index].offset > writer->plan->disk / 3))
        index++;
    if (index)
        begin_at(writer, index);
}

static uint64_t window_of(const Writer *writer) {
    return (uint64_t)(writer->plan->last * 1e9);
}

static void keep_window(Writer *writer, uint64_t time) {
    uint64_t window = window_of(writer), disk = writer->plan->disk;
    const Cut *last = writer->cuts.count ? &writer->cuts.items[writer->cuts.count - 1] : NULL;
    if (!last || time - last->time >= window / CUTS_PER_WINDOW ||
        writer->size - last->offset >= disk / CUTS_PER_WINDOW)
        LIST_ADD(&writer->cuts, (Cut){time, writer->size, describe_present(&writer->follower)});
    if (time - writer->cuts.items[0].time > 2 * window || writer->size > disk / 2)
        trim(writer, window);
}

static void add_mark(Writer *writer, uint64_t time, uint64_t dropped) {
    uint8_t mark[2 * LONGEST_NUMBER];
    size_t length = (size_t)(number_put(number_put(mark, time), dropped) - mark);
    add_block(&writer->round, BLOCK_MARK, mark, length);
    if (writer->plan->last)
        timeline_take_block(&writer->follower, BLOCK_MARK, mark, length);
}

void writer_end_round(Writer *writer, uint64_t time, uint64_t dropped) {
    add_mark(writer, time, dropped);
    if (!writer->plan->last && !writer->stopped_for &&
        writer->size + writer->round.count + ROOM_FOR_FACTS > writer->plan->disk)
        writer->stopped_for = "the trace reached its bound on disk";
    if (writer->stopped_for || !append(writer, &writer->round))
        writer->unwritten += writer->events;
    writer->round.count = writer->events = 0;
    if (writer->plan->last && !writer->stopped_for)
        keep_window(writer, time);
}

void writer_close(Writer *writer, json_t *ending, uint64_t dropped) {
    if (writer->plan->last)
        trim(writer, window_of(writer));
    if (writer->stopped_for) {
        add_mark(writer, 0, dropped + writer->unwritten);
        append(writer, &writer->round);
        json_object_set_new(ending, "stopped_for", json_string(writer->stopped_for));
    }
    json_t *facts = json_pack("[o]", ending);
    writer_add_facts(writer, facts);
    json_decref(facts);
    close(writer->file);
    LIST_EACH (cut, &writer->cuts)
        LIST_FREE(&cut->opening);
    LIST_FREE(&writer->cuts);
    LIST_FREE(&writer->facts);
    LIST_FREE(&writer->round);
    timeline_free(&writer->follower);
}
