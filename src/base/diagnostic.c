#include "base/diagnostic.h"

#include "base/text.h"

const char *level_name(Level level) {
    static const char *const names[] = {
        [LEVEL_NOTE] = "note", [LEVEL_WARNING] = "warning", [LEVEL_ERROR] = "error"};
    return names[level];
}

Diagnostic *diagnostics_vadd(Diagnostics *list, Level level, Place place, const char *format,
                             va_list arguments) {
    Text message = {0};
    text_vprint(&message, format, arguments);
    place.file = place.file ? string_copy(place.file) : NULL;
    LIST_ADD(list, (Diagnostic){.level = level, .place = place, .message = text_release(&message)});
    return &list->items[list->count - 1];
}

Diagnostic *diagnostics_add(Diagnostics *list, Level level, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *added = diagnostics_vadd(list, level, place, format, arguments);
    va_end(arguments);
    return added;
}

bool diagnostics_have_error(const Diagnostics *list) {
    LIST_EACH (diagnostic, list)
        if (diagnostic->level == LEVEL_ERROR)
            return true;
    return false;
}

void diagnostics_free(Diagnostics *list) {
    LIST_EACH (diagnostic, list) {
        free((char *)diagnostic->place.file);
        free(diagnostic->message);
    }
    LIST_FREE(list);
}
