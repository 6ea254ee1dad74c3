// A worker's deque of continuations: the slow paths of its push and pop, and the thief's side.
#pragma once

#include "cilk/worker.h"

// These need the worker's lock, and its own thread.
void deque_create(Worker *worker);
void deque_destroy(Worker *worker);

// The slow path of a spawn from `frame`. Returns the slot to fill, or NULL to ask for pool_enter
// first. The spawn's arguments are still in the vector registers, so it must not call libc.
Slot *deque_prepare_push(void *frame);

// Finishes a pop whose fast path has lowered the tail. Returns NULL if the slot was stolen.
Slot *deque_finish_pop(Worker *worker);

// These need the victim's lock.
bool deque_has_work(const Worker *victim);
// The slot stays intact until the lock is dropped. Returns NULL if there is none to steal.
Slot *deque_steal(Worker *victim);
// Sends the victim's next push, and with `pops_too` its pops until then, down the slow path.
void deque_call_attention(Worker *victim, bool pops_too);
