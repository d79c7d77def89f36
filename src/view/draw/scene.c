#include "view/draw/scene.h"

#include "os/clock.h"

#include <math.h>
#include <stdlib.h>

/* Points of the world that the map shows around the image. */
#define IMAGE_MARGIN 24.0

/* Of the map's focus, in widths of the image, and in meters from the world's middle. */
#define NARROWEST_FOCUS (1.0 / 16384)
#define WIDEST_FOCUS 256.0
#define FARTHEST_FOCUS 1e9

/* The 3D picture must be still for so long before the fine one is begun. */
#define STILL_SECONDS 0.12

void scene_create(Scene *scene, Textures *textures, SceneStart start, rw_context_options context) {
    scene->camera = start.camera;
    scene->layer = start.layer;
    scene->surroundings = !start.block;
    scene_go_home(scene);
    if (start.orbit.distance > 0) scene->orbit = start.orbit;
    scene->textures = textures;
    scene->worker = preview_start(context, &scene->cache);
    landscape_create(&scene->landscape, textures);
}

void scene_destroy(Scene *scene) {
    worker_stop(scene->worker);
    preview_cache_clear(&scene->cache);
    landscape_destroy(&scene->landscape);
    map_destroy(&scene->map, scene->textures);
    free(scene->relief);
}

void scene_go_home(Scene *scene) {
    scene->orbit = orbit_home(scene->surroundings);
    scene->focus = (GroundRectangle){0};
}

void scene_toggle_block(Scene *scene) {
    Orbit home = orbit_home(scene->surroundings), *orbit = &scene->orbit;
    scene->surroundings = !scene->surroundings;
    if (orbit->heading == home.heading && orbit->pitch == home.pitch &&
        orbit->distance == home.distance)
        *orbit = orbit_home(scene->surroundings);
}

void scene_collect(Scene *scene) {
    bool new_relief = false;
    for (WorkerResult *result; (result = worker_take(scene->worker));) {
        if (result->error.status != RW_OK) {
            if (result->ticket == scene->ticket) scene->failure = result->error;
            free(result);
            continue;
        }
        Preview *preview = (Preview *)result;
        if (preview->ends_stage) scene->latest = *preview;
        scene->look++;
        if (preview->subject.camera == CAMERA_MAP) {
            map_accept(&scene->map, scene->textures, preview);
            free(preview);
        } else {
            free(scene->relief);
            scene->relief = preview;
            new_relief = true;
        }
    }
    if (new_relief) landscape_set_relief(&scene->landscape, &scene->relief->relief);
}

GroundRectangle scene_focus(const Scene *scene, const Document *document) {
    return scene->focus.width > 0 ? scene->focus : image_ground(document->shown);
}

void scene_hold_view(Scene *scene, const Document *document) {
    scene->focus = scene_focus(scene, document);
}

GroundRectangle scene_ground(const Scene *scene, const Document *document) {
    GroundRectangle focus = scene_focus(scene, document);
    ScreenBox viewport = scene->viewport;
    double meters = fmax(focus.width / fmax(viewport.width - 2 * IMAGE_MARGIN, 1),
                         focus.height / fmax(viewport.height - 2 * IMAGE_MARGIN, 1));
    double width = meters * viewport.width, height = meters * viewport.height;
    rw_point center = ground_center(focus);
    return (GroundRectangle){center.x - width / 2, center.y - height / 2, width, height};
}

static ScreenBox pixel_box(ScreenBox box, float scale) {
    return (ScreenBox){roundf(box.x * scale), roundf(box.y * scale), roundf(box.width * scale),
                       roundf(box.height * scale)};
}

static PreviewSubject wanted_subject(const Scene *scene, const Document *document) {
    bool map = scene->camera == CAMERA_MAP;
    rw_layer overlay = RW_LAYER_COUNT;
    if (map && *scene->overlay.text)
        (void)rw_recipe_find_layer(document->shown, scene->overlay.text, &overlay, NULL);
    return (PreviewSubject){
        .overlay = overlay,
        .camera = scene->camera,
        .layer = scene->layer,
        .ground = map ? scene_ground(scene, document) : scene_focus(scene, document),
        .columns = map ? (uint32_t)pixel_box(scene->viewport, scene->scale).width : 0,
        .surroundings = !map && scene->surroundings,
        .content = document->content};
}

static bool same_subject(const PreviewSubject *a, const PreviewSubject *b) {
    return a->camera == b->camera && a->layer == b->layer && a->overlay == b->overlay &&
           a->columns == b->columns && a->surroundings == b->surroundings &&
           a->content == b->content && a->ground.x == b->ground.x && a->ground.y == b->ground.y &&
           a->ground.width == b->ground.width && a->ground.height == b->ground.height;
}

/* Past its edges an input only repeats its border, which is no landscape to look at. */
static void suit_source(Scene *scene, const Document *document) {
    bool has_input = rw_recipe_uses(document->shown, "input");
    if (has_input != scene->has_input && scene->surroundings == has_input)
        scene_toggle_block(scene);
    scene->has_input = has_input;
}

void scene_request(Scene *scene, const Document *document) {
    suit_source(scene, document);
    PreviewSubject subject = wanted_subject(scene, document);
    if (same_subject(&subject, &scene->asked)) return;

    /* The surroundings already show where a drag leads, and better than a draft would. */
    if (scene->handled && subject.surroundings) return;
    scene->asked = subject;
    scene->failure.status = RW_OK;
    scene->look++;
    preview_submit(scene->worker, ++scene->ticket, document->shown, subject);
}

bool scene_has_terrain(const Scene *scene) {
    return scene->latest.complete && scene->latest.result.ticket == scene->ticket;
}

bool scene_is_complete(const Scene *scene) {
    return scene_has_terrain(scene) &&
           (scene->camera == CAMERA_MAP || scene->landscape.state == LANDSCAPE_FINE);
}

double scene_wake_time(const Scene *scene) {
    bool refines = scene_has_terrain(scene) && !scene_is_complete(scene) && !scene->handled;
    return refines ? scene->drawn + STILL_SECONDS : INFINITY;
}

static Eye scene_eye(const Scene *scene, const Document *document) {
    const Preview *made = scene->relief;
    rw_point target = made->subject.content == document->content
                          ? ground_center(scene_focus(scene, document))
                          : made->relief.center;
    return orbit_eye(scene->orbit, &made->relief, target,
                     scene->viewport.width / scene->viewport.height);
}

static void compose_3d(Scene *scene, const Document *document, Composition *composition) {
    LandscapeRenderer *landscape = &scene->landscape;
    ScreenBox viewport = composition->viewport;
    Shot shot = {scene_eye(scene, document),
                 {(uint32_t)viewport.width, (uint32_t)viewport.height},
                 scene->handled};
    if (landscape_draw(landscape, shot) ||
        (clock_seconds() >= scene_wake_time(scene) && landscape_refine(landscape))) {
        scene->drawn = clock_seconds();
        scene->look++;
    }
    const Texture *picture = landscape_picture(landscape);
    composition->sheets[composition->sheet_count++] =
        (ScreenSheet){picture, viewport, picture->size.height};
}

Composition scene_compose(Scene *scene, const Document *document, VkExtent2D window) {
    ScreenBox viewport = pixel_box(scene->viewport, scene->scale);
    Composition composition = {.window = window, .viewport = viewport, .image = viewport};
    if (scene->camera == CAMERA_MAP) {
        PreviewSubject view = wanted_subject(scene, document);
        composition.image = ground_box(image_ground(document->shown), view.ground, viewport);
        map_compose(&scene->map, &view, &composition);
    } else if (scene->relief) {
        compose_3d(scene, document, &composition);
    }
    return composition;
}

bool scene_pick(const Scene *scene, const Document *document, Point point, rw_point *world) {
    if (scene->camera == CAMERA_3D) {
        if (!scene->relief) return false;
        Eye eye = scene_eye(scene, document);
        return eye_pick(&eye, &scene->relief->relief, scene->viewport, point, world);
    }
    GroundRectangle ground = scene_ground(scene, document);
    double meters = ground.width / scene->viewport.width;
    *world = (rw_point){ground.x + (point.x - scene->viewport.x) * meters,
                        ground.y + (point.y - scene->viewport.y) * meters};
    return true;
}

bool scene_project(const Scene *scene, const Document *document, rw_point world, Point *point) {
    if (scene->camera == CAMERA_3D) {
        if (!scene->relief) return false;
        Eye eye = scene_eye(scene, document);
        return eye_project(&eye, &scene->relief->relief, scene->viewport, world, point);
    }
    ScreenBox box = ground_box((GroundRectangle){world.x, world.y, 0, 0},
                               scene_ground(scene, document), scene->viewport);
    *point = (Point){box.x, box.y};
    return true;
}

static void move_focus(Scene *scene, GroundRectangle focus) {
    focus.x = clamp(focus.x, -FARTHEST_FOCUS, FARTHEST_FOCUS);
    focus.y = clamp(focus.y, -FARTHEST_FOCUS, FARTHEST_FOCUS);
    scene->focus = focus;
}

void scene_pan(Scene *scene, const Document *document, Point drag) {
    GroundRectangle focus = scene_focus(scene, document);
    double meters = scene_ground(scene, document).width / scene->viewport.width;
    rw_point move = {-drag.x * meters, -drag.y * meters};
    if (scene->camera == CAMERA_3D) {
        double heading = scene->orbit.heading * RADIANS_PER_DEGREE;
        meters =
            0.8 * scene->orbit.distance * fmax(focus.width, focus.height) / scene->viewport.height;
        double right = -drag.x * meters;
        double ahead = drag.y * meters / fmax(sin(scene->orbit.pitch * RADIANS_PER_DEGREE), 0.4);
        move = (rw_point){right * cos(heading) + ahead * sin(heading),
                          right * sin(heading) - ahead * cos(heading)};
    }
    move_focus(scene,
               (GroundRectangle){focus.x + move.x, focus.y + move.y, focus.width, focus.height});
}

void scene_zoom(Scene *scene, const Document *document, Point about, double factor) {
    rw_point world;
    if (!scene_pick(scene, document, about, &world)) return;
    GroundRectangle focus = scene_focus(scene, document);
    double image = image_ground(document->shown).width / focus.width;
    factor = clamp(factor, fmin(NARROWEST_FOCUS * image, 1), fmax(WIDEST_FOCUS * image, 1));
    move_focus(scene, (GroundRectangle){world.x + (focus.x - world.x) * factor,
                                        world.y + (focus.y - world.y) * factor,
                                        focus.width * factor, focus.height * factor});
}
