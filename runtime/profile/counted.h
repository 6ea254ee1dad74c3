// What src/asm adds to a program, and the hooks that the added code calls.
//
// Each block of instructions adds its length to its module's clock, and one to its own count of
// runs. The clock gives work and span. The runs give the work of each line, loop and inlined call,
// at no cost beyond the addition. Each call is bracketed by two hooks, which keep every register.
#pragma once

#include <stdint.h>

#define COUNTED_EXPORT __attribute__((visibility("default")))

// One call instruction.
typedef struct {
    struct Account *account; // the runtime's; NULL at first
    uintptr_t counted;       // not 0 if the callee is known to count its own instructions
    const char *callee;      // empty for a call through a pointer
    const char *caller;
    const char *file;
    uint32_t line;
    uint16_t is_tail;  // a jump: no leave hook follows
    uint16_t is_plain; // the runtime's: it has an account, and needs nothing but a frame
} Call;

// Some instructions of one block, all from one source line and one inlined call.
typedef struct {
    int32_t code, runs, file; // addresses, each relative to its own field
    uint32_t line;
    uint32_t instructions;
    uint8_t forks; // not 0 if it ends by starting a spawn or a parallel loop
    // If it closes an innermost loop: the addresses that move on in each iteration, and by how many
    // bytes in all.
    uint8_t streams;
    uint16_t streamed;
} Piece;

// Control may pass within a function from one block, known by its count of runs, to another.
typedef struct {
    int32_t from_runs, to_code; // as in a Piece
} Edge;

static inline const void *piece_address(const int32_t *field) {
    return (const char *)field + *field;
}

// How far its code can reach, with what counting has added.
static inline uintptr_t piece_most_bytes(const Piece *piece) {
    enum {
        PER_INSTRUCTION = 15,
        ADDED = 128
    };
    return (uintptr_t)piece->instructions * PER_INSTRUCTION + ADDED;
}

// An executable or a shared library. Each has its own clock, so that it is one instruction away.
typedef struct {
    uint64_t *clock;
    const Piece *pieces, *pieces_end;
    const uint64_t *runs, *runs_end;
    const Edge *edges, *edges_end;
} Module;

// The executable's clock.
extern uint64_t __heddle_clock __attribute__((visibility("hidden")));

// Called before any other constructor of the module. The name carries this layout's version.
COUNTED_EXPORT void __heddle_module_load_2(const Module *module);

// The hooks in hooks.S save the general registers and call these. `stack` is the stack pointer as
// the program has it at the instruction, and `arguments` are the callee's first three.
void call_enter(Call *call, uintptr_t stack, const uintptr_t *arguments, const void *address);
void call_leave(uintptr_t stack);
