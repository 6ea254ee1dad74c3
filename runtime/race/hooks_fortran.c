// Fortran's input and output: the accesses that libgfortran makes to the items of a list.
#include "race/hooks_libc.h"

#include "events/threads/scheduler.h"

#include <stddef.h>

// A program with no Fortran has no such library, and calls none of these.
#pragma weak __real__gfortran_st_read
#pragma weak __real__gfortran_st_read_done
#pragma weak __real__gfortran_st_write
#pragma weak __real__gfortran_st_write_done
#pragma weak __real__gfortran_transfer_integer
#pragma weak __real__gfortran_transfer_integer_write
#pragma weak __real__gfortran_transfer_real
#pragma weak __real__gfortran_transfer_real_write
#pragma weak __real__gfortran_transfer_complex
#pragma weak __real__gfortran_transfer_complex_write
#pragma weak __real__gfortran_transfer_logical
#pragma weak __real__gfortran_transfer_logical_write
#pragma weak __real__gfortran_transfer_character
#pragma weak __real__gfortran_transfer_character_write
#pragma weak __real__gfortran_transfer_array
#pragma weak __real__gfortran_transfer_array_write

// An array's descriptor, as it has been since gfortran 8.
typedef struct {
    char *base;
    size_t offset, element_size;
    int version;
    signed char rank, type;
    short attribute;
    ptrdiff_t span;
    struct {
        ptrdiff_t stride, lower, upper;
    } dimensions[];
} Array;

// The library holds a unit's lock, unseen, for a whole statement. Another thread that was given the
// turn would wait for it for ever.
static void keep_turn(int change) {
    if (thread_self())
        thread_keep_turn(change);
}

WRAP(void, _gfortran_st_read, void *statement) {
    keep_turn(1);
    __real__gfortran_st_read(statement);
}

WRAP(void, _gfortran_st_read_done, void *statement) {
    __real__gfortran_st_read_done(statement);
    keep_turn(-1);
}

WRAP(void, _gfortran_st_write, void *statement) {
    keep_turn(1);
    __real__gfortran_st_write(statement);
}

WRAP(void, _gfortran_st_write_done, void *statement) {
    __real__gfortran_st_write_done(statement);
    keep_turn(-1);
}

WRAP(void, _gfortran_transfer_integer, void *statement, void *item, int kind) {
    WRITES(item, (size_t)kind);
    __real__gfortran_transfer_integer(statement, item, kind);
}

WRAP(void, _gfortran_transfer_integer_write, void *statement, void *item, int kind) {
    READS(item, (size_t)kind);
    __real__gfortran_transfer_integer_write(statement, item, kind);
}

WRAP(void, _gfortran_transfer_real, void *statement, void *item, int kind) {
    WRITES(item, (size_t)kind);
    __real__gfortran_transfer_real(statement, item, kind);
}

WRAP(void, _gfortran_transfer_real_write, void *statement, void *item, int kind) {
    READS(item, (size_t)kind);
    __real__gfortran_transfer_real_write(statement, item, kind);
}

WRAP(void, _gfortran_transfer_complex, void *statement, void *item, int kind) {
    WRITES(item, 2 * (size_t)kind);
    __real__gfortran_transfer_complex(statement, item, kind);
}

WRAP(void, _gfortran_transfer_complex_write, void *statement, void *item, int kind) {
    READS(item, 2 * (size_t)kind);
    __real__gfortran_transfer_complex_write(statement, item, kind);
}

WRAP(void, _gfortran_transfer_logical, void *statement, void *item, int kind) {
    WRITES(item, (size_t)kind);
    __real__gfortran_transfer_logical(statement, item, kind);
}

WRAP(void, _gfortran_transfer_logical_write, void *statement, void *item, int kind) {
    READS(item, (size_t)kind);
    __real__gfortran_transfer_logical_write(statement, item, kind);
}

WRAP(void, _gfortran_transfer_character, void *statement, void *item, size_t length) {
    WRITES(item, length);
    __real__gfortran_transfer_character(statement, item, length);
}

WRAP(void, _gfortran_transfer_character_write, void *statement, void *item, size_t length) {
    READS(item, length);
    __real__gfortran_transfer_character_write(statement, item, length);
}

// Checks the part of an array that its first `rank` dimensions span from `start`.
static void check_array(const Array *array, int rank, char *start, Verb verb, uintptr_t pc) {
    if (rank == 0) {
        check_call(start, array->element_size, verb, pc);
        return;
    }
    ptrdiff_t count = array->dimensions[rank - 1].upper - array->dimensions[rank - 1].lower + 1;
    ptrdiff_t step = array->dimensions[rank - 1].stride * (ptrdiff_t)array->element_size;
    for (ptrdiff_t i = 0; i < count; i++)
        check_array(array, rank - 1, start + i * step, verb, pc);
}

WRAP(void, _gfortran_transfer_array, void *statement, Array *array, int kind, size_t length) {
    if (array->base)
        check_array(array, array->rank, array->base, VERB_WRITE, RETURN_ADDRESS());
    __real__gfortran_transfer_array(statement, array, kind, length);
}

WRAP(void, _gfortran_transfer_array_write, void *statement, Array *array, int kind, size_t length) {
    if (array->base)
        check_array(array, array->rank, array->base, VERB_READ, RETURN_ADDRESS());
    __real__gfortran_transfer_array_write(statement, array, kind, length);
}
