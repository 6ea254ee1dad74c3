// Sensors for Fortran, whose marks have no variable to keep an interval's number in.
#define __HEDDLE_EXPORT
#include <heddle/sensors.h>

void __heddle_sensor_open(struct __heddle_sensor *sensor);
void __heddle_sensor_close(const struct __heddle_sensor *sensor);

void __heddle_sensor_open(struct __heddle_sensor *sensor) {
    __heddle_sensor_enter(sensor);
}

// A timer that has stopped stays so, and its time is not used.
void __heddle_sensor_close(const struct __heddle_sensor *sensor) {
    if (*sensor->__is_on && sensor->__number)
        __heddle_sensor_end(sensor->__number);
}
