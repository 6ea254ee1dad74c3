#include "tools/race/edits.h"

#include "base/path.h"
#include "base/strings.h"

#include <string.h>

static const char blanks[] = " \t";

static const char *code_at(const Case *found, Place place) {
    const char *code = sources_line(found->sources, place).code;
    return code + strspn(code, blanks);
}

static size_t trimmed_length(const char *code) {
    size_t length = strlen(code);
    while (length && strchr(blanks, code[length - 1]))
        length--;
    return length;
}

static char last_character(const char *code) {
    return trimmed_length(code) ? code[trimmed_length(code) - 1] : 0;
}

static bool starts_with_word(const char *code, const char *words) {
    size_t length = 0;
    while (is_identifier_byte(code[length]))
        length++;
    return string_is_among(code, length, words);
}

static const char *code_above(const Case *found, Place place) {
    while (place.line-- > 1)
        if (*code_at(found, place))
            return code_at(found, place);
    return "";
}

static void add(const Case *found, const char *title, Place place, const char *text) {
    LIST_ADD(&found->finding->edits, (Edit){title, place, text, false});
}

static void add_line(const Case *found, const char *line, Place before) {
    const char *title = arena_format(found->arena, "Add '%s' before line %u", line, before.line);
    Edit edit = sources_line_above(found->sources, before, line);
    if (edit.text)
        add(found, title, edit.place, edit.text);
}

void edit_add_clause(const Case *found, const char *clause) {
    Place place = found->race->construct.place;
    if (*code_at(found, place) != '#' || strstr(code_at(found, place), "define"))
        return;
    unsigned first = place.line;
    while (last_character(code_at(found, place)) == '\\')
        place.line++;
    place.column = (unsigned)trimmed_length(sources_line(found->sources, place).code) + 1;
    add(found, arena_format(found->arena, "Add %s to the directive at line %u", clause, first),
        place, arena_format(found->arena, " %s", clause));
}

static int open_brackets(const char *code) {
    int depth = 0;
    for (; *code; code++)
        depth += (*code == '(') - (*code == ')');
    return depth;
}

// After `if (...)` or in the head of a `for`, a new statement would change what is controlled.
void edit_add_statement(const Case *found, const char *statement, Place before) {
    const char *above = code_above(found, before), *code = code_at(found, before);
    if (last_character(above) && strchr(";{}", last_character(above)) && !open_brackets(above) &&
        open_brackets(code) >= 0 && !strchr("}{#", *code) && !strstr(code, "spawn") &&
        !starts_with_word(code, "else case default") &&
        !(starts_with_word(code, "while") && last_character(code) == ';'))
        add_line(found, statement, before);
}

void edit_add_directive(const Case *found, const char *directive, Place before) {
    const char *code = code_at(found, before), *semicolon = strchr(code, ';');
    char above = last_character(code_above(found, before));
    if (above && strchr(";{})", above) && semicolon == code + trimmed_length(code) - 1 &&
        !strpbrk(code, "{}?") && !starts_with_word(code, "if else for while do case default"))
        add_line(found, directive, before);
}

// Only `x += e` and `x++` are one atomic step, and only a plain declaration takes the word in
// front.
void edit_make_atomic(const Case *found) {
    const Variable *variable = &found->race->subject.variable;
    Place place = variable->declared;
    const char *code = code_at(found, place),
               *update = code_at(found, access_place(&found->race->earlier));
    const char *name = found->variable, *at = name ? strstr(update, name) : NULL;
    if (!at || found->race->subject.naming != NAMING_C || variable->in_array || !found->reduction ||
        !strchr("+|&^", *found->reduction) || found->reduction[1] || strstr(at + 1, name) ||
        found->race->others.count > 1 || !strstr(code, name) || strpbrk(code, "*[(,{") ||
        last_character(code) != ';' || strstr(code, "double") || strstr(code, "float") ||
        !path_has_extension(place.file, ".c"))
        return;
    const char *type = starts_with_word(code, "static") ? code + strlen("static ") : code;
    place.column = (unsigned)(type - sources_line(found->sources, place).code) + 1;
    add(found, arena_format(found->arena, "Make '%s' _Atomic", name), place, "_Atomic ");
}
