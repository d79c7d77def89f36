#include "os/threads/threads.h"

#include <sched.h>
#include <time.h>

#define NANOSECONDS UINT64_C(1000000000)

bool thread_start(Thread *thread, void *(*run)(void *argument), void *argument) {
    return pthread_create(thread, NULL, run, argument) == 0;
}

void thread_join(Thread thread) {
    pthread_join(thread, NULL);
}

uintptr_t thread_identity(void) {
    return (uintptr_t)pthread_self();
}

void thread_yield(void) {
    sched_yield();
}

/* This is the clock that a timed wait goes by. */
uint64_t thread_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * NANOSECONDS + (uint64_t)now.tv_nsec;
}

void run_once(Once *once, void (*action)(void)) {
    (void)pthread_once(once, action);
}

void mutex_init(Mutex *mutex) {
    pthread_mutex_init(mutex, NULL);
}

void mutex_destroy(Mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void mutex_lock(Mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

void condition_init(Condition *condition) {
    pthread_cond_init(condition, NULL);
}

void condition_destroy(Condition *condition) {
    pthread_cond_destroy(condition);
}

void condition_wake_one(Condition *condition) {
    pthread_cond_signal(condition);
}

void condition_wake_all(Condition *condition) {
    pthread_cond_broadcast(condition);
}

void condition_wait(Condition *condition, Mutex *held) {
    pthread_cond_wait(condition, held);
}

bool condition_wait_for(Condition *condition, Mutex *held, uint64_t nanoseconds) {
    uint64_t end = thread_nanoseconds() + nanoseconds;
    struct timespec until = {(time_t)(end / NANOSECONDS), (long)(end % NANOSECONDS)};
    return pthread_cond_timedwait(condition, held, &until) == 0;
}
