/* What the tests of the caches share: a world with every kind of step, and calls on it that are
   each summed up in one number. */
#ifndef TESTS_SUPPORT_CALLS_H
#define TESTS_SUPPORT_CALLS_H

#include "support/support.h"

#define MIB ((size_t)1 << 20)
#define VALLEYS                                                                                    \
    "size=96 spacing=16 scale=1500 octaves=4 base=300 height=700 erosion=0.7 erosion-scale=64 "    \
    "erosion-levels=2 province=4096 "
#define WORKS                                                                                      \
    "[belt] type=noise scale=900 octaves=2 [mesa] type=land circle=300,300,250 where=belt "        \
    "terraces=60 octaves=2 [town] type=pad circle=900,900,120 [way] type=road "                    \
    "line=0,1200;900,900 [heap] type=land stage=after blend=add circle=1200,300,99 octaves=1 "     \
    "[turf] type=material [scree] type=material where=above(slope,25,5) [pines] type=scatter "     \
    "distance=60 where=below(slope,35,5) "

typedef enum CallKind { RENDER, SHADE, QUERY, QUERY_WATER, PROBE, SCATTER, CALL_KINDS } CallKind;

enum { MOST_SIDE = 70, MOST_POINTS = 12 };

typedef struct Call {
    CallKind kind;
    const rw_recipe *recipe;
    rw_region region;
    rw_point points[MOST_POINTS];
    size_t point_count;
} Call;

/* The digest of what the call gives, or 0 if it fails. Any thread may make one. */
uint64_t make_call(rw_context *context, const Call *call);

/* A CPU context, with so many bytes for eroded ground. */
rw_context *with_budget(uint32_t threads, size_t budget);

/* 1, unless RIDGEWARP_CACHE_ROUNDS asks for a longer search. */
uint64_t search_rounds(void);

#endif
