// Saving and resuming continuations on AArch64. See arch.h and heddle/scheduler.h.
#ifdef __aarch64__

#include "cilk/assembly.inc"

// `move` is stp or ldp. The stack pointer travels in x10.
.macro move_context move, at
    \move x10, x29, [\at, #0]
    \move x19, x20, [\at, #16]
    \move x21, x22, [\at, #32]
    \move x23, x24, [\at, #48]
    \move x25, x26, [\at, #64]
    \move x27, x28, [\at, #80]
    \move d8, d9, [\at, #96]
    \move d10, d11, [\at, #112]
    \move d12, d13, [\at, #128]
    \move d14, d15, [\at, #144]
.endm

.macro move_arguments move
    \move x0, x1, [sp, #16]
    \move x2, x3, [sp, #32]
    \move x4, x5, [sp, #48]
    \move x6, x7, [sp, #64]
    \move q0, q1, [sp, #80]
    \move q2, q3, [sp, #112]
    \move q4, q5, [sp, #144]
    \move q6, q7, [sp, #176]
.endm

    .text
    .hidden stack_run, context_suspend, context_resume, system_call

function __heddle_spawn
    mrs x10, tpidr_el0
    adrp x11, :gottprel:__heddle_thread
    ldr x11, [x11, #:gottprel_lo12:__heddle_thread]
    add x11, x10, x11
    ldp x9, x11, [x11]
    cmp x9, x11
    b.hs 2f
1:  mov x10, sp
    move_context stp, x9
    str x30, [x9, #160]
    mov x16, x0
    br x16

2:  stp x29, x30, [sp, #-208]!
    .cfi_def_cfa_offset 208
    .cfi_offset x29, -208
    .cfi_offset x30, -200
    mov x29, sp
    move_arguments stp
3:  ldr x0, [sp]
    bl deque_prepare_push
    cbnz x0, 4f
    bl pool_enter
    b 3b
4:  mov x9, x0
    move_arguments ldp
    ldp x29, x30, [sp], #208
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
    b 1b
end __heddle_spawn

function __heddle_spawn_late
    mov x10, sp
    sub sp, sp, #176
    .cfi_def_cfa_offset 176
    move_context stp, sp
    str x30, [sp, #160]
    .cfi_offset x30, -16
    mov x16, x0
    mov x0, sp
    blr x16
    ldr x30, [sp, #160]
    add sp, sp, #176
    .cfi_def_cfa_offset 0
    .cfi_restore x30
    ret
end __heddle_spawn_late

function __heddle_join
    mov x10, sp
    sub sp, sp, #176
    .cfi_def_cfa_offset 176
    move_context stp, sp
    str x30, [sp, #160]
    .cfi_offset x30, -16
    mov x0, sp
    bl region_sync
    ldr x30, [sp, #160]
    add sp, sp, #176
    .cfi_def_cfa_offset 0
    .cfi_restore x30
    ret
end __heddle_join

function context_suspend
    mov x10, sp
    move_context stp, x0
    str x30, [x0, #160]
    mov x0, sp
    b stack_run
end context_suspend

function stack_run
    .cfi_undefined x30
    and sp, x0, #-16
    mov x29, #0
    mov x0, x2
    blr x1
    brk #0
end stack_run

function context_resume
    .cfi_undefined x30
    move_context ldp, x0
    ldr x30, [x0, #160]
    mov sp, x10
    ret
end context_resume

function system_call
    mov x8, x0
    mov x0, x1
    mov x1, x2
    mov x2, x3
    mov x3, x4
    svc #0
    ret
end system_call

#endif
    .section .note.GNU-stack, "", %progbits
