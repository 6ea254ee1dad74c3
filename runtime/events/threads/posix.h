// What pthreads and C11 threads share; glibc gives their objects the same layout. Each returns 0 or
// an error number, and a NULL deadline is never.
#pragma once

#include "events/threads/clock.h"

#define AT_ONCE (&(const struct timespec){0})

int posix_create(pthread_t *handle, const pthread_attr_t *attributes, void *(*routine)(void *),
                 void *argument, uintptr_t pc);
int posix_join(pthread_t handle, void **result, const struct timespec *deadline, uintptr_t pc);
int posix_detach(pthread_t handle);
int posix_once(pthread_once_t *once, void (*routine)(void), uintptr_t pc);
// The caller may be drawing a job from a queue. Now and then, this lets the other threads draw too.
void posix_offer_turn(void);

int posix_lock(pthread_mutex_t *mutex, clockid_t clock, const struct timespec *deadline,
               uintptr_t pc);
int posix_unlock(pthread_mutex_t *mutex);
// The same, but no other thread runs before the caller's wait, so that no signal is lost.
int posix_unlock_to_wait(pthread_mutex_t *mutex);
// The address starts or stops being a lock.
void posix_renew(const volatile void *lock);

int posix_wait(pthread_cond_t *condition, pthread_mutex_t *mutex, clockid_t clock,
               const struct timespec *deadline, uintptr_t pc);
int posix_signal(pthread_cond_t *condition);
int posix_broadcast(pthread_cond_t *condition);
