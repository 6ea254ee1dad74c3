// Critical sections whose order shows in the result, beside those that commute.
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct Node { struct Node *next; } Node;

pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
int list[64], length, log_[64], logged, winner, best, best_id, tickets, working = 4, seen, bits;
unsigned hash;
long count;
double sum, peak;
float small;
Node *head;

#define BEGIN pthread_mutex_lock(&lock)
#define END pthread_mutex_unlock(&lock)

static void *work(void *argument) {
    int id = (int)(long)argument;
    Node *node = malloc(sizeof *node);
    BEGIN;
    list[length++] = id; // varies length: append
    END; BEGIN;
    log_[logged] = id;
    logged++; // varies logged: append
    END; BEGIN;
    node->next = head;
    head = node; // varies head: append
    END;
    return NULL;
}

static void *combine(void *argument) {
    int id = (int)(long)argument;
    BEGIN;
    winner = id; // varies winner: last-writer
    END; BEGIN;
    sum += id / 3.; // varies sum: locked-sum
    small += id / 3.f; // varies small: locked-sum
    END; BEGIN;
    hash = hash * 31 + id; // varies hash: update
    END; BEGIN;
    count += id;
    bits |= 1 << id;
    seen = 1;
    peak = fmax(peak, id);
    END; BEGIN;
    if (id > best) {
        best = id;
        best_id = id;
    }
    END; BEGIN;
    int ticket = tickets++;
    END; BEGIN;
    if (--working == 0)
        ticket = 0;
    END;
    return (void *)(long)ticket;
}

static void run(void *(*routine)(void *)) {
    pthread_t threads[4];
    for (long id = 0; id < 4; id++)
        pthread_create(&threads[id], NULL, routine, (void *)(id + 1));
    for (long id = 0; id < 4; id++)
        pthread_join(threads[id], NULL);
}

int main(void) {
    run(work);
    run(combine);
}
