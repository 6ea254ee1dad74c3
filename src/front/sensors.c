// A sensor is a variable whose clean-up ends the interval, however its scope is left:
//
//     { static sensor; unsigned number __attribute__((cleanup(leave))) = enter(&sensor); LOOP }
#include "front/sensors.h"

#include "front/openmp/walk.h"
#include "front/outline.h"
#include "trace/format.h"
#include "trace/rules.h"

typedef struct {
    Marker marker;
    LIST(const Construct *) open;
    unsigned count;
} Sensing;

static const char *const kind_names[] = {"function", "loop", "call"};
static const Kind kinds[] = {KIND_FUNCTION, KIND_LOOP, KIND_CALL};

// A loop's directives must stay next to it, so the sensor goes around them.
static void open_construct(Sensing *sensing, const Construct *construct) {
    unsigned number = sensing->count++;
    char *code = string_format(
        "%s static struct __heddle_sensor __heddle_sensor_%u = { (const unsigned char "
        "*)\"1\", \"%s\", %s, %u, %d, 0 };"
        " unsigned __heddle_sensed_%u __attribute__((__cleanup__(__heddle_sensor_leave))) = "
        "__heddle_sensor_enter(&__heddle_sensor_%u);",
        construct->kind == CONSTRUCT_CALL ? " (__extension__({" : "{", number, construct->name,
        construct->token->file->quoted, construct->token->line, kinds[construct->kind], number,
        number);
    const Token *first = construct->node->first;
    marker_add_before(&sensing->marker, first,
                      construct->kind == CONSTRUCT_LOOP ? first->pragmas : NULL, code);
    free(code);
    LIST_ADD(&sensing->open, construct);
}

static void close_before(Sensing *sensing, const Token *token) {
    for (const Construct *last;
         sensing->open.count &&
         (last = sensing->open.items[sensing->open.count - 1])->node->last < token;
         sensing->open.count--) {
        marker_copy_through(&sensing->marker, last->node->last);
        text_add(sensing->marker.output, last->kind == CONSTRUCT_CALL ? "; }))" : " }");
    }
}

static void add_as_bytes(Text *assembly, const char *text) {
    for (; *text; text++)
        text_print(assembly, *text < ' ' || strchr("\"\\?\177", *text) ? "\\\\%03o" : "%c",
                   (unsigned char)*text);
}

static void add_outline(const Outline *outline, Text *marked) {
    text_add(marked, "\n__asm__(\".pushsection " OUTLINE_SECTION ",\\\"\\\",%progbits\\n\"");
    LIST_EACH (construct, outline) {
        char *line =
            string_format("%s\t%u\t%s\t%s\n", kind_names[construct->kind], construct->token->line,
                          construct->name, construct->token->file->name);
        text_add(marked, "\n\".ascii \\\"");
        add_as_bytes(marked, line);
        text_add(marked, "\\\"\\n\"");
        free(line);
    }
    text_add(marked, "\n\".popsection\");\n");
}

// A line picks its outermost construct alone.
static bool is_picked(const Construct *construct, const Construct *before, const char *rules) {
    const Token *token = construct->token;
    bool shares_line =
        before && before->token->line == token->line && before->token->file == token->file;
    return sensor_rule(rules, (SensorName){construct->name, token->file->name,
                                           shares_line ? 0 : token->line}) == '+';
}

void sensors_add(const char *text, size_t length, Dialect dialect, const char *rules, Text *marked,
                 Text *listing) {
    static const Marks marks = {.keeps_calls = true};
    Unit unit;
    unit_parse(&unit, text, length, dialect);
    Outline outline = outline_of(&unit);
    Sensing sensing = {.marker = {marked, text, unit.tokens.list.items + 1, NULL, &marks}};
    LIST_EACH (construct, &outline) {
        if (construct->kind != CONSTRUCT_CALL)
            text_print(listing, "%s\t%u\t%u\t%s\n", construct->name, construct->token->line,
                       construct->node->last->line, construct->token->file->name);
        if (!is_picked(construct, construct > outline.items ? construct - 1 : NULL, rules))
            continue;
        close_before(&sensing, construct->node->first);
        open_construct(&sensing, construct);
    }
    close_before(&sensing, unit.tokens.list.items + unit.tokens.list.count);
    marker_copy_to(&sensing.marker, text + length);
    add_outline(&outline, marked);
    LIST_FREE(&sensing.open);
    LIST_FREE(&outline);
    unit_free(&unit);
}
