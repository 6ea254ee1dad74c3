// False sharing between spawns, iterations and workers; its cures; and what only looks like it.
#include <cilk/cilk.h>
#include <cilk/cilk_api.h>
#include <stdlib.h>

enum { N = 20000 };

int data[N];
_Alignas(64) long counts[4], halves[2], by_worker[4], finals[4], rows[400];
struct { _Alignas(64) long count; } padded[4];

static void count(long *total) {
    for (int i = 0; i < N; i++)
        *total += data[i]; // shares halves[i]: reducer
}

static long fill(int depth) {
    long board[4] = {0}, other = 0;
    if (depth)
        other = cilk_spawn fill(depth - 1);
    for (int i = 0; i < 3000; i++)
        board[depth % 4] += i;
    long own = depth ? fill(depth - 1) : 0;
    cilk_sync;
    return board[depth % 4] + own + other;
}

int main(void) {
    cilk_for (int part = 0; part < 4; part++)
        for (int i = 0; i < N; i++)
            counts[part] += data[i]; // shares counts[i]: _Alignas(64)

    cilk_spawn count(&halves[0]);
    count(&halves[1]);
    cilk_sync;

    cilk_for (int i = 0; i < N; i++)
        by_worker[__cilkrts_get_worker_number()] += data[i]; // shares by_worker[i]

    cilk_for (int part = 0; part < 4; part++)
        for (int i = 0; i < N; i++)
            padded[part].count += data[i];

    cilk_for (int part = 0; part < 4; part++) {
        long sum = 0;
        for (int i = 0; i < N; i++)
            sum += data[i];
        finals[part] = sum;
    }

    cilk_for (int i = 0; i < N; i++)
        data[i] = i;

    // Neighbouring iterations nearly always share a worker.
    cilk_for (int row = 0; row < 399; row++)
        for (int i = 0; i < 2000; i++)
            rows[row] += data[i];

    // Real workers allocate from different arenas.
    long *blocks[4];
    cilk_for (int part = 0; part < 4; part++) {
        long *own = blocks[part] = calloc(1, sizeof *own);
        for (int i = 0; i < N; i++)
            *own += data[i];
    }
    return !fill(3);
}
