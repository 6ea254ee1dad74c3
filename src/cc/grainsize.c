// The source is preprocessed again with its definitions kept (-dD). Those, with each pragma's
// expression at its place among them, make a small file that the host then expands.
#include "cc/grainsize.h"

#include "base/strings.h"
#include "cc/preprocess.h"

#include <ctype.h>
#include <string.h>

// Stands before each expression in that file.
static const char marker[] = "__heddle_grainsize__";

// Returns what follows `word` and any blanks before it, or NULL if `at` is NULL or has another.
static const char *after_word(const char *at, const char *word) {
    if (!at)
        return NULL;
    at += strspn(at, " \t");
    size_t length = strlen(word);
    bool whole = strncmp(at, word, length) == 0 &&
                 !(is_identifier_byte(word[0]) && is_identifier_byte(at[length]));
    return whole ? at + length : NULL;
}

// If the line is a grain-size pragma, returns the rest of it.
static const char *expression_of(const char *line) {
    const char *pragma = after_word(after_word(line, "#"), "pragma");
    const char *rest = after_word(after_word(pragma, "cilk"), "grainsize");
    return rest ? rest : after_word(pragma, "cilk_grainsize");
}

static const char *simd_clauses_of(const char *line) {
    return after_word(after_word(after_word(line, "#"), "pragma"), "simd");
}

// One of the two above.
typedef const char *Finder(const char *line);

static const char *next_line(const char *line) {
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

static bool has_name(const char *expression) {
    for (const char *at = expression; *at && *at != '\n'; at++)
        if (is_identifier_byte(*at) && !isdigit((unsigned char)*at) && !is_identifier_byte(at[-1]))
            return true;
    return false;
}

static bool has_names(const Text *text, Finder *find) {
    for (const char *line = text_string(text); *line; line = next_line(line)) {
        const char *expression = find(line);
        if (expression && has_name(expression))
            return true;
    }
    return false;
}

bool grainsize_has_names(const Text *text) {
    return has_names(text, expression_of);
}

static void collect_questions(const Text *with_definitions, Finder *find, Text *questions) {
    for (const char *line = text_string(with_definitions); *line; line = next_line(line)) {
        const char *directive = after_word(line, "#"), *expression = find(line);
        if (expression)
            text_print(questions, "%s %.*s\n", marker, (int)strcspn(expression, "\n"), expression);
        else if (after_word(directive, "define") || after_word(directive, "undef"))
            text_add_bytes(questions, line, (size_t)(next_line(line) - line));
    }
}

// Adds the answer after `*answers` on one line, and steps past it.
static void add_answer(Text *text, const char **answers) {
    const char *at = *answers + strlen(marker), *end = strstr(at, marker);
    *answers = end;
    for (; *at && at != end; at++)
        text_add_char(text, *at == '\n' ? ' ' : *at);
    text_add_char(text, '\n');
}

static void substitute(Text *text, Finder *find, const char *answers) {
    Text result = {0};
    answers = strstr(answers, marker);
    for (const char *line = text_string(text); *line; line = next_line(line)) {
        const char *expression = answers ? find(line) : NULL;
        text_add_bytes(&result, line, (size_t)((expression ? expression : next_line(line)) - line));
        if (expression)
            add_answer(&result, &answers);
    }
    text_free(text);
    *text = result;
}

static bool answer(Driver *driver, const Text *questions, Process *pass) {
    const char *path = driver_write_temporary(driver, "grainsize-pragmas.c", questions);
    if (!path)
        return false;
    Arguments arguments = {0};
    driver_add_options(driver, ROLE_GENERAL, &arguments);
    ARGUMENTS_ADD(&arguments, "-E", "-P", "-w", "-g0", "-x", "c", path);
    return pass_run_quietly(driver, pass, &arguments);
}

static bool expand(Driver *driver, const Input *input, Finder *find, Text *text) {
    if (input->preprocessed || !has_names(text, find))
        return true;
    Arguments arguments = {0};
    preprocess_add_options(driver, input, &arguments);
    LIST_ADD(&arguments, "-dD");
    input_add(input, &arguments);

    Process definitions = {0}, answers = {0};
    Text questions = {0};
    bool ok = pass_run_quietly(driver, &definitions, &arguments);
    if (ok) {
        collect_questions(&definitions.output, find, &questions);
        ok = answer(driver, &questions, &answers);
    }
    if (ok)
        substitute(text, find, text_string(&answers.output));
    text_free(&questions);
    process_free(&answers);
    process_free(&definitions);
    return ok;
}

bool grainsize_expand(Driver *driver, const Input *input, Text *text) {
    return expand(driver, input, expression_of, text);
}

bool grainsize_expand_simd(Driver *driver, const Input *input, Text *text) {
    return expand(driver, input, simd_clauses_of, text);
}
