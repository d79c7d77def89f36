/* What the viewport shows of a document, and the work that keeps it up to date. */
#ifndef VIEW_DRAW_SCENE_H
#define VIEW_DRAW_SCENE_H

#include "view/draw/map.h"
#include "view/draw/vista.h"
#include "view/model/camera.h"
#include "view/model/document.h"

typedef struct SceneStart {
    Camera camera;
    rw_layer layer;
    Orbit orbit; /* with a distance of 0, the camera's home */
    Pose pose;   /* with a height of 0, where the orbit is */
    bool block;  /* in 3D, without the surroundings */
} SceneStart;

/* The part of the image's frame that is under the cursor, or held. */
typedef struct FrameGrip {
    enum { FRAME_NOTHING, FRAME_EDGE, FRAME_CORNER } part;
    int corner;            /* bit 0 is set in the east, and bit 1 in the south */
    rw_point start;        /* where it was taken */
    GroundRectangle image; /* as it was then */
} FrameGrip;

typedef struct Scene {
    Camera camera;
    rw_layer layer;
    Phrase overlay; /* the step whose weight tints the map; "" for none */
    bool surroundings;
    bool has_input; /* the recipe of the last request had */
    Orbit orbit;
    Pose pose;       /* while its height is 0, it is still to be placed */
    double traveled; /* when the keys that are held last moved it; 0 if none is */
    bool handled;    /* the camera is being dragged */
    bool sliding;    /* the image's frame is */
    FrameGrip grip;
    GroundRectangle focus; /* what the cameras look at; while its width is 0, the image */

    ScreenBox viewport; /* in points */
    float scale;        /* pixels in a point */

    BackgroundWorker *worker;
    PreviewCache cache;
    PreviewSubject asked; /* with no columns for a 3D camera */
    uint64_t ticket;      /* of the last request */
    Preview latest;       /* the map's last stage without its pixels, or the like for the 3D view */
    rw_error failure;     /* of the last request, or RW_OK */

    Textures *textures;
    Map map;
    Vista vista;
    uint64_t look; /* changes whenever the viewport's pixels do */
} Scene;

void scene_create(Scene *scene, Textures *textures, SceneStart start, rw_context_options context);
void scene_destroy(Scene *scene);

/* Takes what the worker has finished, and asks it for what is wanted now. */
void scene_collect(Scene *scene);
void scene_request(Scene *scene, const Document *document);

/* Whether the last request has been met in full, and then also drawn at its finest. */
bool scene_has_terrain(const Scene *scene);
bool scene_is_complete(const Scene *scene);

/* When scene_compose next has work without any event, by clock_seconds(); infinite for never. */
double scene_wake_time(const Scene *scene);

/* Draws what is due in 3D, and lays out the viewport's sheets. */
Composition scene_compose(Scene *scene, const Document *document, VkExtent2D window);

/* The ground that the map's viewport covers. */
GroundRectangle scene_ground(const Scene *scene, const Document *document);

/* Between the window and the world. False means that there is no such point. */
bool scene_pick(const Scene *scene, const Document *document, Point point, rw_point *world);
bool scene_project(const Scene *scene, const Document *document, rw_point world, Point *point);

GroundRectangle scene_focus(const Scene *scene, const Document *document);

/* Keeps the view where it is, whatever becomes of the image. */
void scene_hold_view(Scene *scene, const Document *document);

/* Drags the world by some points, or zooms the map by a factor about a point. */
void scene_pan(Scene *scene, const Document *document, Point drag);
void scene_zoom(Scene *scene, const Document *document, Point about, double factor);

/* Flies or walks, as pose_fly does, and takes the focus along. */
void scene_travel(Scene *scene, const Document *document, Vector3 pace, double seconds);

/* The new camera looks at the same part of the world. */
void scene_use_camera(Scene *scene, const Document *document, Camera camera);
double scene_heading(const Scene *scene);
void scene_go_home(Scene *scene);

/* A camera that the user has not moved goes to the other view's home. */
void scene_toggle_block(Scene *scene);

#endif
