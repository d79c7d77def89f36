/* The points of scatter steps, as trees and rocks that stand on a tile. */
#ifndef VIEW_WORK_PROPS_H
#define VIEW_WORK_PROPS_H

#include "view/model/framing.h"
#include "view/model/tile_tree.h"

enum { MAX_TILE_PROPS = 3072 };

/* shaders/view/prop.vert repeats these, and the struct. */
enum { PROP_IS_TREE = 1, PROP_IS_NEW = 2 /* the parent tile lacks it */, PROP_YAW_SHIFT = 2 };

typedef struct Prop {
    uint16_t place[2]; /* in 65536ths of the tile */
    uint8_t color[3];
    uint8_t flags; /* and in the upper bits its turn */
    float height;  /* meters */
} Prop;

typedef struct TileProps {
    uint32_t ends[4]; /* of each quarter's */
    Prop list[MAX_TILE_PROPS];
} TileProps;

/* `region` is a tile's cells. A step that would be too small to see or too many is left out. */
rw_status find_props(rw_context *context, const rw_recipe *recipe, rw_region region,
                     TileProps *props, rw_error *error);

#endif
