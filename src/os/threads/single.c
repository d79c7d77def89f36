/* For a system with one thread, where no other can hold a lock or be waited for. */
#include "os/threads/threads.h"

#include <stdlib.h>

bool thread_start(Thread *thread, void *(*run)(void *argument), void *argument) {
    (void)thread, (void)run, (void)argument;
    return false;
}

void thread_join(Thread thread) {
    (void)thread;
}

uintptr_t thread_identity(void) {
    return 1;
}

void thread_yield(void) {
}

/* It only times waits for other threads, so the host need not lend a clock. */
uint64_t thread_nanoseconds(void) {
    return 0;
}

void run_once(Once *once, void (*action)(void)) {
    if (once->state) return;
    once->state = once;
    action();
}

void mutex_init(Mutex *mutex) {
    (void)mutex;
}

void mutex_destroy(Mutex *mutex) {
    (void)mutex;
}

void mutex_lock(Mutex *mutex) {
    (void)mutex;
}

void mutex_unlock(Mutex *mutex) {
    (void)mutex;
}

void condition_init(Condition *condition) {
    (void)condition;
}

void condition_destroy(Condition *condition) {
    (void)condition;
}

void condition_wake_one(Condition *condition) {
    (void)condition;
}

void condition_wake_all(Condition *condition) {
    (void)condition;
}

/* Nothing could end a wait. */
void condition_wait(Condition *condition, Mutex *held) {
    (void)condition, (void)held;
    abort();
}

bool condition_wait_for(Condition *condition, Mutex *held, uint64_t nanoseconds) {
    (void)condition, (void)held, (void)nanoseconds;
    abort();
}
