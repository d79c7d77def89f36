/* The choice of tiles for an eye, over made-up heights and with no device. */
#include "view/model/camera.h"
#include "view/model/outlook.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static TileTree tree;
static Patches patches;
static const Stage stage = {&tree, {0, 0, 8192, 8192}, {0, 0, 1280, 720}, false};

static double hills(rw_point place) {
    return 900 + 700 * sin(place.x / 1100) * cos(place.y / 1700);
}

static void add_tile(TileKey key) {
    if (tile_tree_find(&tree, key)) return;
    GroundRectangle ground = tile_ground(tree.grid, key);
    TileSummary summary = {0};
    for (int row = 0; row < SUMMARY_SIDE; row++)
        for (int column = 0; column < SUMMARY_SIDE; column++)
            summary.heights[row * SUMMARY_SIDE + column] =
                (float)hills((rw_point){ground.x + ground.width * column / SUMMARY_CELLS,
                                        ground.y + ground.height * row / SUMMARY_CELLS});
    tile_set_summary(tile_tree_add(&tree, key), &summary);
}

/* Fills every order until there is none, and returns the outlook that the tree has room for. */
static Outlook load(Pose pose) {
    for (int batch = 0; batch < 500; batch++) {
        Outlook outlook = {pose_eye(pose, &stage), 0.002, .hidden_angle = 0.01};
        TileOrders orders = outlook_orders(outlook, &tree, false);
        outlook.hidden_angle *= orders.angle / outlook.angle;
        outlook.angle = orders.angle;
        if (orders.count == 0) return outlook;
        for (const TileOrder *order = orders.list; order < orders.list + orders.count; order++)
            for (uint32_t tile = 0; tile < order->columns * order->rows; tile++)
                add_tile((TileKey){order->first.x + tile % order->columns,
                                   order->first.y + tile / order->columns, order->first.level});
    }
    fail_msg("tiles are ordered for ever");
    return (Outlook){0};
}

static void assert_covered_once(const Outlook *outlook, rw_point place) {
    int count = 0;
    for (const Patch *patch = patches.list; patch < patches.list + patches.count; patch++) {
        TileKey key = tile_child(patch->tile->key, patch->quarter);
        TileKey there = tile_at(tree.grid, place, key.level);
        if (there.x != key.x || there.y != key.y) continue;
        count++;
        double allowed = fmax(outlook->hidden_angle * patch->distance * 1.001, tree.grid.finest);
        assert_true(tile_spacing(tree.grid, key.level + 1) <= allowed);
    }
    assert_int_equal(count, 1);
}

static void a_full_tree_still_covers_the_ground_once_wherever_the_eye_goes(void **state) {
    (void)state;
    const Pose journey[] = {{{100, 200}, 1.75, 0, 0},     {{130, 200}, 1.75, 170, 10},
                            {{-9000, 400}, 300, -60, 20}, {{-9000, 400}, 9e5, 0, 89},
                            {{9e8, -9e8}, 1.75, 90, -20}, {{0, 0}, 5000, 45, 30}};
    tree.capacity = 256;
    tile_tree_clear(&tree, (TileGrid){{0, 0}, 0.25});
    for (const Pose *pose = journey; pose < journey + COUNT_OF(journey); pose++) {
        Outlook outlook = load(*pose);
        outlook_patches(&outlook, &tree, &patches);
        for (int turn = 0; turn < 200; turn++) {
            double radius = 0.99 * outlook.eye.reach * pow(0.94, turn);
            assert_covered_once(&outlook, (rw_point){pose->place.x + radius * cos(turn),
                                                     pose->place.y + radius * sin(turn)});
        }
        assert_true(fabs(outlook.eye.altitude - hills(pose->place) - pose->above) <
                    0.02 * pose->above);
    }
    assert_int_equal(tree.count, tree.capacity);
}

static void an_orbit_in_a_valley_stays_over_the_slope_behind_it(void **state) {
    (void)state;
    rw_point valley = {-550 * M_PI, 0};
    tree.capacity = MAX_TILES;
    tile_tree_clear(&tree, (TileGrid){{0, 0}, 0.25});
    load((Pose){valley, 100, 90, 0});
    GroundRectangle focus = {valley.x - 1000, -1000, 2000, 2000};
    Eye eye = orbit_eye((Orbit){90, LEAST_PITCH, 1}, focus, &stage);
    assert_true(hills(eye.place) > hills(valley) + 500);
    assert_true(eye.altitude > hills(eye.place) + 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_tree_still_covers_the_ground_once_wherever_the_eye_goes),
        cmocka_unit_test(an_orbit_in_a_valley_stays_over_the_slope_behind_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
