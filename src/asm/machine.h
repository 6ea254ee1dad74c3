// What differs between processors: the meaning of an instruction, and the code that we add.
#pragma once

#include "asm/listing.h"
#include "asm/strides.h"
#include "asm/tally.h"
#include "base/text.h"

// The names that added code uses; see runtime/profile/counted.h.
#define SYMBOL_CLOCK "__heddle_clock"
#define SYMBOL_ENTER "__heddle_call_enter"
#define SYMBOL_LEAVE "__heddle_call_leave"
#define SYMBOL_LOAD "__heddle_module_load_2"
#define LABEL_RUNS ".Lheddle_runs"
#define LABEL_CALL ".Lheddle_call"
#define LABEL_PIECE ".Lheddle_piece" // with the index of its first instruction
#define LABEL_MODULE ".Lheddle_module"

// Where code is being added, and what it must preserve there beyond the program's registers.
typedef struct {
    Text *output;
    Text *data; // for other sections; it is written when the block ends
    bool flags_live;
    bool frame_from_stack_pointer;
    bool scratch_in_use; // some instruction of the function has `uses_scratch`
    Tally tally;
} Gap;

// How one block is counted.
typedef struct {
    size_t runs; // the index of its count of runs
    unsigned weight;
    // Where there is a tally:
    bool tally_is_unset; // the function has just been entered, or a call has returned
    bool leaves;         // control may leave the function, so the clock must be right
    bool may_stay;       // it may also go on within it, without a call between
    bool loops;          // it branches to itself, and `runs` is odd, after a count that stays 0
} Count;

typedef struct Machine {
    const char *comment;

    // Fills in the machine's part of an instruction, given its mnemonic and operands.
    void (*decode)(Instruction *instruction, const Instruction *previous);
    bool (*uses_scratch)(const Instruction *instruction);

    // Adds the block's weight to the clock or the tally, and one to its runs.
    void (*count)(const Gap *gap, const Count *count);

    // The vector registers that hold no arguments and need not be kept. With none, there is no
    // tally.
    uint32_t tally_registers;
    uint32_t (*vectors_in)(Word text);
    void (*clear_tally)(const Gap *gap);
    // Follows a block that loops, whose runs were counted beside the tally.
    void (*end_loop)(const Gap *gap, const Count *count);

    // Writes an instruction that repeats, with code that charges its repetitions.
    void (*repeat)(const Gap *gap, const Instruction *instruction);
    void (*enter)(const Gap *gap, size_t call);
    void (*leave)(const Gap *gap);
    // The body of a function that hands the module to the runtime.
    const char *load_module;

    // NULL if this machine's addresses are not followed.
    Strides (*strides)(const Instruction *first, const Instruction *end);

    const char *jump;
    // Whether a branch may fall short of a target that is so many instructions away.
    bool (*falls_short)(const Instruction *branch, size_t distance);
} Machine;

extern const Machine machine_x86_64, machine_aarch64;

// Keeps the unwinding tables true after added code has moved the stack pointer down.
static inline void gap_note_push(const Gap *gap, int bytes) {
    if (gap->frame_from_stack_pointer)
        text_print(gap->output, "\t.cfi_adjust_cfa_offset %d\n", bytes);
}
