#include "tools/race/fortran.h"

#include "front/fortran/code.h"
#include "front/fortran/form.h"
#include "tools/source_fortran.h"

#include <string.h>

bool race_is_in_fortran(const Race *race) {
    return fortran_is_source(access_place(&race->earlier).file) &&
           fortran_is_source(access_place(&race->later).file);
}

// What a simd directive writes is the last value of its loop's counter.
static const char *code_of(const Access *access, Sources *sources) {
    Place place = access_place(access);
    const char *directive = sources_line(sources, place).directive;
    place.line += directive && strstr(directive, "simd") && access->verb == VERB_WRITE;
    return sources_line(sources, place).code;
}

// The first line of the statement that a line is part of.
static unsigned first_line(Place place, Sources *sources) {
    for (Place above = place; above.line-- > 1;) {
        const char *code = sources_line(sources, above).code;
        if (*code && code[strlen(code) - 1] != '\\')
            break;
        place.line = *code ? above.line : place.line;
    }
    return place.line;
}

static Expression find_on_line(const Access *access, const char *name, Sources *sources) {
    const char *code = code_of(access, sources);
    Clues clues = {.writes = access->verb == VERB_WRITE, .name = name};
    Expression found = expression_find(code, clues, sources->arena);
    // An argument has another name in the callee, where what a line writes is still plain.
    clues.name = NULL;
    if (!found.text && clues.writes)
        found = expression_find(code, clues, sources->arena);
    // Such a line's code is not what was written.
    if (code_after(code + strspn(code, " "), "for ("))
        found.column = 0;
    return found;
}

// gfortran places an access at its statement's end, so it is moved to the line that shows it.
static void find_expression(Access *access, const char *name, Sources *sources) {
    if (access->verb == VERB_FREE || !access->trail.count)
        return;
    Place *place = &access->trail.items[0].place;
    unsigned last = place->line;
    for (place->line = first_line(*place, sources);; place->line++) {
        access->expression = find_on_line(access, name, sources);
        if (access->expression.text || place->line == last)
            return;
    }
}

// `grid(i,j)%mass` for `grid[k + 1, 2].mass`.
static const char *generalize(const char *text, Arena *arena) {
    static const char letters[] = "ijklmn";
    Text name = {0};
    bool in_subscripts = false;
    for (unsigned count = 0; *text;) {
        in_subscripts = *text == '[' || (in_subscripts && *text == ',');
        if (*text != ' ')
            text_add_char(&name, *text);
        if (in_subscripts)
            text_add_char(&name, letters[count++ % (sizeof letters - 1)]);
        text = in_subscripts ? code_find(text + 1, ",") : text + 1;
    }
    const char *kept = fortran_spelled_from_c(text_string(&name), arena);
    text_free(&name);
    return kept;
}

// An allocatable or automatic array is a block of the heap, but has a name wherever it is used.
void fortran_spell_pair(Race *pair, Sources *sources) {
    Subject *subject = &pair->subject;
    Access *writer = pair->earlier.verb == VERB_WRITE ? &pair->earlier : &pair->later;
    Access *other = writer == &pair->earlier ? &pair->later : &pair->earlier;
    bool has_name = subject->naming == NAMING_C;
    find_expression(writer,
                    has_name ? fortran_spelled_as_c(subject->variable.name, sources->arena) : NULL,
                    sources);
    const char *written = writer->expression.text;
    find_expression(other, written, sources);
    if (has_name && !other->expression.text)
        find_expression(other, fortran_spelled_as_c(subject->variable.name, sources->arena),
                        sources);
    // `x = x + e` is Fortran's only way to write `x += e`, and is shown as one access.
    if (written && other->expression.text && strcmp(written, other->expression.text) == 0 &&
        same_line(access_place(writer), access_place(other)))
        other->expression = writer->expression;
    if (has_name || !written)
        return;
    subject->variable.name = generalize(written, sources->arena);
    subject->variable.in_array = writer->expression.indirect;
    if (subject->naming != NAMING_BLOCK)
        subject->variable.declared = (Place){0};
    subject->naming = NAMING_C;
}

Race fortran_shown(const Race *race, Arena *arena) {
    Race shown = *race;
    shown.earlier.expression.text = fortran_spelled_from_c(race->earlier.expression.text, arena);
    shown.later.expression.text = fortran_spelled_from_c(race->later.expression.text, arena);
    return shown;
}

// In order. Fortran's `atomic` takes max, min and the logical operators, which C's does not.
static const struct {
    const char *c, *fortran;
} phrases[] = {
    {"'#pragma omp critical' before", "'!$omp atomic' before"},
    {"#pragma omp for", "!$omp do"},
    {"#pragma omp", "!$omp"},
    {"reduction(&&:", "reduction(.and.:"},
    {"reduction(||:", "reduction(.or.:"},
    {"[:LENGTH]", ""},
    {"declare it inside the construct", "declare it in a block inside the construct"},
    {"declare it inside the loop", "make it private"},
    {"Make it a local variable,",
     "Make it a local variable with no save attribute (which an initial value gives),"},
    {"Free or resize the block", "Deallocate it"},
    {"move the call at", "move the statement at"},
};

static const char *reworded(const char *words, Arena *arena) {
    Text text = {0};
    text_add(&text, words);
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        text_replace(&text, phrases[i].c, phrases[i].fortran);
    return arena_adopt_text(arena, &text);
}

// A directive starts its line in fixed form, and a clause must not pass the last column.
static bool adapt_edit(Edit *edit, Sources *sources) {
    bool is_fixed = fortran_form_of(edit->place.file).is_fixed;
    Text text = {0};
    text_add(&text, edit->text);
    text_replace(&text, "#pragma omp critical", "#pragma omp atomic");
    edit->text = reworded(text_string(&text), sources->arena);
    edit->title = reworded(edit->title, sources->arena);
    text_free(&text);
    if (edit->place.column > 1)
        return edit->place.column - 1 + strlen(edit->text) <=
               (is_fixed ? FORTRAN_FIXED_COLUMNS : FORTRAN_FREE_COLUMNS);
    if (is_fixed)
        edit->text += strspn(edit->text, " \t");
    return true;
}

void fortran_reword(Finding *finding, Sources *sources) {
    finding->fix = reworded(finding->fix, sources->arena);
    size_t kept = 0;
    LIST_EACH (edit, &finding->edits)
        if (adapt_edit(edit, sources))
            finding->edits.items[kept++] = *edit;
    finding->edits.count = kept;
}
