/* The world in three dimensions, for any camera: it keeps tiles coming for where the eye is, and
   decides when to draw them. */
#ifndef VIEW_DRAW_VISTA_H
#define VIEW_DRAW_VISTA_H

#include "view/draw/landscape.h"
#include "view/work/legend.h"
#include "view/work/sketches.h"

typedef struct Vista {
    Textures *textures;
    TileAtlas atlas; /* empty, as is the renderer, until the first terrain is asked for */
    LandscapeRenderer landscape;
    TileTree tree;
    BackgroundWorker *worker;

    /* What is asked for. Tiles are made anew when `ticket` changes. */
    rw_recipe *recipe;
    TileRequest request;
    uint64_t ticket;
    bool failed;
    int64_t finest_level; /* that the recipe can be sampled at */

    uint64_t tree_ticket; /* 0 while there are no tiles */
    bool sketched;        /* they are only a sketch */
    DraftRecord drafts;
    bool busy;   /* the worker owes a batch */
    bool loaded; /* no tile is missing for `wished` */
    Shot wished;
    bool wished_moving;
    double angle; /* of the tiles that are wanted */

    enum { TILES_SHOWN, TILES_ADDED, TILES_REPLACED } news;
    double drawn; /* when the picture last changed */
    Legend legend;
    Patches patches; /* that it was read from */
    WorkerReport report;
    uint64_t generated; /* samples, over its life */
} Vista;

/* The vista must be zeroed, and stay at its address. */
void vista_create(Vista *vista, Textures *textures, rw_context_options options);
void vista_destroy(Vista *vista);

/* Keeps the tiles if they are those of this recipe and layer too. */
void vista_show(Vista *vista, const rw_recipe *recipe, rw_layer layer, uint64_t ticket);

/* Takes a finished batch, and says if there was one. A failure of the present terrain is stored. */
bool vista_collect(Vista *vista, rw_error *failure);

/* Orders the tiles that a shot lacks. A moving eye on a software driver makes do with fewer. */
void vista_wish(Vista *vista, Shot shot, bool moving);

/* Draws what is due, and says if the picture changed. There must be tiles. */
bool vista_draw(Vista *vista, Shot shot);

/* When vista_draw next has work to do for the same shot; infinite for never. */
double vista_wake_time(const Vista *vista);

#endif
