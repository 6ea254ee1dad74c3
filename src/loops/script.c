// Reads a script, step by step.
#include "loops/script.h"

#include "base/unicode.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *text, *at;
    Arena *arena;
    ScriptFault *fault;
} Scanner;

static bool complain(Scanner *scanner, const char *message) {
    *scanner->fault = (ScriptFault){message, (unsigned)(scanner->at - scanner->text)};
    return false;
}

static char peek(Scanner *scanner) {
    while (isspace((unsigned char)*scanner->at) || *scanner->at == '#')
        scanner->at += *scanner->at == '#' ? strcspn(scanner->at, "\r\n") : 1;
    return *scanner->at;
}

static bool take(Scanner *scanner, char letter) {
    bool is_there = peek(scanner) == letter;
    scanner->at += is_there;
    return is_there;
}

static bool expect(Scanner *scanner, char letter) {
    return take(scanner, letter) ||
           complain(scanner, arena_format(scanner->arena, "expected '%c'", letter));
}

static bool read_number(Scanner *scanner, StepArgument *argument) {
    char *end;
    peek(scanner);
    long number = strtol(scanner->at, &end, 10);
    if (end == scanner->at)
        return complain(scanner, "expected a whole number");
    if (number > LARGEST_NUMBER || number < -LARGEST_NUMBER || argument->count == MOST_NUMBERS)
        return complain(scanner, arena_format(scanner->arena,
                                              "a list has up to %d numbers, each up to %d in size",
                                              MOST_NUMBERS, LARGEST_NUMBER));
    argument->numbers[argument->count++] = (int)number;
    scanner->at = end;
    return true;
}

// argument: NUMBER | '[' list ']' | '{' list ('|' list)* '}'
static bool read_argument(Scanner *scanner, StepArgument *argument) {
    if (!take(scanner, '[') && !take(scanner, '{'))
        return read_number(scanner, argument);
    argument->bracket = scanner->at[-1];
    do {
        for (bool more = !strchr("|]}", peek(scanner)); more; more = take(scanner, ','))
            if (!read_number(scanner, argument))
                return false;
        argument->group_ends[argument->group_count++] = argument->count;
    } while (argument->bracket == '{' && argument->group_count < 4 && take(scanner, '|'));
    return expect(scanner, argument->bracket == '[' ? ']' : '}');
}

// step: NAME '(' argument (',' argument)* ')' ';'     The last semicolon may be left out.
static bool read_step(Scanner *scanner, Step *step) {
    size_t length = strspn(scanner->at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    *step = (Step){arena_copy(scanner->arena, scanner->at, length),
                   .span = {(unsigned)(scanner->at - scanner->text), 0}};
    if (!length)
        return complain(scanner, "expected a step, such as 'interchange([0], 1, 2);'");
    scanner->at += length;
    if (!expect(scanner, '('))
        return false;
    do {
        if (!read_argument(scanner, &step->arguments[step->count++]))
            return false;
    } while (step->count < MOST_ARGUMENTS && take(scanner, ','));
    return expect(scanner, ')') && (!peek(scanner) || expect(scanner, ';'));
}

bool script_take(Order *order, const char *script, size_t most, Spans *steps, ScriptFault *fault) {
    Scanner scanner = {script, script, &order->nest->arena, fault};
    *fault = (ScriptFault){0};
    scanner.at += unicode_bom_length(script);
    for (size_t count = 0; count < most && peek(&scanner); count++) {
        Step step;
        if (count == MOST_STEPS)
            return complain(&scanner,
                            arena_format(scanner.arena, "a script may have %d steps", MOST_STEPS));
        if (!read_step(&scanner, &step))
            return false;
        *fault = (ScriptFault){step_take(order, &step), step.span.start};
        if (fault->message)
            return false;
        if (steps)
            LIST_ADD(steps, (Span){step.span.start, (unsigned)(scanner.at - script)});
    }
    return true;
}

bool script_run(Order *order, const char *script, ScriptFault *fault) {
    if (script_take(order, script, SIZE_MAX, NULL, fault) && !order_runs_each_once(order))
        fault->message = "the script ends with several iterations of a statement at one time, as "
                         "when a loop is dropped or two axes are made the same";
    return !fault->message;
}

Span script_in_source(const Nest *nest) {
    const char *text = nest->file->text.bytes;
    const Span *scop = nest->is_scop ? file_scop_at(nest->file, nest->span.start) : NULL;
    if (!scop)
        return (Span){0};
    for (const char *at = text + scop->start; (at = strstr(at, "/* Clay")) && at < text + scop->end;
         at++) {
        const char *start = at + strlen("/* Clay"), *end = strstr(start, "*/");
        if (end && strchr("\r\n", start[strspn(start, " \t")]))
            return (Span){(unsigned)(start - text), (unsigned)(end - text)};
    }
    return (Span){0};
}
