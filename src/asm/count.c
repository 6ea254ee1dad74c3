// Copies the assembly, adding a count to each block and the profiler's hooks around each call.
#include "asm/asm.h"
#include "asm/flow.h"
#include "asm/machine.h"
#include "asm/tables.h"

#include <string.h>

enum {
    MOST_PAID_AHEAD = 8, // instructions
};

typedef struct {
    const Listing *listing;
    const Machine *machine;
    Text *output;
    // Held back until the block ends: clang's assembler would give it the line of the next
    // instruction.
    Text data;
    const char *copied; // the input before this has been written
    Calls calls;
    size_t block_count;
    size_t function_first, function_end;
    bool scratch_in_use;
    Tally tally;
    bool tally_is_unset;
    // For each instruction that starts a block: what others have left for it to add to the clock,
    // less what they have added for it.
    int *owed;
    bool owes_leave;                  // a hooked call returns to the landing that comes next
    const Instruction *previous_call; // in the order of the text
} Writer;

static void copy_to(Writer *writer, const char *end) {
    text_add_bytes(writer->output, writer->copied, (size_t)(end - writer->copied));
    writer->copied = end;
}

static Gap gap_at(Writer *writer, const Instruction *instruction, unsigned live) {
    return (Gap){
        .output = writer->output,
        .data = &writer->data,
        .flags_live = live != 0,
        .frame_from_stack_pointer = instruction->frame_from_stack_pointer,
        .scratch_in_use = writer->scratch_in_use,
        .tally = writer->tally,
    };
}

static bool is_call(const Instruction *instruction) {
    return instruction->flow == FLOW_CALL || flow_is_tail_call(instruction);
}

// An event is the profiler's own doing, and no part of the program's work.
static unsigned weight_of(const Instruction *instruction) {
    Word target = instruction->target;
    return word_starts(target, "__heddle_on_") || word_starts(target, "__heddle_omp_")
               ? 0
               : instruction->weight;
}

// The event before it has already told the runtime of this call.
static bool is_spawned_call(const Writer *writer, const Instruction *call) {
    const Instruction *event = writer->previous_call;
    const Label *callee = listing_find_label(writer->listing, call->target);
    return event && word_is(event->target, "__heddle_on_spawn") && callee && callee->is_function &&
           event->location.file == call->location.file &&
           event->location.line == call->location.line;
}

static bool needs_hooks(const Writer *writer, const Instruction *instruction) {
    return is_call(instruction) && !word_contains(instruction->target, "__heddle_") &&
           !word_starts(instruction->target, "__cilkrts_") && !is_spawned_call(writer, instruction);
}

static void write_enter(Writer *writer, const Instruction *call) {
    Gap gap = gap_at(writer, call, 0);
    writer->machine->enter(&gap, writer->calls.count);
    LIST_ADD(&writer->calls, call);
}

static void write_leave(Writer *writer, const Instruction *after) {
    Gap gap = gap_at(writer, after, 0);
    writer->machine->leave(&gap);
}

static bool falls_short(const Writer *writer, const Instruction *branch, size_t index) {
    const Label *label = listing_find_label(writer->listing, branch->target);
    if (branch->flow != FLOW_BRANCH || !label)
        return false;
    size_t target = label->instruction;
    return writer->machine->falls_short(branch, target > index ? target - index : index - target);
}

// Sends a branch by way of a jump, which reaches further and has room for a hook before it.
static void write_detour(Writer *writer, const Instruction *branch, size_t index, bool hooked) {
    const char *target = branch->target.start;
    while (target > branch->operands.start && !strchr(" \t,", target[-1]))
        target--;
    Word head = {branch->text.start, (size_t)(target - branch->text.start)};
    const char *jump = writer->machine->jump;
    text_print(writer->output,
               "%.*s.Lheddle_taken%zu\n\t%s\t.Lheddle_past%zu\n.Lheddle_taken%zu:\n",
               WORD_ARGUMENTS(head), index, jump, index, index);
    if (hooked)
        write_enter(writer, branch);
    text_print(writer->output, "\t%s\t%.*s\n.Lheddle_past%zu:\n", jump,
               WORD_ARGUMENTS(word_skip(branch->text, head.length)), index);
}

// longjmp comes back from setjmp by an indirect jump, so a landing follows that call.
static bool returns_to_landing(const Writer *writer, size_t index) {
    const Instruction *call = &writer->listing->instructions.items[index];
    return index + 1 < writer->listing->instructions.count && call[1].landing &&
           call[1].function.start == call->function.start;
}

static void write_instruction(Writer *writer, size_t index) {
    const Instruction *instruction = &writer->listing->instructions.items[index];
    bool hooked = needs_hooks(writer, instruction);
    if (instruction->repeats) {
        Gap gap = gap_at(writer, instruction, instruction->live);
        writer->machine->repeat(&gap, instruction);
    } else if ((hooked && instruction->flow == FLOW_BRANCH) ||
               falls_short(writer, instruction, index)) {
        write_detour(writer, instruction, index, hooked);
    } else {
        if (hooked)
            write_enter(writer, instruction);
        text_print(writer->output, "%.*s\n", WORD_ARGUMENTS(instruction->text));
    }
    writer->copied = instruction->text.start + instruction->text.length;
    writer->copied += *writer->copied == '\n';

    bool returns = hooked && instruction->flow == FLOW_CALL;
    bool deferred = returns && returns_to_landing(writer, index);
    if (writer->owes_leave || (returns && !deferred))
        write_leave(writer, instruction);
    writer->owes_leave = deferred;
    if (is_call(instruction))
        writer->previous_call = instruction;
}

// The instruction before which a block is best counted, or `end` for after its last. Late is good:
// the flags are most often dead just before the comparison that ends the block.
static size_t choose_gap(const Listing *listing, size_t first, size_t end) {
    size_t best = end;
    bool best_is_cheap = false;
    for (size_t i = first; i < end; i++) {
        const Instruction *instruction = &listing->instructions.items[i];
        if (!instruction->held && !instruction->landing && (!instruction->live || !best_is_cheap)) {
            best = i;
            best_is_cheap = !instruction->live;
        }
        if (instruction->flow != FLOW_NEXT)
            return best;
    }
    return best_is_cheap || (best < end && flow_live_after(listing, end - 1)) ? best : end;
}

static unsigned total_weight(const Instruction *instructions, size_t first, size_t end) {
    unsigned weight = 0;
    for (size_t i = first; i < end; i++)
        weight += weight_of(&instructions[i]);
    return weight;
}

static bool starts_tasks(const Instruction *instruction) {
    return is_call(instruction) &&
           (word_contains(instruction->target, "__heddle_spawn_") ||
            word_among(instruction->target,
                       "__heddle_on_loop __heddle_omp_enter __heddle_omp_section"));
}

// The first instruction of the loop that this one closes, or SIZE_MAX.
static size_t loop_start(const Writer *writer, size_t index) {
    const Instruction *last = &writer->listing->instructions.items[index];
    if ((last->flow != FLOW_BRANCH && last->flow != FLOW_JUMP) || flow_is_tail_call(last))
        return SIZE_MAX;
    const Label *label = listing_find_label(writer->listing, last->target);
    return label && label->instruction >= writer->function_first && label->instruction <= index
               ? label->instruction
               : SIZE_MAX;
}

// None, unless the instruction before `end` closes an innermost loop.
static Strides strides_before(const Writer *writer, size_t end) {
    const Instruction *instructions = writer->listing->instructions.items;
    size_t first = loop_start(writer, end - 1);
    if (first == SIZE_MAX || !writer->machine->strides)
        return (Strides){0};
    for (size_t i = end - 1; i-- > first;) {
        size_t inner = loop_start(writer, i);
        if (instructions[i].flow == FLOW_RETURN || (inner != SIZE_MAX && inner > first))
            return (Strides){0};
    }
    return writer->machine->strides(instructions + first, instructions + end);
}

// Edges lead to a block's first piece, so that one is written even if it weighs nothing.
static void write_piece(Writer *writer, size_t first, size_t block_end, bool starts_block) {
    const Instruction *instructions = writer->listing->instructions.items;
    size_t end = first + 1;
    while (end < block_end && !instructions[end].starts_piece)
        end++;
    unsigned weight = total_weight(instructions, first, end);
    bool forks = starts_tasks(&instructions[end - 1]);
    if (!weight && !forks && !starts_block)
        return;
    text_print(writer->output, LABEL_PIECE "%zu:\n", first);
    tables_add_piece(&writer->data, writer->listing, &instructions[first], writer->block_count,
                     weight, forks, strides_before(writer, end));
}

static void write_edge(Writer *writer, size_t target) {
    if (target >= writer->function_first && target < writer->function_end &&
        writer->listing->instructions.items[target].starts_block)
        tables_add_edge(&writer->data, writer->block_count, target);
}

// For the block that ends just before `end`.
static void write_edges(Writer *writer, size_t end) {
    const Instruction *instructions = writer->listing->instructions.items;
    const Instruction *last = &instructions[end - 1];
    if (last->flow != FLOW_JUMP && last->flow != FLOW_RETURN)
        write_edge(writer, end);
    if ((last->flow != FLOW_JUMP && last->flow != FLOW_BRANCH) || flow_is_tail_call(last))
        return;
    const Label *label = listing_find_label(writer->listing, last->target);
    if (label)
        write_edge(writer, label->instruction);
    for (size_t i = writer->function_first; !last->target.length && i < writer->function_end; i++)
        if (instructions[i].is_computed_target)
            write_edge(writer, i);
}

static void write_count(Writer *writer, const Instruction *near, unsigned live,
                        const Count *count) {
    Gap gap = gap_at(writer, near, live);
    writer->machine->count(&gap, count);
}

// An event always returns, so a short block that only follows one can be charged with the block
// before, at the price of being in the wrong strand.
static unsigned pay_ahead(Writer *writer, size_t first) {
    const Instruction *instructions = writer->listing->instructions.items;
    const Instruction *call = &instructions[first - 1];
    bool is_event =
        word_among(call->target, "__heddle_on_spawn __heddle_on_spawn_end __heddle_on_sync") ||
        word_contains(call->target, "__heddle_spawn_");
    if (instructions[first].is_target || call->flow != FLOW_CALL || !is_event)
        return 0;
    size_t end = first + 1;
    while (end < writer->function_end && !instructions[end].starts_block)
        end++;
    unsigned weight = end - first <= MOST_PAID_AHEAD ? total_weight(instructions, first, end) : 0;
    writer->owed[first] -= (int)weight;
    return weight;
}

// A branch can leave its block's weight to the two blocks after it, if nothing else leads to them.
static bool put_off(Writer *writer, size_t end, unsigned weight) {
    const Instruction *instructions = writer->listing->instructions.items;
    const Label *label = listing_find_label(writer->listing, instructions[end - 1].target);
    if (instructions[end - 1].flow != FLOW_BRANCH || flow_is_tail_call(&instructions[end - 1]) ||
        !label || instructions[end].is_target || label->instruction <= end ||
        label->instruction >= writer->function_end)
        return false;
    const Instruction *target = &instructions[label->instruction];
    if (target->jumps_here != 1 || target->is_computed_target || !target->starts_block ||
        !instructions[end].starts_block ||
        (target[-1].flow != FLOW_JUMP && target[-1].flow != FLOW_RETURN))
        return false;
    writer->owed[end] += (int)weight;
    writer->owed[label->instruction] += (int)weight;
    return true;
}

// Additions to the clock in memory wait for each other, so the fewer the better.
static unsigned weight_to_add(Writer *writer, size_t first, size_t end) {
    unsigned weight = total_weight(writer->listing->instructions.items, first, end) +
                      (unsigned)writer->owed[first];
    if (end == writer->function_end)
        return weight;
    return !writer->tally.used && put_off(writer, end, weight) ? 0
                                                               : weight + pay_ahead(writer, end);
}

static Count plan_count(Writer *writer, size_t first, size_t end) {
    const Instruction *instructions = writer->listing->instructions.items;
    const Instruction *last = &instructions[end - 1];
    const Label *target = listing_find_label(writer->listing, last->target);
    bool computed = (last->flow == FLOW_JUMP || last->flow == FLOW_BRANCH) && !last->target.length;
    Count count = {
        .weight = weight_to_add(writer, first, end),
        .tally_is_unset = writer->tally_is_unset,
        .leaves = is_call(last) || last->flow == FLOW_RETURN || computed,
        .may_stay = last->flow == FLOW_BRANCH || computed,
    };
    count.loops = writer->tally.used && !count.leaves && last->flow == FLOW_BRANCH && target &&
                  target->instruction == first;
    if (count.loops)
        writer->block_count = (writer->block_count + 1) | 1;
    count.runs = writer->block_count;
    return count;
}

// After a call the tally is cleared at once if jumps also lead there, and otherwise when it is
// needed.
static void end_block(Writer *writer, size_t end, const Count *count) {
    const Instruction *last = &writer->listing->instructions.items[end - 1];
    Gap gap = gap_at(writer, last, 0);
    if (count->loops)
        writer->machine->end_loop(&gap, count);
    writer->tally_is_unset = last->flow == FLOW_CALL;
    if (writer->tally.used && writer->tally_is_unset && end < writer->listing->instructions.count &&
        last[1].is_target) {
        writer->machine->clear_tally(&gap);
        writer->tally_is_unset = false;
    }
    write_edges(writer, end);
    text_add(writer->output, text_string(&writer->data));
    text_free(&writer->data);
    writer->block_count++;
}

static void write_block(Writer *writer, size_t first, size_t end) {
    const Instruction *instructions = writer->listing->instructions.items;
    Count count = plan_count(writer, first, end);
    size_t gap = choose_gap(writer->listing, first, end);
    for (size_t i = first; i < end; i++) {
        copy_to(writer, instructions[i].text.start);
        if (i == first || instructions[i].starts_piece)
            write_piece(writer, i, end, i == first);
        if (i == gap)
            write_count(writer, &instructions[i], instructions[i].live, &count);
        write_instruction(writer, i);
    }
    if (gap == end)
        write_count(writer, &instructions[end - 1], flow_live_after(writer->listing, end - 1),
                    &count);
    end_block(writer, end, &count);
}

static void write_function(Writer *writer, size_t first, size_t end, uint32_t reserved_registers) {
    const Instruction *instructions = writer->listing->instructions.items;
    writer->tally = tally_choose(writer->listing, first, end, reserved_registers);
    writer->function_first = first;
    writer->function_end = end;
    writer->tally_is_unset = true;
    writer->scratch_in_use = false;
    for (size_t i = first; i < end; i++)
        writer->scratch_in_use |= writer->machine->uses_scratch(&instructions[i]);
    for (size_t i = first + 1; i <= end; i++)
        if (i == end || instructions[i].starts_block) {
            write_block(writer, first, i);
            first = i;
        }
}

static void write_listing(const Listing *listing, Word input, Text *output) {
    Writer writer = {
        .listing = listing, .machine = listing->machine, .output = output, .copied = input.start};
    writer.owed = memory_new((listing->instructions.count + 1) * sizeof *writer.owed);
    uint32_t reserved_registers = tally_reserved_registers(listing);
    for (size_t first = 0, end; first < listing->instructions.count; first = end) {
        end = listing_function_end(listing, first);
        write_function(&writer, first, end, reserved_registers);
    }
    copy_to(&writer, input.start + input.length);
    if (writer.block_count)
        tables_add(output, listing, &writer.calls, writer.block_count);
    LIST_FREE(&writer.calls);
    free(writer.owed);
}

bool asm_add_counting(const Text *assembly, Text *counted, Diagnostics *diagnostics) {
    Word input = {text_string(assembly), assembly->length};
    Listing listing;
    bool understood = listing_read(&listing, input, diagnostics);
    if (understood) {
        flow_analyse(&listing);
        write_listing(&listing, input, counted);
    }
    listing_free(&listing);
    return understood;
}
