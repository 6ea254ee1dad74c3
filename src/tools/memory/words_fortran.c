// The fixes that would make no sense in Fortran as they are worded for C.
#include "tools/memory/words.h"

#include <inttypes.h>

static const char *fix_overflow(const Fault *fault, Arena *arena) {
    const Object *object = &fault->object;
    int64_t size = (int64_t)fault->size;
    if (object->known && object->offset < 0)
        return "The subscript is below the array's lower bound, which is 1 unless it is declared.";
    if (!object->known || !size || object->size % fault->size || object->offset % size ||
        object->offset < (int64_t)object->size)
        return "Keep each subscript within its bounds, or make the array larger. -fcheck=bounds "
               "names the subscript.";
    return arena_format(arena,
                        "There is room for %" PRId64 " elements, and this would be number %" PRId64
                        ". Check the loop's limit and the bounds that a callee assumes, or make "
                        "the array larger.",
                        (int64_t)object->size / size, object->offset / size + 1);
}

const char *fault_fix_in_fortran(const Fault *fault, Arena *arena) {
    switch (fault->kind) {
    case FAULT_HEAP_OVERFLOW:
    case FAULT_STACK_OVERFLOW:
    case FAULT_GLOBAL_OVERFLOW:
        return fix_overflow(fault, arena);
    case FAULT_NULL:
        return "Allocate or associate it first, or test it with allocated, associated or present.";
    case FAULT_USE_AFTER_FREE:
    case FAULT_DOUBLE_FREE:
        return "Deallocate it once, after its last use. Other pointers to it are then undefined: "
               "nullify them.";
    case FAULT_STACK_EXHAUSTED:
        return "Check that any recursion ends, and make large local arrays allocatable: OpenMP "
               "puts them on the stack.";
    case FAULT_LEAK:
        return "Deallocate the pointer before it is given another target or goes out of scope, or "
               "make it allocatable.";
    default:
        return fault_fix(fault, arena);
    }
}
