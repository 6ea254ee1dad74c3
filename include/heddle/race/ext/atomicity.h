/* Stands in front of libstdc++'s counts of references in a build for the race checker. As they are
 * written, each copy of a std::shared_ptr would follow all earlier ones, and hide any race between
 * their strands. A program can rely only on the last owner following the others. */
#ifndef __HEDDLE_RACE_ATOMICITY_H
#define __HEDDLE_RACE_ATOMICITY_H

template <class _Count> inline int __heddle_count_reference(_Count *__count, int __change) {
    if (__change > 0)
        return __atomic_fetch_add(__count, __change, __ATOMIC_RELAXED);
    int __before = __atomic_fetch_add(__count, __change, __ATOMIC_RELEASE);
    if (__before + __change <= 0)
        (void)__atomic_load_n(__count, __ATOMIC_ACQUIRE);
    return __before;
}

#define __atomic_fetch_add(count, change, order) __heddle_count_reference(count, change)
#include_next <ext/atomicity.h>
#undef __atomic_fetch_add

#endif
