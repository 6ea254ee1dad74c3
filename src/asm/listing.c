// Reads assembly as compilers write it: one statement a line, with the programmer's own assembly
// between marker comments. That is never looked into, beyond counting its statements.
#include "asm/listing.h"

#include "asm/machine.h"

#include <string.h>

typedef enum {
    SECTION_CODE, // or any that we do not know
    SECTION_DATA,
    SECTION_DEBUG,
} SectionKind;

typedef struct {
    Listing *listing;
    Word rest;
    LIST(Word) functions, globals;
    Word typed_function; // named by the latest .type, until its label comes
    Word function;
    Location location;
    bool piece_ended;
    SectionKind section_kind;
    bool catches_exceptions;
    // The lowest bit says whether the frame is found from the stack pointer. The others are the
    // states that .cfi_remember_state has saved.
    unsigned long frame_states;
    const char *refusal;
} Reader;

static Word comment_of(const Reader *reader, Word line) {
    line = word_trim(line);
    if (word_starts(line, "#")) // gcc's markers start so on every machine
        return word_trim(word_skip(line, 1));
    const char *comment = reader->listing->machine->comment;
    return word_starts(line, comment) ? word_trim(word_skip(line, strlen(comment))) : (Word){0};
}

static void note_mentions(Reader *reader, Word text) {
    while (text.length) {
        Word name = word_find_name(&text);
        if (word_starts(name, ".L"))
            LIST_ADD(&reader->listing->mentions, name);
    }
}

static Instruction *add_instruction(Reader *reader, Word text) {
    Listing *listing = reader->listing;
    LIST_ADD(&listing->instructions, (Instruction){
                                         .text = text,
                                         .function = reader->function,
                                         .location = reader->location,
                                         .starts_piece = reader->piece_ended,
                                         .entered_from_afar = reader->catches_exceptions,
                                         .frame_from_stack_pointer = reader->frame_states & 1,
                                     });
    reader->piece_ended = false;
    return &listing->instructions.items[listing->instructions.count - 1];
}

static uint32_t vectors_in(const Reader *reader, Word text) {
    const Machine *machine = reader->listing->machine;
    return machine->tally_registers ? machine->vectors_in(text) : 0;
}

static void read_instruction(Reader *reader, Word line) {
    static const Instruction none;
    const Machine *machine = reader->listing->machine;
    Instruction *instruction = add_instruction(reader, line);
    Word rest = word_before(line, machine->comment);
    instruction->mnemonic = word_take_name(&rest);
    instruction->operands = word_trim(rest);
    instruction->weight = 1;
    const Instruction *previous = reader->listing->instructions.count > 1 ? instruction - 1 : &none;
    instruction->held = previous->holds > 0;
    instruction->vectors = vectors_in(reader, instruction->operands);
    machine->decode(instruction, previous);
}

// .loc FILE LINE [COLUMN] ...
static void read_location(Reader *reader, Word rest) {
    Location location = {.file = word_take_number(&rest)};
    location.line = word_take_number(&rest);
    location.column = word_take_number(&rest);
    if (location.file != reader->location.file || location.line != reader->location.line)
        reader->piece_ended = true;
    reader->location = location;
}

// .file "NAME"  or  .file NUMBER ["FOLDER"] "NAME" ...
static void read_file_name(Reader *reader, Word rest) {
    if (word_starts(word_trim(rest), "\""))
        return;
    SourceFile file = {.number = word_take_number(&rest)};
    file.name = word_take_name(&rest);
    if (word_starts(word_trim(rest), "\"")) {
        file.folder = file.name;
        file.name = word_take_name(&rest);
    }
    LIST_ADD(&reader->listing->files, file);
}

static void read_frame_directive(Reader *reader, Word name, Word rest) {
    unsigned long *states = &reader->frame_states;
    if (word_among(name, ".cfi_lsda .cfi_endproc"))
        reader->catches_exceptions = word_is(name, ".cfi_lsda");
    if (word_is(name, ".cfi_startproc"))
        *states = 1;
    else if (word_is(name, ".cfi_endproc"))
        *states = 0;
    else if (word_is(name, ".cfi_remember_state"))
        *states = *states << 1 | (*states & 1);
    else if (word_is(name, ".cfi_restore_state"))
        *states >>= 1;
    else if (word_among(name, ".cfi_def_cfa .cfi_def_cfa_register"))
        *states = (*states & ~1UL) | word_among(word_find_name(&rest), "7 rsp 31 sp wsp");
    else if (word_is(name, ".cfi_escape") && word_among(word_take_name(&rest), "0xf 0x0f"))
        *states &= ~1UL; // DW_CFA_def_cfa_expression
}

static void read_type(Reader *reader, Word rest) {
    Word symbol = word_take_name(&rest);
    if (word_is(word_find_name(&rest), "function"))
        reader->typed_function = symbol;
}

// Labels after a function's last instruction do not lead to the next function.
static void end_function(Reader *reader) {
    Listing *listing = reader->listing;
    for (size_t i = listing->labels.count; reader->function.length && i-- > 0;) {
        Label *label = &listing->labels.items[i];
        if (label->instruction < listing->instructions.count)
            break;
        label->instruction = SIZE_MAX;
    }
    reader->function = (Word){0};
}

// .set NAME, FUNCTION
static void read_alias(Reader *reader, Word rest) {
    Word alias = word_take_name(&rest);
    Word original = word_take_name(&rest);
    LIST_EACH (function, &reader->functions)
        if (word_compare(*function, original) == 0)
            LIST_ADD(&reader->listing->labels,
                     (Label){.name = alias, .instruction = SIZE_MAX, .is_function = true});
}

static SectionKind kind_of_section(Word name) {
    if (word_starts(name, ".debug"))
        return SECTION_DEBUG;
    return word_starts(name, ".rodata") || word_starts(name, ".data") ||
                   word_starts(name, ".bss") || word_starts(name, ".gcc_except_table")
               ? SECTION_DATA
               : SECTION_CODE;
}

static void read_directive(Reader *reader, Word name, Word rest) {
    if (word_is(name, ".loc"))
        read_location(reader, rest);
    else if (word_starts(name, ".cfi_"))
        read_frame_directive(reader, name, rest);
    else if (word_among(name, ".long .quad .word .xword .hword .byte .2byte .4byte .uleb128")) {
        if (reader->section_kind != SECTION_DEBUG)
            note_mentions(reader, rest);
    } else if (word_among(name, ".section .text .data .bss"))
        reader->section_kind =
            kind_of_section(word_is(name, ".section") ? word_take_name(&rest) : name);
    else if (word_is(name, ".file"))
        read_file_name(reader, rest);
    else if (word_is(name, ".type"))
        read_type(reader, rest);
    else if (word_is(name, ".size"))
        end_function(reader);
    else if (word_among(name, ".globl .global .weak"))
        LIST_ADD(&reader->globals, word_take_name(&rest));
    else if (word_is(name, ".set") && !word_starts(word_trim(rest), ".L"))
        read_alias(reader, rest);
    else if (word_is(name, ".intel_syntax"))
        reader->refusal = "the profiler reads AT&T assembly only; build without -masm=intel";
}

static void read_label(Reader *reader, Word name) {
    if (reader->section_kind == SECTION_DEBUG)
        return;
    Label label = {.name = name, .instruction = SIZE_MAX};
    bool is_function = word_compare(name, reader->typed_function) == 0;
    if (is_function || (reader->function.length && reader->section_kind == SECTION_CODE))
        label.instruction = reader->listing->instructions.count;
    if (is_function) {
        label.is_function = true;
        reader->function = name;
        LIST_ADD(&reader->functions, name);
    }
    LIST_ADD(&reader->listing->labels, label);
    // Any label may bound an inlined call, except those at which gcc notes that a variable moved.
    if (!word_starts(name, ".LVL"))
        reader->piece_ended = true;
}

static unsigned count_statements(const Reader *reader, Word line) {
    unsigned count = 0;
    if (word_starts(word_trim(line), "#"))
        return 0;
    line = word_before(line, reader->listing->machine->comment);
    while (line.length) {
        Word statement = word_before(line, ";");
        line = word_skip(line, statement.length + 1);
        Word name = word_take_name(&statement);
        if (word_starts(statement, ":")) {
            statement = word_skip(statement, 1);
            name = word_take_name(&statement);
        }
        count += name.length && !word_starts(name, ".");
    }
    return count;
}

static bool ends_inline_assembly(const Reader *reader, Word line) {
    Word comment = comment_of(reader, line);
    return word_is(comment, "NO_APP") || word_is(comment, "End of file scope inline assembly");
}

// gcc leaves its own .loc and .file lines among the programmer's.
static void follow_locations(Reader *reader, Word line) {
    Word name = word_take_name(&line);
    if (word_among(name, ".loc .file"))
        read_directive(reader, name, line);
}

static void read_inline_assembly(Reader *reader, Word first_line) {
    Word line = first_line;
    unsigned weight = 0;
    size_t mentions = reader->listing->mentions.count;
    while (reader->rest.length && !ends_inline_assembly(reader, line)) {
        line = word_take_line(&reader->rest);
        weight += count_statements(reader, line);
        follow_locations(reader, line);
        if (!word_starts(word_trim(line), ".loc"))
            note_mentions(reader, line);
    }
    if (!reader->function.length)
        return;
    size_t length = (size_t)(line.start - first_line.start) + line.length;
    Instruction *instruction = add_instruction(reader, (Word){first_line.start, length});
    instruction->inline_assembly = true;
    instruction->vectors = vectors_in(reader, instruction->text);
    instruction->weight = weight;
    instruction->reads = weight ? FLAGS_ALL : 0;
    if (reader->listing->mentions.count > mentions) // perhaps an `asm goto`
        instruction->flow = FLOW_BRANCH;
}

static void read_line(Reader *reader, Word line) {
    Word rest = line;
    Word name = word_take_name(&rest);
    if (!name.length) {
        Word comment = comment_of(reader, line);
        if (word_is(comment, "APP") || word_is(comment, "Start of file scope inline assembly"))
            read_inline_assembly(reader, line);
    } else if (word_starts(rest, ":")) {
        read_label(reader, name);
    } else if (word_starts(name, ".")) {
        read_directive(reader, name, rest);
    } else if (word_starts(word_trim(rest), "=")) {
        return; // NAME = VALUE
    } else if (reader->function.length) {
        read_instruction(reader, line);
    }
}

// For AArch64, gcc opens with the architecture, and clang announces each function in a comment.
static const Machine *recognise_machine(Word assembly) {
    while (assembly.length) {
        Word line = word_take_line(&assembly);
        Word name = word_take_name(&line);
        if (word_among(name, ".ascii .asciz .string .file"))
            continue;
        if ((word_is(name, ".arch") && word_contains(line, "armv")) ||
            word_contains(line, "// -- Begin function"))
            return &machine_aarch64;
    }
    return &machine_x86_64;
}

static int compare_labels(const void *left, const void *right) {
    return word_compare(((const Label *)left)->name, ((const Label *)right)->name);
}

Label *listing_find_label(const Listing *listing, Word name) {
    if (!listing->labels.count)
        return NULL;
    Label key = {.name = name};
    return bsearch(&key, listing->labels.items, listing->labels.count, sizeof key, compare_labels);
}

Word listing_target(Word operand) {
    Word name = word_take_name(&operand);
    bool is_alias = word_starts(name, ".L") && word_contains(name, "$local");
    return is_alias ? word_before(word_skip(name, 2), "$local") : name;
}

Word listing_whole_function(Word part) {
    return word_before(word_before(part, ".cold"), ".__part.");
}

size_t listing_function_end(const Listing *listing, size_t first) {
    const Instruction *instructions = listing->instructions.items;
    Word name = listing_whole_function(instructions[first].function);
    size_t end = first + 1;
    while (end < listing->instructions.count &&
           word_compare(listing_whole_function(instructions[end].function), name) == 0)
        end++;
    return end;
}

static void index_labels(Reader *reader) {
    Listing *listing = reader->listing;
    LIST_SORT(&listing->labels, compare_labels);
    LIST_EACH (name, &reader->globals) {
        Label *label = listing_find_label(listing, *name);
        if (label)
            label->is_global = true;
    }
}

bool listing_read(Listing *listing, Word assembly, Diagnostics *diagnostics) {
    *listing = (Listing){.machine = recognise_machine(assembly)};
    Reader reader = {.listing = listing, .rest = assembly};
    while (reader.rest.length && !reader.refusal)
        read_line(&reader, word_take_line(&reader.rest));
    index_labels(&reader);
    LIST_FREE(&reader.functions);
    LIST_FREE(&reader.globals);
    if (reader.refusal)
        diagnostics_add(diagnostics, LEVEL_ERROR, (Place){0}, "%s", reader.refusal);
    return !reader.refusal;
}

void listing_free(Listing *listing) {
    LIST_FREE(&listing->instructions);
    LIST_FREE(&listing->labels);
    LIST_FREE(&listing->files);
    LIST_FREE(&listing->mentions);
}
