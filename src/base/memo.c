#include "base/memo.h"

#include "os/threads/threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Enough for the last dozen shapes of a recipe, each with its fit. */
enum { SLOTS = 24 };

typedef struct MemoSlot {
    uint64_t key;
    void *block;
    size_t bytes;
} MemoSlot;

struct Memo {
    atomic_size_t owners;
    Mutex lock;
    MemoSlot slots[SLOTS]; /* the last one used comes first */
};

Memo *memo_create(void) {
    Memo *memo = calloc(1, sizeof *memo);
    if (!memo) return NULL;
    mutex_init(&memo->lock);
    atomic_init(&memo->owners, 1);
    return memo;
}

void memo_retain(Memo *memo) {
    atomic_fetch_add(&memo->owners, 1);
}

void memo_release(Memo *memo) {
    if (!memo || atomic_fetch_sub(&memo->owners, 1) > 1) return;
    for (size_t index = 0; index < SLOTS; index++) free(memo->slots[index].block);
    mutex_destroy(&memo->lock);
    free(memo);
}

/* Brings the key's slot to the front, or else the one that has been idle longest. */
static MemoSlot *front_slot(Memo *memo, uint64_t key) {
    size_t index = 0;
    while (index + 1 < SLOTS && memo->slots[index].key != key) index++;
    MemoSlot slot = memo->slots[index];
    memmove(memo->slots + 1, memo->slots, index * sizeof slot);
    memo->slots[0] = slot;
    return memo->slots;
}

bool memo_recall(Memo *memo, uint64_t key, void *block, size_t bytes) {
    mutex_lock(&memo->lock);
    bool known = false;
    for (const MemoSlot *slot = memo->slots; slot < memo->slots + SLOTS; slot++)
        known |= slot->block && slot->key == key && slot->bytes == bytes;
    if (known && block) memcpy(block, front_slot(memo, key)->block, bytes);
    mutex_unlock(&memo->lock);
    return known;
}

void memo_keep(Memo *memo, uint64_t key, void *block, size_t bytes) {
    mutex_lock(&memo->lock);
    MemoSlot *slot = front_slot(memo, key);
    free(slot->block);
    *slot = (MemoSlot){key, block, bytes};
    mutex_unlock(&memo->lock);
}
