#include "trace/cilk.h"

#include "trace/log.h"
#include "trace/modules.h"
#include "trace/sensors.h"

void __heddle_trace_cilk(Op op, const void *region, const void *site, const void *sp, int victim) {
    uint64_t extra = (uintptr_t)sp / FRAME_UNIT << 32 | (uint32_t)victim;
    log_put_wide(op, op == OP_STEAL ? KIND_STRAND : KIND_SYNC, site ? modules_site_of(site) : 0,
                 (uintptr_t)region, extra);
}

void __heddle_trace_mute(bool is_muted) {
    runs_cilk = true;
    thread_log.is_muted = is_muted;
}
