// Lists the mentions of variables on a line, and scores each against what is known of an access.
#include "tools/race/expression.h"

#include "base/list.h"
#include "base/strings.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *start, *end;
} Span;

typedef struct {
    Span whole, root, field;
    Span reach; // with the operator that changes it
    bool indirect;
    Change change;
    bool reads;
    const char *value; // what follows `=`, or NULL
} Mention;

typedef LIST(Mention) Mentions;

static const char *const operators[] = {"&&", "||", "+", "-", "*", "&", "|", "^"};

static size_t length_of(Span span) {
    return (size_t)(span.end - span.start);
}

static bool same_text(Span a, Span b) {
    return a.start && b.start && length_of(a) == length_of(b) &&
           memcmp(a.start, b.start, length_of(a)) == 0;
}

static const char *skip_spaces(const char *at) {
    return at + strspn(at, " \t");
}

// The end of the token before `at`.
static const char *back_over_spaces(const char *code, const char *at) {
    while (at > code && isspace((unsigned char)at[-1]))
        at--;
    return at;
}

static bool ends_with(const char *code, const char *end, const char *suffix) {
    size_t length = strlen(suffix);
    return (size_t)(end - code) >= length && string_starts(end - length, suffix);
}

static const char *skip_word(const char *at) {
    while (is_identifier_byte(*at))
        at++;
    return at;
}

// The first of `stops` outside brackets, or an unmatched closing bracket, or the line's end.
static const char *find_outside(const char *at, const char *stops) {
    for (int depth = 0; *at && (depth || !strchr(stops, *at)); at++) {
        depth += strchr("([{", *at) != NULL;
        if (strchr(")]}", *at) && --depth < 0)
            break;
    }
    return at;
}

static void read_selectors(Mention *mention) {
    for (;;) {
        const char *at = skip_spaces(mention->whole.end);
        bool arrow = string_starts(at, "->");
        const char *inside = at + (*at == '.') + 2 * arrow, *close;
        if (*at == '[' && *(close = find_outside(at + 1, "")) == ']') {
            mention->field = (Span){0};
            mention->whole.end = close + 1;
        } else if (inside > at && is_identifier_byte(*(inside = skip_spaces(inside)))) {
            mention->field = (Span){inside, skip_word(inside)};
            mention->whole.end = mention->field.end;
        } else {
            return;
        }
        mention->indirect |= arrow || *at == '[';
    }
}

// A star after an operand multiplies, and one after a type declares.
static void read_star(const char *code, Mention *mention) {
    const char *star = back_over_spaces(code, mention->whole.start);
    if (!ends_with(code, star, "*"))
        return;
    const char *before = back_over_spaces(code, star - 1);
    bool is_assigned = *skip_spaces(mention->whole.end) == '=';
    if (before > code && !ends_with(code, before, "return") && !ends_with(code, before, "else") &&
        (is_identifier_byte(before[-1]) || before[-1] == ']' ||
         (before[-1] == ')' && !is_assigned)))
        return;
    mention->whole.start = star - 1;
    mention->field = (Span){0};
    mention->indirect = true;
}

// Brackets around it, as in `(*p)++`, do not part it from its operator.
static Span with_brackets(const char *code, Span span) {
    const char *open = back_over_spaces(code, span.start), *close = skip_spaces(span.end);
    if (!ends_with(code, open, "(") || *close != ')')
        return span;
    const char *before = back_over_spaces(code, open - 1);
    return before > code && is_identifier_byte(before[-1]) ? span : (Span){open - 1, close + 1};
}

static void read_change(const char *code, Mention *mention) {
    Span span = mention->reach = with_brackets(code, mention->whole);
    const char *next = skip_spaces(span.end), *before = back_over_spaces(code, span.start);
    size_t sign = string_starts(next, "<<=") || string_starts(next, ">>=") ? 2
                  : *next && strchr("+-*/%&|^", *next)                     ? 1
                                                                           : 0;
    mention->reads = true;
    if (string_starts(next, "++") || string_starts(next, "--")) {
        mention->change = CHANGE_UPDATE;
        mention->reach.end = next + 2;
    } else if (ends_with(code, before, "++") || ends_with(code, before, "--")) {
        mention->change = CHANGE_UPDATE;
        mention->reach.start = before - 2;
    } else if (next[sign] == '=' && next[sign + 1] != '=') {
        mention->change = sign ? CHANGE_UPDATE : CHANGE_ASSIGN;
        mention->reads = sign > 0;
        mention->value = mention->reach.end = next + sign + 1;
    }
}

// The next mention of the same expression in the value that `target` is given, or NULL.
static const Mention *find_in_value(const Mentions *mentions, const Mention *target) {
    const char *end = target->value ? find_outside(target->value, ";,") : NULL;
    LIST_EACH (mention, mentions)
        if (end && mention > target && mention->whole.end <= end &&
            same_text(mention->whole, target->whole))
            return mention;
    return NULL;
}

static Mentions list_mentions(const char *code) {
    Mentions mentions = {0};
    for (const char *at = code, *end; *at; at = end > at ? end : at + 1) {
        end = skip_word(at);
        const char *before = back_over_spaces(code, at);
        if (end == at || isdigit((unsigned char)*at) || *skip_spaces(end) == '(' ||
            ends_with(code, before, ".") || ends_with(code, before, "->"))
            continue;
        Mention mention = {.whole = {at, end}, .root = {at, end}};
        read_selectors(&mention);
        read_star(code, &mention);
        read_change(code, &mention);
        LIST_ADD(&mentions, mention);
    }
    LIST_EACH (mention, &mentions)
        if (find_in_value(&mentions, mention))
            mention->change = CHANGE_UPDATE;
    return mentions;
}

// A subtraction is a sum of negatives.
static const char *reduction_for(const char *symbol) {
    return strcmp(symbol, "-") == 0 ? "+" : symbol;
}

static const char *find_reduction(const char *code, const Mentions *mentions,
                                  const Mention *target) {
    if (!target->value)
        return "+";
    const Mention *again = find_in_value(mentions, target);
    if (target->reads && again)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        const char *symbol = operators[i];
        if (target->reads ? ends_with(code, target->value - 1, symbol)
            : again->whole.start == skip_spaces(target->value)
                ? string_starts(skip_spaces(again->whole.end), symbol) &&
                      (symbol[0] != '*' || !strchr("+-", *find_outside(again->whole.end, "+-;")))
                : symbol[0] != '-' && symbol[0] != '*' && *skip_spaces(again->whole.end) == ';' &&
                      ends_with(code, back_over_spaces(code, again->whole.start), symbol))
            return reduction_for(symbol);
    }
    return NULL;
}

static bool is_statement(const char *code, const Mention *mention) {
    const char *before = back_over_spaces(code, mention->reach.start);
    const char *end = mention->value ? find_outside(mention->value, ";") : mention->reach.end;
    bool begins = before == code || strchr(";{}):", before[-1]) || ends_with(code, before, "else");
    return begins && (*skip_spaces(end) == ';' || (mention->value && !*end));
}

static int score(const Mention *mention, Clues clues, const Mention *named, const char *column) {
    if ((clues.writes ? !mention->change : !mention->reads) ||
        (clues.indirect && !mention->indirect))
        return -1;
    bool fields_agree = same_text(mention->field, named->field);
    bool roots_agree = same_text(mention->root, named->root) &&
                       (fields_agree || !mention->field.start || !named->field.start);
    bool at_column = column && column >= mention->reach.start && column < mention->reach.end;
    return (fields_agree || roots_agree ? 4 : 0) + (at_column ? 2 : 0) + clues.writes;
}

// Of two at the column, the inner comes later.
static const Mention *choose(const Mentions *mentions, Clues clues, const char *column) {
    Mentions names = list_mentions(clues.name ? clues.name : "");
    Mention named = names.count ? names.items[0] : (Mention){0};
    LIST_FREE(&names);
    const Mention *best = NULL;
    int best_score = 0;
    bool tied = false;
    LIST_EACH (mention, mentions) {
        int points = score(mention, clues, &named, column);
        if (points > best_score || (points == best_score && (points & 2))) {
            best = mention;
            best_score = points;
            tied = false;
        } else if (best && points == best_score && !same_text(mention->whole, best->whole)) {
            tied = true;
        }
    }
    // A variable that is not reached through a pointer is reached by its own name.
    bool misnamed = best && !best->indirect && named.root.start && best_score < 4;
    return tied || misnamed ? NULL : best;
}

static const char *copy(Span span, Arena *arena) {
    return span.start ? arena_copy(arena, span.start, length_of(span)) : NULL;
}

Expression expression_find(const char *code, Clues clues, Arena *arena) {
    Mentions mentions = list_mentions(code);
    const char *column =
        clues.column && clues.column <= strlen(code) ? code + clues.column - 1 : NULL;
    const Mention *best = choose(&mentions, clues, column);
    Expression expression = {0};
    if (best) {
        bool updates = best->change == CHANGE_UPDATE;
        expression = (Expression){
            .text = copy(best->whole, arena),
            .root = copy(best->root, arena),
            .field = copy(best->field, arena),
            .column = (unsigned)(best->whole.start - code) + 1,
            .indirect = best->indirect,
            .change = best->change,
            .reduction = updates ? find_reduction(code, &mentions, best) : NULL,
            .is_statement = updates && is_statement(code, best),
        };
    }
    LIST_FREE(&mentions);
    return expression;
}

static const Mention *find_mention(const Mentions *mentions, const char *variable) {
    LIST_EACH (mention, mentions)
        if (same_text(mention->whole, (Span){variable, variable + strlen(variable)}))
            return mention;
    return NULL;
}

bool expression_first_change(const char *code, const char *variable, Change *change) {
    Mentions mentions = list_mentions(code);
    const Mention *first = find_mention(&mentions, variable);
    *change = first ? first->change : CHANGE_NONE;
    LIST_FREE(&mentions);
    return first != NULL;
}

const char *expression_extreme(const char *code, const char *variable) {
    Mentions mentions = list_mentions(code);
    const Mention *first = find_mention(&mentions, variable);
    const char *extreme = NULL;
    if (first && first->change == CHANGE_UPDATE && first->value) {
        const char *call = skip_spaces(first->value), *end = skip_word(call);
        for (const char *at = call; at < end && !extreme; at++)
            extreme = !strncasecmp(at, "max", 3)   ? "max"
                      : !strncasecmp(at, "min", 3) ? "min"
                                                   : NULL;
    } else if (first && !first->change && string_starts(skip_spaces(code), "if")) {
        const char *before = back_over_spaces(code, first->whole.start);
        const char *next = skip_spaces(first->whole.end);
        before -= ends_with(code, before, "=");
        extreme = *next == '<' || ends_with(code, before, ">")   ? "max"
                  : *next == '>' || ends_with(code, before, "<") ? "min"
                                                                 : NULL;
    }
    LIST_FREE(&mentions);
    return extreme;
}

const char *expression_generalize(const char *text, Arena *arena) {
    static const char letters[] = "ijklmn";
    Text name = {0};
    for (unsigned indices = 0; *text; text += *text != 0) {
        if (*text == '[') {
            text_print(&name, "[%c]", letters[indices++ % (sizeof letters - 1)]);
            text = find_outside(text + 1, "");
        } else if (*text != ' ') {
            text_add_char(&name, *text);
        }
    }
    return arena_adopt_text(arena, &name);
}
