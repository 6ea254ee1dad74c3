// Fixed form needs no blanks between a directive's words, so none are relied on.
#include "front/fortran/directive.h"

#include "front/fortran/code.h"

#include <string.h>

// A word comes before any that it starts with. Those with no bit end the name.
static const struct {
    const char *text;
    unsigned bit;
} vocabulary[] = {
    {"end", OMP_END},           {"parallel", OMP_PARALLEL},   {"do", OMP_DO},
    {"loop", OMP_LOOP},         {"simd", OMP_SIMD},           {"distribute", OMP_DISTRIBUTE},
    {"sections", OMP_SECTIONS}, {"section", OMP_SECTION},     {"single", OMP_SINGLE},
    {"taskloop", OMP_TASKLOOP}, {"taskgroup", OMP_TASKGROUP}, {"taskwait", 0},
    {"taskyield", 0},           {"task_reduction", 0},        {"task", OMP_TASK},
    {"target", OMP_TARGET},     {"data", OMP_DATA},           {"update", OMP_DATA},
    {"enterdata", OMP_DATA},    {"exitdata", OMP_DATA},       {"teams", OMP_TEAMS},
    {"master", OMP_MASKED},     {"masked", OMP_MASKED},       {"atomic", OMP_ATOMIC},
    {"ordered", OMP_ORDERED},   {"scan", OMP_SCAN},           {"tile", OMP_TRANSFORM},
    {"unroll", OMP_TRANSFORM},  {"workshare", OMP_WORKSHARE}, {"critical", OMP_CRITICAL},
};

// `ordered`, `update` and `simd` are clauses too.
static bool may_follow(unsigned bit, unsigned before) {
    before &= ~(unsigned)OMP_END;
    return bit && !(before & (bit | OMP_ATOMIC | OMP_ORDERED)) && !(before && bit == OMP_ORDERED);
}

void fortran_directive_read(Statement *directive, Arena *arena) {
    directive->name = "";
    directive->clauses = directive->code;
    for (size_t i = 0; i < COUNT_OF(vocabulary);) {
        const char *rest = code_after(directive->clauses, vocabulary[i].text);
        if (!rest) {
            i++;
            continue;
        }
        if (!may_follow(vocabulary[i].bit, directive->words))
            return;
        directive->name = arena_format(arena, "%s%s%s", directive->name,
                                       directive->words ? " " : "", vocabulary[i].text);
        directive->words |= vocabulary[i].bit;
        directive->clauses = rest;
        i = 0;
    }
}

static const char *find_clause(const char *clauses, const char *name) {
    for (const char *at = clauses; *at; at = *at == '(' ? code_skip_brackets(at) : at + 1)
        if (strncasecmp(at, name, strlen(name)) == 0 && (at == clauses || at[-1] != '_'))
            return at + strlen(name);
    return NULL;
}

const char *fortran_clause(const Statement *directive, const char *name) {
    return find_clause(directive->clauses, name);
}

bool fortran_has_nowait(const Statement *directive) {
    const Statement *end = directive->end;
    return fortran_clause(directive, "nowait") ||
           (end && end->is_directive && fortran_clause(end, "nowait"));
}

bool fortran_privatizes(const Statement *directive, const char *variable) {
    static const char *const names[] = {"private", "reduction", "linear"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (const char *at = directive->clauses; (at = find_clause(at, names[i]));)
            if (code_mentions(at, code_skip_brackets(at), variable))
                return true;
    return false;
}

unsigned fortran_loop_depth(const Statement *directive) {
    const char *count = code_after(fortran_clause(directive, "collapse"), "(");
    char *rest;
    unsigned long depth = strtoul(count ? count : "1)", &rest, 10);
    return *rest == ')' ? (unsigned)depth : 0;
}

bool fortran_holds(const Statement *construct, unsigned words) {
    for (const Statement *inner = construct + 1; construct->end && inner < construct->end; inner++)
        if (inner->words & words)
            return true;
    return false;
}

const char *fortran_schedule(const Statement *directive) {
    const char *kind = code_after(fortran_clause(directive, "schedule"), "(");
    const char *colon = kind ? code_find(kind, ":") : NULL;
    return !kind ? "static)" : *colon == ':' ? colon + 1 : kind;
}

const char *fortran_with_schedule(const Statement *directive, const char *schedule, Arena *arena) {
    const char *text = directive->text, *name = find_clause(text, "schedule");
    if (!name)
        return arena_format(arena, "%s schedule(%s)", text, schedule);
    return arena_format(arena, "%.*s(%s)%s", (int)(name - text), text, schedule,
                        code_skip_brackets(name + strspn(name, " \t")));
}
