// Puts the race checker's test for a loop's next access (runtime/race/streams.h) in place of each
// call of a plain hook. The call left the flags and the scratch registers free.
#include "asm/asm.h"

#include "base/strings.h"
#include "race/stream_layout.h"

#include <string.h>

typedef struct {
    const char *verb;
    char size;
    bool is_followed; // by another, with no jump between them
} Hook;

static bool skip(const char **at, const char *word) {
    bool found = string_starts(*at, word);
    *at += found ? strlen(word) : 0;
    return found;
}

// Only x86-64 spells it so: call __tsan_read8@PLT.
static bool read_hook(const char *at, Hook *hook) {
    if (!skip(&at, "\tcall\t__tsan_") && !skip(&at, "\tcallq\t__tsan_"))
        return false;
    hook->verb = skip(&at, "read") ? "read" : skip(&at, "write") ? "write" : NULL;
    hook->size = *at;
    return hook->verb && *at && strchr("1248", *at) && strchr("@\n", at[1]);
}

static bool leads_to_hook(const char *line) {
    Hook hook;
    for (; !read_hook(line, &hook); line++) {
        if (skip(&line, "\tj") || skip(&line, "\tret") || !(line = strchr(line, '\n')))
            return false;
    }
    return true;
}

// The expected case takes no branch. %rdi is the address, and then the position.
static void write_test(Text *out, size_t number) {
    size_t at = number * STREAM_SIZE;
    text_print(out,
               "\tmovq __heddle_race_clock@GOTPCREL(%%rip), %%rax\n"
               "\taddq (%%rax), %%rdi\n"
               "\tcmpq .Lheddle_streams+%zu(%%rip), %%rdi\n"
               "\tjne .Lheddle_aside%zu\n"
               "\taddq .Lheddle_streams+%zu(%%rip), %%rdi\n"
               "\tmovq %%rdi, .Lheddle_streams+%zu(%%rip)\n"
               ".Lheddle_noted%zu:\n",
               at + STREAM_EXPECTED, number, at + STREAM_STEP, at + STREAM_EXPECTED, number);
}

static void write_aside(Text *out, Hook hook, size_t number) {
    size_t at = number * STREAM_SIZE;
    text_print(out,
               ".Lheddle_aside%zu:\n"
               "\tleaq .Lheddle_streams+%zu(%%rip), %%rsi\n"
               "\tmovq %d(%%rsi), %%rax\n"
               "\taddq %%rdi, %%rax\n"
               "\tcmpq %d(%%rsi), %%rax\n"
               "\tjne 1f\n"
               "\tsubq $1, %d(%%rsi)\n"
               "\tjns .Lheddle_noted%zu\n",
               number, at, STREAM_STEP, STREAM_EXPECTED, STREAM_REPEATS, number);
    text_print(out,
               "1:\tleaq .Lheddle_noted%zu(%%rip), %%rdx\n"
               "\tmovl $%d, %%ecx\n"
               "\tcall __heddle_race_%s%c@PLT\n"
               "\tjmp .Lheddle_noted%zu\n",
               number, hook.is_followed, hook.verb, hook.size, number);
}

// Every instrumented function has a frame pointer, so one description unwinds all its asides.
static void write_ending(Text *out, const Text *asides, size_t count) {
    text_print(out,
               "\n\t.text\n\t.cfi_startproc\n\t.cfi_def_cfa %%rbp, 16\n\t.cfi_offset %%rbp, -16\n"
               "%s\t.cfi_endproc\n\t.bss\n\t.balign %d\n.Lheddle_streams:\n\t.zero %zu\n",
               text_string(asides), STREAM_SIZE, count * STREAM_SIZE);
}

// The linker may discard a section of a group, and then nothing outside may refer to it.
static bool is_in_group(const char *line, const char *end, bool was_in_group) {
    if (!skip(&line, "\t.section") && !skip(&line, "\t.text"))
        return was_in_group;
    return memmem(line, (size_t)(end - line), "comdat", strlen("comdat")) != NULL;
}

bool asm_add_streams(const Text *assembly, Text *filtered, Diagnostics *diagnostics) {
    (void)diagnostics;
    const char *line = text_string(assembly);
    bool is_att = !strstr(line, ".intel_syntax") && strstr(line, "%rbp"), in_group = false;
    Text asides = {0};
    size_t count = 0;
    for (const char *end; *line; line = end) {
        end = strchrnul(line, '\n');
        end += *end != 0;
        in_group = is_in_group(line, end, in_group);
        Hook hook;
        if (is_att && !in_group && read_hook(line, &hook)) {
            hook.is_followed = leads_to_hook(end);
            write_test(filtered, count);
            write_aside(&asides, hook, count++);
        } else {
            text_add_bytes(filtered, line, (size_t)(end - line));
        }
    }
    if (count)
        write_ending(filtered, &asides, count);
    text_free(&asides);
    return true;
}
