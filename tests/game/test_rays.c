/* Rays, against every triangle of a render and against a dense march of point queries. */
#include "support/support.h"

#include "ridgewarp_game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 24, RAYS = 60 };

static rw_hit cast(rw_context *context, const rw_recipe *recipe, rw_ray ray) {
    rw_hit hit;
    rw_error error;
    assert_ok(rw_raycast(context, recipe, &ray, 1, &hit, &error), &error);
    return hit;
}

static rw_position along(rw_ray ray, double time) {
    return (rw_position){ray.from.x + time * (ray.to.x - ray.from.x),
                         ray.from.y + time * (ray.to.y - ray.from.y),
                         ray.from.height + time * (ray.to.height - ray.from.height)};
}

static rw_position minus(rw_position a, rw_position b) {
    return (rw_position){a.x - b.x, a.y - b.y, a.height - b.height};
}

static double dot(rw_position a, rw_position b) {
    return a.x * b.x + a.y * b.y + a.height * b.height;
}

static rw_position cross(rw_position a, rw_position b) {
    return (rw_position){a.y * b.height - a.height * b.y, a.height * b.x - a.x * b.height,
                         a.x * b.y - a.y * b.x};
}

static double length_of(rw_position way) {
    return sqrt(dot(way, way));
}

typedef struct Meeting {
    double time;
    rw_position normal;
} Meeting;

/* Moeller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection". */
static void meet_triangle(rw_ray ray, rw_position a, rw_position b, rw_position c, Meeting *first) {
    const double edge = 1e-9;
    rw_position way = minus(ray.to, ray.from), ab = minus(b, a), ac = minus(c, a);
    rw_position p = cross(way, ac), start = minus(ray.from, a), q = cross(start, ab);
    double determinant = dot(ab, p), u = dot(start, p) / determinant, v = dot(way, q) / determinant;
    double time = dot(ac, q) / determinant;
    if (u >= -edge && v >= -edge && u + v <= 1 + edge && time >= 0 && time < first->time)
        *first = (Meeting){time, cross(ab, ac)};
}

/* All in samples across, and meters up. */
static Meeting meet_mesh(rw_ray ray, const float *heights) {
    Meeting first = {.time = 1};
    for (int y = 0; y + 1 < SIDE; y++) {
        for (int x = 0; x + 1 < SIDE; x++) {
            const float *at = heights + y * SIDE + x;
            rw_position north_west = {x, y, at[0]}, south_east = {x + 1, y + 1, at[SIDE + 1]};
            meet_triangle(ray, north_west, (rw_position){x + 1, y, at[1]}, south_east, &first);
            meet_triangle(ray, north_west, south_east, (rw_position){x, y + 1, at[SIDE]}, &first);
        }
    }
    return first;
}

static rw_position in_meters(const rw_recipe *recipe, rw_region region, rw_position at) {
    double spacing = recipe_number(recipe, "spacing", 0);
    return (rw_position){recipe_number(recipe, "origin", 0) + (region.x + at.x) * spacing,
                         recipe_number(recipe, "origin", 1) + (region.y + at.y) * spacing,
                         at.height};
}

/* Every third one runs from sample to sample, and so along edges and through corners. */
static rw_ray random_ray(Random *random, const float *heights, int number) {
    double ends[4], low = INFINITY, high = -INFINITY;
    for (int i = 0; i < SIDE * SIDE; i++) {
        low = fmin(low, heights[i]);
        high = fmax(high, heights[i]);
    }
    for (int i = 0; i < 4; i++) {
        ends[i] =
            number % 3 ? random_between(random, 1, SIDE - 2) : 2 + 8 * random_below(random, 3);
    }
    double relief = high - low + 1;
    return (rw_ray){{ends[0], ends[1], high + 0.1 * relief},
                    {ends[2], ends[3], low + relief * random_between(random, -0.3, 0.8)},
                    false};
}

static int check_against_mesh(rw_context *context, const rw_recipe *recipe, uint64_t seed) {
    const rw_region region = {-7, -11, SIDE, SIDE};
    float *heights = render_data(context, recipe, region, RW_LAYER_HEIGHT);
    double spacing = recipe_number(recipe, "spacing", 0);
    Random random = {seed};
    rw_ray plain[RAYS], rays[RAYS];
    for (int i = 0; i < RAYS; i++) {
        plain[i] = random_ray(&random, heights, i);
        rays[i] = (rw_ray){in_meters(recipe, region, plain[i].from),
                           in_meters(recipe, region, plain[i].to), false};
    }
    rw_hit hits[RAYS];
    rw_error error;
    assert_ok(rw_raycast(context, recipe, rays, RAYS, hits, &error), &error);
    int struck = 0;
    for (int i = 0; i < RAYS; i++) {
        Meeting first = meet_mesh(plain[i], heights);
        double length = length_of(minus(rays[i].to, rays[i].from));
        /* Far from 0,0, a double places the ends no better. */
        double slack = 1e-6 + 1e-12 * (fabs(rays[i].to.x) + fabs(rays[i].to.y)) / spacing;
        assert_int_equal(hits[i].kind, first.time < 1 ? RW_HIT_GROUND : RW_HIT_NOTHING);
        assert_near(hits[i].distance / length, first.time, slack);
        assert_near(length_of(minus(hits[i].position, along(rays[i], first.time))) / length, 0,
                    2 * slack);
        struck += first.time < 1;
        if (first.time == 1 || i % 3 == 0) continue;
        first.normal.height *= spacing;
        rw_position normal = {hits[i].normal[0], hits[i].normal[1], hits[i].normal[2]};
        assert_near(dot(normal, first.normal) / length_of(first.normal), 1, 1e-6);
    }
    free(heights);
    return struck;
}

static void a_ray_hits_the_first_triangle_of_the_rendered_mesh(void **state) {
    enum { RECIPES = 48 };
    int struck = 0;
    for (uint64_t seed = 0; seed < RECIPES; seed++) {
        bool eroded = seed % 8 < 2;
        rw_recipe *recipe = seed % 2 ? random_stack(seed, eroded) : random_recipe(seed, eroded);
        struck += check_against_mesh(*state, recipe, seed);
        rw_recipe_destroy(recipe);
    }
    assert_between(struck, 0.3 * RECIPES * RAYS, 0.95 * RECIPES * RAYS);
}

/* The least by which a ray clears the ground, or its water, up to a time. */
static double clearance(rw_context *context, const rw_recipe *recipe, rw_ray ray, double until,
                        double *at_end) {
    enum { STEPS = 6000 };
    static rw_point points[STEPS + 1];
    static rw_sample ground[STEPS + 1];
    static rw_water_sample water[STEPS + 1];
    for (int i = 0; i <= STEPS; i++) {
        rw_position at = along(ray, until * i / STEPS);
        points[i] = (rw_point){at.x, at.y};
    }
    rw_error error;
    sample_points(context, recipe, points, STEPS + 1, ground);
    assert_ok(rw_query_water(context, recipe, points, STEPS + 1, water, &error), &error);
    double least = INFINITY;
    for (int i = 0; i <= STEPS; i++) {
        double top = ground[i].height + (ray.water ? water[i].depth : 0);
        *at_end = along(ray, until * i / STEPS).height - top;
        least = fmin(least, *at_end);
    }
    return least;
}

/* The land is smooth at this spacing, so its mesh stays within centimeters of it. */
static void a_dense_march_finds_nothing_before_the_hit(void **state) {
    rw_recipe *recipe = make_recipe("source=noise spacing=0.5 scale=400 octaves=4 height=200 "
                                    "base=0 warp=0.4 origin=1e6,-3e5 sea-level=-5");
    Random random = {5};
    int kinds[3] = {0};
    for (int i = 0; i < 90; i++) {
        double x = 1e6 + random_between(&random, -2e3, 2e3), y = random_between(&random, -2e3, 2e3);
        rw_ray ray = {{x, y, i % 4 ? 120 : 900},
                      {x + random_between(&random, -1500, 1500),
                       y + random_between(&random, -1500, 1500), random_between(&random, -40, 40)},
                      i % 2};
        rw_hit hit = cast(*state, recipe, ray);
        double at_hit, time = hit.distance / length_of(minus(ray.to, ray.from));
        assert_between(clearance(*state, recipe, ray, time, &at_hit), -0.02, INFINITY);
        if (hit.kind != RW_HIT_NOTHING) assert_near(at_hit, 0, 0.02);
        if (hit.kind == RW_HIT_WATER) {
            assert_true(ray.water && hit.normal[2] == 1);
            assert_near(hit.position.height, -5, 1e-9);
        }
        kinds[hit.kind]++;
    }
    for (int kind = 0; kind < 3; kind++) assert_in_range(kinds[kind], 3, 80);
    rw_recipe_destroy(recipe);
}

static void a_needle_of_one_sample_stops_rays_from_every_side(void **state) {
    static float heights[SIDE][SIDE];
    heights[10][12] = 100;
    rw_recipe *recipe = make_recipe("source=file size=%d spacing=1 detail=0", SIDE);
    rw_raster raster = {heights[0], SIDE, SIDE, true, 1};
    rw_error error;
    assert_ok(rw_recipe_attach_raster(recipe, "input", "needle", &raster, &error), &error);
    float *rendered = render_heights(*state, recipe);
    double tip = rendered[10 * SIDE + 12];
    assert_between(tip - rendered[10 * SIDE + 13], 90, 110);
    for (int degrees = 0; degrees < 360; degrees += 15) {
        double x = 3000 * cos(degrees * M_PI / 180), y = 3000 * sin(degrees * M_PI / 180);
        rw_ray under = {{12 - x, 10 - y, tip - 1e-3}, {12 + x, 10 + y, tip - 1e-3}, false};
        rw_ray over = {{12 - x, 10 - y, tip + 1e-3}, {12 + x, 10 + y, tip + 1e-3}, false};
        assert_near(cast(*state, recipe, under).distance, 3000, 1e-3);
        assert_int_equal(cast(*state, recipe, over).kind, RW_HIT_NOTHING);
    }
    free(rendered);
    rw_recipe_destroy(recipe);
}

#define WET "preset=alpine size=96 extent=4096 erosion-levels=1 drainage=frame"

static void rivers_and_lakes_stop_a_ray_at_their_level(void **state) {
    rw_recipe *recipe = make_recipe(WET);
    rw_region region = rw_recipe_region(recipe);
    float *heights = render_heights(*state, recipe);
    float *depths = render_data(*state, recipe, region, RW_LAYER_WATER);
    int wet = 0;
    for (uint32_t i = 0; i < region.width * region.height && wet < 8; i++) {
        if (depths[i] < 0.01 || heights[i] < 1) continue;
        div_t sample = div((int)i, (int)region.width);
        rw_position top = in_meters(recipe, region, (rw_position){sample.rem, sample.quot, 9000});
        rw_ray ray = {top, {top.x, top.y, -9000}, true};
        rw_hit hit = cast(*state, recipe, ray);
        assert_int_equal(hit.kind, RW_HIT_WATER);
        assert_near(hit.position.height, heights[i] + depths[i], 1e-3);
        ray.water = false;
        assert_near(cast(*state, recipe, ray).position.height, heights[i], 1e-6);
        wet++;
    }
    assert_int_equal(wet, 8);
    free(heights);
    free(depths);
    rw_recipe_destroy(recipe);
}

static void hits_depend_on_neither_back_end_nor_company(void **state) {
    enum { MANY = 1500, FEW = 12 };
    rw_recipe *recipe = make_recipe("source=noise spacing=8 scale=500 height=300 base=0 warp=0.5");
    rw_ray *rays = allocate(MANY, sizeof *rays);
    rw_hit *all = allocate(MANY, sizeof *all), few[FEW];
    Random random = {9};
    for (int i = 0; i < MANY; i++) {
        rays[i] = (rw_ray){
            {0, i, 150}, {random_between(&random, -2e3, 2e3), 7 * i % 900, -20}, i % 7 == 0};
    }
    rw_error error;
    assert_ok(rw_raycast(*state, recipe, rays, MANY, all, &error), &error);
    for (int i = 0; i < MANY; i += 13) {
        rw_hit alone = cast(*state, recipe, rays[i]);
        assert_memory_equal(&alone, &all[i], sizeof alone);
    }
    for (rw_simd simd = RW_SIMD_AUTO; rw_simd_name(simd); simd++) {
        if (!rw_simd_available(simd)) continue;
        rw_context *other =
            simd == RW_SIMD_AUTO ? make_context(RW_BACKEND_REFERENCE) : make_cpu_context(simd, 3);
        assert_ok(rw_raycast(other, recipe, rays, FEW, few, &error), &error);
        assert_memory_equal(few, all, sizeof few);
        rw_context_destroy(other);
    }
    free(rays);
    free(all);
    rw_recipe_destroy(recipe);
}

static bool cancel(double fraction, void *user) {
    (void)fraction;
    return --*(int *)user > 0;
}

static void odd_rays_have_an_answer_or_a_refusal(void **state) {
    rw_recipe *recipe = make_recipe("source=noise spacing=2 base=0 height=100");
    rw_hit hit = cast(*state, recipe, (rw_ray){{3, 4, -500}, {90, 4, 500}, false});
    assert_true(hit.kind == RW_HIT_GROUND && hit.distance == 0 && hit.position.height == -500);
    assert_int_equal(cast(*state, recipe, (rw_ray){{3, 4, -500}, {3, 4, -500}, false}).kind,
                     RW_HIT_GROUND);
    assert_int_equal(cast(*state, recipe, (rw_ray){{3, 4, 70}, {3, 4, 70}, false}).kind,
                     RW_HIT_NOTHING);
    /* This would never end if the sky were walked. */
    hit = cast(*state, recipe, (rw_ray){{0, 0, 70}, {2e9, 2e9, 2e9}, false});
    assert_true(hit.kind == RW_HIT_NOTHING && hit.position.x == 2e9);

    rw_error error;
    assert_ok(rw_raycast(*state, recipe, &(rw_ray){.water = false}, 0, &hit, &error), &error);
    const rw_position ends[] = {{NAN, 0, 0}, {0, 0, INFINITY}, {0, 0, 1e300}, {0, -3e9, 0}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        assert_int_equal(rw_raycast(*state, recipe, &(rw_ray){.to = ends[i]}, 1, &hit, &error),
                         RW_INVALID);
        assert_says(error.message, "ray");
    }
    int reports = 3;
    rw_context_set_progress(*state, cancel, &reports);
    rw_ray endless = {{0, 0, 70}, {2e9, 0, 70}, false};
    assert_int_equal(rw_raycast(*state, recipe, &endless, 1, &hit, &error), RW_CANCELLED);
    rw_context_set_progress(*state, NULL, NULL);
    rw_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_hits_the_first_triangle_of_the_rendered_mesh),
        cmocka_unit_test(a_dense_march_finds_nothing_before_the_hit),
        cmocka_unit_test(a_needle_of_one_sample_stops_rays_from_every_side),
        cmocka_unit_test(rivers_and_lakes_stop_a_ray_at_their_level),
        cmocka_unit_test(hits_depend_on_neither_back_end_nor_company),
        cmocka_unit_test(odd_rays_have_an_answer_or_a_refusal),
    };
    return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
