// x86-64 in AT&T syntax. An addition to memory is one instruction wherever the flags are dead, and
// seven elsewhere. So the list of instructions that read flags must be complete, while the list of
// those that overwrite them may err towards too few.
#include "asm/machine.h"

#define LABEL_WEIGHT ".Lheddle_weight"

enum {
    RED_ZONE = 128,
    BYTES_PER_INSTRUCTION = 16, // as the runtime charges for memcpy
};

// Matches with or without a size suffix.
static bool is_sized(Word mnemonic, const char *choices) {
    if (word_among(mnemonic, choices))
        return true;
    return mnemonic.length > 1 && word_among(word_skip(mnemonic, mnemonic.length - 1), "b w l q") &&
           word_among((Word){mnemonic.start, mnemonic.length - 1}, choices);
}

static unsigned flags_read(Word mnemonic) {
    if (is_sized(mnemonic, "jmp"))
        return 0;
    if (is_sized(mnemonic, "je jne jz jnz js jns jl jle jg jge"))
        return FLAG_OTHERS;
    bool reads = word_starts(mnemonic, "j") || word_starts(mnemonic, "set") ||
                 word_starts(mnemonic, "cmov") || word_starts(mnemonic, "fcmov") ||
                 word_starts(mnemonic, "cfcmov") || word_starts(mnemonic, "ccmp") ||
                 word_starts(mnemonic, "ctest") || word_starts(mnemonic, "loop") ||
                 is_sized(mnemonic, "adc sbb adcx adox rcl rcr pushf lahf cmc");
    return reads ? FLAGS_ALL : 0;
}

static unsigned flags_overwritten(const Instruction *instruction) {
    Word mnemonic = instruction->mnemonic;
    if (is_sized(mnemonic, "add sub cmp test and or xor neg imul mul div idiv adc sbb xadd cmpxchg "
                           "andn popcnt lzcnt tzcnt bsf bsr"))
        return FLAGS_ALL;
    if (word_among(word_skip(mnemonic, word_starts(mnemonic, "v")),
                   "comiss comisd ucomiss ucomisd ptest"))
        return FLAGS_ALL;
    // A shift by zero leaves the flags alone, and a count in %cl may be zero.
    if (is_sized(mnemonic, "shl shr sal sar") && !word_starts(instruction->operands, "%cl,") &&
        !word_starts(instruction->operands, "$0"))
        return FLAGS_ALL;
    return is_sized(mnemonic, "inc dec") ? FLAG_OTHERS : 0;
}

// Leaves the mnemonic empty if the line holds only prefixes.
static void skip_prefixes(Instruction *instruction) {
    while (word_among(instruction->mnemonic, "lock rep repz repe repnz repne notrack bnd data16 "
                                             "rex64 addr32 cs ds xacquire xrelease")) {
        instruction->repeats |= word_starts(instruction->mnemonic, "rep");
        instruction->mnemonic = word_take_name(&instruction->operands);
        instruction->operands = word_trim(instruction->operands);
    }
    instruction->repeats &= is_sized(instruction->mnemonic, "movs stos cmps scas");
}

// NAME, NAME@PLT or *NAME@GOTPCREL(%rip). Anything else is computed.
static Word target_of(Word operands) {
    if (!word_starts(operands, "*"))
        return listing_target(operands);
    operands = word_skip(operands, 1);
    Word name = word_take_name(&operands);
    return word_starts(operands, "@GOTPCREL") ? name : (Word){0};
}

static bool mentions_relocation(Word operands, const char *lower, const char *upper) {
    return word_contains(operands, lower) || word_contains(operands, upper);
}

// These are parts of a sequence, and follow no calling convention.
static bool is_special_call(const Instruction *call) {
    return mentions_relocation(call->operands, "@tlscall", "@TLSCALL") ||
           word_among(call->target, "__tls_get_addr mcount __fentry__ __morestack") ||
           word_starts(call->target, ".L");
}

static Flow flow_of(Word mnemonic) {
    if (is_sized(mnemonic, "call"))
        return FLOW_CALL;
    if (is_sized(mnemonic, "jmp"))
        return FLOW_JUMP;
    if (word_starts(mnemonic, "j") || word_starts(mnemonic, "loop") || word_is(mnemonic, "xbegin"))
        return FLOW_BRANCH;
    return is_sized(mnemonic, "ret ud2") ? FLOW_RETURN : FLOW_NEXT;
}

static void decode(Instruction *instruction, const Instruction *previous) {
    (void)previous;
    skip_prefixes(instruction);
    Word mnemonic = instruction->mnemonic, operands = instruction->operands;
    instruction->weight = mnemonic.length > 0;
    // The linker rewrites an access to a thread-local variable as a whole.
    instruction->holds = !mnemonic.length || mentions_relocation(operands, "@tlsgd", "@TLSGD") ||
                         mentions_relocation(operands, "@tlsld", "@TLSLD");
    instruction->landing = word_is(mnemonic, "endbr64");
    instruction->reads = flags_read(mnemonic);
    instruction->overwrites = flags_overwritten(instruction);
    instruction->flow = flow_of(mnemonic);
    if (instruction->flow != FLOW_NEXT && instruction->flow != FLOW_RETURN)
        instruction->target = target_of(operands);
    if (instruction->flow == FLOW_CALL && is_special_call(instruction)) {
        instruction->flow = FLOW_NEXT;
        instruction->vectors = UINT32_MAX;
    }
    if (word_is(mnemonic, "vzeroall"))
        instruction->vectors = UINT32_MAX;
}

static uint32_t vectors_in(Word text) {
    uint32_t vectors = 0;
    while (text.length) {
        Word name = word_find_name(&text);
        if (is_sized(name, "call") || word_is(name, "vzeroall")) // in inline assembly
            return UINT32_MAX;
        Word number = word_skip(name, 3);
        if (word_starts(name, "xmm") || word_starts(name, "ymm") || word_starts(name, "zmm"))
            vectors |= 1U << word_take_number(&number) % 32;
    }
    return vectors;
}

static bool uses_scratch(const Instruction *instruction) {
    (void)instruction;
    return false;
}

// A function that calls nothing may keep data below the stack pointer.
static void move_stack(const Gap *gap, int bytes) {
    text_print(gap->output, "\tleaq\t%d(%%rsp), %%rsp\n", -bytes);
    gap_note_push(gap, bytes);
}

static void push(const Gap *gap, const char *instruction) {
    text_print(gap->output, "\t%s\n", instruction);
    gap_note_push(gap, 8);
}

static void pop(const Gap *gap, const char *instruction) {
    text_print(gap->output, "\t%s\n", instruction);
    gap_note_push(gap, -8);
}

static void add_to(const Gap *gap, const char *symbol, size_t offset, unsigned amount) {
    if (!gap->flags_live) {
        text_print(gap->output, "\taddq\t$%u, %s+%zu(%%rip)\n", amount, symbol, offset);
        return;
    }
    move_stack(gap, RED_ZONE);
    push(gap, "pushq\t%rax");
    text_print(gap->output,
               "\tmovq\t%s+%zu(%%rip), %%rax\n"
               "\tleaq\t%u(%%rax), %%rax\n"
               "\tmovq\t%%rax, %s+%zu(%%rip)\n",
               symbol, offset, amount, symbol, offset);
    pop(gap, "popq\t%rax");
    move_stack(gap, -RED_ZONE);
}

static const char *vector_prefix(const Gap *gap) {
    return gap->tally.wide ? "v" : "";
}

// The tally is the low half of its register. The high half counts the runs of a block that loops.
static void add_to_tally(const Gap *gap, const char *source, size_t number) {
    text_print(gap->output, "\t%spaddq\t%s%zu(%%rip), ", vector_prefix(gap), source, number);
    if (gap->tally.wide)
        text_print(gap->output, "%%xmm%u, ", gap->tally.number);
    text_print(gap->output, "%%xmm%u\n", gap->tally.number);
}

static void clear_tally(const Gap *gap) {
    unsigned tally = gap->tally.number;
    if (gap->tally.wide)
        text_print(gap->output, "\tvpxor\t%%xmm%u, %%xmm%u, %%xmm%u\n", tally, tally, tally);
    else
        text_print(gap->output, "\tpxor\t%%xmm%u, %%xmm%u\n", tally, tally);
}

// A load that is wider than the latest store must wait for that to reach the cache.
static void add_clock_to_tally(const Gap *gap) {
    const Tally *tally = &gap->tally;
    if (tally->spare < 0) {
        add_to_tally(gap, SYMBOL_CLOCK "+", 0);
        return;
    }
    text_print(gap->output, "\t%smovq\t" SYMBOL_CLOCK "(%%rip), %%xmm%d\n\t%spaddq\t%%xmm%d, ",
               vector_prefix(gap), tally->spare, vector_prefix(gap), tally->spare);
    if (tally->wide)
        text_print(gap->output, "%%xmm%u, ", tally->number);
    text_print(gap->output, "%%xmm%u\n", tally->number);
}

static void count_in_tally(const Gap *gap, const Count *block) {
    text_print(gap->data,
               "\t.pushsection\t.rodata.cst16,\"aM\",@progbits,16\n"
               "\t.p2align\t4\n" LABEL_WEIGHT "%zu:\n"
               "\t.quad\t%u, %d\n"
               "\t.popsection\n",
               block->runs, block->weight, block->loops);
    if (block->tally_is_unset)
        clear_tally(gap);
    add_to_tally(gap, LABEL_WEIGHT, block->runs);
    if (!block->leaves)
        return;
    add_clock_to_tally(gap);
    text_print(gap->output, "\t%smovq\t%%xmm%u, " SYMBOL_CLOCK "(%%rip)\n", vector_prefix(gap),
               gap->tally.number);
    if (block->may_stay)
        clear_tally(gap);
}

static void count(const Gap *gap, const Count *block) {
    if (gap->tally.used && !(block->tally_is_unset && block->leaves && !block->may_stay))
        count_in_tally(gap, block);
    else if (block->weight)
        add_to(gap, SYMBOL_CLOCK, 0, block->weight);
    if (!block->loops)
        add_to(gap, LABEL_RUNS, 8 * block->runs, 1);
}

static void end_loop(const Gap *gap, const Count *block) {
    const char *prefix = vector_prefix(gap);
    unsigned tally = gap->tally.number;
    add_to_tally(gap, LABEL_RUNS "+", 8 * (block->runs - 1));
    text_print(gap->output,
               "\t%smovhps\t%%xmm%u, " LABEL_RUNS "+%zu(%%rip)\n"
               "\t%smovq\t%%xmm%u, %%xmm%u\n",
               prefix, tally, 8 * block->runs, prefix, tally, tally);
}

static void charge_repetitions(const Gap *gap, const char *operation, unsigned shift) {
    move_stack(gap, RED_ZONE);
    if (gap->flags_live)
        push(gap, "pushfq");
    push(gap, "pushq\t%rcx");
    text_print(gap->output, "\tshrq\t$%u, %%rcx\n\t%s\t%%rcx, " SYMBOL_CLOCK "(%%rip)\n", shift,
               operation);
    pop(gap, "popq\t%rcx");
    if (gap->flags_live)
        pop(gap, "popfq");
    move_stack(gap, -RED_ZONE);
}

static unsigned element_size(Word mnemonic) {
    Word suffix = word_skip(mnemonic, 4);
    return word_is(suffix, "q") ? 8 : word_is(suffix, "l") ? 4 : word_is(suffix, "w") ? 2 : 1;
}

// A copy or a fill runs %rcx times, and is charged by the byte. A search stops early, and is
// charged for each element by which %rcx went down.
static void repeat(const Gap *gap, const Instruction *instruction) {
    bool searches = is_sized(instruction->mnemonic, "cmps scas");
    unsigned per_instruction = BYTES_PER_INSTRUCTION / element_size(instruction->mnemonic);
    charge_repetitions(gap, "addq", searches ? 0 : (unsigned)__builtin_ctz(per_instruction));
    text_print(gap->output, "%.*s\n", WORD_ARGUMENTS(instruction->text));
    if (searches) {
        Gap after = *gap;
        after.flags_live = true;
        charge_repetitions(&after, "subq", 0);
    }
}

// The call's record is named in a no-op that the hook reads, which takes no register. Going through
// the GOT keeps lazy binding, which clobbers some, out of the way.
static void enter(const Gap *gap, size_t call) {
    text_print(gap->output,
               "\tcall\t*" SYMBOL_ENTER "@GOTPCREL(%%rip)\n"
               "\t.byte\t0x0f, 0x1f, 0x80\n"
               "\t.long\t" LABEL_CALL "%zu-.\n",
               call);
}

static void leave(const Gap *gap) {
    text_add(gap->output, "\tcall\t*" SYMBOL_LEAVE "@GOTPCREL(%rip)\n");
}

// The assembler widens a branch as far as it must.
static bool falls_short(const Instruction *branch, size_t distance) {
    (void)branch, (void)distance;
    return false;
}

const Machine machine_x86_64 = {
    .comment = "#",
    .decode = decode,
    .uses_scratch = uses_scratch,
    .count = count,
    .tally_registers = 0xff00,
    .vectors_in = vectors_in,
    .clear_tally = clear_tally,
    .end_loop = end_loop,
    .repeat = repeat,
    .enter = enter,
    .leave = leave,
    .load_module = "\tendbr64\n"
                   "\tleaq\t" LABEL_MODULE "(%rip), %rdi\n"
                   "\tjmp\t*" SYMBOL_LOAD "@GOTPCREL(%rip)\n",
    .strides = strides_on_x86_64,
    .jump = "jmp",
    .falls_short = falls_short,
};
