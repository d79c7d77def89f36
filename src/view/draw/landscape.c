#include "view/draw/landscape.h"

#include <math.h>
#include <string.h>

typedef struct Quality {
    PatchPass pass;
    double most_pixels, oversampling;
    double quad_pixels, prop_pixels; /* of the picture: a quad's usual size, and a prop's least */
    double chart_side;               /* in heights of the picture */
    double slice_triangles;
} Quality;

/* For hardware, then for a software driver. */
static const Quality quick_qualities[] = {{PATCHES_FINE, 9e6, 1, 4, 1.5, 4, INFINITY},
                                          {PATCHES_QUICK, 3e5, 1, 14, 6, 0.8, INFINITY}};
static const Quality fine_qualities[] = {{PATCHES_FINE, 16e6, 2, 4, 2, 4, INFINITY},
                                         {PATCHES_FINE, 6e6, 2, 5, 2, 1.5, 6e4}};

/* The share of the reach where the land begins to fade into the sky. */
#define FADE_START 0.62

/* Of the reach: 2 cm for a walker. */
#define NEAR_SHARE 4e-7

/* The grain of the ground is made for tiles of this spacing, and repeats after so many meters. */
#define GRAIN_SPACING 0.25
#define GRAIN_PERIOD 2048.0

/* The uniforms of shaders/view/scene.glsl. */
typedef struct SceneConstants {
    Vector3 forward;
    float spread_x;
    Vector3 right;
    float spread_y;
    Vector3 up;
    float near;
    Vector3 sun;
    float altitude;
    Point frame[2], phase;
    float grain_scale, floor;
    Point chart_center, chart_down;
    float chart_core, chart_span;
    float chart_share, above, reach, fade_start, sky_depth, air;
    uint32_t scenic, surroundings, outlined;
} SceneConstants;

_Static_assert(sizeof(SceneConstants) <= SCENE_CONSTANT_BYTES, "the atlas has room for them");

void landscape_create(LandscapeRenderer *landscape, TileAtlas *atlas, const TileTree *tree) {
    DrawingDevice *device = atlas->textures->device;
    landscape->atlas = atlas;
    landscape->tree = tree;
    PassForm pass = {COLOR_FORMAT, atlas->textures->depth_format,
                     VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, false};
    landscape->opening = pass_create(device, pass);
    pass.resumes = true;
    landscape->resuming = pass_create(device, pass);
    shadows_create(&landscape->shadows, atlas);
    painter_create(&landscape->painter, atlas, landscape->opening, landscape->shadows.pass);
    for (PatchPass each = PATCHES_QUICK; each <= PATCHES_FINE; each++)
        landscape->skies[each] =
            pipeline_create(device, (PipelineForm){.pass = landscape->opening,
                                                   .variant = each,
                                                   .vertex = &sky_vert_spv,
                                                   .fragment = &sky_frag_spv,
                                                   .set_layout = atlas->set_layout,
                                                   .tests_depth = true,
                                                   .goes_under = true});
}

static void target_destroy(Textures *textures, RenderTarget *target) {
    device_finish(textures->device);
    vkDestroyFramebuffer(textures->device->handle, target->framebuffer, NULL);
    texture_destroy(textures, &target->color);
    texture_destroy(textures, &target->depth);
}

void landscape_destroy(LandscapeRenderer *landscape) {
    Textures *textures = landscape->atlas->textures;
    DrawingDevice *device = textures->device;
    target_destroy(textures, &landscape->quick);
    target_destroy(textures, &landscape->fine);
    painter_destroy(&landscape->painter);
    shadows_destroy(&landscape->shadows);
    for (size_t index = 0; index < COUNT_OF(landscape->skies); index++)
        pipeline_destroy(device, &landscape->skies[index]);
    vkDestroyRenderPass(device->handle, landscape->opening, NULL);
    vkDestroyRenderPass(device->handle, landscape->resuming, NULL);
}

static void size_target(LandscapeRenderer *landscape, RenderTarget *target,
                        const Quality *quality) {
    Textures *textures = landscape->atlas->textures;
    double width = landscape->shot.size.width, height = landscape->shot.size.height;
    double largest = textures->device->properties.limits.maxImageDimension2D;
    double scale = fmin(fmin(quality->oversampling, largest / fmax(width, height)),
                        sqrt(quality->most_pixels / (width * height)));
    VkExtent2D size = {(uint32_t)fmax(width * scale, 1), (uint32_t)fmax(height * scale, 1)};
    if (size.width == target->color.size.width && size.height == target->color.size.height) return;
    target_destroy(textures, target);
    texture_resize(textures, &target->color, TEXTURE_TARGET, size);
    texture_resize(textures, &target->depth, TEXTURE_DEPTH, size);
    target->framebuffer = framebuffer_create(textures->device, landscape->opening,
                                             target->color.view, target->depth.view, size);
}

static Point from_eye(const Eye *eye, double x, double y) {
    return (Point){(float)(x - eye->place.x), (float)(y - eye->place.y)};
}

/* A little below the lowest ground of the block's coarse tiles. */
static double block_floor(const LandscapeRenderer *landscape) {
    enum { STEPS = 32 };
    GroundRectangle image = landscape->shot.image;
    double width = fmax(image.width, image.height), low = INFINITY;
    for (int row = 0; row <= STEPS; row++) {
        for (int column = 0; column <= STEPS; column++) {
            rw_point place = {image.x + image.width * column / STEPS,
                              image.y + image.height * row / STEPS};
            KnownHeight known = tile_tree_height(landscape->tree, place, width / (2 * TILE_CELLS));
            if (known.spacing > 0) low = fmin(low, known.height);
        }
    }
    return low - 0.03 * width;
}

static void write_constants(const LandscapeRenderer *landscape) {
    const Shot *shot = &landscape->shot;
    const Eye *eye = &shot->eye;
    GroundRectangle image = shot->image;
    ShadowChart chart = landscape->chart;
    double azimuth = shot->light[0] * RADIANS_PER_DEGREE,
           rise = shot->light[1] * RADIANS_PER_DEGREE;
    double grain = GRAIN_SPACING / landscape->tree->grid.finest, near = NEAR_SHARE * eye->reach;
    double corner = hypot(1, hypotf(eye->spread.x, eye->spread.y));
    SceneConstants constants = {
        .forward = eye->forward,
        .spread_x = eye->spread.x,
        .right = eye->right,
        .spread_y = eye->spread.y,
        .up = eye->up,
        .near = (float)near,
        .sun = {(float)(sin(azimuth) * cos(rise)), (float)(-cos(azimuth) * cos(rise)),
                (float)sin(rise)},
        .altitude = (float)eye->altitude,
        .frame = {from_eye(eye, image.x, image.y),
                  from_eye(eye, image.x + image.width, image.y + image.height)},
        .phase = {(float)remainder(eye->place.x * grain, GRAIN_PERIOD),
                  (float)remainder(eye->place.y * grain, GRAIN_PERIOD)},
        .grain_scale = (float)grain,
        .floor = shot->block ? (float)(block_floor(landscape) - eye->altitude) : -1e30f,
        .chart_center = from_eye(eye, chart.center.x, chart.center.y),
        .chart_down = {(float)-sin(azimuth), (float)cos(azimuth)},
        .chart_core = (float)chart.core,
        .chart_span = (float)shadow_chart_span(chart),
        .chart_share = (float)chart.side / CHART_SIDE,
        .above = (float)eye->above,
        .reach = (float)eye->reach,
        .fade_start = (float)FADE_START,
        .sky_depth = shot->block ? 0 : (float)(NEAR_SHARE * corner / FADE_START),
        .scenic = landscape->look.scenic,
        .air = landscape->look.airless ? 0 : 1,
        .surroundings = !shot->block,
        .outlined = !shot->block && shot->outlined};
    device_finish(landscape->atlas->textures->device);
    memcpy(landscape->atlas->constants.bytes, &constants, sizeof constants);
}

static void begin_picture(LandscapeRenderer *landscape, RenderTarget *target,
                          const Quality *quality, double angle, bool recast) {
    const Shot *shot = &landscape->shot;
    size_target(landscape, target, quality);
    double rows = target->color.size.height, pixel = 2 * shot->eye.spread.y / rows;
    /* A picture of fewer pixels than the viewport needs fewer tiles. */
    landscape->outlook = (Outlook){.eye = shot->eye, .angle = fmax(angle, 2 * pixel)};
    if (rows >= shot->size.height) landscape->outlook.angle = angle;
    if (shot->block) landscape->outlook.block = shot->image;
    outlook_patches(&landscape->outlook, landscape->tree, &landscape->patches);
    landscape->patches_drawn = 0;
    landscape->style = (PatchStyle){quality->pass, landscape->tree, &landscape->outlook,
                                    quality->quad_pixels * pixel, quality->prop_pixels * pixel};

    ShadowChart chart = shadow_chart(&landscape->outlook, fmax(quality->chart_side * rows, 256));
    recast = recast || !shadow_chart_serves(landscape->chart, chart);
    if (recast) landscape->chart = chart;
    write_constants(landscape);
    if (recast)
        shadows_cast(&landscape->shadows, &landscape->painter, landscape->tree, landscape->outlook,
                     chart);
}

/* Draws more patches, and the sky after the last. True means that all is drawn. */
static bool draw_slice(LandscapeRenderer *landscape, const RenderTarget *target,
                       const Quality *quality) {
    VkCommandBuffer commands = device_commands(landscape->atlas->textures->device);
    pass_begin(commands, landscape->patches_drawn ? landscape->resuming : landscape->opening,
               target->framebuffer, target->color.size, (VkClearColorValue){{0}});
    landscape->patches_drawn =
        paint_patches(&landscape->painter, &landscape->style, &landscape->patches,
                      landscape->patches_drawn, quality->slice_triangles);
    bool done = landscape->patches_drawn == landscape->patches.count;
    if (done) {
        pipeline_bind(commands, &landscape->skies[quality->pass], landscape->atlas->set);
        vkCmdDraw(commands, 3, 1, 0, 0);
    }
    vkCmdEndRenderPass(commands);
    return done;
}

void landscape_draw(LandscapeRenderer *landscape, Shot shot, double angle, bool new_tiles) {
    const Quality *quality =
        &quick_qualities[device_is_software(landscape->atlas->textures->device)];
    bool new_light =
        shot.light[0] != landscape->shot.light[0] || shot.light[1] != landscape->shot.light[1];
    bool recast = new_tiles || new_light || shot.block != landscape->shot.block;
    landscape->shot = shot;
    begin_picture(landscape, &landscape->quick, quality, angle, recast);
    draw_slice(landscape, &landscape->quick, quality);
    landscape->state = LANDSCAPE_QUICK;
}

bool landscape_refine(LandscapeRenderer *landscape, double angle) {
    DrawingDevice *device = landscape->atlas->textures->device;
    const Quality *quality = &fine_qualities[device_is_software(device)];
    if (landscape->state == LANDSCAPE_QUICK)
        begin_picture(landscape, &landscape->fine, quality, angle, true);
    bool done = draw_slice(landscape, &landscape->fine, quality);
    device_finish(device);
    landscape->state = done ? LANDSCAPE_FINE : LANDSCAPE_REFINING;
    return done;
}

const Texture *landscape_picture(const LandscapeRenderer *landscape) {
    return landscape->state == LANDSCAPE_FINE ? &landscape->fine.color : &landscape->quick.color;
}
