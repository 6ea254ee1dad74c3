// The table of fixed costs: round figures for glibc's usual path. This runs inside the call hooks,
// so it cannot use libc's own string functions, which need vector registers.
#include "profile/library.h"

#include <stdbool.h>
#include <stddef.h>

enum {
    BYTES_PER_INSTRUCTION = 16
};

static const LibraryCost costs[] = {
    {"memcpy memmove mempcpy memset bcopy strncpy stpncpy __memcpy_chk __memmove_chk __mempcpy_chk "
     "__memset_chk __strncpy_chk",
     12, RULE_BYTES_IN_3},
    {"bzero explicit_bzero", 12, RULE_BYTES_IN_2},
    {"memcmp bcmp", 15, RULE_COMPARE_BYTES},
    {"memchr", 15, RULE_FIND_IN_BYTES},
    {"strlen strrchr", 15, RULE_STRING_1},
    {"strnlen", 15, RULE_STRING_1_UP_TO_2},
    {"strchr strchrnul", 15, RULE_FIND_IN_STRING},
    {"strcpy stpcpy __strcpy_chk __stpcpy_chk", 20, RULE_STRING_2},
    {"strcat __strcat_chk", 30, RULE_BOTH_STRINGS},
    {"strcmp", 20, RULE_COMPARE_STRINGS},
    {"strncmp", 20, RULE_COMPARE_STRINGS_UP_TO_3},
    {"strdup", 90, RULE_STRING_1},

    {"malloc _Znwm _Znam", 60, RULE_FIXED},
    {"free _ZdlPv* _ZdaPv*", 40, RULE_FIXED},
    {"calloc", 80, RULE_BYTES_1_TIMES_2},
    {"realloc reallocarray aligned_alloc memalign posix_memalign", 150, RULE_FIXED},

    {"fabs fabs[fl] sqrt sqrt[fl] floor floor[fl] ceil ceil[fl] trunc trunc[fl] round round[fl] "
     "lround* llround* rint* lrint* llrint* nearbyint* fmin fmin[fl] fmax fmax[fl] fma fma[fl] "
     "copysign* ldexp* frexp* modf modf[fl] scalbn*",
     10, RULE_FIXED},
    {"exp exp[fl] exp2 exp2[fl] exp10 exp10[fl] log log[fl] log2 log2[fl] log10 log10[fl] hypot* "
     "fmod fmod[fl] remainder remainder[fl] cabs cabs[fl]",
     50, RULE_FIXED},
    {"sin sin[fl] cos cos[fl] tan tan[fl] asin* acos* atan* sinh* cosh* tanh* expm1* log1p* cbrt* "
     "erf erf[fl] erfc erfc[fl]",
     80, RULE_FIXED},
    {"pow pow[fl] sincos* cexp* tgamma* lgamma*", 130, RULE_FIXED},

    {"abs labs llabs toupper tolower isalpha isdigit isalnum isspace isupper islower ispunct "
     "__ctype_* __errno_location pthread_self",
     5, RULE_FIXED},
    {"rand rand_r random random_r drand48* erand48* lrand48* nrand48* mrand48* jrand48*", 35,
     RULE_FIXED},
    {"clock_gettime gettimeofday time", 60, RULE_FIXED},
    {"pthread_rwlock_rdlock pthread_rwlock_tryrdlock pthread_spin_init pthread_spin_destroy", 25,
     RULE_FIXED},
    {"setjmp _setjmp __sigsetjmp longjmp _longjmp siglongjmp __longjmp_chk", 30, RULE_FIXED},
    {"__aarch64_* __atomic_* __popcount* __clz* __ctz*", 10, RULE_FIXED},
    {"__divti3 __udivti3 __modti3 __umodti3 __udivmodti4 __mul[sdx]c3 __div[sdx]c3 __powi*", 35,
     RULE_FIXED},

    {"pthread_mutex_lock pthread_mutex_trylock pthread_mutex_timedlock pthread_spin_lock "
     "pthread_spin_trylock pthread_rwlock_wrlock pthread_rwlock_trywrlock mtx_lock mtx_trylock "
     "mtx_timedlock Cilk_lock",
     25, RULE_LOCKS_1},
    {"pthread_mutex_unlock pthread_spin_unlock pthread_rwlock_unlock mtx_unlock Cilk_unlock", 25,
     RULE_UNLOCKS_1},
    {"pthread_create thrd_create", 0, RULE_STARTS_THREADS},
    {"GOMP_parallel* __kmpc_fork_call", 500, RULE_STARTS_TEAM},
    {"GOMP_barrier* GOMP_loop_end GOMP_sections_end __kmpc_barrier", 100, RULE_OPENMP},
    {"GOMP_critical* GOMP_atomic* __kmpc_critical* __kmpc_end_critical omp_set_lock omp_unset_lock",
     25, RULE_OPENMP},
    {"GOMP_* __kmpc_* omp_*", 2, RULE_OPENMP},
    {"MPI_Test* MPI_Iprobe MPI_Improbe mpi_test* mpi_iprobe_", 0, RULE_WAITS_FOR_RANKS},
    {"MPI_* PMPI_* mpi_*", 100, RULE_WAITS_FOR_RANKS},
    {"_exit _Exit quick_exit", 0, RULE_ENDS_PROCESS},
};

// The pattern ends at a space. It may hold sets, as in [fl], and end in a star.
static bool matches(const char *pattern, const char *name) {
    for (; *pattern && *pattern != ' '; pattern++, name++) {
        if (*pattern == '*')
            return true;
        bool same = *pattern == *name;
        if (*pattern == '[')
            for (same = false; *++pattern != ']';)
                same |= *pattern == *name;
        if (!same)
            return false;
    }
    return !*name;
}

const LibraryCost *library_find(const char *name) {
    for (const LibraryCost *cost = costs; cost < costs + sizeof costs / sizeof *costs; cost++)
        for (const char *next = cost->names; *next; next++)
            if ((next == cost->names || next[-1] == ' ') && matches(next, name))
                return cost;
    return NULL;
}

typedef uint64_t __attribute__((may_alias, aligned(1))) Bytes8;

static bool holds_byte(uint64_t bytes, unsigned char byte) {
    const uint64_t ones = 0x0101010101010101;
    bytes ^= ones * byte;
    return (bytes - ones) & ~bytes & ones << 7;
}

// The bytes before the first that is `one` or `other`. An aligned word never crosses a page.
static size_t find(const unsigned char *bytes, unsigned char one, unsigned char other,
                   size_t limit) {
    size_t at = 0;
    while (at < limit && bytes[at] != one && bytes[at] != other) {
        const Bytes8 *word = (const Bytes8 *)(bytes + at);
        bool whole = (uintptr_t)word % 8 == 0 && limit - at >= 8 && !holds_byte(*word, one) &&
                     !holds_byte(*word, other);
        at += whole ? 8 : 1;
    }
    return at;
}

static size_t string_length(const unsigned char *string) {
    return find(string, 0, 0, SIZE_MAX);
}

static size_t common_characters(const unsigned char *left, const unsigned char *right,
                                size_t limit) {
    size_t at = 0;
    while (at < limit && left[at] && left[at] == right[at])
        at++;
    return at;
}

static size_t common_bytes(const unsigned char *left, const unsigned char *right, size_t limit) {
    size_t at = 0;
    while (limit - at >= 8 && *(const Bytes8 *)(left + at) == *(const Bytes8 *)(right + at))
        at += 8;
    return at;
}

// calloc refuses what cannot be had, and the kernel zeroes a large block only when it is used.
static size_t bytes_zeroed(size_t count, size_t size) {
    enum {
        LARGEST_FROM_HEAP = 128 << 10
    };
    size_t bytes;
    return __builtin_mul_overflow(count, size, &bytes) || bytes > LARGEST_FROM_HEAP
               ? LARGEST_FROM_HEAP
               : bytes;
}

static size_t bytes_handled(CostRule rule, const uintptr_t *arguments) {
    const unsigned char *const *pointers = (const unsigned char *const *)arguments;
    unsigned char sought = (unsigned char)arguments[1];
    switch (rule) {
    case RULE_BYTES_IN_2:
        return arguments[1];
    case RULE_BYTES_IN_3:
        return arguments[2];
    case RULE_BYTES_1_TIMES_2:
        return bytes_zeroed(arguments[0], arguments[1]);
    case RULE_STRING_1:
        return string_length(pointers[0]);
    case RULE_STRING_2:
        return string_length(pointers[1]);
    case RULE_BOTH_STRINGS:
        return string_length(pointers[0]) + string_length(pointers[1]);
    case RULE_STRING_1_UP_TO_2:
        return find(pointers[0], 0, 0, arguments[1]);
    case RULE_FIND_IN_STRING:
        return find(pointers[0], sought, 0, SIZE_MAX);
    case RULE_FIND_IN_BYTES:
        return find(pointers[0], sought, sought, arguments[2]);
    case RULE_COMPARE_STRINGS:
        return common_characters(pointers[0], pointers[1], SIZE_MAX);
    case RULE_COMPARE_STRINGS_UP_TO_3:
        return common_characters(pointers[0], pointers[1], arguments[2]);
    case RULE_COMPARE_BYTES:
        return common_bytes(pointers[0], pointers[1], arguments[2]);
    default:
        return 0;
    }
}

uint64_t library_cost(const LibraryCost *model, const uintptr_t *arguments) {
    return model->instructions + bytes_handled(model->rule, arguments) / BYTES_PER_INSTRUCTION;
}
