/* Threads and their locks, so that the pool and the queue name no system. */
#ifndef BASE_THREADS_H
#define BASE_THREADS_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef pthread_t Thread;
typedef pthread_mutex_t Mutex;
typedef pthread_cond_t Condition;

/* False when the system has no more. The thread inherits the caller's floating-point mode. */
bool thread_start(Thread *thread, void *(*run)(void *argument), void *argument);
void thread_join(Thread thread);

/* Lets another thread have this processor, if one is waiting for it. */
void thread_yield(void);

/* For short spans only, since the clock may be set meanwhile. */
uint64_t thread_nanoseconds(void);

void mutex_init(Mutex *mutex);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

void condition_init(Condition *condition);
void condition_destroy(Condition *condition);
void condition_wake_one(Condition *condition);
void condition_wake_all(Condition *condition);

/* Both may return for no reason. The second returns false when the time ran out. */
void condition_wait(Condition *condition, Mutex *held);
bool condition_wait_for(Condition *condition, Mutex *held, uint64_t nanoseconds);

#endif
