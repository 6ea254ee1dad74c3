// Finds the text that a rewrite would lose, or that says that a nest is parallel already.
#include "base/strings.h"
#include "loops/model/builder.h"

#include <string.h>

static const char *past_spaces(const char *text) {
    return text + strspn(text, " \t");
}

static void protect(Nest *nest, unsigned at, const char *reason, const char *help) {
    if (!nest->untouched.reason)
        nest->untouched = (Refusal){file_place(nest->file, at), reason, help};
}

static bool continues_last_line(const CFile *file, unsigned line) {
    unsigned start = file->line_starts.items[line - 1];
    return start >= 3 && memchr(file->text.bytes + start - 3, '\\', 2);
}

// Any but those that only say where a scop is.
static bool is_pragma(const char *text) {
    if (*text != '#' || !string_starts(past_spaces(text + 1), "pragma"))
        return string_starts(text, "_Pragma");
    const char *name = past_spaces(past_spaces(text + 1) + strlen("pragma"));
    return !string_starts(name, "scop") && !string_starts(name, "endscop");
}

// Whether only comments lie between the directive that starts on a line, and the line `below`.
static bool directive_reaches(const CFile *file, unsigned line, unsigned below) {
    do
        line++;
    while (line < below && continues_last_line(file, line));
    return file_place(file, file_skip_blank(file, file->line_starts.items[line - 1])).line >= below;
}

// A pragma holds across comments and other directives, such as the #endif of `#ifdef _OPENMP`.
static bool is_under_directive(const CFile *file, const Term *term) {
    unsigned below = file_place(file, term->start).line,
             first = file_place(file, term->parent->start).line;
    for (unsigned line = below - 1; line >= first; line--) {
        const char *text = past_spaces(file->text.bytes + file->line_starts.items[line - 1]);
        if (*text != '#' && !is_pragma(text))
            continue;
        if (!directive_reaches(file, line, below))
            return false;
        if (is_pragma(text))
            return true;
        below = line;
    }
    return false;
}

// Past a word, a literal, a directive or one other character.
static unsigned past_token(const CFile *file, unsigned at) {
    const char *text = file->text.bytes;
    char closer = (char)(text[at] == '#' ? '\n' : text[at]);
    if (!strchr("#\"'", text[at]))
        return at + (file_word_length(file, at) ?: 1);
    for (at++; text[at] && text[at] != closer && text[at] != '\n'; at++)
        if (text[at] == '\\' && text[at + 1])
            at += text[at + 1] == '\r' && text[at + 2] ? 2 : 1;
    return at + (text[at] != '\0');
}

// A `NAME` or `NAME(...)` that stands before a statement and is itself no code is a _Pragma, or a
// macro that is one in some build.
static bool is_under_macro(const CFile *file, const Term *term) {
    unsigned from = term->parent->start, name = 0;
    if (term->parent->kind == TERM_BLOCK)
        LIST_EACH (sibling, &term->parent->children)
            from = (*sibling)->start < term->start ? (*sibling)->start : from;
    int depth = 0;
    for (unsigned at = from; (at = file_skip_blank(file, at)) < term->start;
         at = past_token(file, at)) {
        char first = file->text.bytes[at];
        if (!depth && first != '(' && first != '#')
            name = at > from && file_word_length(file, at) ? at : 0;
        depth += (first == '(') - (first == ')');
    }
    return name && !depth &&
           !string_is_among(file->text.bytes + name, file_word_length(file, name),
                            "do else for if switch while");
}

static void protect_from_macro(Nest *nest, const Term *term) {
    if (is_under_macro(nest->file, term))
        protect(nest, term->start, "this is under a _Pragma, or a macro that may be one",
                "take that out first");
}

void protection_find(Nest *nest) {
    const CFile *file = nest->file;
    const char *text = file->text.bytes;
    for (unsigned at = nest->span.start; (at = file_skip_blank(file, at)) < nest->span.end;
         at += file_word_length(file, at) ?: 1)
        if (text[at] == '#' || string_starts(text + at, "_Pragma") ||
            string_starts(text + at, "cilk_") || string_starts(text + at, "_Cilk_"))
            protect(nest, at, "it has a directive or a Cilk keyword, which a rewrite would lose",
                    "take that out first");
    for (const Term *term = nest->roots.items[0]; term->parent; term = term->parent) {
        if (is_under_directive(file, term) || string_starts(text + term->start, "cilk_for"))
            protect(nest, term->start, "it is under a directive, or in a parallel loop",
                    "take that out first");
        protect_from_macro(nest, term);
        if (string_starts(text + term->start, "{ " FALLBACK_COMMENT))
            protect(nest, term->start, "it is what a rewritten nest falls back on",
                    "start from the file as it was");
    }
    LIST_EACH (loop, &nest->loops)
        protect_from_macro(nest, (*loop)->term);
}
