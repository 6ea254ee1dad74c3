#include "front/fortran/marker.h"

#include "front/fortran/directive.h"

#define __HEDDLE_EVENTS__
#include "heddle/abi.h"

#include <stdio.h>
#include <string.h>

enum {
    WRAP_COLUMN = 60,   // leaves room for a margin within fixed form's 72
    LITERAL_COLUMN = 16 // past this a literal starts a line, since it cannot be broken
};

typedef struct {
    const FortranFile *file;
    Text *output;
    size_t next_line; // the first that has not been dealt with
    bool is_in_step;  // the compiler's count of lines is right for that one
} Writer;

FortranMarker fortran_marker_new(FortranFile *file, Text *assembly) {
    return (FortranMarker){file, memory_new((file->statements.count + 1) * sizeof(Changes)),
                           assembly, 0};
}

Changes *fortran_changes(const FortranMarker *marker, const Statement *statement) {
    return &marker->changes[statement - marker->file->statements.items];
}

// All is pure, so that a mark may stand in a pure procedure. Without the `continue`, a `block` that
// follows a directive would be taken for the whole of its construct.
void fortran_add_call(Text *statements, MarkCall call) {
    const char *name = call.function + strspn(call.function, "_");
    Text dummies = {0}, declarations = {0}, arguments = {0};
    text_add(statements, "continue\nblock\nintrinsic int, loc, sizeof\ninterface\n");
    if (call.record) {
        text_print(statements, "pure subroutine %s() bind(c, name='__%s')\nend subroutine\n",
                   call.record, call.record);
        text_add(&dummies, ",r");
        text_print(&declarations, "import\nprocedure(%s) :: r\n", call.record);
        text_print(&arguments, ",%s", call.record);
    }
    for (size_t i = 0; i < COUNT_OF(call.values) && call.values[i]; i++) {
        text_print(&dummies, ",v%zu", i);
        text_print(&declarations, "integer(8), value :: v%zu\n", i);
        text_print(&arguments, ",int(%s, 8)", call.values[i]);
    }
    text_print(statements,
               "pure subroutine %s(%s) bind(c, name='%s')\n%send subroutine\nend interface\n", name,
               dummies.length ? dummies.bytes + 1 : "", call.function, text_string(&declarations));
    if (call.condition)
        text_print(statements, "if (%s) ", call.condition);
    text_print(statements, "call %s(%s)\nend block\n", name,
               arguments.length ? arguments.bytes + 1 : "");
    text_free(&dummies);
    text_free(&declarations);
    text_free(&arguments);
}

void fortran_add_bytes(Text *assembly, const char *string) {
    text_add(assembly, "\t.ascii \"");
    for (; *string; string++)
        text_print(assembly, *string < ' ' || strchr("\"\\\177", *string) ? "\\%03o" : "%c",
                   (unsigned char)*string);
    text_add(assembly, "\"\n");
}

const char *fortran_add_record(FortranMarker *marker, const char *section,
                               const char *const strings[3], unsigned line, unsigned kind,
                               unsigned padding) {
    Text *assembly = marker->assembly;
    const char *name = arena_format(&marker->file->arena, "heddle_record_%u", marker->records++);
    text_add(assembly, "\t.section .rodata\n");
    for (int i = 0; i < 3; i++) {
        text_print(assembly, ".L%s_%d:\n", name, i);
        fortran_add_bytes(assembly, strings[i]);
        text_add(assembly, "\t.byte 0\n");
    }
    text_print(assembly,
               "\t.section %s,\"aw\"\n\t.balign 8\n__%s:\n\t.quad .L%s_0, .L%s_1, .L%s_2\n"
               "\t.long %u, %u\n\t.fill %u\n",
               section, name, name, name, name, line, kind, padding);
    return name;
}

static unsigned site_kind(unsigned words) {
    static const struct {
        unsigned words, kind;
    } kinds[] = {
        {OMP_TASKLOOP, __heddle_site_omp_taskloop},
        {OMP_DO | OMP_LOOP, __heddle_site_omp_loop},
        {OMP_DISTRIBUTE, __heddle_site_omp_distribute},
        {OMP_SIMD, __heddle_site_omp_simd},
        {OMP_SECTIONS | OMP_SECTION, __heddle_site_omp_sections},
        {OMP_SINGLE, __heddle_site_omp_single},
        {OMP_PARALLEL, __heddle_site_omp_parallel},
        {OMP_TEAMS, __heddle_site_omp_teams},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (words & kinds[i].words)
            return kinds[i].kind;
    return __heddle_site_omp_task;
}

const char *fortran_add_site(FortranMarker *marker, const Statement *directive, bool listed) {
    const FortranLine *line = statement_line(marker->file, directive);
    return fortran_add_record(
        marker, listed ? "heddle_sites" : ".data",
        (const char *const[]){line->file, directive->procedure, directive->name}, line->number,
        site_kind(directive->words), 0);
}

static void write_position(Writer *writer, const FortranLine *line) {
    text_print(writer->output, "# %u \"", line->number);
    for (const char *at = line->file; *at; at++)
        text_print(writer->output, strchr("\"\\", *at) ? "\\%c" : "%c", *at);
    text_add(writer->output, "\"\n");
}

// Writes one statement, on as many lines as it needs, all with the number of `line`.
static void write_statement(Writer *writer, const FortranLine *line, const char *margin,
                            const char *text, size_t length) {
    bool is_fixed = writer->file->form.is_fixed;
    write_position(writer, line);
    text_print(writer->output, "%-5s ", margin);
    char quote = 0;
    for (size_t i = 0, column = 0; i < length; i++, column++) {
        bool is_quote = quote ? text[i] == quote : text[i] == '"' || text[i] == '\'';
        bool opens = is_quote && !quote && !(i && text[i - 1] == text[i]);
        if (!quote && (opens ? column > LITERAL_COLUMN : column >= WRAP_COLUMN && !is_quote)) {
            text_add(writer->output, is_fixed ? "\n" : "&\n");
            write_position(writer, line);
            text_print(writer->output, "%-5s&", *margin == '!' ? margin : "");
            column = 0;
        }
        text_add_char(writer->output, text[i]);
        if (is_quote)
            quote = (char)(quote ? 0 : text[i]);
    }
    text_add_char(writer->output, '\n');
    writer->is_in_step = false;
}

// The margin is the first statement's.
static void write_statements(Writer *writer, const FortranLine *line, const char *margin,
                             const char *text) {
    for (size_t length; *text; text += length + (text[length] != 0), margin = "") {
        length = strcspn(text, "\n");
        write_statement(writer, line, margin, text, length);
    }
}

static void copy_lines(Writer *writer, size_t end) {
    for (; writer->next_line < end; writer->next_line++) {
        const FortranLine *line = &writer->file->lines.items[writer->next_line];
        if (line->is_marker) {
            writer->is_in_step = false;
            continue;
        }
        if (!writer->is_in_step)
            write_position(writer, line);
        writer->is_in_step = true;
        text_print(writer->output, "%s\n", line->text);
    }
}

// What goes before a statement goes above its comments too, since one may be a hint for a loop. A
// jump to the statement must reach it, so it takes the label.
static void write_changed(Writer *writer, const Statement *statement, const Changes *changes) {
    const FortranLine *line = statement_line(writer->file, statement);
    char label[16] = "";
    if (statement->label)
        snprintf(label, sizeof label, "%u", statement->label);
    bool moves_label = *label && changes->before.length;
    write_statements(writer, statement_line(writer->file, statement + changes->is_for_next), label,
                     text_string(&changes->before));
    copy_lines(writer, statement->first);
    if (changes->replacement || statement->shares_line || moves_label) {
        write_statements(writer, line,
                         statement->is_directive ? "!$omp"
                         : moves_label           ? ""
                                                 : label,
                         changes->replacement ? changes->replacement : statement->text);
        writer->next_line = statement->last + 1;
    }
    copy_lines(writer, statement->last + 1);
    write_statements(writer, line, "", text_string(&changes->after));
}

bool fortran_marker_finish(FortranMarker *marker, Text *marked) {
    const FortranFile *file = marker->file;
    bool has_marks = false;
    LIST_EACH (statement, &file->statements)
        has_marks |= fortran_changes(marker, statement)->before.length > 0;
    Writer writer = {.file = file, .output = marked};
    // The compiler takes the first line for the name of the source, and loses a character of the
    // second unless that is a marker too.
    if (has_marks && file->lines.items[0].is_marker)
        text_print(marked, "%s\n", file->lines.items[0].text);
    else if (has_marks)
        write_position(&writer, &file->lines.items[0]);
    LIST_EACH (statement, &file->statements) {
        Changes *changes = fortran_changes(marker, statement);
        if (has_marks)
            write_changed(&writer, statement, changes);
        text_free(&changes->before);
        text_free(&changes->after);
    }
    free(marker->changes);
    return has_marks;
}
