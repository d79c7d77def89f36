/* A run offers so many seats. While threads are awake, taking and leaving a seat needs no lock and
   no system call, so that even a job of some microseconds is worth sharing. */
#include "cpu/pool.h"

#include "base/error.h"
#include "os/threads/threads.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    WATCH_NANOSECONDS = 50000, /* about what it takes to fall asleep and be woken */
    IDLE_NANOSECONDS = 20000000
};

typedef struct PoolMember {
    Pool *pool;
    uint32_t worker;
    Thread thread;
} PoolMember;

struct Pool {
    PoolTask task; /* these two are read only from a seat */
    void *shared;
    atomic_uint seats, leavers; /* of this run: still free, and left again */
    atomic_uint sleepers;
    atomic_bool caller_sleeps, closing;

    Mutex lock; /* only to sleep and to wake */
    Condition offered, left;
    uint32_t started;
    PoolMember members[];
};

static bool take_seat(Pool *pool) {
    unsigned seats = pool->seats;
    while (seats > 0) {
        if (atomic_compare_exchange_weak(&pool->seats, &seats, seats - 1)) return true;
    }
    return false;
}

static void leave_seat(Pool *pool) {
    pool->leavers++;
    if (!pool->caller_sleeps) return;
    mutex_lock(&pool->lock);
    condition_wake_one(&pool->left);
    mutex_unlock(&pool->lock);
}

/* Chunks come in bursts, so a thread watches for the next one before it sleeps. */
static void await_offer(Pool *pool) {
    uint64_t start = thread_nanoseconds();
    while (thread_nanoseconds() - start < WATCH_NANOSECONDS) {
        if (pool->seats > 0 || pool->closing) return;
        thread_yield();
    }
    mutex_lock(&pool->lock);
    pool->sleepers++;
    if (pool->seats == 0 && !pool->closing) condition_wait(&pool->offered, &pool->lock);
    pool->sleepers--;
    mutex_unlock(&pool->lock);
}

static void *serve(void *argument) {
    const PoolMember *member = argument;
    Pool *pool = member->pool;
    while (!pool->closing) {
        if (take_seat(pool)) {
            pool->task(pool->shared, member->worker);
            leave_seat(pool);
        }
        await_offer(pool);
    }
    return NULL;
}

rw_status pool_create(uint32_t size, Pool **created, rw_error *error) {
    Pool *pool = calloc(1, sizeof *pool + size * sizeof(PoolMember));
    if (!pool) return fail_no_memory(error);
    mutex_init(&pool->lock);
    condition_init(&pool->offered);
    condition_init(&pool->left);
    for (; pool->started + 1 < size; pool->started++) {
        PoolMember *member = &pool->members[pool->started];
        *member = (PoolMember){.pool = pool, .worker = pool->started + 1};
        if (!thread_start(&member->thread, serve, member)) {
            pool_destroy(pool);
            return fail(error, RW_NO_MEMORY, "cannot start %u threads; use fewer", (unsigned)size);
        }
    }
    *created = pool;
    return RW_OK;
}

void pool_destroy(Pool *pool) {
    if (!pool) return;
    mutex_lock(&pool->lock);
    pool->closing = true;
    condition_wake_all(&pool->offered);
    mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->started; i++) thread_join(pool->members[i].thread);
    condition_destroy(&pool->left);
    condition_destroy(&pool->offered);
    mutex_destroy(&pool->lock);
    free(pool);
}

/* Wakes no more threads than there are seats for. */
static void offer_seats(Pool *pool, uint32_t seats) {
    pool->leavers = 0;
    pool->seats = seats;
    uint32_t awake = pool->started - pool->sleepers;
    if (awake >= seats) return;
    mutex_lock(&pool->lock);
    if (seats == pool->started) {
        condition_wake_all(&pool->offered);
    } else {
        for (; awake < seats; awake++) condition_wake_one(&pool->offered);
    }
    mutex_unlock(&pool->lock);
}

static void await_leavers(Pool *pool, uint32_t taken, PoolTask idle) {
    uint64_t start = thread_nanoseconds();
    while (pool->leavers < taken) {
        if (thread_nanoseconds() - start < WATCH_NANOSECONDS) continue;
        mutex_lock(&pool->lock);
        pool->caller_sleeps = true;
        bool woken = pool->leavers == taken ||
                     condition_wait_for(&pool->left, &pool->lock, IDLE_NANOSECONDS);
        pool->caller_sleeps = false;
        mutex_unlock(&pool->lock);
        if (!woken) idle(pool->shared, 0);
    }
}

void pool_run(Pool *pool, size_t workers, PoolTask task, PoolTask idle, void *shared) {
    uint32_t seats = workers > pool->started ? pool->started : (uint32_t)workers - 1;
    if (seats == 0) {
        task(shared, 0);
        return;
    }
    pool->task = task;
    pool->shared = shared;
    offer_seats(pool, seats);
    task(shared, 0);
    await_leavers(pool, seats - atomic_exchange(&pool->seats, 0), idle);
}
