// A reducer's sum of floating-point values depends on the steals. Its maximum does not.
#include <cilk/cilk.h>
#include <pthread.h>

typedef double real;

static void zero(void *view) { *(long *)view = 0; }
static void add(void *left, void *right) { *(long *)left += *(long *)right; }
static void clear(void *view) { *(real *)view = 0; }
static void add_real(void *left, void *right) { *(real *)left += *(real *)right; }
static void larger(void *left, void *right) { if (*(real *)right > *(real *)left) *(real *)left = *(real *)right; }

real cilk_reducer(clear, larger) peak;
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
int last;

int main(void) {
    real cilk_reducer(clear, add_real) sum = 0;
    long cilk_reducer(zero, add) count = 0;
    cilk_for (int i = 0; i < 100; i++) {
        sum += i / 3.; // varies sum: reducer
        count += i;
        if (i > peak)
            peak = i;
        pthread_mutex_lock(&lock);
        last = i; // varies last: last-writer
        pthread_mutex_unlock(&lock);
    }
}
