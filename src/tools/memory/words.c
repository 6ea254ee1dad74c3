// The message and the fix for each kind of fault.
#include "tools/memory/words.h"

#include "base/strings.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

// By words of UndefinedBehaviorSanitizer's message. The first that fits counts.
static const struct {
    const char *words, *fix;
} undefined_fixes[] = {
    {"shift exponent", "Keep the count from 0 to one less than the width of the type, or shift a "
                       "wider type, as in 1ULL << n."},
    {"left shift", "Shift an unsigned value, as in 1u << n."},
    {"outside the range", "Test that the value fits before converting it, or convert to a wider "
                          "type."},
    {"cannot be represented", "Compute in a wider type, by a cast on one operand, or in an "
                              "unsigned type if the value is meant to wrap round."},
    {"by zero", "Test the divisor before dividing."},
    {"misaligned", "Copy the bytes with memcpy instead of casting the pointer, or align the "
                   "memory for that type."},
    {"null pointer passed", "Skip the call when the pointer is null, even if the size is 0."},
    {"variable length array", "Give the array at least one element."},
    {"not a valid value", "Initialise the value before it is read."},
    {"execution reached", "Return a value on every path, and mark as unreachable only what is."},
    {"pointer", "Keep pointer arithmetic within one array, and off null pointers."},
    {"", "Change the operation, or test its operands first: the compiler may assume that this "
         "never happens."},
};

static const char *bytes(uint64_t count, Arena *arena) {
    return arena_format(arena, "%" PRIu64 " byte%s", count, plural(count));
}

// The compiler makes up names for literals and temporaries.
static bool has_name(const Object *object) {
    return object->name && (isalpha((unsigned char)object->name[0]) || object->name[0] == '_') &&
           !strpbrk(object->name, ".<");
}

const char *fault_variable(const Fault *fault, Arena *arena) {
    if (has_name(&fault->object))
        return fault->object.name;
    const Calls *trail = fault->kind == FAULT_LEAK ? &fault->at : &fault->allocated;
    if (!trail->count)
        return NULL;
    Place place = trail->items[trail_find_allocation(trail)].place;
    return arena_format(arena, "the block allocated at %s:%u", place.file, place.line);
}

static const char *subject_of(const Fault *fault, Arena *arena) {
    const char *variable = fault_variable(fault, arena);
    if (variable)
        return has_name(&fault->object) ? arena_format(arena, "'%s'", variable) : variable;
    switch (fault->kind) {
    case FAULT_STACK_OVERFLOW:
        return "an array on the stack";
    case FAULT_USE_AFTER_RETURN:
    case FAULT_USE_AFTER_SCOPE:
        return "a local variable";
    default:
        return fault->object.name ? "a literal" : "a block of the heap";
    }
}

static const char *action_of(const Fault *fault, Arena *arena) {
    const char *verb = !fault->verb ? "uses" : fault->verb[0] == 'r' ? "reads" : "writes";
    return fault->size ? arena_format(arena, "%s %s", verb, bytes(fault->size, arena)) : verb;
}

// How far past the end the access's first bad byte is; negative if it is before the start.
static int64_t excess_of(const Object *object) {
    int64_t past = object->offset - (int64_t)object->size;
    return object->offset < 0 ? object->offset : past > 0 ? past : 0;
}

// A call of the C library reports all that it touched as one access.
static bool is_scalar(const Fault *fault) {
    uint64_t size = fault->size;
    return size && size <= 2 * sizeof(double) && !(size & (size - 1)) &&
           fault->object.offset % (int64_t)size == 0;
}

static const char *describe_overflow(const Fault *fault, Arena *arena) {
    const char *subject = subject_of(fault, arena), *action = action_of(fault, arena);
    int64_t excess = excess_of(&fault->object);
    if (!fault->object.known)
        return arena_format(arena, "%s outside %s", action, subject);
    if (!excess && (!is_scalar(fault) || fault->object.offset < (int64_t)fault->object.size))
        return arena_format(arena, "%s, which run past the end of %s", action, subject);
    if (!excess)
        return arena_format(arena, "%s just past the end of %s", action, subject);
    return arena_format(arena, "%s, starting %s %s %s", action,
                        bytes((uint64_t)llabs(excess), arena),
                        excess < 0 ? "before" : "past the end of", subject);
}

static const char *describe_invalid_free(const Fault *fault, Arena *arena) {
    const char *subject = subject_of(fault, arena);
    if (fault->detail)
        return arena_format(arena, "releases %s, but %s", subject, fault->detail);
    if (fault->allocated.count)
        return arena_format(arena, "frees a pointer to byte %" PRId64 " of %s, not to its start",
                            fault->object.offset, subject);
    return arena_format(arena, "frees %s, which did not come from malloc",
                        fault->object.name ? subject : "memory");
}

static const char *describe_leak(const Fault *fault, Arena *arena) {
    const char *size = bytes(fault->size, arena), *function = fault_call(fault).function;
    if (fault->blocks == 1)
        return arena_format(arena, "leak: %s allocates a block of %s that is never freed", function,
                            size);
    return arena_format(arena,
                        "leak: %s allocates %" PRIu64 " blocks, %s in all, that are never freed",
                        function, fault->blocks, size);
}

const char *fault_message(const Fault *fault, Arena *arena) {
    const char *function = fault_call(fault).function, *subject = subject_of(fault, arena);
    const char *action = action_of(fault, arena);
    switch (fault->kind) {
    case FAULT_UNDEFINED:
        return arena_format(arena, "undefined behaviour in %s: %s", function, fault->detail);
    case FAULT_OUT_OF_BOUNDS:
        return arena_format(arena, "overflow in %s: %s", function, fault->detail);
    case FAULT_INVALID_ACCESS:
        return arena_format(arena, "invalid access: %s %s%s memory that it may not", function,
                            action, fault->size ? " of" : "");
    case FAULT_NULL:
        return arena_format(arena, "null pointer: %s %s through one", function,
                            fault->verb ? action : "goes");
    case FAULT_USE_AFTER_FREE:
        return arena_format(arena, "use after free: %s %s of %s", function, action, subject);
    case FAULT_USE_AFTER_RETURN:
        return arena_format(arena, "use after return: %s %s of %s, whose function has returned",
                            function, action, subject);
    case FAULT_USE_AFTER_SCOPE:
        return arena_format(arena, "use after scope: %s %s of %s, whose block has ended", function,
                            action, subject);
    case FAULT_DOUBLE_FREE:
        return arena_format(arena, "double free: %s frees %s again", function, subject);
    case FAULT_INVALID_FREE:
        return arena_format(arena, "invalid free: %s %s", function,
                            describe_invalid_free(fault, arena));
    case FAULT_NEGATIVE_SIZE:
        return arena_format(arena, "negative size: %s passes one to the C library", function);
    case FAULT_OVERLAP:
        return arena_format(arena, "overlap: %s copies between ranges that overlap", function);
    case FAULT_STACK_EXHAUSTED:
        return arena_format(arena, "stack overflow: the stack runs out in %s", function);
    case FAULT_LEAK:
        return describe_leak(fault, arena);
    default:
        return arena_format(arena, "overflow: %s %s", function, describe_overflow(fault, arena));
    }
}

static const char *fix_overflow(const Fault *fault, Arena *arena) {
    const Object *object = &fault->object;
    int64_t size = (int64_t)fault->size, count = size ? (int64_t)object->size / size : 0;
    if (!object->known)
        return "Keep the index within the array's length, or make the array larger.";
    if (object->offset < 0)
        return "The index or offset is negative. Check where it starts, and what is taken from it.";
    if (!is_scalar(fault) || size == 1)
        return arena_format(arena,
                            "There is room for only %s. Use fewer, or make more room; a string "
                            "needs one byte more than its length.",
                            bytes(object->size, arena));
    if (fault->allocated.count && (!count || object->size % fault->size))
        return arena_format(arena,
                            "The block has %s, which is no whole number of elements. Check that "
                            "the allocation multiplies by the size of one, as in n * sizeof *p.",
                            bytes(object->size, arena));
    return arena_format(
        arena,
        "There is room for %" PRId64 " element%s of %s, counted from 0, and this is index %" PRId64
        ". %s, or make more room.",
        count, plural(count), bytes(fault->size, arena), object->offset / size,
        excess_of(object) ? "Keep the index in range"
                          : "Look for a bound that is one too high, such as <= for <");
}

static const char *fix_undefined(const Fault *fault) {
    size_t row = 0;
    while (!strstr(fault->detail, undefined_fixes[row].words))
        row++;
    return undefined_fixes[row].fix;
}

const char *fault_fix(const Fault *fault, Arena *arena) {
    const char *freed =
        place_mention(trail_head(&fault->freed).place, fault_call(fault).place, arena);
    switch (fault->kind) {
    case FAULT_UNDEFINED:
        return fix_undefined(fault);
    case FAULT_OUT_OF_BOUNDS:
        return "Keep each index from 0 to one less than the length of its own dimension.";
    case FAULT_INVALID_ACCESS:
        return "Check that the pointer was initialised, that the index is in range, and that a "
               "write does not go to a string literal or a constant.";
    case FAULT_NULL:
        return "Test the pointer before following it, or find why it was never set.";
    case FAULT_USE_AFTER_FREE:
        return arena_format(arena,
                            "Free the block only after its last use, or stop using it after %s. "
                            "After a realloc, only the new pointer is valid.",
                            freed);
    case FAULT_USE_AFTER_RETURN:
        return "Keep no pointer to a local after its function returns: let the caller own the "
               "variable, or allocate it. Wait for any thread or task that uses it.";
    case FAULT_USE_AFTER_SCOPE:
        return "Declare the variable in an outer block, so that it outlasts the pointer to it.";
    case FAULT_DOUBLE_FREE:
        return arena_format(arena,
                            "Give the block one owner: remove this free or the one at %s, or set "
                            "the pointer to NULL after the first.",
                            freed);
    case FAULT_INVALID_FREE:
        return "Free only the very pointer that the allocation returned, with the matching call.";
    case FAULT_NEGATIVE_SIZE:
        return "Check the subtraction that gives the size.";
    case FAULT_OVERLAP:
        return "Use memmove, which allows the ranges to overlap.";
    case FAULT_STACK_EXHAUSTED:
        return "Check that the recursion reaches its base case, and move large arrays to the heap.";
    case FAULT_LEAK:
        return fault->indirect ? "Only other leaked blocks point to this memory. Free it when "
                                 "they are freed, and before them."
                               : "Free the memory after its last use, before the last pointer to "
                                 "it is overwritten or goes out of scope.";
    default:
        return fix_overflow(fault, arena);
    }
}
