// Follows how much each register grows from one iteration to the next. Whatever is not understood
// is taken to stand still, so a look-up in a table is no stream, and errors are towards too few.
#include "asm/strides.h"

#include <stdlib.h>
#include <string.h>

enum {
    REGISTERS = 16,
    NO_REGISTER = REGISTERS, // has a value too, which stays zero
    STACK_POINTER = 4,
    CALLER_SAVED = 0x0fc7,
    MOST_STREAMS = 64,
    CACHE_LINE = 64,
    NEIGHBOURS = 512, // addresses this many bytes apart may be one stream, unrolled
    LARGEST_STRIDE = 1 << 24,
};

typedef struct {
    long stride;
    unsigned origin; // equal for values that differ by a constant
} Value;

typedef struct {
    long offset;
    unsigned base, index, scale;
} Address;

typedef struct {
    Value base, index;
    long offset, stride;
    long touched; // bytes
} Stream;

typedef struct {
    Value values[REGISTERS + 1];
    unsigned origins;
    Stream streams[MOST_STREAMS];
    unsigned stream_count;
} Walk;

static unsigned register_of(Word operand) {
    static const char *const names[REGISTERS] = {
        "%rax %eax %ax %al", "%rcx %ecx %cx %cl",  "%rdx %edx %dx %dl",  "%rbx %ebx %bx %bl",
        "%rsp %esp",         "%rbp %ebp %bp %bpl", "%rsi %esi %si %sil", "%rdi %edi %di %dil",
        "%r8 %r8d %r8b",     "%r9 %r9d %r9b",      "%r10 %r10d %r10b",   "%r11 %r11d %r11b",
        "%r12 %r12d %r12b",  "%r13 %r13d %r13b",   "%r14 %r14d %r14b",   "%r15 %r15d %r15b"};
    operand = word_trim(operand);
    unsigned number = word_starts(operand, "%") ? 0 : NO_REGISTER;
    while (number < REGISTERS && !word_among(operand, names[number]))
        number++;
    return number;
}

static Word take_operand(Word *rest) {
    size_t length = 0;
    for (int depth = 0; length < rest->length && (depth || rest->start[length] != ','); length++)
        depth += (rest->start[length] == '(') - (rest->start[length] == ')');
    Word operand = word_trim((Word){rest->start, length});
    *rest = word_skip(*rest, length + (length < rest->length));
    return operand;
}

static Word operands_of(const Instruction *instruction) {
    return word_trim(word_before(instruction->operands, "#"));
}

static Word first_operand(const Instruction *instruction) {
    Word rest = operands_of(instruction);
    return take_operand(&rest);
}

static unsigned register_written(const Instruction *instruction) {
    Word mnemonic = instruction->mnemonic, last = {0};
    if (word_starts(mnemonic, "cmp") || word_starts(mnemonic, "test") ||
        word_starts(mnemonic, "push"))
        return NO_REGISTER;
    for (Word rest = operands_of(instruction); rest.length;)
        last = take_operand(&rest);
    return register_of(last);
}

// A symbol stands for an offset that is far from any other's.
static long offset_of(Word text) {
    unsigned long offset = 0;
    for (const char *next = text.start, *end = next + text.length; next < end;) {
        char *after;
        long number = strtol(next, &after, 0);
        if (after > next) {
            offset += (unsigned long)number;
            next = after;
            continue;
        }
        unsigned hash = 0;
        for (next += *next == '+' || *next == '-'; next < end && *next != '+' && *next != '-';
             next++)
            hash = 31 * hash + (unsigned char)*next;
        offset += (unsigned long)hash << 24;
    }
    return (long)(offset << 4) / 16;
}

static bool read_address(Word operand, Address *address) {
    Word before = word_before(operand, "(");
    if (before.length == operand.length)
        return false;
    Word rest = word_before(word_skip(operand, before.length + 1), ")");
    address->offset = offset_of(before);
    address->base = register_of(take_operand(&rest));
    address->index = register_of(take_operand(&rest));
    address->scale = rest.length ? word_take_number(&rest) : 1;
    return true;
}

// What an instruction adds to its register, if that is a constant; otherwise 0.
static long constant_step(const Instruction *instruction) {
    Word mnemonic = instruction->mnemonic, source = first_operand(instruction);
    long constant = word_starts(source, "$") ? offset_of(word_skip(source, 1)) : 0;
    Address address;
    if (word_among(mnemonic, "leaq leal") && read_address(source, &address) &&
        address.base == register_written(instruction) && address.index == NO_REGISTER)
        constant = address.offset;
    else if (word_among(mnemonic, "incq incl decq decl"))
        constant = word_starts(mnemonic, "inc") ? 1 : -1;
    else if (word_among(mnemonic, "subq subl"))
        constant = -constant;
    else if (!word_among(mnemonic, "addq addl"))
        return 0;
    return labs(constant) < LARGEST_STRIDE ? constant : 0;
}

// An index may be stepped in a copy, which is then moved back. So each register is followed as the
// sum of a constant and some register's value at the start.
static void find_counters(Walk *walk, const Instruction *first, const Instruction *end) {
    struct {
        unsigned start;
        long added;
    } sums[REGISTERS + 1];
    for (unsigned i = 0; i <= REGISTERS; i++)
        sums[i].start = i, sums[i].added = 0;
    for (const Instruction *each = first; each < end; each++) {
        unsigned target = register_written(each), source = register_of(first_operand(each));
        Address address = {.index = NO_REGISTER};
        for (unsigned i = 0; each->flow == FLOW_CALL && i < REGISTERS; i++)
            sums[i].start = CALLER_SAVED >> i & 1 ? NO_REGISTER : sums[i].start;
        if (target == NO_REGISTER)
            continue;
        if (word_starts(each->mnemonic, "lea") && read_address(first_operand(each), &address))
            source = address.index == NO_REGISTER ? address.base : NO_REGISTER;
        else if (constant_step(each))
            source = target, address.offset = constant_step(each);
        else if (!word_among(each->mnemonic, "movq movl movslq"))
            source = NO_REGISTER;
        sums[target] = sums[source];
        sums[target].added += address.offset % LARGEST_STRIDE;
    }
    for (unsigned i = 0; i < REGISTERS; i++)
        walk->values[i] =
            (Value){sums[i].start == i && i != STACK_POINTER ? sums[i].added : 0, ++walk->origins};
}

static long stride_of(const Walk *walk, Address address) {
    return walk->values[address.base].stride +
           walk->values[address.index].stride * (long)address.scale;
}

static long stride_after(const Walk *walk, const Instruction *instruction, unsigned target) {
    Word mnemonic = instruction->mnemonic, source = first_operand(instruction);
    long own = walk->values[target].stride, other = walk->values[register_of(source)].stride;
    Address address;
    if (word_starts(mnemonic, "lea") && read_address(source, &address))
        return stride_of(walk, address);
    if (word_among(mnemonic, "addq addl subq subl"))
        return word_starts(mnemonic, "add") ? own + other : own - other;
    if (word_among(mnemonic, "salq sall shlq shll") && word_starts(source, "$"))
        return own * (1L << (offset_of(word_skip(source, 1)) & 31));
    return 0;
}

static void follow(Walk *walk, const Instruction *instruction) {
    unsigned target = register_written(instruction);
    for (unsigned i = 0; instruction->flow == FLOW_CALL && i < REGISTERS; i++)
        if (CALLER_SAVED >> i & 1)
            walk->values[i] = (Value){0, ++walk->origins};
    if (target == NO_REGISTER || constant_step(instruction))
        return;
    unsigned source = register_of(first_operand(instruction));
    if (source != NO_REGISTER && word_among(instruction->mnemonic, "movq movl movslq")) {
        walk->values[target] = walk->values[source];
        return;
    }
    long stride = stride_after(walk, instruction, target);
    walk->values[target] = (Value){labs(stride) < LARGEST_STRIDE ? stride : 0, ++walk->origins};
}

// At most. It matters only where a stride leaves whole cache lines out.
static long width_of(const Instruction *instruction) {
    Word operands = operands_of(instruction), mnemonic = instruction->mnemonic;
    if (word_contains(operands, "%zmm"))
        return 64;
    if (word_contains(operands, "%ymm"))
        return 32;
    bool is_scalar = word_contains(mnemonic, "sd") || word_contains(mnemonic, "ss");
    return word_contains(operands, "%xmm") && !is_scalar ? 16 : 8;
}

static void note_access(Walk *walk, Address address, long width) {
    Stream access = {walk->values[address.base], walk->values[address.index], address.offset,
                     labs(stride_of(walk, address)), width};
    if (!access.stride)
        return;
    for (Stream *stream = walk->streams; stream < walk->streams + walk->stream_count; stream++)
        if (stream->base.origin == access.base.origin &&
            stream->index.origin == access.index.origin &&
            labs(stream->offset - access.offset) < NEIGHBOURS) {
            stream->touched += width;
            return;
        }
    if (walk->stream_count < MOST_STREAMS)
        walk->streams[walk->stream_count++] = access;
}

static void note_accesses(Walk *walk, const Instruction *instruction) {
    Word mnemonic = instruction->mnemonic;
    if (word_starts(mnemonic, "lea") || word_starts(mnemonic, "nop") ||
        word_starts(mnemonic, "prefetch"))
        return;
    Address address;
    for (Word rest = operands_of(instruction); rest.length;)
        if (read_address(take_operand(&rest), &address))
            note_access(walk, address, width_of(instruction));
}

Strides strides_on_x86_64(const Instruction *first, const Instruction *end) {
    Walk walk = {0};
    find_counters(&walk, first, end);
    for (const Instruction *each = first; each < end; each++) {
        note_accesses(&walk, each);
        follow(&walk, each);
    }
    Strides strides = {.streams = walk.stream_count};
    for (const Stream *stream = walk.streams; stream < walk.streams + walk.stream_count; stream++) {
        bool has_gaps = stream->stride > CACHE_LINE && stream->touched < stream->stride;
        strides.bytes += (unsigned)(has_gaps ? stream->touched : stream->stride);
    }
    return strides;
}
