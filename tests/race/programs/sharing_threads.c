// False sharing between threads; its cures; and what only looks like it.
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { N = 20000 };

typedef struct { long count; } Slot;

int data[N], out[N], late_data[2][4 * N];
_Alignas(64) struct { long produced, consumed; } queue;
_Alignas(64) struct { long hits; volatile long limit; } cache;
_Alignas(64) long late[2], phases[2], locked[2], excused[2];
_Alignas(64) atomic_long events[2];
struct { _Alignas(64) long produced; _Alignas(64) long consumed; } padded;
Slot *slots;
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
sem_t done;

static void fields(long id) {
    for (int i = 0; i < N; i++)
        if (id)
            queue.consumed++; // shares queue.consumed: different cache lines
        else
            queue.produced++; // shares queue.produced
}

static void reader(long id) {
    for (int i = 0; i < N; i++)
        if (id)
            out[i] = cache.limit; // shares cache.limit
        else
            cache.hits++; // shares cache.hits
}

static void elements(long id) {
    for (int i = 0; i < N; i++)
        slots[id].count += data[i]; // shares slots: aligned_alloc
}

static void atomics(long id) {
    for (int i = 0; i < N / 10; i++)
        events[id]++; // shares events[i]: local variable
}

static void alternate(long id) {
    for (long i = id; i < N; i += 2)
        out[i] = data[i]; // shares out[i]: contiguous
}

static void after_setting_up(long id) {
    for (int i = 0; i < 4 * N; i++)
        late_data[id][i] = i;
    for (int i = 0; i < 4 * N; i++)
        late[id] += late_data[id][i]; // shares late[i]
}

static void cured(long id) {
    for (int i = 0; i < N; i++)
        if (id)
            padded.consumed++;
        else
            padded.produced++;
}

static void in_turn(long id) {
    if (id)
        sem_wait(&done);
    for (int i = 0; i < N / 10; i++)
        phases[id]++;
    sem_post(&done);
}

static void under_one_lock(long id) {
    for (int i = 0; i < N / 10; i++) {
        pthread_mutex_lock(&lock);
        locked[id]++;
        pthread_mutex_unlock(&lock);
    }
}

static void accepted(long id) {
    for (int i = 0; i < N; i++)
        excused[id]++; // heddle: ignore false-sharing
}

static void (*job)(long id);

static void *work(void *id) {
    job((long)id);
    return NULL;
}

#define RUN(function) do { \
        pthread_t threads[2]; \
        job = function; \
        for (long id = 0; id < 2; id++) pthread_create(&threads[id], NULL, work, (void *)id); \
        for (long id = 0; id < 2; id++) pthread_join(threads[id], NULL); \
    } while (0)

int main(void) {
    slots = calloc(2, sizeof *slots); // block slots
    sem_init(&done, 0, 0);
    RUN(fields);
    RUN(reader);
    RUN(elements);
    RUN(atomics);
    RUN(alternate);
    RUN(after_setting_up);
    RUN(cured);
    RUN(in_turn);
    RUN(under_one_lock);
    RUN(accepted);
}
