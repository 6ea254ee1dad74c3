// A topic's help as a man page.
#include "pages.h"
#include "roff.h"

#include <string.h>

const char *command_page_name(const Topic *topic, Arena *arena) {
    char *name = arena_format(arena, "%s", topic->name);
    for (char *space = name; (space = strchr(space, ' '));)
        *space = '-';
    return name;
}

static void add_line(Text *page, const HelpLine *line, LineKind previous) {
    bool continues = previous == line->kind || previous == LINE_HEADING;
    if (previous == LINE_EXAMPLE && !continues)
        text_add(page, ".EE\n.RE\n");
    switch (line->kind) {
    case LINE_BLANK:
        break;
    case LINE_HEADING:
        roff_add_heading(page, line->text);
        break;
    case LINE_ROW:
        text_add(page, ".TP\n");
        roff_add_syntax(page, line->term);
        roff_add_line(page, line->text);
        break;
    case LINE_EXAMPLE:
    case LINE_PROSE:
        if (!continues)
            text_add(page, line->kind == LINE_PROSE ? ".PP\n" : ".PP\n.RS\n.EX\n");
        roff_add_line(page, line->text);
        break;
    }
}

static void add_see_also(Text *page, const Topic *topic, const Topics *all, Arena *arena) {
    roff_add_heading(page, "See also");
    LIST_EACH (other, all) {
        bool is_kin = *other == topic->parent || (*other)->parent == topic;
        if (is_kin && topic_has_own_help(*other))
            text_print(page, ".BR %s (1),\n", command_page_name(*other, arena));
    }
    text_add(page, ".BR heddle.yaml (5)\n");
    roff_add_manual(page);
}

void command_page_write(Text *page, const Topic *topic, const Topics *all, Arena *arena) {
    roff_begin_page(page, command_page_name(topic, arena), 1, topic->summary);
    roff_add_heading(page, "Synopsis");
    roff_add_syntax(page, topic->usage);
    roff_add_heading(page, "Description");
    LineKind previous = LINE_BLANK;
    LIST_EACH (line, &topic->lines) {
        add_line(page, line, previous);
        previous = line->kind;
    }
    add_see_also(page, topic, all, arena);
}
