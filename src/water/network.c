#include "water/network.h"

#include <stdlib.h>

void *pile_add(Pile *pile, int32_t count, size_t item_bytes) {
    int64_t needed = (int64_t)pile->count + count;
    if (needed > pile->capacity || !pile->items) {
        int64_t capacity = needed + needed / 2 + 16;
        void *larger =
            capacity < INT32_MAX ? realloc(pile->items, (size_t)capacity * item_bytes) : NULL;
        if (!larger) return NULL;
        pile->items = larger;
        pile->capacity = (int32_t)capacity;
    }
    pile->count += count;
    return (char *)pile->items + (size_t)(pile->count - count) * item_bytes;
}

size_t network_bytes(const Network *network) {
    return (size_t)network->links.capacity * sizeof(Link) +
           (size_t)network->lakes.capacity * sizeof(Lake) +
           (size_t)network->shores.capacity * sizeof(Offset);
}

void network_free(Network *network) {
    free(network->links.items);
    free(network->lakes.items);
    free(network->shores.items);
    *network = (Network){0};
}
