// Reads from the source whether the writes that the run saw in either order commute, and keeps one
// variation for each variable of which they do not.
#include "tools/race/races.h"

#include <string.h>

static const char *code_at(Races *races, Place place) {
    return sources_line(races->judge->sources, place).code;
}

static bool is_floating(Races *races, const Variation *variation) {
    const Variable *variable = &variation->party.subject.variable;
    if (variation->party.subject.naming == NAMING_C && !strchr(variable->name, '.') &&
        strstr(code_at(races, variable->declared), "long double"))
        return true;
    return (variation->flags & (VARIES_FLOATING | VARIES_INTEGER)) == VARIES_FLOATING;
}

static bool compares(const char *code) {
    for (const char *at = code; (at = strpbrk(at, "<>")); at++) {
        if (at[1] == at[0]) // a shift
            at++;
        else if (at == code || at[-1] != '-')
            return true;
    }
    return false;
}

// As `if (x > best)`, `best = x > best ? x : best` and `best = fmax(best, x)` do.
static bool seeks_extreme(const char *code) {
    return (compares(code) && (strstr(code, "if (") || strstr(code, "if(") || strchr(code, '?'))) ||
           strcasestr(code, "max(") || strcasestr(code, "min(") || strstr(code, "maxf(") ||
           strstr(code, "minf(");
}

// Such as `ready = 1`, which is a step in a protocol and not a result.
static bool assigns_constant(const char *code, Expression written) {
    const char *value = strchr(code + written.column - 1 + strlen(written.text), '=');
    value = value ? value + 1 + strspn(value + 1, " \t-") : "";
    size_t length = strspn(value, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_.");
    return (length && value[length] == ';') || !strncmp(value, "true;", strlen("true;")) ||
           !strncmp(value, "false;", strlen("false;"));
}

// As in `list[count] = x`.
static bool stores_by_index(const char *code, const char *index) {
    const char *open = strchr(code, '['), *at = open ? strstr(open, index) : NULL;
    const char *close = at ? strchr(at, ']') : NULL, *sign = close ? strchr(close, '=') : NULL;
    return sign && sign[1] != '=' && strchr(" ]", sign[-1]);
}

static Cause judge_update(Races *races, const Variation *variation) {
    Expression written = variation->party.access.expression;
    const char *code = code_at(races, access_place(&variation->party.access));
    Clues clues = {.writes = true, .column = variation->rival.column, .name = written.text};
    Expression rival = expression_find(code_at(races, variation->rival.place), clues,
                                       &races->judge->result->arena);
    if (!written.reduction)
        return seeks_extreme(code) ? CAUSE_NONE : CAUSE_LOCKED_UPDATE;
    if (rival.reduction && strcmp(rival.reduction, written.reduction) != 0)
        return CAUSE_LOCKED_UPDATE;
    if (strchr("+*", written.reduction[0]) && is_floating(races, variation))
        return CAUSE_LOCKED_SUM;
    // A ticket or a count of those still at work is used too, but places nothing.
    bool places = (!written.is_statement && !strstr(code, "if")) ||
                  stores_by_index(code, written.text) ||
                  stores_by_index(code_at(races, variation->guard), written.text);
    return places && (variation->flags & VARIES_WRITES_MORE) ? CAUSE_APPEND : CAUSE_NONE;
}

// Where the line is not understood, nothing is claimed.
static Cause judge_contest(Races *races, const Variation *variation) {
    Expression written = variation->party.access.expression;
    const char *code = code_at(races, access_place(&variation->party.access));
    if (!written.text)
        return CAUSE_NONE;
    if (written.change == CHANGE_UPDATE)
        return judge_update(races, variation);
    if (assigns_constant(code, written) || seeks_extreme(code_at(races, variation->guard)))
        return CAUSE_NONE;
    return variation->guard.file && (variation->flags & VARIES_WRITES_MORE) ? CAUSE_APPEND
                                                                            : CAUSE_LAST_WRITER;
}

static Cause judge_reducer(Races *races, const Variation *variation) {
    const char *code = code_at(races, access_place(&variation->party.access));
    const char *sign = variation->party.access.expression.reduction;
    bool rounds = (sign && strchr("+*", sign[0])) || strstr(code, "+=") || strstr(code, "-=") ||
                  strstr(code, "*=");
    return rounds && is_floating(races, variation) ? CAUSE_REDUCER : CAUSE_NONE;
}

// The mark of an atomic stands on the line of its update.
static void name_atomic(Races *races, Party *party) {
    const char *code = code_at(races, access_place(&party->access));
    Arena *arena = &races->judge->result->arena;
    party->access.expression = expression_find(code, (Clues){.writes = true}, arena);
    const char *text = party->access.expression.text;
    party->subject.naming = text ? NAMING_C : NAMING_UNKNOWN;
    party->subject.variable.name = text ? expression_generalize(text, arena) : "an atomic's target";
}

static Cause find_cause(Races *races, Variation *variation) {
    if (variation->cause == CAUSE_ATOMIC)
        name_atomic(races, &variation->party);
    if (variation->cause == CAUSE_ATOMIC || variation->cause == CAUSE_REDUCTION)
        return variation->cause;
    races_spell(races, &variation->party);
    return (variation->cause == CAUSE_REDUCER ? judge_reducer : judge_contest)(races, variation);
}

static bool is_same_case(const Variation *a, const Variation *b, Arena *arena) {
    const Subject *first = &a->party.subject, *second = &b->party.subject;
    return !a->excuse.kind == !b->excuse.kind && subjects_are_one(first, second) &&
           strcmp(subject_name(first, arena), subject_name(second, arena)) == 0 &&
           (first->variable.declared.file ||
            same_line(access_place(&a->party.access), access_place(&b->party.access)));
}

void races_add_variation(Races *races, Variation variation) {
    LIST_EACH (known, &races->variations) {
        if (variation.key && known->key == variation.key) {
            LIST_FREE(&known->party.access.trail);
            *known = variation;
            return;
        }
    }
    LIST_ADD(&races->variations, variation);
}

void races_judge_variations(Races *races) {
    size_t kept = 0;
    LIST_EACH (variation, &races->variations) {
        variation->cause = find_cause(races, variation);
        if (variation->cause) {
            Suspect suspect = {.kind = "varying"};
            subject_add_to_suspect(&variation->party.subject, &variation->party.access, &suspect);
            variation->excuse = judge_suspect(races->judge, &suspect);
        }
        bool is_news = variation->cause;
        for (size_t i = 0; i < kept && is_news; i++)
            is_news =
                !is_same_case(&races->variations.items[i], variation, &races->judge->result->arena);
        if (is_news)
            races->variations.items[kept++] = *variation;
        else
            LIST_FREE(&variation->party.access.trail);
    }
    races->variations.count = kept;
}
