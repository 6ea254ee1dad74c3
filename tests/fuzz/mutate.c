// Changes one value in a line of JSON. After a change to its bytes, a line seldom gets past jansson
// to the code that is ours.
#include "fuzz.h"

#include <stdlib.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed);

enum {
    STRING_GROWTH = 32
};

typedef struct {
    json_t *parent, *value;
    const char *key; // or NULL, in an array
    size_t index;
} Slot;

typedef LIST(Slot) Slots;

static size_t below(size_t limit, unsigned *seed) {
    return (size_t)rand_r(seed) % limit;
}

static void list_slots(json_t *parent, Slots *slots) {
    const char *key;
    json_t *value;
    json_object_foreach (parent, key, value) {
        LIST_ADD(slots, (Slot){parent, value, .key = key});
        list_slots(value, slots);
    }
    JSON_EACH (item, parent) {
        LIST_ADD(slots, (Slot){parent, item, .index = item_index});
        list_slots(item, slots);
    }
}

static json_t *changed_string(const json_t *string) {
    size_t length = json_string_length(string), room = length + STRING_GROWTH;
    char *bytes = memcpy(memory_new(room + 1), json_string_value(string), length);
    bytes[LLVMFuzzerMutate((uint8_t *)bytes, length, room)] = 0;
    json_t *changed = json_text(bytes);
    free(bytes);
    return changed;
}

// NULL removes it.
static json_t *replacement(const json_t *value, const Slots *slots, unsigned *seed) {
    static const char *const odd[] = {"null",   "true",       "\"\"",       "[]",
                                      "{}",     "0",          "-1",         "[null]",
                                      "[{}]",   "2147483647", "4294967296", "1e300",
                                      "-1e300", "1e-300",     "0.5",        "9223372036854775807"};
    size_t way = below(8, seed);
    if (way == 0)
        return NULL;
    if (way == 1)
        return json_deep_copy(slots->items[below(slots->count, seed)].value);
    if (way > 3 && json_is_string(value))
        return changed_string(value);
    if (way > 3 && json_is_integer(value))
        return json_integer(json_integer_value(value) ^ (json_int_t)below(8, seed));
    return json_loads(odd[below(COUNT_OF(odd), seed)], JSON_DECODE_ANY, NULL);
}

static void change_value(json_t *document, unsigned *seed) {
    Slots slots = {0};
    list_slots(document, &slots);
    if (!slots.count)
        return;
    Slot slot = slots.items[below(slots.count, seed)];
    json_t *value = replacement(slot.value, &slots, seed);
    if (slot.key && value)
        json_object_set_new(slot.parent, slot.key, value);
    else if (slot.key)
        json_object_del(slot.parent, slot.key);
    else if (value)
        json_array_insert_new(slot.parent, slot.index, value);
    else
        json_array_remove(slot.parent, slot.index);
    LIST_FREE(&slots);
}

static bool is_boundary(uint8_t byte) {
    return byte == '\n' || byte == '\f';
}

// Returns the new length, or 0 if the line around that byte is not JSON.
static size_t change_line(uint8_t *bytes, size_t length, size_t room, unsigned *seed) {
    size_t start = below(length, seed), end = start;
    while (start && !is_boundary(bytes[start - 1]))
        start--;
    while (end < length && !is_boundary(bytes[end]))
        end++;
    json_t *document = json_loadb((char *)bytes + start, end - start, 0, NULL);
    change_value(document, seed);
    size_t size = json_dumpb(document, NULL, 0, JSON_COMPACT);
    size_t changed =
        size && length - (end - start) + size <= room ? length - (end - start) + size : 0;
    if (changed) {
        memmove(bytes + start + size, bytes + end, length - end);
        json_dumpb(document, (char *)bytes + start, size, JSON_COMPACT);
    }
    json_decref(document);
    return changed;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed) {
    bool keeps_form = fuzz_chosen_target()->has_json && length && below(8, &seed);
    size_t changed = keeps_form ? change_line(bytes, length, room, &seed) : 0;
    return changed ? changed : LLVMFuzzerMutate(bytes, length, room);
}
