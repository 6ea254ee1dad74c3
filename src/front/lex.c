// Splits preprocessed text into tokens, following its line markers.

#include "base/strings.h"
#include "front/keywords.h"
#include "front/token.h"

#include <string.h>

typedef struct {
    Tokens *tokens;
    const char *at, *end;
    const SourceFile *file;
    uint32_t line;
    bool at_line_start, in_grainsize;
    Pragma *pragmas, *last_pragma; // waiting for their token
} Lexer;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_word_char(char c) {
    return (unsigned)((c | 0x20) - 'a') < 26 || c == '_' || is_digit(c) || c == '$' || (c & 0x80);
}

static const char *skip_blanks(const char *at) {
    return at + strspn(at, " \t");
}

static const char *line_end(const Lexer *lexer, const char *at) {
    const char *newline = memchr(at, '\n', (size_t)(lexer->end - at));
    return newline ? newline : lexer->end;
}

// Steps over `word` and the blanks after it, if it stands at `*at`.
static bool take_word(const char **at, const char *word) {
    size_t length = strlen(word);
    if (strncmp(*at, word, length) != 0 || is_word_char((*at)[length]))
        return false;
    *at = skip_blanks(*at + length);
    return true;
}

static Token *add_token(Lexer *lexer, int kind, const char *end) {
    LIST_ADD(&lexer->tokens->list, (Token){.text = lexer->at,
                                           .file = lexer->file,
                                           .pragmas = lexer->pragmas,
                                           .length = (uint32_t)(end - lexer->at),
                                           .line = lexer->line,
                                           .kind = kind});
    lexer->pragmas = NULL;
    lexer->at = end;
    lexer->at_line_start = false;
    return &lexer->tokens->list.items[lexer->tokens->list.count - 1];
}

static void count_lines(Lexer *lexer, const char *from, const char *to) {
    for (; from < to; from++)
        lexer->line += *from == '\n';
}

// `at` is the opening quote. A literal that is not closed ends with its line.
static const char *quoted_end(const Lexer *lexer, const char *at) {
    char quote = *at++;
    while (at < lexer->end && *at != quote && *at != '\n')
        at += *at == '\\' && at + 1 < lexer->end && at[1] != '\n' ? 2 : 1;
    return at < lexer->end && *at == quote ? at + 1 : at;
}

const char *line_marker_path(Arena *arena, const char *at, const char *end) {
    char *name = arena_take(arena, (size_t)(end - at) + 1), *out = name;
    while (at < end && *at != '"') {
        if (*at != '\\' || ++at == end) {
            if (at < end)
                *out++ = *at++;
        } else if (is_digit(*at)) {
            unsigned code = 0;
            for (int digits = 0; digits < 3 && at < end && is_digit(*at); digits++)
                code = 8 * code + (unsigned)(*at++ - '0');
            *out++ = (char)code;
        } else {
            *out++ = (char)(*at == 'n' ? '\n' : *at == 't' ? '\t' : *at);
            at++;
        }
    }
    return name;
}

// # LINE ["FILE" FLAGS]
static void read_line_marker(Lexer *lexer, const char *at, const char *end) {
    char *rest;
    lexer->line = (uint32_t)strtoul(at, &rest, 10) - 1;
    at = skip_blanks(rest);
    if (*at != '"')
        return;
    Arena *arena = lexer->tokens->arena;
    const char *flags = quoted_end(lexer, at);
    SourceFile *file = ARENA_NEW(arena, SourceFile);
    file->quoted = tokens_name(lexer->tokens, at, (size_t)(flags - at))->text;
    file->name = file->quoted == lexer->file->quoted ? lexer->file->name
                                                     : line_marker_path(arena, at + 1, flags);
    file->is_system = memchr(flags, '3', (size_t)(end - flags)) != NULL;
    lexer->file = file;
}

// #pragma cilk grainsize [=]   or   #pragma cilk_grainsize [=]
static bool read_grainsize(Lexer *lexer, const char *at) {
    if (!take_word(&at, "cilk_grainsize") &&
        !(take_word(&at, "cilk") && take_word(&at, "grainsize")))
        return false;
    add_token(lexer, TOKEN_GRAINSIZE, *at == '=' ? at + 1 : at);
    lexer->in_grainsize = true;
    return true;
}

static void add_pragma(Lexer *lexer, const char *end) {
    Arena *arena = lexer->tokens->arena;
    Pragma *pragma = ARENA_NEW(arena, Pragma);
    *pragma = (Pragma){arena_copy(arena, lexer->at, (size_t)(end - lexer->at)), lexer->file,
                       lexer->line, NULL, lexer->at};
    *(lexer->pragmas ? &lexer->last_pragma->next : &lexer->pragmas) = pragma;
    lexer->last_pragma = pragma;
}

static void read_directive(Lexer *lexer) {
    const char *at = skip_blanks(lexer->at + 1), *end = line_end(lexer, at);
    if (take_word(&at, "pragma")) {
        if (read_grainsize(lexer, at))
            return;
        add_pragma(lexer, end);
    } else {
        take_word(&at, "line");
        if (is_digit(*at))
            read_line_marker(lexer, at, end);
    }
    lexer->at = end;
}

static void read_number(Lexer *lexer) {
    const char *at = lexer->at + 1;
    while (is_word_char(*at) || *at == '.' || (*at == '\'' && is_word_char(at[1])) ||
           ((*at == '+' || *at == '-') && strchr("eEpP", at[-1])))
        at++;
    add_token(lexer, TOKEN_NUMBER, at);
}

// R"DELIMITER( ... )DELIMITER", which gcc accepts in C.
static void read_raw_string(Lexer *lexer, const char *quote) {
    char closing[20] = ")";
    size_t length = strcspn(quote + 1, "(\n");
    length = length < 16 ? length : 16;
    memcpy(closing + 1, quote + 1, length);
    closing[length + 1] = '"';
    const char *end = memmem(quote + 1, (size_t)(lexer->end - quote - 1), closing, length + 2);
    end = end ? end + length + 2 : lexer->end;
    add_token(lexer, TOKEN_STRING, end);
    count_lines(lexer, quote, end);
}

static void read_literal(Lexer *lexer, const char *quote) {
    add_token(lexer, *quote == '"' ? TOKEN_STRING : TOKEN_NUMBER, quoted_end(lexer, quote));
}

static bool is_encoding_prefix(const char *at, const char *end) {
    return at == end || (end - at == 1 && strchr("LuU", *at)) ||
           (end - at == 2 && at[0] == 'u' && at[1] == '8');
}

static bool is_universal_character(const char *at) {
    return at[0] == '\\' && (at[1] | 0x20) == 'u';
}

static void read_word(Lexer *lexer) {
    const char *start = lexer->at, *at = start;
    while (is_word_char(*at) || is_universal_character(at))
        at++;
    if ((*at == '"' || *at == '\'') && is_encoding_prefix(start, at)) {
        read_literal(lexer, at);
    } else if (*at == '"' && at[-1] == 'R' && is_encoding_prefix(start, at - 1)) {
        read_raw_string(lexer, at);
    } else {
        Name *name = tokens_name(lexer->tokens, start, (size_t)(at - start));
        name->mentions++;
        add_token(lexer, (int)name->keyword, at)->name = name;
    }
}

static void read_punctuator(Lexer *lexer) {
    static const struct {
        char text[4];
        int kind;
    } longer[] = {
        {"...", TOKEN_ELLIPSIS},
        {"<<=", TOKEN_OTHER_ASSIGN},
        {">>=", TOKEN_OTHER_ASSIGN},
        {"->", TOKEN_ARROW},
        {"++", TOKEN_INCREMENT},
        {"--", TOKEN_DECREMENT},
        {"<<", TOKEN_SHIFT},
        {">>", TOKEN_SHIFT},
        {"<=", TOKEN_LESS_EQUAL},
        {">=", TOKEN_GREATER_EQUAL},
        {"==", TOKEN_EQUAL},
        {"!=", TOKEN_NOT_EQUAL},
        {"&&", TOKEN_AND},
        {"||", TOKEN_OR},
        {"+=", TOKEN_ADD_ASSIGN},
        {"-=", TOKEN_SUBTRACT_ASSIGN},
        {"*=", TOKEN_OTHER_ASSIGN},
        {"/=", TOKEN_OTHER_ASSIGN},
        {"%=", TOKEN_OTHER_ASSIGN},
        {"&=", TOKEN_OTHER_ASSIGN},
        {"^=", TOKEN_OTHER_ASSIGN},
        {"|=", TOKEN_OTHER_ASSIGN},
        {"<:", '['},
        {":>", ']'},
        {"<%", '{'},
        {"%>", '}'},
    };
    const char *at = lexer->at;
    bool is_short = *at == '(' || *at == ')' || *at == ',' || *at == ';' || at[1] == ' ';
    // C++'s vector<::name> has no digraph.
    is_short |= string_starts(at, "<::") && at[3] != ':' && at[3] != '>';
    for (size_t i = 0; !is_short && i < COUNT_OF(longer); i++) {
        const char *text = longer[i].text;
        if (at[0] == text[0] && at[1] == text[1] && (!text[2] || at[2] == text[2])) {
            add_token(lexer, longer[i].kind, at + strlen(text));
            return;
        }
    }
    add_token(lexer, *at ? (unsigned char)*at : '\\', at + 1);
}

static void skip_block_comment(Lexer *lexer) {
    const char *end = memmem(lexer->at + 2, (size_t)(lexer->end - lexer->at - 2), "*/", 2);
    end = end ? end + 2 : lexer->end;
    count_lines(lexer, lexer->at, end);
    lexer->at = end;
}

static void end_line(Lexer *lexer) {
    if (lexer->in_grainsize)
        add_token(lexer, TOKEN_GRAINSIZE_END, lexer->at);
    lexer->in_grainsize = false;
    lexer->at_line_start = true;
    lexer->line++;
    lexer->at++;
}

static void read_next(Lexer *lexer) {
    const char *at = lexer->at;
    if (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\f' || *at == '\v')
        lexer->at++;
    else if (*at == '\n')
        end_line(lexer);
    else if (is_digit(*at) || (*at == '.' && is_digit(at[1])))
        read_number(lexer);
    else if (is_word_char(*at) || is_universal_character(at))
        read_word(lexer);
    else if (*at == '"' || *at == '\'')
        read_literal(lexer, at);
    else if (*at == '#' && lexer->at_line_start)
        read_directive(lexer);
    else if (*at == '/' && at[1] == '*')
        skip_block_comment(lexer);
    else if (*at == '/' && at[1] == '/')
        lexer->at = line_end(lexer, at);
    else
        read_punctuator(lexer);
}

void tokens_read(Tokens *tokens, Arena *arena, const char *text, size_t length, Dialect dialect) {
    static const SourceFile unnamed = {"<input>", "\"<input>\"", false};
    *tokens = (Tokens){.arena = arena, .text = text, .length = length};
    keywords_declare(tokens, dialect);
    Lexer lexer = {.tokens = tokens, .at = text, .end = text + length, .file = &unnamed, .line = 1};
    add_token(&lexer, TOKEN_END, text);
    lexer.at_line_start = true;
    while (lexer.at < lexer.end)
        read_next(&lexer);
    add_token(&lexer, TOKEN_END, lexer.end);
    keywords_settle(tokens);
}
