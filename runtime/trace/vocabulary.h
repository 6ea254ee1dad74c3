// The events of a trace. These numbers are stored in traces, so new ones go at the end.
#pragma once

typedef enum {
    OP_BEGIN,      // an interval, with its label and perhaps its object
    OP_END,        // the sensor with this label; or the latest of the kind `extra` and this object
    OP_RELEASE,    // what waits for the object, or starts from it, comes after this
    OP_JOINED,     // the parallel region that is the object has ended, for all its threads
    OP_POOL,       // this thread is a runtime's, and is idle whenever it has nothing open
    OP_STEAL,      // a strand of the region; `extra` is the victim, and above it the stack pointer
    OP_CHILD_END,  // of a stolen region
    OP_SYNC,       // a stolen region's continuation has reached it
    OP_RESUME,     // goes on past the region's sync
    OP_THREAD_END, // the object is what a join waits for
    OP_COST,       // recording has just taken `object`; one event takes `extra`
    OP_LOST,       // `object` events have been dropped
    // The kernel's. `extra` is the thread, and the object is its processor.
    OP_BORN, // the object is its parent
    OP_RUN,
    OP_PREEMPT,
    OP_BLOCK,
    OP_EXIT,
    OP_COUNT,
} Op;

typedef enum {
    KIND_NONE,
    // Sensors.
    KIND_FUNCTION,
    KIND_LOOP,
    KIND_CALL,
    KIND_NAMED,
    // Other work.
    KIND_THREAD,
    KIND_STRAND,
    KIND_PARALLEL,
    KIND_SHARED_LOOP,
    KIND_SECTIONS,
    KIND_TASK,
    KIND_HOLD,
    // Waits.
    KIND_LOCK,
    KIND_CRITICAL,
    KIND_CONDITION,
    KIND_SEMAPHORE,
    KIND_JOIN,
    KIND_BARRIER,
    KIND_SYNC,
    KIND_TASKWAIT,
    KIND_ORDERED,
    KIND_COUNT,
} Kind;

// OpenMP's barriers and tasks name no object, since that follows from their parallel region.
enum {
    OBJECT_TASKS = 1
};

// A stack pointer is kept as its low 32 bits, in units of this.
enum {
    FRAME_UNIT = 16
};
