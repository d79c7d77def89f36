/* Keeps finished work under keys, within a budget of bytes, for any number of owners and threads.
   What was used longest ago goes first, and what is borrowed stays. */
#ifndef BASE_SHELF_H
#define BASE_SHELF_H

#include "ridgewarp.h"

typedef struct Shelf Shelf;

/* A square of some lattice. The identity says what is kept of it, and of which terrain. */
typedef struct ShelfKey {
    uint64_t identity;
    int64_t column, row;
} ShelfKey;

/* The first member of what is kept, which nobody changes once it is on the shelf. */
typedef struct ShelfItem ShelfItem;

struct ShelfItem {
    ShelfKey key;
    size_t bytes;
    void (*destroy)(ShelfItem *item);

    /* The shelf's own. */
    ShelfItem *next; /* in its bucket */
    ShelfItem *newer, *older;
    size_t borrowers;
};

/* NULL without memory. It has one owner, and ends with its last; releasing NULL does nothing. */
Shelf *shelf_create(size_t budget);
void shelf_retain(Shelf *shelf);
void shelf_release(Shelf *shelf);

void shelf_set_budget(Shelf *shelf, size_t budget);
size_t shelf_budget(const Shelf *shelf);
rw_cache_info shelf_describe(Shelf *shelf);

/* Counts cells that were computed, whether they are kept or not. */
void shelf_count_cells(Shelf *shelf, uint64_t cells);

/* NULL if nothing has that key. */
ShelfItem *shelf_borrow(Shelf *shelf, ShelfKey key);

/* Takes over an item, and lends it, or else its twin that another thread added meanwhile. NULL when
   memory runs out. */
ShelfItem *shelf_add(Shelf *shelf, ShelfItem *item);

/* Returning NULL does nothing. */
void shelf_return(Shelf *shelf, ShelfItem *item);

#endif
