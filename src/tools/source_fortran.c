#include "tools/source_fortran.h"

#include "base/strings.h"
#include "base/text.h"
#include "front/fortran/code.h"
#include "front/fortran/directive.h"

#include <ctype.h>
#include <string.h>

// Nothing but a declaration tells an array from a function, so the commonest are listed.
static const char not_arrays[] =
    "if elseif while case where forall read write print allocate deallocate max min amax1 amin1 "
    "dmax1 dmin1 max0 min0 abs sqrt exp log sin cos mod real dble int sum size";

static const struct {
    const char *fortran, *c;
} operators[] = {
    {".and.", " &&  "}, {".or.", " || "}, {".not.", "  !  "}, {".gt.", " >  "}, {".ge.", " >= "},
    {".lt.", " <  "},   {".le.", " <= "}, {".eq.", " == "},   {".ne.", " != "}, {"/=", "!="},
};

static bool is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool opens_subscripts(const char *code, const char *bracket, Arena *arena) {
    const char *end = bracket;
    while (end > code && end[-1] == ' ')
        end--;
    const char *start = end;
    while (start > code && is_name_character(start[-1]))
        start--;
    const char *name = arena_copy(arena, start, (size_t)(end - start));
    bool is_called = start - code >= 5 && string_starts(start - 5, "call ");
    return *name && !is_called && !code_mentions(not_arrays, strchr(not_arrays, 0), name);
}

static void respell(char *code, Arena *arena) {
    for (char *at = code; *at; at++) {
        for (size_t i = 0; i < COUNT_OF(operators); i++)
            if (code_after(at, operators[i].fortran))
                memcpy(at, operators[i].c, strlen(operators[i].fortran));
        if (*at == '%')
            *at = '.';
        char *close = *at == '(' ? at + 1 + (code_find(at + 1, "") - (at + 1)) : NULL;
        if (close && *close == ')' && opens_subscripts(code, at, arena)) {
            *at = '[';
            *close = ']';
        }
    }
}

const char *fortran_spelled_as_c(const char *fortran, Arena *arena) {
    char *code = fortran ? arena_string(arena, fortran) : NULL;
    if (code)
        respell(code, arena);
    return code;
}

const char *fortran_spelled_from_c(const char *code, Arena *arena) {
    char *fortran = code ? arena_string(arena, code) : NULL;
    for (char *at = fortran; at && *at; at++) {
        if (*at == '[' || *at == ']')
            *at = *at == '[' ? '(' : ')';
        else if (*at == '.' && isalpha((unsigned char)at[1]))
            *at = '%';
    }
    return fortran;
}

// With room for one more character.
static char *plain_code(const FortranLine *line, Arena *arena) {
    char *code = arena_take(arena, line->end + 2), quote = 0;
    memset(code, ' ', line->end);
    for (size_t i = line->start; i < line->end; i++) {
        char c = line->text[i];
        bool is_quote = quote ? c == quote : c == '"' || c == '\'';
        if (is_quote || !quote)
            code[i] = (char)tolower((unsigned char)c);
        if (is_quote)
            quote = (char)(quote ? 0 : c);
    }
    for (size_t i = line->end; i > 0 && isspace((unsigned char)code[i - 1]); i--)
        code[i - 1] = 0;
    return code;
}

static const char *code_of(const FortranFile *file, const Statement *statement, size_t index,
                           Arena *arena) {
    const FortranLine *line = &file->lines.items[index];
    Counter counter;
    if (statement->control && index == statement->first && !statement->shares_line &&
        code_read_counter(statement->control, &counter))
        return arena_format(arena, "%*sfor (%.*s = %ld;; %.*s %c= %ld)",
                            (int)strspn(line->text, " \t"), "", counter.name_length,
                            statement->control, counter.first, counter.name_length,
                            statement->control, counter.step < 0 ? '-' : '+', labs(counter.step));
    char *code = plain_code(line, arena);
    if (!*code)
        return code;
    if (statement->is_directive)
        *code = '#';
    else
        respell(code, arena);
    if (!statement->is_directive || index < statement->last)
        code[strlen(code)] = index < statement->last ? '\\' : ';';
    return code;
}

// With C's word for `do`, and with those clauses that anything asks for.
static const char *words_of(const Statement *directive, Arena *arena) {
    return arena_format(arena, "%s%s%s%s%s", directive->name,
                        directive->words & OMP_DO ? " for" : "",
                        code_after(directive->code, "taskwait") ? " taskwait" : "",
                        fortran_has_nowait(directive) ? " nowait" : "",
                        fortran_clause(directive, "collapse") ? " collapse" : "");
}

void source_read_fortran(SourceFile *file, const char *contents, Arena *arena) {
    FortranFile scanned;
    fortran_scan(&scanned, file->path, contents, fortran_form_of(file->path));
    LIST_EACH (line, &scanned.lines)
        LIST_ADD(&file->lines,
                 (SourceLine){arena_format(arena, "%s", line->text), "",
                              .comment = arena_format(arena, "%s", line->comment ?: "")});
    LIST_EACH (statement, &scanned.statements) {
        for (size_t i = statement->first; i <= statement->last && i < file->lines.count; i++)
            file->lines.items[i].code = code_of(&scanned, statement, i, arena);
        if (!statement->is_directive || (statement->words & OMP_END) || !file->lines.items)
            continue;
        SourceLine *line = &file->lines.items[statement->first];
        line->directive = words_of(statement, arena);
        line->last_line = (unsigned)(statement->end ?: statement)->last + 1;
    }
    fortran_free(&scanned);
}
