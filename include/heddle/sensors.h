/* What a sensor in a traced program calls. Part of heddle/abi.h. */
#ifndef __HEDDLE_SENSORS_H
#define __HEDDLE_SENSORS_H

struct __heddle_sensor {
    const volatile unsigned char *__is_on; /* true at first, so that it gets its number */
    const char *__name, *__file;
    unsigned __line, __kind, __number;
};

/* Returns 0, or the number to leave with. */
__HEDDLE_EXPORT unsigned __heddle_sensor_begin(struct __heddle_sensor *);
__HEDDLE_EXPORT void __heddle_sensor_end(unsigned __number);

#define __HEDDLE_SENSOR_INLINE                                                                     \
    extern __inline__ __attribute__((__always_inline__, __gnu_inline__, __artificial__))

__HEDDLE_SENSOR_INLINE unsigned __heddle_sensor_enter(struct __heddle_sensor *__sensor) {
    return __builtin_expect(*__sensor->__is_on, 0) ? __heddle_sensor_begin(__sensor) : 0;
}

__HEDDLE_SENSOR_INLINE void __heddle_sensor_leave(const unsigned *__number) {
    if (__builtin_expect(*__number, 0))
        __heddle_sensor_end(*__number);
}

#endif
