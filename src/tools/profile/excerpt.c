// Cuts source lines into lexemes, and finds statements by their brackets.
#include "tools/profile/excerpt.h"

#include "base/strings.h"

#include <ctype.h>
#include <string.h>

enum {
    FIRST_LINES = 16,
    MOST_LINES = 4096, // of a statement and the one after it
};

typedef LIST(Lexeme) Lexemes;

static size_t lexeme_length(const char *code) {
    static const char *const operators[] = {
        "<<=", ">>=", "->", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=",
        "|=",  "^=",  "==", "!=", "<=", ">=", "&&", "||", "<<", ">>"};
    size_t length = 0;
    while (is_identifier_byte(code[length]) ||
           (isdigit((unsigned char)*code) && code[length] == '.'))
        length++;
    for (size_t i = 0; !length && i < COUNT_OF(operators); i++)
        if (string_starts(code, operators[i]))
            length = strlen(operators[i]);
    return length ? length : 1;
}

static const char *skip_blanks(const char *code) {
    return code + strspn(code, " \t\r");
}

// Moves the place to its last line.
static const char *read_directive(Sources *sources, Place *place) {
    const char *text = skip_blanks(sources_line(sources, *place).code);
    for (const char *last; (last = strrchr(text, '\\')) && !*skip_blanks(last + 1);) {
        place->line++;
        text = arena_format(sources->arena, "%.*s %s", (int)(last - text), text,
                            sources_line(sources, *place).code);
    }
    return text;
}

static void add_line(Sources *sources, Place *place, Lexemes *lexemes) {
    unsigned line = place->line;
    const char *code = skip_blanks(sources_line(sources, *place).code);
    if (*code == '#') {
        LIST_ADD(lexemes, (Lexeme){read_directive(sources, place), line});
        return;
    }
    for (size_t length; *code; code = skip_blanks(code + length)) {
        length = lexeme_length(code);
        LIST_ADD(lexemes, (Lexeme){arena_copy(sources->arena, code, length), line});
    }
}

static bool holds_two_statements(const Lexeme *first) {
    Excerpt one = excerpt_from(first);
    return one.end > first && (lexeme_is(one.end, "}") || excerpt_from(one.end).end > one.end);
}

Excerpt excerpt_statement(Sources *sources, Place place) {
    Lexemes lexemes = {0};
    LIST_ADD(&lexemes, (Lexeme){";", 0});
    for (unsigned start = place.line, lines = FIRST_LINES;; lines *= 2) {
        for (; place.line < start + lines; place.line++)
            add_line(sources, &place, &lexemes);
        LIST_ADD(&lexemes, (Lexeme){"", 0});
        if (lines >= MOST_LINES || holds_two_statements(lexemes.items + 1))
            break;
        lexemes.count--;
    }
    Lexeme *kept = arena_take(sources->arena, lexemes.count * sizeof *kept);
    memcpy(kept, lexemes.items, lexemes.count * sizeof *kept);
    LIST_FREE(&lexemes);
    return excerpt_from(kept + 1);
}

bool lexeme_is(const Lexeme *lexeme, const char *text) {
    return strcmp(lexeme->text, text) == 0;
}

bool lexeme_among(const Lexeme *lexeme, const char *choices) {
    return string_is_among(lexeme->text, strlen(lexeme->text), choices);
}

bool lexeme_is_name(const Lexeme *lexeme) {
    return is_identifier_byte(*lexeme->text) && !isdigit((unsigned char)*lexeme->text) &&
           !lexeme_among(lexeme, "if else for cilk_for while do switch case default break continue "
                                 "return goto sizeof");
}

const Lexeme *lexeme_past_brackets(const Lexeme *open) {
    for (int depth = 0; *open->text;) {
        depth += lexeme_among(open, "( [ {") - lexeme_among(open, ") ] }");
        open++;
        if (depth <= 0)
            break;
    }
    return open;
}

static const Lexeme *past_directives(const Lexeme *next) {
    while (*next->text == '#')
        next++;
    return next;
}

// NULL if it does not end.
static const Lexeme *past_statement(const Lexeme *next) {
    next = past_directives(next);
    if (lexeme_among(next, "for cilk_for _Cilk_for while switch if")) {
        const Lexeme *end = past_statement(lexeme_past_brackets(next + 1));
        return end && lexeme_is(next, "if") && lexeme_is(end, "else") ? past_statement(end + 1)
                                                                      : end;
    }
    if (lexeme_is(next, "{")) {
        next = lexeme_past_brackets(next);
        return lexeme_is(next - 1, "}") ? next : NULL;
    }
    while (*next->text && !lexeme_among(next, "; }"))
        next = lexeme_past_brackets(next);
    return lexeme_is(next, ";") ? next + 1 : NULL;
}

// One that reaches the last lexeme may have been cut short.
Excerpt excerpt_from(const Lexeme *first) {
    const Lexeme *end = past_statement(first);
    return (Excerpt){first, end && *end->text ? end : first};
}

Excerpt excerpt_bare(Excerpt statement) {
    if (statement.first < statement.end)
        statement.first = past_directives(statement.first);
    while (statement.first < statement.end && lexeme_is(statement.first, "{") &&
           lexeme_past_brackets(statement.first) == statement.end)
        statement = (Excerpt){statement.first + 1, statement.end - 1};
    return statement;
}

unsigned excerpt_count(Excerpt excerpt, const char *text) {
    unsigned count = 0;
    for (const Lexeme *next = excerpt.first; next < excerpt.end; next++)
        count += lexeme_is(next, text);
    return count;
}

bool excerpts_equal(Excerpt one, Excerpt other) {
    while (one.first < one.end && other.first < other.end &&
           lexeme_is(one.first, other.first->text))
        one.first++, other.first++;
    return one.first == one.end && other.first == other.end;
}

WrittenLoop excerpt_loop(Excerpt statement) {
    const Lexeme *word = past_directives(statement.first);
    if (word >= statement.end || !lexeme_among(word, "for cilk_for _Cilk_for"))
        return (WrittenLoop){0};
    const Lexeme *body = lexeme_past_brackets(word + 1), *step = body - 1;
    while (step > word && !lexeme_is(step, ";"))
        step--;
    while (step < body && !lexeme_is_name(step))
        step++;
    if (step == body || excerpt_count((Excerpt){word, body}, ";") != 2)
        return (WrittenLoop){0};
    return (WrittenLoop){step->text, {word + 2, body - 1}, {body, statement.end}, word->line};
}

static const Lexeme *past_path(const Lexeme *next) {
    for (;;) {
        if (lexeme_is(next, "["))
            next = lexeme_past_brackets(next);
        else if (lexeme_among(next, ". ->") && lexeme_is_name(next + 1))
            next += 2;
        else
            return next;
    }
}

// As in `double x`, `Cell *x` and `int i = 0, x`.
static bool is_declared(const Lexeme *name) {
    const Lexeme *before = name - 1;
    while (lexeme_is(before, "*"))
        before--;
    if (lexeme_is_name(before))
        return before == name - 1 || lexeme_is_name(before - 1) ||
               lexeme_among(before - 1, "; { }");
    if (!lexeme_is(before, ","))
        return false;
    int depth = 0;
    for (; depth >= 0 && (depth || !lexeme_among(before, "; }")); before--) {
        if (!before->line)
            return false;
        depth += lexeme_among(before, ") ]") - lexeme_among(before, "( [ {");
    }
    before += depth < 0 ? 2 : 1;
    return lexeme_is_name(before) &&
           (lexeme_is_name(before + 1) || (depth == 0 && lexeme_is(before + 1, "*")));
}

bool excerpt_next_mention(Excerpt *rest, Mention *mention) {
    while (rest->first < rest->end &&
           (!lexeme_is_name(rest->first) || lexeme_among(rest->first - 1, ". ->")))
        rest->first++;
    if (rest->first >= rest->end)
        return false;
    const Lexeme *name = rest->first++, *after = past_path(name + 1);
    *mention = (Mention){
        .name = name->text,
        .path = {name + 1, after},
        .is_written = lexeme_among(after, "= += -= *= /= %= &= |= ^= <<= >>= ++ --") ||
                      lexeme_among(name - 1, "++ --") ||
                      (lexeme_is(name - 1, "&") && lexeme_among(name - 2, "( , =")),
        .is_declared = is_declared(name),
        .is_called = lexeme_is(after, "("),
    };
    return true;
}

bool excerpt_declares(Excerpt excerpt, const char *name) {
    for (Mention mention; excerpt_next_mention(&excerpt, &mention);)
        if (mention.is_declared && strcmp(mention.name, name) == 0)
            return true;
    return false;
}

// Returns the text after the word, which is in no brackets that open after `text`; or NULL.
static const char *find_word(const char *text, const char *word) {
    for (int depth = 0; *text && depth >= 0; text += lexeme_length(text)) {
        depth += (*text == '(') - (*text == ')');
        if (!depth && lexeme_length(text) == strlen(word) && string_starts(text, word))
            return skip_blanks(text + strlen(word));
    }
    return NULL;
}

const char *lexeme_clause(Arena *arena, const Lexeme *directive, const char *clause) {
    const char *after = *directive->text == '#' ? find_word(directive->text, clause) : NULL;
    if (!after || *after != '(')
        return after ? "" : NULL;
    after = skip_blanks(after + 1);
    return arena_copy(arena, after, strcspn(after, ")"));
}

bool lexeme_lists(const Lexeme *directive, const char *clause, const char *variable) {
    for (const char *next = directive->text; (next = find_word(next, clause));)
        if (*next == '(' && find_word(next + 1, variable))
            return true;
    return false;
}
