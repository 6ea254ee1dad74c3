#include "base/csv.h"

#include <string.h>

bool csv_is_formula(const char *string) {
    return *string && strchr("=+-@\t\r", *string);
}

void csv_add_quoted(Text *text, const char *string) {
    text_add(text, csv_is_formula(string) ? "\"'" : "\"");
    for (; *string; string++) {
        if (*string == '"')
            text_add_char(text, '"');
        text_add_char(text, *string);
    }
    text_add_char(text, '"');
}
