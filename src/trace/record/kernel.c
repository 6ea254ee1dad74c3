// Context switches, through perf_event_open. A dummy event that leaves out the kernel's own code
// needs no privilege at the usual perf_event_paranoid of 2. An inherited one must be opened on each
// processor, and cannot be mapped otherwise.
#include "trace/record/recorder.h"

#include "base/file.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    LARGEST_RING = 512 << 10, // which is what a user may lock for each processor
    LONGEST_RECORD = 256,
};

// What sample_id_all puts at the end of each record.
typedef struct {
    uint32_t process, thread;
    uint64_t time;
    uint32_t processor, unused;
} Trailer;

typedef union {
    struct perf_event_header header;
    struct {
        struct perf_event_header header;
        uint32_t process, parent_process, thread, parent_thread;
    } task;
    struct {
        struct perf_event_header header;
        uint32_t process, thread;
        char text[16];
    } name;
    struct {
        struct perf_event_header header;
        uint64_t id, count;
    } lost;
    char bytes[LONGEST_RECORD];
} Record;

static size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static int open_event(int processor, size_t ring_size) {
    struct perf_event_attr event = {
        .type = PERF_TYPE_SOFTWARE,
        .size = sizeof event,
        .config = PERF_COUNT_SW_DUMMY,
        .sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_CPU,
        .sample_id_all = true,
        .context_switch = true,
        .task = true,
        .comm = true,
        .inherit = true,
        .exclude_kernel = true,
        .exclude_hv = true,
        .use_clockid = true,
        .clockid = CLOCK_MONOTONIC,
        .watermark = true,
        .wakeup_watermark = (uint32_t)(ring_size / 4),
    };
    return (int)syscall(SYS_perf_event_open, &event, 0, processor, -1, PERF_FLAG_FD_CLOEXEC);
}

// Returns 0 or an errno value. A processor that is offline is passed over.
static int open_rings(Recorder *recorder) {
    for (int processor = 0; processor < sysconf(_SC_NPROCESSORS_CONF); processor++) {
        Ring ring = {open_event(processor, recorder->ring_size), NULL};
        if (ring.file < 0 && errno != ENODEV)
            return errno;
        if (ring.file < 0)
            continue;
        ring.memory = mmap(NULL, page_size() + recorder->ring_size, PROT_READ | PROT_WRITE,
                           MAP_SHARED, ring.file, 0);
        if (ring.memory == MAP_FAILED) {
            close(ring.file);
            return ENOMEM;
        }
        LIST_ADD(&recorder->rings, ring);
    }
    return recorder->rings.count ? 0 : ENODEV;
}

static const char *explain(Recorder *recorder, int error) {
    Text paranoia = {0};
    file_read("/proc/sys/kernel/perf_event_paranoid", &paranoia);
    long level = strtol(text_string(&paranoia), NULL, 10);
    text_free(&paranoia);
    if ((error == EACCES || error == EPERM) && level > 2)
        return arena_format(
            &recorder->arena,
            "kernel.perf_event_paranoid is %ld, and an administrator would have to set it to 2",
            level);
    return arena_format(&recorder->arena, "perf_event_open gave '%s'%s", strerror(error),
                        error == ENOMEM ? "" : ", as it does in most containers");
}

// Other traces of this user's may hold some of the memory that can be locked.
const char *kernel_open(Recorder *recorder) {
    int error = ENOMEM;
    for (size_t size = LARGEST_RING; error == ENOMEM && size >= page_size(); size /= 2) {
        recorder->ring_size = size;
        error = open_rings(recorder);
        if (error)
            kernel_close(recorder);
    }
    return error ? explain(recorder, error) : NULL;
}

void kernel_close(Recorder *recorder) {
    LIST_EACH (ring, &recorder->rings) {
        munmap(ring->memory, page_size() + recorder->ring_size);
        close(ring->file);
    }
    LIST_FREE(&recorder->rings);
}

static void take_record(Recorder *recorder, Record *record) {
    Trailer trailer;
    memcpy(&trailer, record->bytes + record->header.size - sizeof trailer, sizeof trailer);
    Event event = {later(trailer.time, recorder->origin) - recorder->origin, trailer.processor,
                   .extra = names_track(recorder, (int)trailer.process, (int)trailer.thread)};
    unsigned flags = record->header.misc;
    switch (record->header.type) {
    case PERF_RECORD_SWITCH:
        event.op = !(flags & PERF_RECORD_MISC_SWITCH_OUT)        ? OP_RUN
                   : flags & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT ? OP_PREEMPT
                                                                 : OP_BLOCK;
        break;
    case PERF_RECORD_FORK:
        event = (Event){event.time, event.extra,
                        names_track(recorder, (int)record->task.process, (int)record->task.thread),
                        0, OP_BORN};
        break;
    case PERF_RECORD_EXIT:
        event.op = OP_EXIT;
        recorder->tracks.items[event.extra].ended_in = recorder->round;
        break;
    case PERF_RECORD_COMM:
        record->name.text[sizeof record->name.text - 1] = 0;
        return names_name_track(
            recorder, names_track(recorder, (int)record->name.process, (int)record->name.thread),
            record->name.text);
    case PERF_RECORD_LOST:
        recorder->lost_switches += record->lost.count;
        return;
    default:
        return;
    }
    LIST_ADD(&recorder->switches, event);
}

static void copy_from_ring(const Recorder *recorder, const Ring *ring, uint64_t position, void *to,
                           size_t length) {
    const char *data = (const char *)ring->memory + page_size();
    size_t start = position % recorder->ring_size,
           first = earlier(length, recorder->ring_size - start);
    memcpy(to, data + start, first);
    memcpy((char *)to + first, data, length - first);
}

static void drain_ring(Recorder *recorder, const Ring *ring) {
    struct perf_event_mmap_page *control = ring->memory;
    uint64_t head = __atomic_load_n(&control->data_head, __ATOMIC_ACQUIRE);
    Record record;
    for (uint64_t tail = control->data_tail; tail < head; tail += record.header.size) {
        copy_from_ring(recorder, ring, tail, &record.header, sizeof record.header);
        if (record.header.size < sizeof record.header + sizeof(Trailer))
            break;
        if (record.header.size > sizeof record)
            continue;
        copy_from_ring(recorder, ring, tail, &record, record.header.size);
        take_record(recorder, &record);
    }
    __atomic_store_n(&control->data_tail, head, __ATOMIC_RELEASE);
}

void kernel_drain(Recorder *recorder) {
    LIST_EACH (ring, &recorder->rings)
        drain_ring(recorder, ring);
}
