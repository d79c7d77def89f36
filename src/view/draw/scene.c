#include "view/draw/scene.h"

#include <math.h>
#include <stdlib.h>

/* Points of the world that the map shows around the image. */
#define IMAGE_MARGIN 24.0

/* Of the map's focus, in widths of the image. */
#define NARROWEST_FOCUS (1.0 / 16384)
#define WIDEST_FOCUS 256.0

/* In 3D, a drag over the viewport's height moves the focus by this share of the orbit's distance.
   Toward the horizon it moves farther, but no more than at a pitch of this sine. */
#define PAN_SHARE 0.8
#define LEAST_PAN_SINE 0.4

void scene_create(Scene *scene, Textures *textures, SceneStart start, rw_context_options context) {
    scene->camera = start.camera;
    scene->layer = start.layer;
    scene->surroundings = !start.block;
    scene_go_home(scene);
    if (start.orbit.distance > 0) scene->orbit = start.orbit;
    scene->pose = start.pose;
    scene->textures = textures;
    scene->worker = preview_start(context, &scene->cache);
    vista_create(&scene->vista, textures, context);
}

void scene_destroy(Scene *scene) {
    worker_stop(scene->worker);
    preview_cache_clear(&scene->cache);
    vista_destroy(&scene->vista);
    map_destroy(&scene->map, scene->textures);
}

void scene_go_home(Scene *scene) {
    scene->orbit = orbit_home(scene->surroundings);
    scene->focus = (GroundRectangle){0};
    scene->pose.above = 0;
}

void scene_toggle_block(Scene *scene) {
    Orbit home = orbit_home(scene->surroundings), *orbit = &scene->orbit;
    scene->surroundings = !scene->surroundings;
    if (orbit->heading == home.heading && orbit->pitch == home.pitch &&
        orbit->distance == home.distance)
        *orbit = orbit_home(scene->surroundings);
}

static bool is_traveling(const Scene *scene) {
    return scene->camera == CAMERA_FLY || scene->camera == CAMERA_WALK;
}

double scene_heading(const Scene *scene) {
    return is_traveling(scene) ? scene->pose.heading : scene->orbit.heading;
}

void scene_collect(Scene *scene) {
    for (WorkerResult *result; (result = worker_take(scene->worker)); free(result)) {
        if (result->error.status != RW_OK) {
            if (result->ticket == scene->ticket) scene->failure = result->error;
            continue;
        }
        const Preview *preview = (const Preview *)result;
        map_accept(&scene->map, scene->textures, preview);
        if (scene->camera != CAMERA_MAP) continue;
        if (preview->ends_stage) scene->latest = *preview;
        scene->look++;
    }
    vista_collect(&scene->vista, &scene->failure);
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
    PreviewSubject subject = {
        .layer = scene->layer, .overlay = RW_LAYER_COUNT, .content = document->content};
    if (scene->camera != CAMERA_MAP) return subject;
    if (*scene->overlay.text)
        (void)rw_recipe_find_layer(document->shown, scene->overlay.text, &subject.overlay, NULL);
    subject.ground = scene_ground(scene, document);
    subject.columns = (uint32_t)pixel_box(scene->viewport, scene->scale).width;
    return subject;
}

static bool same_subject(const PreviewSubject *a, const PreviewSubject *b) {
    return a->layer == b->layer && a->overlay == b->overlay && a->columns == b->columns &&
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

static Stage scene_stage(const Scene *scene, const Document *document) {
    return (Stage){&scene->vista.tree, image_ground(document->shown), scene->viewport,
                   scene->camera == CAMERA_3D && !scene->surroundings};
}

static Eye scene_eye(const Scene *scene, const Document *document) {
    Stage stage = scene_stage(scene, document);
    if (!is_traveling(scene)) return orbit_eye(scene->orbit, scene_focus(scene, document), &stage);
    Pose pose = scene->pose;
    if (scene->camera == CAMERA_WALK) pose.above = standing_height(&stage);
    return pose_eye(pose, &stage);
}

static Shot scene_shot(const Scene *scene, const Document *document) {
    Stage stage = scene_stage(scene, document);
    ScreenBox viewport = pixel_box(scene->viewport, scene->scale);
    double light[RW_MAX_COMPONENTS];
    rw_recipe_numbers(document->shown, "light", light);
    return (Shot){.eye = scene_eye(scene, document),
                  .image = stage.image,
                  .light = {light[0], light[1]},
                  .size = {(uint32_t)fmaxf(viewport.width, 1), (uint32_t)fmaxf(viewport.height, 1)},
                  .block = stage.block,
                  .outlined = scene->handled && scene->camera == CAMERA_3D};
}

/* A walker starts in the middle of the focus, and a flyer where the orbit's eye is. */
static void place_pose(Scene *scene, const Document *document) {
    if (!is_traveling(scene) || scene->pose.above > 0) return;
    GroundRectangle focus = scene_focus(scene, document);
    scene->pose = pose_of_orbit(scene->orbit, focus);
    if (scene->camera == CAMERA_FLY) return;
    scene->pose.place = ground_center(focus);
    scene->pose.pitch = 0;
}

void scene_use_camera(Scene *scene, const Document *document, Camera camera) {
    Stage stage = scene_stage(scene, document);
    if (scene->camera == CAMERA_WALK) scene->pose.above = standing_height(&stage);
    if (!is_traveling(scene)) scene->pose.above = 0;
    scene->orbit.heading = scene_heading(scene);
    scene->camera = camera;
    place_pose(scene, document);
}

/* The panels read of the 3D view what they read of the map. */
static void describe_vista(Scene *scene) {
    const Vista *vista = &scene->vista;
    if (vista->tree_ticket == 0) return;
    scene->latest = (Preview){
        .result.ticket = vista->tree_ticket == vista->ticket ? scene->ticket : vista->tree_ticket,
        .subject.layer = vista->landscape.look.layer,
        .complete = vista->loaded,
        .legend = vista->legend,
        .device = vista->report.device,
        .generated = vista->generated};
}

void scene_request(Scene *scene, const Document *document) {
    suit_source(scene, document);
    place_pose(scene, document);
    PreviewSubject subject = wanted_subject(scene, document);
    if (!same_subject(&subject, &scene->asked)) {
        scene->asked = subject;
        scene->failure.status = RW_OK;
        scene->ticket++;
        scene->look++;
        if (scene->camera == CAMERA_MAP) {
            preview_submit(scene->worker, scene->ticket, document->shown, subject);
        } else {
            worker_cancel(scene->worker);
            vista_show(&scene->vista, document->shown, scene->layer, scene->ticket);
        }
    }
    if (scene->camera == CAMERA_MAP) return;
    vista_wish(&scene->vista, scene_shot(scene, document), scene->handled || scene->traveled > 0);
    describe_vista(scene);
}

bool scene_has_terrain(const Scene *scene) {
    return scene->latest.complete && scene->latest.result.ticket == scene->ticket;
}

bool scene_is_complete(const Scene *scene) {
    return scene_has_terrain(scene) &&
           (scene->camera == CAMERA_MAP || scene->vista.landscape.state == LANDSCAPE_FINE);
}

static bool has_tiles(const Scene *scene) {
    return scene->vista.tree.count > 0;
}

double scene_wake_time(const Scene *scene) {
    if (scene->camera == CAMERA_MAP || !has_tiles(scene)) return INFINITY;
    return scene->traveled > 0 ? 0 : vista_wake_time(&scene->vista);
}

static void compose_3d(Scene *scene, const Document *document, Composition *composition) {
    Vista *vista = &scene->vista;
    if (has_tiles(scene) && vista_draw(vista, scene_shot(scene, document))) scene->look++;
    if (vista->landscape.state == LANDSCAPE_STALE) return;
    const Texture *picture = landscape_picture(&vista->landscape);
    composition->sheets[composition->sheet_count++] =
        (ScreenSheet){picture, composition->viewport, picture->size.height};
}

Composition scene_compose(Scene *scene, const Document *document, VkExtent2D window) {
    ScreenBox viewport = pixel_box(scene->viewport, scene->scale);
    Composition composition = {.window = window, .viewport = viewport, .image = viewport};
    if (scene->camera == CAMERA_MAP) {
        PreviewSubject view = wanted_subject(scene, document);
        composition.image = ground_box(image_ground(document->shown), view.ground, viewport);
        map_compose(&scene->map, &view, &composition);
    } else {
        compose_3d(scene, document, &composition);
    }
    return composition;
}

bool scene_pick(const Scene *scene, const Document *document, Point point, rw_point *world) {
    if (scene->camera != CAMERA_MAP) {
        Stage stage = scene_stage(scene, document);
        return has_tiles(scene) && stage_pick(&stage, &scene->vista.wished.eye, point, world);
    }
    GroundRectangle ground = scene_ground(scene, document);
    double meters = ground.width / scene->viewport.width;
    *world = (rw_point){ground.x + (point.x - scene->viewport.x) * meters,
                        ground.y + (point.y - scene->viewport.y) * meters};
    return true;
}

bool scene_project(const Scene *scene, const Document *document, rw_point world, Point *point) {
    if (scene->camera != CAMERA_MAP) {
        Stage stage = scene_stage(scene, document);
        return has_tiles(scene) && stage_project(&stage, &scene->vista.wished.eye, world, point);
    }
    ScreenBox box = ground_box((GroundRectangle){world.x, world.y, 0, 0},
                               scene_ground(scene, document), scene->viewport);
    *point = (Point){box.x, box.y};
    return true;
}

static void move_focus(Scene *scene, GroundRectangle focus) {
    focus.x = clamp(focus.x, -FARTHEST_PLACE, FARTHEST_PLACE);
    focus.y = clamp(focus.y, -FARTHEST_PLACE, FARTHEST_PLACE);
    scene->focus = focus;
}

void scene_pan(Scene *scene, const Document *document, Point drag) {
    GroundRectangle focus = scene_focus(scene, document);
    double meters = scene_ground(scene, document).width / scene->viewport.width;
    rw_point move = {-drag.x * meters, -drag.y * meters};
    if (scene->camera == CAMERA_3D) {
        double heading = scene->orbit.heading * RADIANS_PER_DEGREE;
        meters = PAN_SHARE * scene->orbit.distance * fmax(focus.width, focus.height) /
                 scene->viewport.height;
        double right = -drag.x * meters;
        double ahead =
            drag.y * meters / fmax(sin(scene->orbit.pitch * RADIANS_PER_DEGREE), LEAST_PAN_SINE);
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

void scene_travel(Scene *scene, const Document *document, Vector3 pace, double seconds) {
    Stage stage = scene_stage(scene, document);
    (scene->camera == CAMERA_FLY ? pose_fly : pose_walk)(&scene->pose, pace, seconds, &stage);
    GroundRectangle focus = scene_focus(scene, document);
    focus.x = scene->pose.place.x - focus.width / 2;
    focus.y = scene->pose.place.y - focus.height / 2;
    move_focus(scene, focus);
}
