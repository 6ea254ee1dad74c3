// Statements of C as they are written, for advice that must name their variables. Macros and types
// are not known, so what is read here is evidence and no proof.
#pragma once

#include "tools/source.h"

// A name, a number or an operator. A whole directive is one too, and starts with '#'.
typedef struct {
    const char *text;
    unsigned line;
} Lexeme;

// Before and after any excerpt there is a lexeme that can be read. The text of the last is empty.
typedef struct {
    const Lexeme *first, *end;
} Excerpt;

// The statement that starts on a line, with its directives. It is empty if its end is not found.
Excerpt excerpt_statement(Sources *sources, Place place);
// The same, from a lexeme in that statement or the one after it.
Excerpt excerpt_from(const Lexeme *first);
// Without its directives, and without braces that are around all of it.
Excerpt excerpt_bare(Excerpt statement);
// The lexeme after the bracket that closes this one.
const Lexeme *lexeme_past_brackets(const Lexeme *open);

bool lexeme_is(const Lexeme *lexeme, const char *text);
// `choices` are separated by single spaces.
bool lexeme_among(const Lexeme *lexeme, const char *choices);
bool lexeme_is_name(const Lexeme *lexeme);

unsigned excerpt_count(Excerpt excerpt, const char *text);
bool excerpts_equal(Excerpt one, Excerpt other);

// `for (START; TEST; STEP) BODY`, or the same with cilk_for.
typedef struct {
    const char *index; // NULL if the statement is no such loop
    Excerpt header, body;
    unsigned line;
} WrittenLoop;

WrittenLoop excerpt_loop(Excerpt statement);

// One mention of a variable.
typedef struct {
    const char *name;
    Excerpt path; // the subscripts and members that follow it
    bool is_written, is_declared, is_called;
} Mention;

// Finds the next in `rest`, and moves past its name, so that those in its subscripts follow.
bool excerpt_next_mention(Excerpt *rest, Mention *mention);
bool excerpt_declares(Excerpt excerpt, const char *name);

// The text within the brackets of a clause, which is empty if it has none; NULL if there is no such
// clause. A directive's own words count as clauses.
const char *lexeme_clause(Arena *arena, const Lexeme *directive, const char *clause);
// Whether any clause of this kind names the variable.
bool lexeme_lists(const Lexeme *directive, const char *clause, const char *variable);
