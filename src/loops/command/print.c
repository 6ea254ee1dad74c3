// The report for people.
#include "loops/command/command.h"

#include "base/diagnostic_print.h"
#include "tools/json.h"

#include <ctype.h>
#include <string.h>

enum {
    BETA_WIDTH = 12,
    MOST_SHOWN = 40, // dependences of one nest
};

void print_message(Session *session, Level level, Place place, const char *format, ...) {
    Diagnostics one = {0};
    va_list arguments;
    va_start(arguments, format);
    diagnostic_format(&session->report, diagnostics_vadd(&one, level, place, format, arguments),
                      stream_wants_color(stderr) && stream_wants_color(stdout));
    va_end(arguments);
    diagnostics_free(&one);
}

static __attribute__((format(printf, 2, 3))) void print_line(Session *session, const char *format,
                                                             ...) {
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&line, format, arguments);
    va_end(arguments);
    text_add_escaped(&session->report, text_string(&line), line.length);
    text_add_char(&session->report, '\n');
    text_free(&line);
}

void print_refusal(Session *session, Level level, const char *lead, const Refusal *refusal) {
    print_message(session, level, refusal->place, "%s: %s", lead, refusal->reason);
    if (refusal->help)
        print_line(session, "   fix: %c%s.", toupper((unsigned char)*refusal->help),
                   refusal->help + 1);
}

void print_script(Session *session, const char *script) {
    for (int length; *script; script += length + !!script[length])
        print_line(session, "    %.*s", length = (int)strcspn(script, "\n"), script);
}

static const char *joined(Session *session, const json_t *list, const char *between) {
    Text text = {0};
    JSON_EACH (item, (json_t *)list) {
        text_add(&text, text.length ? between : "");
        if (json_is_integer(item))
            text_print(&text, "%lld", json_integer_value(item));
        else
            text_add(&text, json_is_string(item) ? json_string_value(item)
                                                 : json_get_text(item, "variable"));
    }
    return arena_adopt_text(&session->request.arena, &text) ?: "";
}

static const char *lead_of(Session *session, const json_t *item) {
    const json_t *beta = json_object_get(item, "beta");
    const char *text = arena_format(&session->request.arena, "[%s]", joined(session, beta, ","));
    return arena_format(&session->request.arena, "%6.0f  %-*s%*s", json_get_number(item, "line"),
                        BETA_WIDTH, text, 2 * (int)json_array_size(beta) - 1, "");
}

static void print_loop(Session *session, const json_t *loop) {
    const char *lead = lead_of(session, loop),
               *privates = joined(session, json_object_get(loop, "private"), ", "),
               *sums = joined(session, json_object_get(loop, "reductions"), ", ");
    if (json_get_flag(loop, "parallel"))
        print_line(session, "%sfor %s: parallel%s%s%s%s", lead, json_get_text(loop, "counter"),
                   *privates ? "; private " : "", privates, *sums ? "; reduces " : "", sums);
    else
        print_line(session, "%sfor %s: serial, since %s", lead, json_get_text(loop, "counter"),
                   json_get_text(loop, "why"));
    if (*json_get_text(loop, "help"))
        print_line(session, "%*s(%s)", (int)strlen(lead) + 2, "", json_get_text(loop, "help"));
}

static bool holds(const json_t *loop, const json_t *statement) {
    const json_t *beta = json_object_get(loop, "beta");
    for (size_t i = 0; i < json_array_size(beta); i++)
        if (!json_equal(json_array_get(beta, i),
                        json_array_get(json_object_get(statement, "beta"), i)))
            return false;
    return loop != NULL;
}

static void print_dependences(Session *session, const json_t *dependences) {
    size_t count = json_array_size(dependences);
    print_line(session, count ? "  Dependences, from an earlier iteration to a later:"
                              : "  It has no dependences.");
    for (size_t i = 0; i < count && i < MOST_SHOWN; i++) {
        const json_t *each = json_array_get(dependences, i), *from = json_object_get(each, "from"),
                     *to = json_object_get(each, "to");
        print_line(session, "    %-6s  S%.0f %s -> S%.0f %s   %s", json_get_text(each, "kind"),
                   json_get_number(from, "statement"), json_get_text(from, "text"),
                   json_get_number(to, "statement"), json_get_text(to, "text"),
                   json_get_text(each, "pairs"));
    }
    if (count > MOST_SHOWN)
        print_line(session, "    and %zu more, which --json lists", count - MOST_SHOWN);
}

void print_nest(Session *session, const json_t *nest) {
    const json_t *loops = json_object_get(nest, "loops");
    const char *parameters = joined(session, json_object_get(nest, "parameters"), ", "),
               *assumes = joined(session, json_object_get(nest, "assumes"), "; ");
    print_line(session, "%s:%.0f: nest in %s%s%s", json_get_text(nest, "file"),
               json_get_number(nest, "line"), json_get_text(nest, "function"),
               *parameters ? ", with parameters " : "", parameters);
    size_t next = 0;
    JSON_EACH (statement, json_object_get(nest, "statements")) {
        while (holds(json_array_get(loops, next), statement))
            print_loop(session, json_array_get(loops, next++));
        print_line(session, "%sS%.0f  %s", lead_of(session, statement),
                   json_get_number(statement, "number"), json_get_text(statement, "text"));
    }
    print_dependences(session, json_object_get(nest, "dependences"));
    if (*assumes)
        print_line(session, "  New code would first test that %s.", assumes);
    print_line(session, "%s", "");
}
