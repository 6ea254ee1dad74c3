#include "topic.h"

#include "base/diagnostic_print.h"
#include "base/process.h"

#include <ctype.h>
#include <string.h>

static const char usage_label[] = "Usage: ";

size_t option_form_length(const char *text) {
    size_t name = strcspn(text, " ,;]");
    bool has_value = text[name] == ' ' && isupper((unsigned char)text[name + 1]);
    return has_value ? name + 1 + strcspn(text + name + 1, " ,;]") : name;
}

// A long option may leave only one space before its text, and a row may name several.
static size_t options_length(const char *row) {
    size_t length = option_form_length(row);
    while (strncmp(row + length, ", -", 3) == 0)
        length += 2 + option_form_length(row + length + 2);
    return length;
}

// The text is the last column, since a verb's operands may have one of their own.
static size_t term_length(const char *row) {
    if (*row == '-')
        return options_length(row);
    size_t length = 0;
    for (const char *gap = row; (gap = strstr(gap, "  ")); gap += strspn(gap, " "))
        length = (size_t)(gap - row);
    return length;
}

static HelpLine classify(const char *line, Arena *arena) {
    const char *start = line + strspn(line, " ");
    if (!*start || start == line)
        return (HelpLine){*start ? LINE_PROSE : LINE_BLANK, .text = start};
    size_t length = term_length(start);
    if (!length)
        return (HelpLine){LINE_EXAMPLE, .text = start};
    return (HelpLine){LINE_ROW, arena_copy(arena, start, length),
                      start + length + strspn(start + length, " ")};
}

// Some lines are told only by their neighbours: a heading, and the rest of a row that wraps.
static void add_line(Topic *topic, const char *text, Arena *arena) {
    HelpLine line = classify(text, arena), *last = &topic->lines.items[topic->lines.count - 1];
    if (last->kind == LINE_ROW && line.kind != LINE_BLANK && strspn(text, " ") > 4) {
        last->text = arena_format(arena, "%s %s", last->text, text + strspn(text, " "));
        return;
    }
    if (last->kind == LINE_PROSE && line.kind == LINE_ROW && last[-1].kind == LINE_BLANK &&
        last->text[strlen(last->text) - 1] == ':')
        last->kind = LINE_HEADING;
    LIST_ADD(&topic->lines, line);
}

static void read_lines(Topic *topic, Arena *arena) {
    char *rest = arena_format(arena, "%s", topic->help);
    LIST_ADD(&topic->lines, (HelpLine){LINE_BLANK, .text = ""}); // so that each has one before it
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (strncmp(line, usage_label, strlen(usage_label)) == 0)
            topic->usage = line + strlen(usage_label);
        else
            add_line(topic, line, arena);
}

// `heddle cc --help` would ask the compiler, so a command is asked about through `heddle help`.
static bool ask(Topic *topic, const char *program, Arena *arena) {
    Arguments command = {0};
    if (!topic->parent)
        ARGUMENTS_ADD(&command, program, "help");
    else if (!topic->parent->parent)
        ARGUMENTS_ADD(&command, program, "help", topic->word);
    else
        ARGUMENTS_ADD(&command, program, topic->parent->word, topic->word, "--help");
    Process process;
    process_start(&process, &command, (ProcessOptions){"/dev/null", .capture_output = true});
    int status = process_wait(&process);
    topic->help = arena_format(arena, "%s", text_string(&process.output));
    process_free(&process);
    LIST_FREE(&command);
    read_lines(topic, arena);
    if (status != 0 || !topic->usage)
        print_error("'%s' gives no help with a line of usage", topic->name);
    return status == 0 && topic->usage;
}

bool topic_has_own_help(const Topic *topic) {
    return !topic->parent || strcmp(topic->help, topic->parent->help) != 0;
}

// Its usage goes on with COMMAND, VERB, or a choice such as show|apply.
static bool has_children(const Topic *topic) {
    if (!topic_has_own_help(topic))
        return false;
    const char *operand = topic->usage + strlen(topic->name);
    operand += strspn(operand, " ");
    return !topic->parent || strncmp(operand, "VERB", strlen("VERB")) == 0 ||
           islower((unsigned char)*operand);
}

// They are its first list.
static void add_children(Topics *topics, const Topic *parent, Arena *arena) {
    size_t before = topics->count;
    LIST_EACH (line, &parent->lines) {
        if (line->kind != LINE_ROW && topics->count > before)
            return;
        if (line->kind != LINE_ROW)
            continue;
        Topic *child = ARENA_NEW(arena, Topic);
        const char *word = arena_copy(arena, line->term, strcspn(line->term, " "));
        *child = (Topic){parent, word, arena_format(arena, "%s %s", parent->name, word),
                         .summary = line->text};
        LIST_ADD(topics, child);
    }
}

bool topics_read(Topics *topics, const char *program, Arena *arena) {
    Topic *root = ARENA_NEW(arena, Topic);
    *root = (Topic){.word = "heddle", .name = "heddle", .summary = "a workbench for parallel C"};
    LIST_ADD(topics, root);
    for (size_t i = 0; i < topics->count; i++) {
        if (!ask(topics->items[i], program, arena))
            return false;
        if (has_children(topics->items[i]))
            add_children(topics, topics->items[i], arena);
    }
    return true;
}

void topics_free(Topics *topics) {
    LIST_EACH (topic, topics)
        LIST_FREE(&(*topic)->lines);
    LIST_FREE(topics);
}
