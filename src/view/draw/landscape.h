/* Draws the tiles with their water and sky into a texture: quickly while anything moves, and then
   once more finely, in slices that are short enough not to hold up the window. */
#ifndef VIEW_DRAW_LANDSCAPE_H
#define VIEW_DRAW_LANDSCAPE_H

#include "view/draw/shadows.h"

typedef struct RenderTarget {
    Texture color, depth;
    VkFramebuffer framebuffer;
} RenderTarget;

/* All that decides a picture besides the tiles. It has no padding, so bytes can be compared. */
typedef struct Shot {
    Eye eye;
    GroundRectangle image;
    double light[2]; /* azimuth and altitude, in degrees */
    VkExtent2D size;
    uint32_t block;    /* 1 for the image alone */
    uint32_t outlined; /* 1 to mark the image's edge on the ground */
} Shot;

typedef struct LandscapeRenderer {
    TileAtlas *atlas;
    const TileTree *tree;
    VkRenderPass opening, resuming;
    PatchPainter painter;
    ShaderPipeline skies[PATCHES_FINE + 1];
    ShadowCaster shadows;
    ShadowChart chart; /* that was last cast */

    RenderTarget quick, fine;
    Shot shot;
    TileLook look;
    enum { LANDSCAPE_STALE, LANDSCAPE_QUICK, LANDSCAPE_REFINING, LANDSCAPE_FINE } state;
    Outlook outlook;
    PatchStyle style;
    Patches patches;
    uint32_t patches_drawn;
} LandscapeRenderer;

void landscape_create(LandscapeRenderer *landscape, TileAtlas *atlas, const TileTree *tree);
void landscape_destroy(LandscapeRenderer *landscape);

/* Draws the quick picture. `angle` is that of the finest tiles, as in an Outlook. */
void landscape_draw(LandscapeRenderer *landscape, Shot shot, double angle, bool new_tiles);

/* Draws the next slice of the fine picture, and says if that was the last. The tiles must not have
   changed since the quick one. */
bool landscape_refine(LandscapeRenderer *landscape, double angle);

const Texture *landscape_picture(const LandscapeRenderer *landscape);

#endif
