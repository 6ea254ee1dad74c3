// Puts the parts of the new code together, in the file's own indentation and line ends.
#include "loops/code/writer.h"

#include "base/strings.h"
#include "base/unicode.h"

#include <string.h>

enum {
    CODE_BUDGET = 5, // seconds
};

static const char *const macros[MACRO_COUNT][2] = {
    [MACRO_MIN] = {"LOOP_MIN", "(a, b) ((a) < (b) ? (a) : (b))"},
    [MACRO_MAX] = {"LOOP_MAX", "(a, b) ((a) > (b) ? (a) : (b))"},
    [MACRO_FLOOR] = {"LOOP_FLOOR", "(a, b) (((long)(a) - ((a) < 0 ? (b) - 1 : 0)) / (b))"},
    [MACRO_APART] = {"LOOP_APART", "(a, a_end, b, b_end) ((unsigned long)(a_end) <= (unsigned "
                                   "long)(b) || (unsigned long)(b_end) <= (unsigned long)(a))"},
};

const char *macro_name(Writer *writer, Macro macro) {
    const char *name = macros[macro][0];
    writer->uses[macro] = true;
    while (file_has_word(writer->nest->file, name))
        name = FORMAT(writer, "%s_", name);
    return name;
}

static void start_line(Writer *writer) {
    text_add(&writer->code->text, writer->margin);
    for (int i = 0; i < writer->indent; i++)
        text_add(&writer->code->text, writer->unit);
}

static void end_line(Writer *writer) {
    text_add_char(&writer->code->text, '\n');
    writer->line++;
}

void write_line(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    start_line(writer);
    text_vprint(&writer->code->text, format, arguments);
    end_line(writer);
    va_end(arguments);
}

static const char *line_around(const CFile *file, unsigned offset) {
    return file->text.bytes + offset - (file_place(file, offset).column - 1);
}

static const char *margin_at(Nest *nest, unsigned offset) {
    const char *line = line_around(nest->file, offset);
    return arena_copy(&nest->arena, line, strspn(line, " \t"));
}

void write_lines(Writer *writer, const char *text, unsigned origin) {
    const char *margin = margin_at(writer->nest, origin);
    for (bool is_continued = false;;) {
        size_t length = strcspn(text, "\r\n");
        if (length && !is_continued)
            start_line(writer);
        text_add_bytes(&writer->code->text, text, length);
        end_line(writer);
        is_continued = length && text[length - 1] == '\\';
        if (!text[length])
            return;
        text += length + 1 + (strncmp(text + length, "\r\n", 2) == 0);
        text += !is_continued && string_starts(text, margin) ? strlen(margin) : 0;
    }
}

static const char *unit_of(Nest *nest, const char *margin) {
    LIST_EACH (loop, &nest->loops) {
        const Term *body = child((*loop)->term, (*loop)->term->children.count - 1);
        const char *inner =
            margin_at(nest, body->kind == TERM_BLOCK && body->children.count ? child(body, 0)->start
                                                                             : body->start);
        if (!(*loop)->depth && strlen(inner) > strlen(margin) && string_starts(inner, margin))
            return inner + strlen(margin);
    }
    return *margin == '\t' ? "\t" : "    ";
}

// Whether several statements and directives can stand where the nest did, with no braces.
static bool stands_free(Writer *writer, isl_ast_node *tree) {
    Nest *nest = writer->nest;
    const char *after = nest->file->text.bytes + nest->span.end;
    LIST_EACH (local, &writer->locals)
        if (is_declared_around(writer, tree, local->variable))
            return false;
    return nest->roots.items[0]->parent->kind == TERM_BLOCK && !nest->expansions.count &&
           strchr("\r\n", after[strspn(after, " \t")]) &&
           file_place(nest->file, nest->span.start).column == strlen(writer->margin) + 1;
}

static void write_guarded(Writer *writer, isl_ast_node *tree) {
    Nest *nest = writer->nest;
    Arguments conditions = guard_conditions(writer);
    bool is_guarded = writer->code->has_fallback = conditions.count > 0;
    write_allocations(writer);
    for (size_t i = 0; i < conditions.count; i++)
        write_line(writer, "%s%s%s", i ? "    " : "if (", conditions.items[i],
                   i + 1 < conditions.count ? " &&" : ") {");
    writer->indent += is_guarded;
    write_loops(writer, tree);
    write_last_values(writer);
    if (is_guarded) {
        writer->indent--;
        write_line(writer, "} else { %s", FALLBACK_COMMENT);
        writer->indent++;
        write_lines(writer,
                    arena_copy(&nest->arena, nest->file->text.bytes + nest->span.start,
                               nest->span.end - nest->span.start),
                    nest->span.start);
        writer->indent--;
        write_line(writer, "}");
    }
    LIST_EACH (expansion, &nest->expansions)
        write_line(writer, "__builtin_free(%s);", (*expansion)->array->name);
    LIST_FREE(&conditions);
}

// Which macros are needed is known only once the rest is written.
static void write_whole(Writer *writer, isl_ast_node *tree) {
    Code *code = writer->code;
    bool has_braces = !stands_free(writer, tree);
    writer->indent = has_braces;
    write_guarded(writer, tree);
    Text body = code->text;
    code->text = (Text){0};
    writer->line = 0;
    if (has_braces) {
        text_print(&code->text, "%s{", writer->margin);
        end_line(writer);
    }
    for (Macro macro = 0; macro < MACRO_COUNT; macro++)
        if (writer->uses[macro])
            write_line(writer, "#define %s%s", macro_name(writer, macro), macros[macro][1]);
    LIST_EACH (line, &code->lines)
        line->line += writer->line;
    text_add(&code->text, text_string(&body));
    for (Macro macro = 0; macro < MACRO_COUNT; macro++)
        if (writer->uses[macro])
            write_line(writer, "#undef %s", macro_name(writer, macro));
    if (has_braces)
        text_print(&code->text, "%s}\n", writer->margin);
    text_free(&body);
}

const char *code_write(const Order *order, const Judgement *judgement, Parallelism parallelism,
                       Code *code) {
    Nest *nest = order->nest;
    nest_set_budget(nest, CODE_BUDGET);
    *code = (Code){.replaced = nest->span};
    Writer writer = {order,     nest, parallelism,
                     judgement, code, .margin = margin_at(nest, nest->span.start)};
    writer.unit = unit_of(nest, writer.margin);
    const char *complaint = names_choose(&writer);
    isl_ast_node *tree = complaint ? NULL : tree_build(&writer);
    if (tree)
        write_whole(&writer, tree);
    if (!complaint && nest_trouble(nest))
        complaint = FORMAT(&writer, "writing its code %s", nest_trouble(nest));
    isl_ast_node_free(tree);
    LIST_FREE(&writer.locals);
    return complaint;
}

void code_free(Code *code) {
    text_free(&code->text);
    LIST_FREE(&code->lines);
}

static const char *line_end_of(const CFile *file) {
    const char *end = strpbrk(text_string(&file->text), "\r\n");
    return !end || *end == '\n' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

static bool needs_cilk_header(const CFile *file, const Codes *codes) {
    LIST_EACH (code, codes)
        if (code->parallel_loops)
            return !strstr(text_string(&file->text), "cilk/cilk.h");
    return false;
}

Text codes_splice(const CFile *file, const Codes *codes, Parallelism parallelism) {
    const char *source = text_string(&file->text), *line_end = line_end_of(file);
    Text whole = {0};
    unsigned at = 0;
    if (parallelism == PARALLEL_CILK && needs_cilk_header(file, codes)) {
        at = file_skip_blank(file, unicode_bom_length(source));
        text_add_bytes(&whole, source, at);
        text_print(&whole, "#include <cilk/cilk.h>%s", line_end);
    }
    LIST_EACH (code, codes) {
        text_add_bytes(&whole, source + at, code->replaced.start - at);
        const char *text = text_string(&code->text);
        for (text += strspn(text, " \t"); *text && text[1]; text++)
            text_add_bytes(&whole, *text == '\n' ? line_end : text,
                           *text == '\n' ? strlen(line_end) : 1);
        at = code->replaced.end;
    }
    text_add_bytes(&whole, source + at, file->text.length - at);
    return whole;
}
