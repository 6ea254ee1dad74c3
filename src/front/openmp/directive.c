// The name of a directive is a run of known words, and the rest is clauses.
#include "front/openmp/directive.h"

#include "base/strings.h"

#include <string.h>

static const struct {
    const char *text;
    unsigned bit;
} name_words[] = {
    {"parallel", OMP_PARALLEL}, {"for", OMP_FOR},
    {"loop", OMP_LOOP},         {"simd", OMP_SIMD},
    {"sections", OMP_SECTIONS}, {"distribute", OMP_DISTRIBUTE},
    {"section", OMP_SECTION},   {"single", OMP_SINGLE},
    {"task", OMP_TASK},         {"taskloop", OMP_TASKLOOP},
    {"target", OMP_TARGET},     {"teams", OMP_TEAMS},
    {"masked", OMP_MASKED},     {"master", OMP_MASKED},
    {"atomic", OMP_ATOMIC},     {"ordered", OMP_ORDERED},
    {"scan", OMP_SCAN},         {"tile", OMP_TRANSFORM},
    {"unroll", OMP_TRANSFORM},  {"interchange", OMP_TRANSFORM},
    {"reverse", OMP_TRANSFORM},
};

// Steps over the next word, and whatever separates it from the last.
static Words take_word(const char **at) {
    while (**at && !is_identifier_byte(**at))
        ++*at;
    const char *start = *at;
    while (is_identifier_byte(**at))
        ++*at;
    return (Words){start, (int)(*at - start)};
}

static bool words_are(Words words, const char *text) {
    return strlen(text) == (size_t)words.length &&
           memcmp(words.text, text, (size_t)words.length) == 0;
}

static Words words_find(Words words, const char *text) {
    for (const char *at = words.text; at && at < words.text + words.length;) {
        Words word = take_word(&at);
        if (word.text < words.text + words.length && words_are(word, text))
            return word;
    }
    return (Words){0};
}

static bool words_include(Words words, const char *text) {
    return words_find(words, text).text;
}

static unsigned bit_of(Words word) {
    for (size_t i = 0; i < COUNT_OF(name_words); i++)
        if (words_are(word, name_words[i].text))
            return name_words[i].bit;
    return 0;
}

Directive directive_read(const Pragma *pragma) {
    Directive directive = {.pragma = pragma, .clauses = ""};
    const char *at = pragma->text;
    take_word(&at);
    if (!words_are(take_word(&at), "omp"))
        return directive;
    // `ordered` is also a clause, and `simd` is one of its own.
    while (!(directive.words & OMP_ORDERED)) {
        Words word = take_word(&at);
        unsigned bit = bit_of(word);
        if (!bit || (bit == OMP_ORDERED && directive.words))
            break;
        if (!directive.words)
            directive.name.text = word.text;
        directive.words |= bit;
        directive.name.length = (int)(at - directive.name.text);
        directive.clauses = at;
    }
    return directive;
}

Directive directive_find(const Token *token, unsigned words) {
    for (const Pragma *pragma = token->pragmas; pragma; pragma = pragma->next) {
        Directive directive = directive_read(pragma);
        if (directive.words & words)
            return directive;
    }
    return (Directive){.clauses = ""};
}

// Steps over the parentheses at `*at`, if there are any, and gives what they hold.
static Words take_arguments(const char **at) {
    *at += strspn(*at, " \t");
    if (**at != '(')
        return (Words){*at, 0};
    const char *start = ++*at;
    for (int open = 1; **at; ++*at) {
        open += (**at == '(') - (**at == ')');
        if (open == 0)
            break;
    }
    return (Words){start, (int)(*at - start)};
}

Words directive_next_clause(const char **at, const char *name) {
    while (**at) {
        Words word = take_word(at), arguments = take_arguments(at);
        if (words_are(word, name))
            return arguments;
    }
    return (Words){0};
}

Words directive_clause(const Directive *directive, const char *name) {
    const char *at = directive->clauses;
    return directive_next_clause(&at, name);
}

Words directive_clause_word(const Directive *directive, const char *name, const char *word) {
    return words_find(directive_clause(directive, name), word);
}

bool directive_privatizes(const Directive *directive, const char *variable) {
    for (const char *at = directive->clauses; *at;) {
        Words word = take_word(&at), arguments = take_arguments(&at);
        if ((words_are(word, "private") || words_are(word, "firstprivate") ||
             words_are(word, "lastprivate") || words_are(word, "reduction")) &&
            words_include(arguments, variable))
            return true;
    }
    return false;
}

unsigned directive_depth(const Directive *directive) {
    Words depth = directive_clause(directive, "collapse");
    if (!depth.text)
        return 1;
    char *end;
    unsigned long number = strtoul(depth.text + strspn(depth.text, "( \t"), &end, 0);
    return end + strspn(end, "uUlL) \t") >= depth.text + depth.length ? (unsigned)number : 0;
}

// Both compilers take no schedule to mean a static one, and programs rely on that.
bool directive_is_static_loop(const Directive *directive) {
    Words schedule = directive_clause(directive, "schedule");
    return (directive->words & (OMP_FOR | OMP_LOOP)) &&
           (!schedule.text || words_include(schedule, "static"));
}

bool directive_deals_blocks(const Directive *directive) {
    Words schedule = directive_clause(directive, "schedule");
    bool has_chunks = schedule.text && memchr(schedule.text, ',', (size_t)schedule.length);
    return (directive->words & (OMP_FOR | OMP_DISTRIBUTE)) == OMP_FOR &&
           directive_is_static_loop(directive) && !has_chunks &&
           !directive_clause(directive, "ordered").text &&
           !directive_clause(directive, "order").text;
}

void directive_print_without(const Directive *directive, const char *clause, Text *text) {
    const char *whole = directive->pragma->text;
    Words arguments = directive_clause(directive, clause);
    if (!arguments.length || !arguments.text[arguments.length]) {
        text_add(text, whole);
        return;
    }
    const char *start = arguments.text - 1, *rest = arguments.text + arguments.length + 1;
    while (!string_starts(start, clause))
        start--;
    while (strchr(", \t", start[-1]))
        start--;
    text_print(text, "%.*s%s", (int)(start - whole), whole, rest);
}
