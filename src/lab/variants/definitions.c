#include "lab/variants/definitions.h"

#include "base/strings.h"
#include "base/unicode.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_CONDITIONS = 64
};

// What has been seen of a declaration.
typedef struct {
    const char *start, *name, *body, *old_parameters;
    int braces, parentheses;
    bool is_static, has_initializer, ends_in_parameters, follows_macro;
} Progress;

static const char *end_of_line(const char *at) {
    for (; *at && *at != '\n'; at++)
        if (*at == '\\' && at[1])
            at += at[1] == '\r' && at[2] ? 2 : 1;
    return at;
}

static const char *skip_blank(const char *at) {
    for (;;) {
        if (isspace((unsigned char)*at))
            at++;
        else if (string_starts(at, "//"))
            at = end_of_line(at);
        else if (string_starts(at, "/*"))
            at = strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : at + strlen(at);
        else
            return at;
    }
}

static const char *skip_token(const char *at) {
    const char first = *at++;
    while (is_identifier_byte(first) && is_identifier_byte(*at))
        at++;
    if (first != '"' && first != '\'')
        return at;
    for (; *at && *at != first && *at != '\n'; at++)
        at += *at == '\\' && at[1];
    return at + (*at == first);
}

static const char *skip_directive(const char *at) {
    const char *end = end_of_line(at);
    while (at < end && !string_starts(at, "//")) {
        at = string_starts(at, "/*") && strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2
                                                             : skip_token(at);
        end = at > end ? end_of_line(at) : end;
    }
    return end;
}

static bool is_word(const char *at, const char *word) {
    return string_starts(at, word) && !is_identifier_byte(at[strlen(word)]);
}

static bool can_name_function(const char *word) {
    return is_identifier_byte(*word) && !is_word(word, "__attribute__") &&
           !is_word(word, "__asm__") && !is_word(word, "asm");
}

// In `int (*pick(void))(int)`, the name is within the first parentheses.
static void open_parenthesis(Progress *progress, const char *before, const char *after) {
    bool is_named = before && can_name_function(before) && *skip_blank(after) != '*';
    progress->follows_macro |= is_named && !progress->parentheses && progress->name;
    if (is_named && (!progress->parentheses || !progress->name))
        progress->name = before;
    if (!progress->parentheses++)
        progress->ends_in_parameters |=
            !before || !is_identifier_byte(*before) || can_name_function(before);
}

// As in `f(a, b) int`, where `at` is past the parenthesis.
static bool are_old_parameters(const char *at) {
    do {
        if (!is_identifier_byte(*(at = skip_blank(at))))
            return false;
        at = skip_blank(skip_token(at));
    } while (*at++ == ',');
    return at[-1] == ')' && can_name_function(skip_blank(at));
}

// Only a K&R definition has `; {` outside braces, so it is not known for one until then.
static void track_old_style(Progress *progress, Progress *head, const char *before,
                            const char *at) {
    if (progress->braces || progress->parentheses || !before)
        return;
    if (*at == '(' && can_name_function(before) && are_old_parameters(at + 1)) {
        *head = *progress;
        head->follows_macro = progress->name;
        head->name = before;
        head->old_parameters = at + 1;
        head->ends_in_parameters = true;
    } else if (*at == '{') {
        *progress = *before == ';' && head->start ? *head : *progress;
        *head = (Progress){0};
    }
}

// Returns whether the token ends a function.
static bool take_token(Progress *progress, const char *before, const char *at) {
    progress->start = progress->start ?: at;
    if (*at == '{' && !progress->braces++ && progress->ends_in_parameters &&
        !progress->has_initializer && !progress->parentheses)
        progress->body = at;
    if (*at == '}' && progress->braces)
        return !--progress->braces && progress->body;
    if (progress->braces)
        return false;
    if (*at == '(')
        open_parenthesis(progress, before, at + 1);
    progress->parentheses -= *at == ')' && progress->parentheses;
    if (progress->parentheses)
        return false;
    progress->is_static |= is_word(at, "static");
    progress->has_initializer |= *at == '=';
    progress->ends_in_parameters &= !is_word(at, "struct") && !is_word(at, "enum");
    if (*at == ';')
        *progress = (Progress){0};
    return false;
}

// Each branch of a condition starts from where the first did.
static void take_directive(const char *at, Progress *progress, Progress *saved, int *depth) {
    at += 1 + strspn(at + 1, " \t");
    if (!progress->braces && !progress->parentheses && !progress->name)
        *progress = (Progress){0};
    if (string_starts(at, "if") && (*depth)++ < MOST_CONDITIONS)
        saved[*depth - 1] = *progress;
    else if (string_starts(at, "el") && *depth && *depth <= MOST_CONDITIONS)
        *progress = saved[*depth - 1];
    else if (is_word(at, "endif") && *depth)
        --*depth;
}

Definitions definitions_find(const Text *source, Arena *arena) {
    Definitions found = {0};
    Progress progress = {0}, old_head = {0}, saved[MOST_CONDITIONS];
    int depth = 0;
    const char *text = text_string(source), *before = NULL;
    for (const char *at = text + unicode_bom_length(text); *(at = skip_blank(at));) {
        if (*at == '#') {
            take_directive(at, &progress, saved, &depth);
            at = skip_directive(at);
            continue;
        }
        track_old_style(&progress, &old_head, before, at);
        if (take_token(&progress, before, at)) {
            if (progress.name)
                LIST_ADD(
                    &found,
                    (Definition){arena_copy(arena, progress.name,
                                            (size_t)(skip_token(progress.name) - progress.name)),
                                 (size_t)(progress.start - text), (size_t)(progress.body - text),
                                 (size_t)(at + 1 - text),
                                 (size_t)((progress.old_parameters ?: text) - text),
                                 progress.is_static, progress.follows_macro});
            progress = (Progress){0};
        }
        before = at;
        at = skip_token(at);
    }
    return found;
}

bool definitions_mention(const Text *source, const char *name) {
    for (const char *at = text_string(source); *(at = skip_blank(at)); at = skip_token(at))
        if (is_word(at, name))
            return true;
    return false;
}

// `f(a) int a;` becomes `f()`.
static void close_old_head(char *parameters, char *body) {
    for (char *at = parameters; at < body; at++)
        *at = *at == '\n' || *at == '\r' ? *at : ' ';
    *strchr(parameters, ' ') = ')';
}

// Conditions and macros stay too, since they bear on what follows.
void definition_erase(const Definition *definition, bool keeps_head, Text *source) {
    keeps_head |= definition->follows_macro;
    char *at = source->bytes + (keeps_head ? definition->body : definition->start);
    const char *end = source->bytes + definition->end;
    if (keeps_head && definition->old_parameters)
        close_old_head(source->bytes + definition->old_parameters, at);
    if (keeps_head)
        *at++ = ';';
    while (at < end) {
        const char *next = skip_blank(at), *word = at + 1 + strspn(at + 1, " \t");
        bool stays = next == at && *at == '#' && !string_starts(word, "pragma") &&
                     !string_starts(word, "include");
        next = next > at ? next : *at == '#' ? skip_directive(at) : skip_token(at);
        for (; at < next && at < end; at++)
            if (!stays && *at != '\n' && *at != '\r')
                *at = ' ';
    }
}
