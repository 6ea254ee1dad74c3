/* What lowered Cilk code calls. `heddle cc` includes this before each file that it translates, so
 * it includes no system header and is valid from C89 on. Not for use by hand. */
#ifndef __HEDDLE_ABI_H
#define __HEDDLE_ABI_H

#define __HEDDLE_INLINE static __inline__ __attribute__((__always_inline__, __unused__))
#define __HEDDLE_EXPORT __attribute__((__visibility__("default")))

#ifdef __cplusplus
#define __HEDDLE_BOOL bool
extern "C" {
#else
#define __HEDDLE_BOOL _Bool
#endif

/* Runs iterations `low` up to `high` of a cilk_for. */
typedef void __heddle_loop_body(void *__captures, unsigned long __low, unsigned long __high);

__HEDDLE_EXPORT void __heddle_endless_loop(const char *__file, unsigned __line, long __stride)
    __attribute__((__noreturn__));

/* The length of a cilk_for whose condition holds at first. `distance` is the limit less the first
 * value. `direction` is 1 for < and <=, -1 for > and >=, and 0 for !=, where the counter may wrap.
 */
__HEDDLE_INLINE unsigned long __heddle_count_iterations(unsigned long __distance, long __stride,
                                                        int __direction, int __is_inclusive,
                                                        unsigned long __counter_size,
                                                        const char *__file, unsigned __line) {
    int __falls = __direction ? __direction < 0 : __stride < 0;
    if (__falls ? __stride >= 0 : __stride <= 0)
        __heddle_endless_loop(__file, __line, __stride);
    if (__falls)
        __distance = -__distance;
    if (!__direction && __counter_size < sizeof __distance)
        __distance &= (1UL << 8 * __counter_size) - 1;
    return (__distance - !__is_inclusive) /
               (__falls ? -(unsigned long)__stride : (unsigned long)__stride) +
           1;
}

#include "views.h"

#ifdef __HEDDLE_TRACE__
#include "sensors.h"
#endif

#if defined(__HEDDLE_EVENTS__) || defined(__HEDDLE_SERIAL__)
#include "events.h"
#include "openmp.h"
#else
#include "scheduler.h"
#endif

#ifdef __cplusplus
}
#endif

#endif
