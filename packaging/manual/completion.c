#include "completion.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Text *rows;
    Arena *arena;
    const Topic *topic;
    Arguments offered; // the topic's options so far
} Writer;

static const char lower_case[] = "abcdefghijklmnopqrstuvwxyz";

static void add_row(Writer *writer, const char *word, const char *takes, const char *description) {
    Text row = {0};
    text_print(&row, "%s|%s|%s|%s", writer->topic->name, word, takes, description);
    text_replace(&row, "'", "'\\''");
    text_print(writer->rows, " \\\n        '%s'", row.bytes);
    text_free(&row);
}

static bool names_file(const char *syntax) {
    static const char *const marks[] = {"FILE", "PATH", "FOLDER", "OUT", "COMPILER", "SUBMISSION"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(syntax, marks[i]))
            return true;
    return false;
}

// As in "by counting 'instructions' (default), or by 'time'".
static void find_quoted_choices(const char *text, Text *choices) {
    for (const char *quote = text; (quote = strchr(quote, '\'')); quote++) {
        int length = (int)strspn(quote + 1, lower_case);
        if (length && quote[1 + length] == '\'' && (quote == text || quote[-1] == ' '))
            text_print(choices, " %.*s", length, quote + 1);
    }
}

// As in "omp (default), cilk or none", which is the whole text or follows a colon.
static void find_listed_choices(const char *text, Text *choices) {
    const char *colon = strstr(text, ": ");
    Text list = {0};
    text_add(&list, colon ? colon + 2 : text);
    text_replace(&list, " (default)", "");
    bool offers_choice = strstr(text_string(&list), " or ");
    text_replace(&list, " or ", ",");
    text_replace(&list, ", ", ",");
    if (offers_choice && !strchr(list.bytes, ' ')) {
        text_replace(&list, ",", " ");
        text_print(choices, " %s", list.bytes);
    }
    text_free(&list);
}

static const char *what_it_takes(const char *value, const char *text, Arena *arena) {
    if (!*value)
        return "";
    if (names_file(value))
        return "file";
    if (strcmp(value, "COMMAND") == 0)
        return "program";
    // A name is one of the user's own, whatever its text may quote.
    if (strcmp(value, "NAME") == 0)
        return "text";
    Text choices = {0};
    find_quoted_choices(text, &choices);
    if (!choices.length)
        find_listed_choices(text, &choices);
    const char *takes = choices.length ? arena_format(arena, "=%s", choices.bytes + 1) : "text";
    text_free(&choices);
    return takes;
}

static bool is_offered(const Writer *writer, const char *name) {
    LIST_EACH (other, &writer->offered)
        if (strcmp(*other, name) == 0)
            return true;
    return false;
}

// Returns what the option takes. An alias takes `otherwise`, unless it names a value of its own.
static const char *add_option(Writer *writer, const char *at, const char *text,
                              const char *otherwise) {
    char *value = arena_copy(writer->arena, at, option_form_length(at));
    const char *name = strsep(&value, " ");
    const char *takes = value ? what_it_takes(value, text, writer->arena) : otherwise;
    if (!is_offered(writer, name)) {
        LIST_ADD(&writer->offered, name);
        add_row(writer, name, takes, text);
    }
    return takes;
}

// Returns what the last one takes.
static const char *add_options_in(Writer *writer, const char *syntax, const char *text) {
    const char *takes = "";
    for (const char *at = syntax; *at; at++) {
        bool starts_word = at == syntax || at[-1] == ' ' || at[-1] == '[';
        if (starts_word && *at == '-' && islower((unsigned char)at[strspn(at, "-")]))
            takes = add_option(writer, at, text, "");
    }
    return takes;
}

// A row's text may end in another way to say it: "; also -o", or "; or --script-file FILE".
static void add_option_row(Writer *writer, const HelpLine *row) {
    const char *takes = add_options_in(writer, row->term, row->text);
    const char *alias = strstr(row->text, "; also -") ?: strstr(row->text, "; or -");
    if (alias)
        add_option(writer, strchr(alias, '-'), row->text, takes);
}

static void add_options(Writer *writer) {
    LIST_EACH (line, &writer->topic->lines)
        if (line->kind == LINE_ROW && *line->term == '-')
            add_option_row(writer, line);
    add_options_in(writer, writer->topic->usage, "");
    add_option(writer, "--help", "print this help", "");
}

// `heddle help [COMMAND]` is followed by the same words as `heddle`.
static void add_children(Writer *writer, const Topics *topics) {
    const Topic *topic = writer->topic;
    bool explains = strcmp(topic->name, "heddle help") == 0;
    LIST_EACH (other, topics)
        if ((*other)->parent == (explains ? topic->parent : topic))
            add_row(writer, (*other)->word, !explains && names_file((*other)->usage) ? "file" : "",
                    (*other)->summary);
}

void completion_write_rows(Text *rows, const Topics *topics, Arena *arena) {
    LIST_EACH (topic, topics) {
        Writer writer = {rows, arena, .topic = *topic};
        add_children(&writer, topics);
        add_options(&writer);
        LIST_FREE(&writer.offered);
    }
}
