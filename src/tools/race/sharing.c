// Keeps the pairs of accesses whose false sharing the user's own build would have too, and gathers
// them into one case for each construct and variable.
#include "tools/race/races.h"

#include "base/strings.h"
#include "tools/race/outline.h"

#include <string.h>

static bool is_named(const Subject *subject) {
    return subject->naming == NAMING_C || subject->naming == NAMING_BLOCK;
}

// An optimiser reads any other variable once, before the loop.
static bool is_used_afresh(Races *races, const Party *party) {
    const char *code = sources_line(races->judge->sources, party->subject.variable.declared).code;
    return party->access.verb != VERB_READ || party->access.atomic || strstr(code, "volatile");
}

// This build's frames are laid out as no other's are.
static bool are_neighbors(Races *races, const Party *a, const Party *b) {
    if (!is_named(&a->subject) || !is_named(&b->subject))
        return false;
    return subjects_are_one(&a->subject, &b->subject) ||
           (!a->subject.is_on_stack && is_used_afresh(races, a) && is_used_afresh(races, b));
}

// A loop has brackets after a word, as a call does.
static bool has_call_or_loop(const char *code) {
    static const char *const cheap[] = {"if", "sizeof", "sqrt", "fabs", "abs", "fmin", "fmax"};
    for (const char *open = code; (open = strchr(open, '(')); open++) {
        const char *end = open, *start;
        while (end > code && end[-1] == ' ')
            end--;
        for (start = end; start > code && is_identifier_byte(start[-1]);)
            start--;
        bool is_cheap = start == end;
        for (size_t i = 0; i < COUNT_OF(cheap); i++)
            is_cheap |= strlen(cheap[i]) == (size_t)(end - start) && string_starts(start, cheap[i]);
        if (!is_cheap)
            return true;
    }
    return false;
}

// The run sees no work that stays in registers, and one store after much of that costs nothing.
static bool follows_unseen_work(Races *races, const Sharing *sharing) {
    Sources *sources = races->judge->sources;
    Place store = access_place(&sharing->writer.access);
    Directive loop = directive_at(sources, sharing->construct.place);
    if (!sharing->walks)
        return false;
    if (sharing->construct.kind != CONSTRUCT_LOOP || !directive_holds(loop, store)) {
        const char *value = strrchr(sources_line(sources, store).code, '=');
        return value && has_call_or_loop(value);
    }
    unsigned headers = directive_has(loop, "collapse") ? 2 : 1, found = 0;
    for (Place at = loop.place; ++at.line <= loop.last_line;)
        found += has_call_or_loop(sources_line(sources, at).code);
    return !sharing->repeats && found > headers;
}

static Excuse excuse_sharing(Races *races, const Sharing *sharing) {
    Suspect suspect = {.kind = "false-sharing"};
    subject_add_to_suspect(&sharing->writer.subject, &sharing->writer.access, &suspect);
    subject_add_to_suspect(&sharing->other.subject, &sharing->other.access, &suspect);
    return judge_suspect(races->judge, &suspect);
}

static bool involves(const Sharing *sharing, const Subject *subject) {
    return subjects_are_one(&sharing->writer.subject, subject) ||
           subjects_are_one(&sharing->other.subject, subject);
}

static bool is_same_case(const Sharing *a, const Sharing *b) {
    return !a->excuse.kind == !b->excuse.kind &&
           same_line(a->construct.place, b->construct.place) &&
           (involves(a, &b->writer.subject) || involves(a, &b->other.subject));
}

static bool is_worse(const Sharing *a, const Sharing *b) {
    Verb first = a->other.access.verb, second = b->other.access.verb;
    return first != second ? second == VERB_READ : a->transfers > b->transfers;
}

static void swap_parties(Sharing *sharing) {
    Party writer = sharing->other;
    sharing->other = sharing->writer;
    sharing->writer = writer;
}

void races_add_sharing(Races *races, Sharing sharing) {
    const Access *first = &sharing.writer.access, *second = &sharing.other.access;
    if (first->verb == VERB_READ ||
        (second->verb != VERB_READ && place_compare(access_place(first), access_place(second)) > 0))
        swap_parties(&sharing);
    races_spell(races, &sharing.writer);
    races_spell(races, &sharing.other);
    if (!access_place(first).file || !access_place(second).file ||
        !are_neighbors(races, &sharing.writer, &sharing.other) ||
        follows_unseen_work(races, &sharing)) {
        sharing_free(&sharing);
        return;
    }
    sharing.excuse = excuse_sharing(races, &sharing);
    LIST_EACH (known, &races->sharings) {
        if (!is_same_case(known, &sharing))
            continue;
        bool replaces = is_worse(&sharing, known);
        sharing_free(replaces ? known : &sharing);
        if (replaces)
            *known = sharing;
        return;
    }
    LIST_ADD(&races->sharings, sharing);
}

void sharing_free(Sharing *sharing) {
    LIST_FREE(&sharing->writer.access.trail);
    LIST_FREE(&sharing->other.access.trail);
}
