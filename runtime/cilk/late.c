// The push of a late spawn. It does what __heddle_spawn and __heddle_publish do together.
#include "cilk/deque.h"
#include "cilk/pool.h"

void __heddle_push(const void *continuation) {
    const Context *context = continuation;
    Thread *thread = thread_self();
    Slot *slot = RELAXED_LOAD(&thread->tail);
    if (slot >= RELAXED_LOAD(&thread->limit))
        while (!(slot = deque_prepare_push(context->frame)))
            pool_enter();
    slot->context = *context;
    __heddle_publish();
}
