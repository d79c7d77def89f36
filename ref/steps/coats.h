/* Materials at one point, each painted over those before it. */
#ifndef REF_STEPS_COATS_H
#define REF_STEPS_COATS_H

#include "model/look/finish.h"
#include "ref/exact.h"

typedef struct RefCoat {
    float cover;
    const Finish *finish;
    int32_t channel; /* that its weight is added to */
} RefCoat;

typedef struct RefCoats {
    RefCoat items[RW_MAX_MATERIALS];
    int32_t count;
} RefCoats;

typedef struct RefShare {
    float weight;
    uint8_t byte;
} RefShare;

/* What is left is rounded, not what is taken, so the bytes of all channels sum to 255. */
static inline RefShare ref_coat_share(const RefCoats *coats, int32_t channel) {
    RefShare share = {0, 0};
    float rest = 1;
    for (int32_t index = coats->count - 1; index >= 0; index--) {
        float left = ref_tidy(rest * (1 - coats->items[index].cover));
        if (coats->items[index].channel == channel) {
            share.weight += ref_tidy(rest - left);
            share.byte += (uint8_t)((int)(rest * 255 + 0.5f) - (int)(left * 255 + 0.5f));
        }
        rest = left;
    }
    return share;
}

#endif
