// Reads indentation and blank lines. The profiler serves any language, so it parses none.
#include "tools/profile/layout.h"

#include "base/strings.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    TAB_WIDTH = 8,
    LONGEST_GAP = 100, // in lines without code; the end of a file looks like one
};

const char *layout_code(Sources *sources, Place place) {
    const char *code = sources_line(sources, place).code;
    return code + strspn(code, " \t");
}

static size_t indent_of(Sources *sources, Place place) {
    size_t indent = 0;
    for (const char *next = sources_line(sources, place).code; *next == ' ' || *next == '\t';
         next++)
        indent += *next == '\t' ? TAB_WIDTH : 1;
    return indent;
}

// Returns its code, which is empty if there is no such line.
static const char *move_to_code(Sources *sources, Place *place, int direction) {
    const char *code = "";
    for (int gap = 0; !*code && gap < LONGEST_GAP; gap++) {
        place->line += (unsigned)direction;
        code = layout_code(sources, *place);
    }
    return code;
}

const char *layout_neighbor(Sources *sources, Place place, int direction) {
    return move_to_code(sources, &place, direction);
}

static bool is_continued(Sources *sources, Place place) {
    const char *last = strrchr(layout_code(sources, place), '\\');
    return last && !last[1 + strspn(last + 1, " \t\r")];
}

Place layout_past_directives(Sources *sources, Place place) {
    while (*layout_code(sources, place) == '#') {
        while (is_continued(sources, place))
            place.line++;
        move_to_code(sources, &place, 1);
    }
    return place;
}

unsigned layout_statement_end(Sources *sources, Place place) {
    place = layout_past_directives(sources, place);
    size_t indent = indent_of(sources, place);
    unsigned last = place.line;
    for (const char *code; *(code = move_to_code(sources, &place, 1));) {
        if (*code == '#' || (*code == '{' && place.line == last + 1))
            continue;
        if (indent_of(sources, place) <= indent)
            break;
        last = place.line;
    }
    return last;
}

typedef struct {
    const char *start;
    size_t length;
} Word;

static const char *find_word(const char *code, Word word) {
    for (const char *next = code; *next; next++)
        if (strncmp(next, word.start, word.length) == 0 && !is_identifier_byte(next[word.length]) &&
            (next == code || !is_identifier_byte(next[-1])))
            return next;
    return NULL;
}

static bool starts_loop(const char *code) {
    static const char *const keywords[] = {"for", "cilk_for", "_Cilk_for", "while", "do"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (find_word(code, (Word){keywords[i], strlen(keywords[i])}))
            return true;
    return false;
}

Place layout_loop_header(Sources *sources, Place place) {
    Place above = place;
    size_t indent = SIZE_MAX;
    for (const char *code = layout_code(sources, above); *code && indent;
         code = move_to_code(sources, &above, -1)) {
        if (*code == '#' || *code == '{' || indent_of(sources, above) >= indent)
            continue;
        if (starts_loop(code))
            return above;
        indent = indent_of(sources, above);
    }
    return place;
}

// The first name that `text` has.
static Word first_word(const char *text) {
    while (*text && *text != ')' && !is_identifier_byte(*text))
        text++;
    Word word = {text, 0};
    while (is_identifier_byte(text[word.length]))
        word.length++;
    return word;
}

static LoopStep use_in(const char *code, Word index) {
    LoopStep use = STEP_REPEATS;
    for (const char *next = code; (next = find_word(next, index)); next += index.length) {
        int depth = 0;
        for (const char *before = code; before < next; before++)
            depth += (*before == '[') - (*before == ']');
        if (depth > 0)
            return STEP_SUBSCRIPTS;
        use = STEP_USES_INDEX;
    }
    return use;
}

LoopStep layout_loop_step(Sources *sources, Place place) {
    const char *code = layout_code(sources, place), *header = find_word(code, (Word){"for", 3});
    if (!header)
        return find_word(code, (Word){"while", 5}) || find_word(code, (Word){"do", 2})
                   ? STEP_UNCOUNTED
                   : STEP_UNKNOWN;
    const char *test = strchr(header, ';'), *step = test ? strchr(test + 1, ';') : NULL;
    if (!step)
        return STEP_UNKNOWN;
    Word index = first_word(step);
    if (!index.length)
        return STEP_UNCOUNTED;
    LoopStep use = use_in(step + strcspn(step, ")"), index);
    for (unsigned last = layout_statement_end(sources, place); place.line++ < last;) {
        LoopStep here = use_in(layout_code(sources, place), index);
        use = here > use ? here : use;
    }
    return use;
}
