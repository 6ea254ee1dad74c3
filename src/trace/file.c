#include "trace/file.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "heads are stored as they lie in memory");
_Static_assert((int)OP_COUNT <= (int)HAS_LABEL, "an op shares its byte with three flags");

static const char *const kind_names[KIND_COUNT] = {
    [KIND_NONE] = "none",           [KIND_FUNCTION] = "function", [KIND_LOOP] = "loop",
    [KIND_CALL] = "call",           [KIND_NAMED] = "region",      [KIND_THREAD] = "thread",
    [KIND_STRAND] = "strand",       [KIND_PARALLEL] = "parallel", [KIND_SHARED_LOOP] = "for",
    [KIND_SECTIONS] = "sections",   [KIND_TASK] = "task",         [KIND_HOLD] = "hold",
    [KIND_LOCK] = "lock",           [KIND_CRITICAL] = "critical", [KIND_CONDITION] = "condition",
    [KIND_SEMAPHORE] = "semaphore", [KIND_JOIN] = "join",         [KIND_BARRIER] = "barrier",
    [KIND_SYNC] = "sync",           [KIND_TASKWAIT] = "taskwait", [KIND_ORDERED] = "ordered",
};

const char *kind_name(Kind kind) {
    return kind_names[kind];
}

Kind kind_named(const char *name) {
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        if (strcmp(kind_names[kind], name) == 0)
            return kind;
    return KIND_NONE;
}

static uint64_t mix(uint64_t sum, uint64_t word) {
    sum = (sum ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return sum ^ sum >> 32;
}

BlockHead block_head(BlockType type, const void *payload, size_t length) {
    uint64_t sum = mix(type, length << 8), word = 0;
    size_t at = 0;
    for (; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, (const char *)payload + at, sizeof word);
        sum = mix(sum, word);
    }
    word = 0;
    if (at < length)
        memcpy(&word, (const char *)payload + at, length - at);
    return (BlockHead){type, (uint32_t)length, (uint32_t)mix(sum, word)};
}
