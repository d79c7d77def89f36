#include "base/shelf.h"

#include "os/threads/threads.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { FEWEST_BUCKETS = 256 };

struct Shelf {
    atomic_size_t owners, budget;
    _Atomic uint64_t cells;
    Mutex lock; /* of all that follows */
    ShelfItem **buckets;
    size_t bucket_count; /* 0, or a power of two */
    size_t item_count, bytes;
    ShelfItem *newest, *oldest; /* of the items that nobody has borrowed */
    uint64_t hits, misses;
};

Shelf *shelf_create(size_t budget) {
    Shelf *shelf = malloc(sizeof *shelf);
    if (!shelf) return NULL;
    *shelf = (Shelf){.owners = 1, .budget = budget};
    mutex_init(&shelf->lock);
    return shelf;
}

void shelf_retain(Shelf *shelf) {
    shelf->owners++;
}

static ShelfItem **bucket_of(const Shelf *shelf, ShelfKey key) {
    uint64_t hash = (key.identity + (uint64_t)key.column) * 0x9e3779b97f4a7c15U;
    hash = ((hash >> 32 ^ hash) + (uint64_t)key.row) * 0x9e3779b97f4a7c15U;
    return &shelf->buckets[hash >> 32 & (shelf->bucket_count - 1)];
}

/* The pointer to the item, or the NULL that ends its bucket. There must be buckets. */
static ShelfItem **find(const Shelf *shelf, ShelfKey key) {
    ShelfItem **place = bucket_of(shelf, key);
    while (*place && ((*place)->key.identity != key.identity ||
                      (*place)->key.column != key.column || (*place)->key.row != key.row)) {
        place = &(*place)->next;
    }
    return place;
}

static void leave_queue(Shelf *shelf, const ShelfItem *item) {
    *(item->newer ? &item->newer->older : &shelf->newest) = item->older;
    *(item->older ? &item->older->newer : &shelf->oldest) = item->newer;
}

static void trim(Shelf *shelf) {
    for (ShelfItem *item = shelf->oldest, *newer; item && shelf->bytes > shelf->budget;
         item = newer) {
        newer = item->newer;
        leave_queue(shelf, item);
        *find(shelf, item->key) = item->next;
        shelf->item_count--;
        shelf->bytes -= item->bytes;
        item->destroy(item);
    }
}

void shelf_set_budget(Shelf *shelf, size_t budget) {
    mutex_lock(&shelf->lock);
    shelf->budget = budget;
    trim(shelf);
    mutex_unlock(&shelf->lock);
}

void shelf_release(Shelf *shelf) {
    if (!shelf || --shelf->owners > 0) return;
    shelf_set_budget(shelf, 0);
    mutex_destroy(&shelf->lock);
    free(shelf->buckets);
    free(shelf);
}

size_t shelf_budget(const Shelf *shelf) {
    return shelf->budget;
}

rw_cache_info shelf_describe(Shelf *shelf) {
    mutex_lock(&shelf->lock);
    rw_cache_info info = {shelf->budget, shelf->bytes, shelf->hits, shelf->misses, shelf->cells};
    mutex_unlock(&shelf->lock);
    return info;
}

void shelf_count_cells(Shelf *shelf, uint64_t cells) {
    shelf->cells += cells;
}

static ShelfItem *lend(Shelf *shelf, ShelfKey key) {
    ShelfItem *item = shelf->buckets ? *find(shelf, key) : NULL;
    if (item && item->borrowers++ == 0) leave_queue(shelf, item);
    return item;
}

ShelfItem *shelf_borrow(Shelf *shelf, ShelfKey key) {
    mutex_lock(&shelf->lock);
    ShelfItem *item = lend(shelf, key);
    *(item ? &shelf->hits : &shelf->misses) += 1;
    mutex_unlock(&shelf->lock);
    return item;
}

static void enter_bucket(Shelf *shelf, ShelfItem *item) {
    ShelfItem **bucket = bucket_of(shelf, item->key);
    item->next = *bucket;
    *bucket = item;
}

/* Leaves a bucket for one more item. */
static bool make_room(Shelf *shelf) {
    if (shelf->item_count < shelf->bucket_count) return true;
    size_t old_count = shelf->bucket_count, count = old_count ? 2 * old_count : FEWEST_BUCKETS;
    ShelfItem **old = shelf->buckets, **buckets = calloc(count, sizeof(ShelfItem *));
    if (!buckets) return false;
    shelf->buckets = buckets;
    shelf->bucket_count = count;
    for (size_t index = 0; index < old_count; index++) {
        for (ShelfItem *item = old[index], *next; item; item = next) {
            next = item->next;
            enter_bucket(shelf, item);
        }
    }
    free(old);
    return true;
}

ShelfItem *shelf_add(Shelf *shelf, ShelfItem *item) {
    mutex_lock(&shelf->lock);
    ShelfItem *kept = lend(shelf, item->key);
    if (!kept && make_room(shelf)) {
        kept = item;
        item->borrowers = 1;
        enter_bucket(shelf, item);
        shelf->item_count++;
        shelf->bytes += item->bytes;
        trim(shelf);
    }
    mutex_unlock(&shelf->lock);
    if (kept != item) item->destroy(item);
    return kept;
}

void shelf_return(Shelf *shelf, ShelfItem *item) {
    if (!item) return;
    mutex_lock(&shelf->lock);
    if (--item->borrowers == 0) {
        item->newer = NULL;
        item->older = shelf->newest;
        *(shelf->newest ? &shelf->newest->newer : &shelf->oldest) = item;
        shelf->newest = item;
        trim(shelf);
    }
    mutex_unlock(&shelf->lock);
}
