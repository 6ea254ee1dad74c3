// Reads directives and loop headers from lines of source. Macros can hide either, and then nothing
// is found.
#include "tools/race/outline.h"

#include "base/strings.h"
#include "base/text.h"

#include <inttypes.h>
#include <regex.h>
#include <string.h>

enum {
    FURTHEST_LINES = 1000, // that a directive is looked for, or its statement followed
    LOOP_GROUPS = 8,
};

static const char spaces[] = " \t";

static const char *code_at(Sources *sources, Place place) {
    const char *code = sources_line(sources, place).code;
    return code + strspn(code, spaces);
}

// Returns what follows the word and its spaces; NULL if it is not there.
static const char *after_word(const char *at, const char *word) {
    if (!at || !string_starts(at, word))
        return NULL;
    return at + strlen(word) + strspn(at + strlen(word), spaces);
}

// Moves the place past a preprocessor's line and those that continue it, and adds them to `words`.
static void read_continued(Sources *sources, Place *place, Text *words) {
    for (bool more = true; more; place->line++) {
        const char *code = code_at(sources, *place);
        size_t length = strcspn(code, "\\");
        text_print(words, "%.*s ", (int)length, code);
        more = code[length];
    }
}

// The next line that has code, and is not the preprocessor's.
static Place skip_directives(Sources *sources, Place place) {
    for (unsigned limit = place.line + FURTHEST_LINES; place.line < limit;) {
        char first = *code_at(sources, place);
        if (first && first != '#')
            break;
        Text unused = {0};
        read_continued(sources, &place, &unused);
        text_free(&unused);
    }
    return place;
}

static unsigned last_line_of_statement(Sources *sources, Place place) {
    int depth = 0;
    for (unsigned limit = place.line + FURTHEST_LINES; place.line < limit; place.line++) {
        place = skip_directives(sources, place);
        bool ended = false;
        for (const char *at = code_at(sources, place); *at; at++) {
            depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
            ended = depth <= 0 && (*at == ';' || *at == '}' || (ended && !after_word(at, "else")));
        }
        Place next = skip_directives(sources, (Place){place.file, place.line + 1, 0});
        if (ended && !after_word(code_at(sources, next), "else"))
            break;
    }
    return place.line;
}

static const char *skip_introducer(const char *code) {
    return after_word(after_word(after_word(code, "#"), "pragma"), "omp");
}

Directive directive_at(Sources *sources, Place place) {
    SourceLine own = sources_line(sources, place);
    if (own.directive)
        return (Directive){{place.file, place.line, 0}, own.directive, own.last_line};
    if (!skip_introducer(code_at(sources, place)))
        return (Directive){0};
    Text line = {0};
    Place next = place;
    read_continued(sources, &next, &line);
    const char *words = skip_introducer(line.bytes);
    Directive directive = {{place.file, place.line, 0},
                           arena_string(sources->arena, words),
                           last_line_of_statement(sources, next)};
    text_free(&line);
    return directive;
}

bool directive_has(Directive directive, const char *words) {
    int depth = 0;
    for (const char *at = directive.words; at && *at;) {
        size_t length = strcspn(at, " \t,()");
        if (!depth && length && string_is_among(at, length, words))
            return true;
        depth += (*at == '(') - (*at == ')');
        at += length ? length : 1;
    }
    return false;
}

bool directive_holds(Directive directive, Place place) {
    return directive.words && place.file && strcmp(place.file, directive.place.file) == 0 &&
           place.line >= directive.place.line && place.line <= directive.last_line;
}

Directive directive_around(Sources *sources, Place place, const char *words) {
    for (Place at = place; at.line && place.line - at.line < FURTHEST_LINES; at.line--) {
        Directive directive = directive_at(sources, at);
        if (directive_has(directive, words) && directive_holds(directive, place))
            return directive;
    }
    return (Directive){0};
}

typedef struct {
    const char *index, *first;
    long long step;
} Header;

static const char *copy_match(Sources *sources, const char *code, regmatch_t match) {
    return match.rm_so < 0 ? ""
                           : arena_copy(sources->arena, code + match.rm_so,
                                        (size_t)(match.rm_eo - match.rm_so));
}

// for (... INDEX = FIRST; ...; INDEX++ or ++INDEX or INDEX += NUMBER, or the same downwards)
static bool read_header(Sources *sources, Place place, Header *header) {
    static const char pattern[] =
        "for *\\(([^;=]*[ (])?([A-Za-z_][A-Za-z_0-9]*) *= *(-?[A-Za-z_0-9]+) *;[^;]*; *"
        "(\\+\\+|--)? *([A-Za-z_0-9]+) *(\\+\\+|--|[-+]= *([0-9]+))? *\\)";
    const char *code = code_at(sources, place);
    regex_t loop;
    regmatch_t groups[LOOP_GROUPS];
    if (regcomp(&loop, pattern, REG_EXTENDED) != 0)
        return false;
    bool found = regexec(&loop, code, LOOP_GROUPS, groups, 0) == 0;
    regfree(&loop);
    if (!found)
        return false;
    const char *sign = copy_match(sources, code, groups[groups[4].rm_so < 0 ? 6 : 4]);
    *header = (Header){copy_match(sources, code, groups[2]), copy_match(sources, code, groups[3]),
                       groups[7].rm_so < 0 ? 1 : strtoll(code + groups[7].rm_so, NULL, 0)};
    header->step = sign[0] == '-' ? -header->step : header->step;
    return sign[0] && strcmp(header->index, copy_match(sources, code, groups[5])) == 0;
}

static const char *ordinal_name(uint64_t count, Arena *arena) {
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    uint64_t ending = count % 100 / 10 == 1 || count % 10 > 3 ? 0 : count % 10;
    return arena_format(arena, "the %" PRIu64 "%s iteration", count, endings[ending]);
}

const char *iteration_name(Sources *sources, Place loop, uint64_t number) {
    Header header;
    long long moved, value;
    char *end;
    if (directive_has(directive_at(sources, loop), "collapse") ||
        !read_header(sources, skip_directives(sources, loop), &header) ||
        __builtin_mul_overflow(number, header.step, &moved) ||
        __builtin_add_overflow(strtoll(header.first, &end, 0), moved, &value))
        return ordinal_name(number + 1, sources->arena);
    if (end > header.first)
        return arena_format(sources->arena, "iteration %s = %lld", header.index, value);
    const char *name =
        arena_format(sources->arena, "iteration %s = %s", header.index, header.first);
    return moved ? arena_format(sources->arena, "%s %c %lld", name, moved < 0 ? '-' : '+',
                                llabs(moved))
                 : name;
}
