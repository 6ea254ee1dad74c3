// Saving and resuming continuations on x86-64. See arch.h and heddle/scheduler.h.
#ifdef __x86_64__

#include "cilk/assembly.inc"

    .text
    .hidden stack_run, context_suspend, context_resume, system_call

// The fast path is one cache line: a test, seven stores and a jump to the helper in rdi.
    .p2align 6
function __heddle_spawn
    movq __heddle_thread@gottpoff(%rip), %r11
    movq %fs:0(%r11), %rax
    cmpq %fs:8(%r11), %rax
    jae 2f
1:  movq %rsp, 0(%rax)
    save_context %rax
    jmp *%rdi

    // The helper's arguments are in registers. deque_prepare_push touches no vector register.
2:  pushq %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    movq %rsp, %rbp
    .cfi_def_cfa_register %rbp
    pushq %rdi
    pushq %rsi
    pushq %rdx
    pushq %rcx
    pushq %r8
    pushq %r9
3:  movq (%rbp), %rdi
    call deque_prepare_push
    testq %rax, %rax
    jnz 4f
    call enter_keeping_vectors
    jmp 3b
4:  popq %r9
    popq %r8
    popq %rcx
    popq %rdx
    popq %rsi
    popq %rdi
    popq %rbp
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    jmp 1b
end __heddle_spawn

// Calls pool_enter, and so libc, with the SSE, AVX and AVX-512 state put aside.
    .set VECTOR_STATES, 0xe6
    .set VECTOR_AREA, 2688
    .set OSXSAVE, 1 << 27
    .type enter_keeping_vectors, @function
enter_keeping_vectors:
    .cfi_startproc
    pushq %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    movq %rsp, %rbp
    .cfi_def_cfa_register %rbp
    pushq %rbx
    .cfi_offset %rbx, -24
    subq $VECTOR_AREA, %rsp
    andq $-64, %rsp
    movl $1, %eax
    cpuid
    testl $OSXSAVE, %ecx
    jz 1f
    leaq 512(%rsp), %rdi
    movl $8, %ecx
    xorl %eax, %eax
    rep stosq
    movl $VECTOR_STATES, %eax
    xorl %edx, %edx
    xsave (%rsp)
    call pool_enter
    movl $VECTOR_STATES, %eax
    xorl %edx, %edx
    xrstor (%rsp)
    jmp 2f
1:  fxsave (%rsp)
    call pool_enter
    fxrstor (%rsp)
2:  movq -8(%rbp), %rbx
    leave
    .cfi_def_cfa %rsp, 8
    ret
end enter_keeping_vectors

function __heddle_spawn_late
    movq %rsp, %rax
    subq $72, %rsp
    .cfi_adjust_cfa_offset 72
    movq %rax, 0(%rsp)
    save_context %rsp
    movq %rdi, %rax
    movq %rsp, %rdi
    call *%rax
    addq $72, %rsp
    .cfi_adjust_cfa_offset -72
    ret
end __heddle_spawn_late

function __heddle_join
    movq %rsp, %rax
    subq $72, %rsp
    .cfi_adjust_cfa_offset 72
    movq %rax, 0(%rsp)
    save_context %rsp
    movq %rsp, %rdi
    call region_sync
    addq $72, %rsp
    .cfi_adjust_cfa_offset -72
    ret
end __heddle_join

function context_suspend
    .cfi_undefined %rip
    popq 56(%rdi)
    movq %rsp, 0(%rdi)
    save_context %rdi
    movq %rsp, %rdi
    jmp stack_run
end context_suspend

function stack_run
    .cfi_undefined %rip
    movq %rdi, %rsp
    andq $-16, %rsp
    xorl %ebp, %ebp
    movq %rdx, %rdi
    call *%rsi
    ud2
end stack_run

function context_resume
    .cfi_undefined %rip
    movq 8(%rdi), %rbp
    movq 16(%rdi), %rbx
    movq 24(%rdi), %r12
    movq 32(%rdi), %r13
    movq 40(%rdi), %r14
    movq 48(%rdi), %r15
    movq 56(%rdi), %rax
    movq 0(%rdi), %rsp
    jmp *%rax
end context_resume

function system_call
    movq %rdi, %rax
    movq %rsi, %rdi
    movq %rdx, %rsi
    movq %rcx, %rdx
    movq %r8, %r10
    syscall
    ret
end system_call

#endif
    .section .note.GNU-stack, "", %progbits
