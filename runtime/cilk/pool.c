#include "cilk/pool.h"

#include "cilk/deque.h"
#include "cilk/overflow.h"
#include "cilk/scheduler.h"
#include "cilk/settings.h"
#include "cilk/sleep.h"
#include "cilk/system.h"
#include "cilk/tracer.h"

#include <errno.h>
#include <linux/membarrier.h>
#include <stdio.h>
#include <string.h>

__HEDDLE_EXPORT __thread Thread __heddle_thread = {.views = VIEWS_LEFTMOST};
__HEDDLE_EXPORT extern __thread Thread __heddle_own_thread
    __attribute__((alias("__heddle_thread")));

Pool pool;

static pthread_mutex_t pool_mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t guest_key;
static unsigned guest_count;

static void pool_lock(void) {
    tracer_mute(true);
    pthread_mutex_lock(&pool_mutex);
}

static void pool_unlock(void) {
    pthread_mutex_unlock(&pool_mutex);
    tracer_mute(false);
}

static Worker *record_add(void) {
    unsigned count = pool_size();
    if (count == MOST_RECORDS)
        runtime_fail("more than %d threads are running Cilk code at once", MOST_RECORDS);
    Worker *worker = pages_map(sizeof *worker, 1, "a worker");
    worker->random = (settings.stress_seed + count + 1) * 0x9e3779b97f4a7c15U;
    pool.workers[count] = worker;
    // Pairs with the acquire in pool_size.
    atomic_store_explicit(&pool.count, count + 1, memory_order_release);
    return worker;
}

static Worker *record_take(int number) {
    Worker *worker = NULL;
    for (unsigned i = 0; !worker && i < pool_size(); i++)
        if (!pool.workers[i]->is_taken)
            worker = pool.workers[i];
    if (!worker)
        worker = record_add();
    worker->is_taken = true;
    worker->number = number;
    worker->is_guest = number == 0;
    return worker;
}

static void worker_attach(Worker *worker) {
    Thread *thread = thread_self();
    thread->worker = worker;
    overflow_watch(worker);
    lock_take(&worker->lock);
    worker->thread = thread;
    worker->errno_address = &errno;
    worker->thread_id = (int)system_call(SYS_gettid, 0, 0, 0, 0);
    worker_set_strand(worker, (Strand){.root = worker});
    deque_create(worker);
    lock_drop(&worker->lock);
}

// Others reach the thread's words only under the lock, so they may vanish after this.
static void worker_detach(Worker *worker) {
    lock_take(&worker->lock);
    RELAXED_STORE(&worker->is_busy, false);
    deque_destroy(worker);
    worker->thread->worker = NULL;
    worker->thread = NULL;
    lock_drop(&worker->lock);
    overflow_unwatch(worker);
}

static void *thread_main(void *record) {
    Worker *worker = record;
    char name[16];
    snprintf(name, sizeof name, "cilk-%hu", (unsigned short)worker->number);
    pthread_setname_np(pthread_self(), name);
    worker_attach(worker);
    scheduler_serve(worker);
    worker_detach(worker);
    return NULL;
}

static void threads_start(void) {
    // Registering is quick only while the process has one thread.
    pool.has_membarrier =
        system_call(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0, 0) == 0;
    pool.is_running = true;
    for (int number = 1; number < settings.workers; number++) {
        Worker *worker = record_take(number);
        int error = pthread_create(&worker->handle, NULL, thread_main, worker);
        if (error)
            runtime_fail("cannot start worker %d of %d: %s. Try a lower CILK_NWORKERS.", number + 1,
                         settings.workers, strerror(error));
    }
}

static void threads_stop(void) {
    // Either is_summoned sees this, or sleep_wake sees the worker asleep.
    pool.is_running = false;
    for (unsigned i = 0; i < pool_size(); i++)
        sleep_wake(pool.workers[i]);
    for (unsigned i = 0; i < pool_size(); i++) {
        Worker *worker = pool.workers[i];
        if (worker->is_taken && !worker->is_guest) {
            pthread_join(worker->handle, NULL);
            worker->is_taken = false;
        }
    }
}

// With no guest left, the runtime's threads would keep the process alive after pthread_exit.
static void guest_exit(void *record) {
    Worker *worker = record;
    worker_detach(worker);
    pool_lock();
    worker->is_taken = false;
    if (--guest_count == 0)
        threads_stop();
    pool_unlock();
}

static void guest_enter(void) {
    Worker *worker = record_take(0);
    guest_count++;
    pthread_setspecific(guest_key, worker);
    worker_attach(worker);
    RELAXED_STORE(&worker->is_busy, true);
}

// Only the forking thread lives on. The others' records may be in any state, and are abandoned.
static void forget_threads(void) {
    Worker *self = worker_self();
    pthread_mutex_init(&pool_mutex, NULL);
    pool.is_running = false;
    pool.count = guest_count = self ? 1 : 0;
    sleep_forget_sleepers();
    if (self) {
        pool.workers[0] = self;
        lock_drop(&self->lock);
    }
}

static void pool_create(void) {
    settings_load();
    pool.workers = pages_map(MOST_RECORDS * sizeof(Worker *), 1, "the list of workers");
    pthread_key_create(&guest_key, guest_exit);
    pthread_atfork(NULL, NULL, forget_threads);
    overflow_install();
}

void pool_enter(void) {
    int saved_errno = errno;
    pool_lock();
    if (!pool.workers)
        pool_create();
    if (!worker_self())
        guest_enter();
    if (!pool.is_running)
        threads_start();
    pool_unlock();
    errno = saved_errno;
}

void pool_stop(void) {
    pool_lock();
    threads_stop();
    pool_unlock();
}
