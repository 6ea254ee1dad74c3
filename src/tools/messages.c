#include "tools/messages.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

enum {
    LONGEST_LINE = 4096,
    MOST_NOTES = 20,
};

static const struct {
    const char *word;
    Level level;
} levels[] = {
    {"error", LEVEL_ERROR},      {"fatal error", LEVEL_ERROR},   {"warning", LEVEL_WARNING},
    {"style", LEVEL_WARNING},    {"performance", LEVEL_WARNING}, {"portability", LEVEL_WARNING},
    {"note", LEVEL_NOTE},        {"remark", LEVEL_NOTE},         {"info", LEVEL_NOTE},
    {"information", LEVEL_NOTE}, {"runtime error", LEVEL_ERROR},
};

typedef struct {
    Place place;
    const char *after_file; // the rest of the line
    const char *text;
    Level level;
    bool has_level;
} Message;

// Copies the next line without its colours, and moves `at` past it.
static void take_line(const char **at, const char *end, Text *line) {
    line->length = 0;
    text_add(line, "");
    for (bool in_escape = false; *at < end;) {
        char c = *(*at)++;
        if (c == '\n')
            break;
        if (c != '\033' && c != '\r' && c && !in_escape && line->length < LONGEST_LINE)
            text_add_char(line, c);
        in_escape = c == '\033' || (in_escape && !isalpha((unsigned char)c));
    }
}

// Reads `:NUMBER` if a colon follows it.
static bool take_number(const char **at, unsigned *number) {
    size_t digits = **at == ':' ? strspn(*at + 1, "0123456789") : 0;
    if (!digits || digits > 9 || (*at)[1 + digits] != ':')
        return false;
    *number = (unsigned)strtoul(*at + 1, NULL, 10);
    *at += 1 + digits;
    return true;
}

static void take_level(Message *message) {
    for (size_t i = 0; i < COUNT_OF(levels) && !message->has_level; i++) {
        size_t length = strlen(levels[i].word);
        if (strncasecmp(message->text, levels[i].word, length) == 0 &&
            message->text[length] == ':') {
            message->level = levels[i].level;
            message->has_level = true;
            message->text += length + 1 + strspn(message->text + length + 1, " ");
        }
    }
}

// Without a level, only a file that exists tells a message from a time of day.
static bool parse(const char *line, Locator locator, Arena *arena, Message *message) {
    const char *at = line + strcspn(line, ":");
    *message = (Message){.after_file = at};
    if (at == line || isspace((unsigned char)*line) || !take_number(&at, &message->place.line))
        return false;
    take_number(&at, &message->place.column);
    message->text = at + 1 + strspn(at + 1, " \t");
    take_level(message);
    const char *file = arena_copy(arena, line, (size_t)(message->after_file - line));
    message->place.file = locator.find ? locator.find(locator.context, file, arena) : file;
    return message->has_level || (*message->text && access(message->place.file, F_OK) == 0);
}

// As in `... [-Wunused]`.
static const char *rule_in(const char *text, Arena *arena) {
    const char *open = strrchr(text, '[');
    size_t length = open ? strcspn(open, " ]") : 0;
    bool is_rule = length > 2 && open > text && open[-1] == ' ' && strcmp(open + length, "]") == 0;
    return is_rule ? arena_copy(arena, open + 1, length - 1) : "message";
}

bool messages_have_room(const Result *result, Level level) {
    return result->findings.count < MESSAGES_MOST ||
           (level == LEVEL_ERROR && !result_has_fault(result));
}

static bool add_message(Result *result, const Message *message, Level usual) {
    Level level = message->has_level ? message->level : usual;
    Finding *last =
        result->findings.count ? &result->findings.items[result->findings.count - 1] : NULL;
    if (level == LEVEL_NOTE && last && last->level != LEVEL_NOTE) {
        if (last->related.count < MOST_NOTES)
            result_add_related(result, last, message->place, "%s", message->text);
        return true;
    }
    if (!messages_have_room(result, level))
        return false;
    result_add_finding(result, level, message->place, "%s", message->text)->rule =
        rule_in(message->text, &result->arena);
    return true;
}

size_t messages_read(const Text *log, Level usual, Locator locator, Result *result) {
    size_t left_out = 0;
    Text line = {0};
    for (const char *at = text_string(log), *end = at + log->length; at < end;) {
        take_line(&at, end, &line);
        Message message;
        // Finding a message's file is slow, so it is done only for those that are kept.
        if (left_out && parse(line.bytes, (Locator){0}, &result->arena, &message) &&
            !messages_have_room(result, message.has_level ? message.level : usual))
            left_out++;
        else if (parse(line.bytes, locator, &result->arena, &message))
            left_out += !add_message(result, &message, usual);
    }
    text_free(&line);
    return left_out;
}

void messages_relocate(Text *log, Locator locator) {
    Arena arena = {0};
    Text line = {0}, moved = {0};
    for (const char *at = text_string(log), *end = at + log->length; at < end;) {
        take_line(&at, end, &line);
        Message message;
        bool is_message = parse(line.bytes, locator, &arena, &message);
        text_print(&moved, "%s%s\n", is_message ? message.place.file : "",
                   is_message ? message.after_file : line.bytes);
    }
    text_free(&line);
    text_free(log);
    *log = moved;
    arena_free(&arena);
}
