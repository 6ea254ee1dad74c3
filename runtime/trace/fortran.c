// Sensors for Fortran, whose marks have no variable to keep an interval's number in.
#define __HEDDLE_TRACE__
#include "heddle/abi.h"
#include "trace/log.h"

EXPORT void __heddle_sensor_open(struct __heddle_sensor *sensor);
EXPORT void __heddle_sensor_close(const struct __heddle_sensor *sensor);

void __heddle_sensor_open(struct __heddle_sensor *sensor) {
    __heddle_sensor_enter(sensor);
}

// Whether or not it is on now, it may have been when it began.
void __heddle_sensor_close(const struct __heddle_sensor *sensor) {
    if (sensor->__number)
        __heddle_sensor_end(sensor->__number);
}
