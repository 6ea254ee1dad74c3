// Follows the marks of heddle/openmp.h. The pieces that one thread runs are parallel with each
// other, but share what is the thread's own.
//
// At first that is its stack and its thread-locals. Once it is distinct from the others (by its
// number, a ticket drawn under a lock, a block that it has allocated), any address may be its own.
// Only a run that scatters iterations over the threads can then tell a race between two of them.
#pragma once

#include "events/openmp/model.h"

void pieces_begin_member(Member *member, uintptr_t stack_top);
// What the member does next follows all its pieces.
void pieces_end(Member *member);
// The running thread may be about to get a value that no other gets.
void pieces_draw_ticket(void);
// The running thread is about to share its storage with a team of its own.
void pieces_admit_threads(void);
// The site of the construct that is beginning, or NULL if it has no mark.
const Site *pieces_take_site(void);

// For the listener: the running thread has allocated (1) or freed (-1) a heap block.
void openmp_count_blocks(int change);
// For the listener: whether the running thread may have storage of its own anywhere.
bool openmp_thread_is_distinct(void);
// Whether HEDDLE_SCATTER is set, so that neighbouring iterations go to different threads.
bool openmp_scatters(void);
// For the listener: whether the running loop is dealt more finely than a real run might deal it.
bool openmp_misdeals(void);
// For the listener: whether the lanes of this simd loop each have their own copy of the address.
bool openmp_lane_owns(const Site *site, uintptr_t address);
