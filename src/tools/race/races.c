// Gathers racing pairs into one race for each variable, and sets the suppressed ones apart.
#include "tools/race/races.h"

#include "tools/race/containers.h"
#include "tools/race/fortran.h"

#include <string.h>

static int compare_strings(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "");
}

Place access_place(const Access *access) {
    return trail_head(&access->trail).place;
}

Place access_column(const Access *access) {
    Place place = access_place(access);
    place.column = access->expression.column;
    return place;
}

static bool same_root(const char *a, const char *b) {
    size_t length = a ? strcspn(a, ".[") : 0;
    return a && b && length == strcspn(b, ".[") && strncmp(a, b, length) == 0;
}

bool subjects_are_one(const Subject *a, const Subject *b) {
    return same_line(a->variable.declared, b->variable.declared) &&
           (a->naming != NAMING_C || same_root(a->variable.name, b->variable.name));
}

const char *subject_name(const Subject *subject, Arena *arena) {
    const char *name = subject->variable.name, *field = subject->field.text;
    return field ? arena_format(arena, "%s (%s)", name, field) : name;
}

const char *subject_phrase(const Subject *subject, Arena *arena) {
    const char *name = subject->variable.name, *field = subject->field.text;
    if (field)
        return arena_format(arena, "'%s' in %s", field, name);
    return subject->naming == NAMING_C ? arena_format(arena, "'%s'", name) : name;
}

static int compare_subjects(const Subject *a, const Subject *b) {
    int order = place_compare(a->variable.declared, b->variable.declared);
    order = order ? order : compare_strings(a->variable.name, b->variable.name);
    return order ? order : compare_strings(a->field.field, b->field.field);
}

static int compare_accesses(const void *first, const void *second) {
    const Access *a = first, *b = second;
    int order = place_compare(access_place(a), access_place(b));
    return order ? order : (int)a->verb - (int)b->verb;
}

static void find_expression(Races *races, Access *access, const Subject *subject,
                            const char *other_side) {
    Call at = trail_head(&access->trail);
    Clues clues = {access->verb == VERB_WRITE, subject->naming == NAMING_BLOCK, at.column,
                   subject->naming == NAMING_C ? subject->variable.name : other_side};
    access->expression = container_at(access, races->judge->sources);
    if (at.is_cxx && at.library && !strstr(at.library, "operator"))
        return;
    clues.indirect &= !(at.is_cxx && at.library);
    if (!access->expression.text && access->verb != VERB_FREE && subject->naming != NAMING_LIBC)
        access->expression = expression_find(sources_line(races->judge->sources, at.place).code,
                                             clues, &races->judge->result->arena);
    // A member or a reference goes by another name than the variable's.
    clues.name = NULL;
    if (!access->expression.text && at.is_cxx && !at.library && subject->naming == NAMING_C)
        access->expression = expression_find(sources_line(races->judge->sources, at.place).code,
                                             clues, &races->judge->result->arena);
}

// The line of a write says what debug information cannot: which field of a block it is, or which
// variable the compiler has moved into a record of its own.
static void spell_pair(Races *races, Race *pair) {
    Subject *subject = &pair->subject;
    Access *writer = pair->earlier.verb == VERB_WRITE ? &pair->earlier : &pair->later;
    Access *other = writer == &pair->earlier ? &pair->later : &pair->earlier;
    find_expression(races, writer, subject, NULL);
    find_expression(races, other, subject, writer->expression.text);
    Expression written = writer->expression.text || other->verb != VERB_WRITE ? writer->expression
                                                                              : other->expression;
    if (!written.text || writer->verb != VERB_WRITE || other->verb == VERB_FREE)
        return;
    if (subject->naming == NAMING_BLOCK && written.field) {
        subject->field = written;
        subject->variable.in_array = strchr(written.text, '[');
    } else if (subject->naming == NAMING_UNKNOWN && !strpbrk(written.text, "*>")) {
        subject->naming = NAMING_C;
        subject->variable.name = expression_generalize(written.text, &races->judge->result->arena);
        subject->variable.in_array = written.indirect;
        subject->variable.declared = (Place){0};
    }
}

void races_spell(Races *races, Party *party) {
    Race pair = {party->subject, party->access, .later = party->access};
    spell_pair(races, &pair);
    party->subject = pair.subject;
    party->access = party->access.verb == VERB_WRITE ? pair.earlier : pair.later;
}

void subject_add_to_suspect(const Subject *subject, const Access *access, Suspect *suspect) {
    LIST_ADD(&suspect->variables, subject->variable.name);
    trail_add_to_suspect(&access->trail, suspect);
    if (access->expression.text && subject->naming == NAMING_BLOCK)
        LIST_ADD(&suspect->variables, access->expression.text);
    if (subject->naming != NAMING_UNKNOWN)
        LIST_ADD(&suspect->places, subject->variable.declared);
}

static Excuse excuse_pair(Races *races, const Race *pair) {
    Suspect suspect = {.kind = "race"};
    subject_add_to_suspect(&pair->subject, &pair->earlier, &suspect);
    subject_add_to_suspect(&pair->subject, &pair->later, &suspect);
    return judge_suspect(races->judge, &suspect);
}

static void add_other(Race *race, Access access) {
    bool known =
        !compare_accesses(&access, &race->earlier) || !compare_accesses(&access, &race->later);
    LIST_EACH (other, &race->others)
        known = known || !compare_accesses(&access, other);
    if (known)
        LIST_FREE(&access.trail);
    else
        LIST_ADD(&race->others, access);
}

void races_add_pair(Races *races, Race pair, bool is_excused) {
    if (race_is_in_fortran(&pair)) {
        fortran_spell_pair(&pair, races->judge->sources);
    } else {
        spell_pair(races, &pair);
        container_name_block(&pair, races->judge->sources);
    }
    pair.races_itself = !compare_accesses(&pair.earlier, &pair.later);
    is_excused &= !races->judge->suppressions || !races->judge->suppressions->distrusts_source;
    pair.excuse = is_excused ? (Excuse){.kind = EXCUSE_CALL} : excuse_pair(races, &pair);
    LIST_EACH (race, &races->races) {
        if (!race->excuse.kind == !pair.excuse.kind &&
            (compare_subjects(&race->subject, &pair.subject) == 0 ||
             container_is_shared(race, &pair))) {
            if (race->subject.is_librarys && !pair.subject.is_librarys)
                race->subject = pair.subject;
            race->races_itself |= pair.races_itself;
            add_other(race, pair.earlier);
            add_other(race, pair.later);
            return;
        }
    }
    LIST_ADD(&races->races, pair);
}

static bool waits_at(const Deadlock *deadlock, Place place) {
    LIST_EACH (wait, &deadlock->waits)
        if (same_line(trail_head(&wait->trail).place, place))
            return true;
    return false;
}

static bool waits_within(const Deadlock *part, const Deadlock *whole) {
    LIST_EACH (wait, &part->waits)
        if (!waits_at(whole, trail_head(&wait->trail).place))
            return false;
    return true;
}

static Excuse excuse_deadlock(Races *races, const Deadlock *deadlock) {
    Suspect suspect = {.kind = "deadlock"};
    LIST_EACH (wait, &deadlock->waits) {
        trail_add_to_suspect(&wait->trail, &suspect);
        trail_add_to_suspect(&wait->taken, &suspect);
        if (wait->wanted.address)
            LIST_ADD(&suspect.variables, wait->wanted.variable.name);
    }
    return judge_suspect(races->judge, &suspect);
}

// One that happened ended the run, so it cannot be suppressed. It may have been foreseen first.
void races_add_deadlock(Races *races, Deadlock deadlock) {
    if (!deadlock.happened)
        deadlock.excuse = excuse_deadlock(races, &deadlock);
    LIST_EACH (known, &races->deadlocks) {
        if (deadlock.happened && !known->happened && waits_within(known, &deadlock)) {
            deadlock_free(known);
            *known = deadlock;
            return;
        }
    }
    LIST_ADD(&races->deadlocks, deadlock);
}

static int compare_constructs(const void *first, const void *second) {
    const Construct *a = first, *b = second;
    int order = place_compare(a->place, b->place);
    return order ? order : compare_strings(a->name, b->name);
}

// One in a header is in the program once for each file that includes it.
void races_add_construct(Races *races, Construct construct) {
    if (!construct.reached && !suppressions_admit(races->judge->suppressions, construct.place.file))
        return;
    LIST_EACH (known, &races->constructs) {
        if (compare_constructs(known, &construct) == 0) {
            known->reached |= construct.reached;
            return;
        }
    }
    LIST_ADD(&races->constructs, construct);
}

static int compare_races(const void *first, const void *second) {
    const Race *a = first, *b = second;
    int order = place_compare(access_place(&a->earlier), access_place(&b->earlier));
    order = order ? order : compare_subjects(&a->subject, &b->subject);
    return order ? order : (int)a->excuse.kind - (int)b->excuse.kind;
}

static int compare_parties(const Party *a, const Party *b) {
    int order = compare_accesses(&a->access, &b->access);
    return order ? order : compare_subjects(&a->subject, &b->subject);
}

static int compare_sharings(const void *a, const void *b) {
    return compare_parties(&((const Sharing *)a)->writer, &((const Sharing *)b)->writer);
}

static int compare_variations(const void *a, const void *b) {
    return compare_parties(&((const Variation *)a)->party, &((const Variation *)b)->party);
}

void races_sort(Races *races) {
    LIST_SORT(&races->races, compare_races);
    LIST_SORT(&races->sharings, compare_sharings);
    LIST_SORT(&races->variations, compare_variations);
    LIST_SORT(&races->constructs, compare_constructs);
    LIST_EACH (race, &races->races)
        LIST_SORT(&race->others, compare_accesses);
}

void race_free(Race *race) {
    LIST_FREE(&race->earlier.trail);
    LIST_FREE(&race->later.trail);
    LIST_EACH (other, &race->others)
        LIST_FREE(&other->trail);
    LIST_FREE(&race->others);
}

void deadlock_free(Deadlock *deadlock) {
    LIST_EACH (wait, &deadlock->waits) {
        LIST_FREE(&wait->trail);
        LIST_FREE(&wait->taken);
    }
    LIST_FREE(&deadlock->waits);
}

void races_free(Races *races) {
    LIST_EACH (race, &races->races)
        race_free(race);
    LIST_EACH (deadlock, &races->deadlocks)
        deadlock_free(deadlock);
    LIST_EACH (sharing, &races->sharings)
        sharing_free(sharing);
    LIST_EACH (variation, &races->variations)
        LIST_FREE(&variation->party.access.trail);
    LIST_FREE(&races->sharings);
    LIST_FREE(&races->variations);
    LIST_FREE(&races->races);
    LIST_FREE(&races->deadlocks);
    LIST_FREE(&races->constructs);
    LIST_FREE(&races->uninstrumented);
    text_free(&races->handovers);
}
