// Writes the records that the profiler's runtime reads. Only pieces and edges point into code, and
// they are in its section group, so the linker can still discard the duplicates of an inline
// function.
#include "asm/tables.h"

#include "asm/machine.h"

#define LABEL_FILE ".Lheddle_file"
#define MARK_PREFIX "__heddle_counted."
#define MODULE_GROUP "__heddle_module,comdat\n"

static const SourceFile *find_file(const Listing *listing, unsigned number) {
    LIST_EACH (file, &listing->files)
        if (file->number == number)
            return file;
    return NULL;
}

static void add_file_label(Text *output, const Listing *listing, const Instruction *instruction) {
    const SourceFile *file = find_file(listing, instruction->location.file);
    text_print(output, LABEL_FILE "%zu",
               file ? (size_t)(file - listing->files.items) : listing->files.count);
}

void tables_add_piece(Text *output, const Listing *listing, const Instruction *first, size_t block,
                      unsigned weight, bool forks, Strides strides) {
    size_t number = (size_t)(first - listing->instructions.items);
    text_print(output,
               "\t.pushsection\theddle_pieces,\"a?\",@progbits\n"
               "\t.p2align\t2\n"
               "\t.long\t" LABEL_PIECE "%zu-., " LABEL_RUNS "+%zu-., ",
               number, 8 * block);
    add_file_label(output, listing, first);
    text_print(output, "-., %u, %u\n\t.byte\t%d, %u\n\t.short\t%u\n\t.popsection\n",
               first->location.line, weight, forks, strides.streams,
               strides.bytes < UINT16_MAX ? strides.bytes : UINT16_MAX);
}

void tables_add_edge(Text *output, size_t block, size_t target) {
    text_print(output,
               "\t.pushsection\theddle_edges,\"a?\",@progbits\n"
               "\t.p2align\t2\n"
               "\t.long\t" LABEL_RUNS "+%zu-., " LABEL_PIECE "%zu-.\n"
               "\t.popsection\n",
               8 * block, target);
}

static void add_file_names(Text *output, const Listing *listing) {
    for (size_t i = 0; i < listing->files.count; i++) {
        const SourceFile *file = &listing->files.items[i];
        text_print(output, LABEL_FILE "%zu:\n", i);
        if (file->folder.length && !word_starts(file->name, "/"))
            text_print(output, "\t.ascii\t\"%.*s/\"\n", WORD_ARGUMENTS(file->folder));
        text_print(output, "\t.asciz\t\"%.*s\"\n", WORD_ARGUMENTS(file->name));
    }
    text_print(output, LABEL_FILE "%zu:\n\t.byte\t0\n", listing->files.count);
}

// Another file learns that a function counts itself by a weak reference to its mark.
static void add_marks(Text *output, const Listing *listing) {
    LIST_EACH (label, &listing->labels)
        if (label->is_function && label->is_global)
            text_print(output, "\t.weak\t\"" MARK_PREFIX "%.*s\"\n\"" MARK_PREFIX "%.*s\":\n",
                       WORD_ARGUMENTS(label->name), WORD_ARGUMENTS(label->name));
    text_add(output, "\t.byte\t0\n");
}

static void add_call_names(Text *output, const Calls *calls) {
    for (size_t i = 0; i < calls->count; i++)
        text_print(output,
                   ".Lheddle_callee%zu:\n\t.asciz\t\"%.*s\"\n"
                   ".Lheddle_caller%zu:\n\t.asciz\t\"%.*s\"\n",
                   i, WORD_ARGUMENTS(calls->items[i]->target), i,
                   WORD_ARGUMENTS(calls->items[i]->function));
}

static void add_counted_field(Text *output, const Listing *listing, Word callee) {
    const Label *label = listing_find_label(listing, callee);
    if (!callee.length || label)
        text_print(output, "\t.quad\t%d\n", label && label->is_function);
    else
        text_print(output, "\t.weak\t\"" MARK_PREFIX "%.*s\"\n\t.quad\t\"" MARK_PREFIX "%.*s\"\n",
                   WORD_ARGUMENTS(callee), WORD_ARGUMENTS(callee));
}

static void add_call(Text *output, const Listing *listing, const Instruction *call, size_t number) {
    // What main jumps to runs until the program ends, as if it had been called.
    bool is_tail = call->flow != FLOW_CALL && !word_is(call->function, "main");
    text_print(output, LABEL_CALL "%zu:\n\t.quad\t0\n", number);
    add_counted_field(output, listing, call->target);
    text_print(output, "\t.quad\t.Lheddle_callee%zu, .Lheddle_caller%zu, ", number, number);
    add_file_label(output, listing, call);
    text_print(output, "\n\t.long\t%u\n\t.short\t%d, 0\n", call->location.line, is_tail);
}

// The linker keeps one copy of this group in each executable or shared library.
static void add_module(Text *output, const Machine *machine) {
    static const char *const bounds[] = {"__start_heddle_pieces", "__stop_heddle_pieces",
                                         "__start_heddle_runs",   "__stop_heddle_runs",
                                         "__start_heddle_edges",  "__stop_heddle_edges"};
    text_add(output,
             "\t.section\t.bss.__heddle_module,\"awG\",@nobits," MODULE_GROUP "\t.p2align\t4\n"
             "\t.weak\t" SYMBOL_CLOCK "\n"
             "\t.hidden\t" SYMBOL_CLOCK "\n" SYMBOL_CLOCK ":\n"
             "\t.zero\t16\n"
             "\t.section\t.data.__heddle_module,\"awG\",@progbits," MODULE_GROUP
             "\t.p2align\t3\n" LABEL_MODULE ":\n"
             "\t.quad\t" SYMBOL_CLOCK "\n");
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        text_print(output, "\t.weak\t%s\n\t.hidden\t%s\n\t.quad\t%s\n", bounds[i], bounds[i],
                   bounds[i]);
    text_print(output,
               "\t.section\t.text.__heddle_module,\"axG\",@progbits," MODULE_GROUP "\t.p2align\t2\n"
               ".Lheddle_load:\n%s"
               "\t.section\t.init_array.00100,\"awG\",@init_array," MODULE_GROUP "\t.p2align\t3\n"
               "\t.quad\t.Lheddle_load\n",
               machine->load_module);
}

void tables_add(Text *output, const Listing *listing, const Calls *calls, size_t block_count) {
    text_add(output, "\n\t.section\t.rodata.__heddle_names,\"a\",@progbits\n");
    add_file_names(output, listing);
    add_call_names(output, calls);
    add_marks(output, listing);
    text_add(output, "\t.data\n\t.p2align\t3\n");
    for (size_t i = 0; i < calls->count; i++)
        add_call(output, listing, calls->items[i], i);
    text_print(output,
               "\t.section\theddle_runs,\"aw\",@nobits\n\t.p2align\t4\n" LABEL_RUNS
               ":\n\t.zero\t%zu\n",
               8 * block_count);
    add_module(output, listing->machine);
}
