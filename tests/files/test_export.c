/* What the programs ask of an export that no command line shows by itself. */
#include "export/bands/export.h"
#include "formats/buffer.h"
#include "formats/image/picture.h"
#include "formats/image/read.h"
#include "os/atomic.h"
#include "os/path.h"
#include "support/folder.h"
#include "support/support.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns how many there were. */
static size_t remove_files(void) {
    DIR *listing = opendir(".");
    if (!listing) fail_test("cannot list the folder");
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) count += !unlink(entry->d_name);
    closedir(listing);
    return count;
}

static RasterFile load(const char *path) {
    RasterFile file;
    rw_error error;
    assert_ok(read_raster(path, RASTER_HEIGHTS, (ReadOptions){.unit = UNIT_METERS}, &file, &error),
              &error);
    return file;
}

static void flipped_and_cropped_outputs_share_a_render(void **state) {
    (void)state;
    enum { SIDE = 1100, CROP = 1030 }; /* more than one band */
    rw_context *context = make_context(RW_BACKEND_CPU);
    rw_recipe *recipe = make_recipe("preset=lesson octaves=1 warp=0 size=%d", SIDE);
    ExportOutput output = {
        .format = FORMAT_F32, .path = "a.f32", .crop = {7, 0, CROP, CROP}, .flip_rows = true};
    ExportJob job = {.recipe = recipe,
                     .region = rw_recipe_region(recipe),
                     .outputs = &output,
                     .output_count = 1};
    ExportReport report;
    rw_error error;
    assert_ok(export_run(context, &job, &report, &error), &error);
    assert_int_equal(report.bytes, sizeof(float) * CROP * CROP);

    float *heights = render_heights(context, recipe);
    RasterFile file = load("a.f32");
    for (size_t row = 0; row < CROP; row++)
        assert_memory_equal(file.raster.samples + (CROP - 1 - row) * CROP, heights + row * SIDE + 7,
                            sizeof(float) * CROP);
    output.crop.y = 1;
    assert_int_equal(export_check_formats(&job, NULL), RW_INVALID);
    raster_file_release(&file);
    free(heights);
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
    remove_files();
}

typedef struct Watcher {
    double latest, cancel_at;
    bool went_back;
} Watcher;

static bool watch(double fraction, void *user) {
    Watcher *watcher = user;
    watcher->went_back |= fraction < watcher->latest;
    watcher->latest = fraction;
    return fraction < watcher->cancel_at;
}

static void progress_rises_to_one_and_cancelling_leaves_nothing(void **state) {
    (void)state;
    rw_context *context = make_context(RW_BACKEND_CPU);
    rw_recipe *recipe = make_recipe("preset=lesson octaves=1 warp=0 size=1024x1700");
    const ExportOutput outputs[] = {{.format = FORMAT_PNG, .path = "a.png"},
                                    {.format = FORMAT_TIFF, .path = "a.tif"},
                                    {.format = FORMAT_EXR, .path = "a.exr"}};
    const double cancel_at[] = {0, 0.5, 1, 2};
    for (size_t index = 0; index < COUNT_OF(cancel_at); index++) {
        Watcher watcher = {.cancel_at = cancel_at[index]};
        ExportJob job = {.recipe = recipe,
                         .region = rw_recipe_region(recipe),
                         .outputs = outputs,
                         .output_count = COUNT_OF(outputs),
                         .progress = watch,
                         .user = &watcher};
        bool finishes = watcher.cancel_at > 1;
        assert_int_equal(export_run(context, &job, NULL, NULL), finishes ? RW_OK : RW_CANCELLED);
        assert_int_equal(remove_files(), finishes ? COUNT_OF(outputs) : 0);
        assert_false(watcher.went_back);
        assert_true(!finishes || watcher.latest == 1);
    }
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
}

/* The pipeline reports 1 when it has handed over the last piece; these files are written after. */
static bool cancel_after_the_pipeline(double fraction, void *user) {
    (void)user;
    bool begun = false;
    struct stat status;
    for (int descriptor = 3; descriptor < 64; descriptor++)
        begun |= fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                 (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDWR && status.st_size > 0;
    return fraction < 1 || !begun;
}

static void a_file_that_is_written_at_the_end_can_be_cancelled_too(void **state) {
    (void)state;
    rw_context *context = make_context(RW_BACKEND_CPU);
    rw_recipe *recipe = make_recipe("preset=lesson size=700");
    const Format formats[] = {FORMAT_JPEG, FORMAT_TGA, FORMAT_BMP, FORMAT_GLB};
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        ExportOutput output = {.layer = RW_LAYER_NORMAL, .format = formats[index], .path = "a"};
        ExportJob job = {.recipe = recipe,
                         .region = rw_recipe_region(recipe),
                         .outputs = &output,
                         .output_count = 1,
                         .progress = cancel_after_the_pipeline};
        assert_int_equal(export_run(context, &job, NULL, NULL), RW_CANCELLED);
        assert_int_equal(remove_files(), 0);
    }
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
}

static uint64_t hash_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) fail_test("cannot read %s", path);
    uint64_t hash = 0;
    for (int byte; (byte = fgetc(file)) != EOF;) hash = hash * 1000003 + (uint64_t)byte + 1;
    (void)fclose(file);
    return hash;
}

/* Finds the most nameless files that the process has at once. */
static bool watch_for_spool(double fraction, void *user) {
    size_t nameless = 0;
    struct stat status;
    for (int descriptor = 3; descriptor < 64; descriptor++)
        nameless += fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && !status.st_nlink;
    size_t *most = user;
    if (nameless > *most) *most = nameless;
    return fraction <= 1;
}

static void eroded_bands_too_thin_to_render_come_from_a_spool_unchanged(void **state) {
    (void)state;
    rw_context *context = make_context(RW_BACKEND_CPU);
    rw_recipe *recipe = make_recipe("preset=lesson octaves=3 warp=0 spacing=2 erosion=0.5 "
                                    "erosion-scale=256 erosion-levels=0");
    uint32_t side = rw_recipe_piece_size(recipe);
    const ExportOutput outputs[] = {
        {.format = FORMAT_PNG, .path = "a.png"},
        {.layer = RW_LAYER_WEAR, .format = FORMAT_EXR, .path = "a.exr"},
        {.format = FORMAT_OBJ, .path = "a.obj", .crop = {-5, 9, 3, 1500}}};
    assert_int_equal(side, 1024);
    uint64_t hashes[2][COUNT_OF(outputs)];
    size_t nameless[2] = {0};
    for (size_t thin = 0; thin < 2; thin++) {
        ExportJob job = {.recipe = recipe,
                         .region = {-5, 9, side + 40, 1536},
                         .outputs = outputs,
                         .output_count = COUNT_OF(outputs),
                         .band_bytes = thin << 20,
                         .progress = watch_for_spool,
                         .user = &nameless[thin]};
        rw_error error;
        assert_ok(export_run(context, &job, NULL, &error), &error);
        for (size_t index = 0; index < COUNT_OF(outputs); index++)
            hashes[thin][index] = hash_file(outputs[index].path);
        assert_int_equal(remove_files(), COUNT_OF(outputs));
    }
    assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
    /* Some file systems have no nameless outputs, but a spool never has a name. */
    assert_int_equal(nameless[1], nameless[0] + 1);
    rw_recipe_destroy(recipe);
    rw_context_destroy(context);
}

static void a_picture_reads_back_as_written(void **state) {
    (void)state;
    uint8_t pixels[5 * 3 * 4];
    for (size_t index = 0; index < sizeof pixels; index++) pixels[index] = (uint8_t)(4 * index + 1);
    const char *const paths[] = {"a.png", "a.tga", "a.bmp"};
    for (size_t index = 0; index < COUNT_OF(paths); index++) {
        Picture picture;
        rw_error error;
        assert_ok(picture_write(paths[index], pixels, 5, 3, 4, &error), &error);
        assert_true(is_image_file(paths[index]));
        assert_ok(read_picture(paths[index], (ReadOptions){0}, &picture, &error), &error);
        assert_int_equal(picture.width, 5);
        assert_memory_equal(picture.rgba, pixels, sizeof pixels);
        free(picture.rgba);
    }
    assert_int_equal(picture_write("a.exr", pixels, 5, 3, 4, NULL), RW_INVALID);
    assert_int_equal(remove_files(), COUNT_OF(paths));
}

static void compressed_bytes_do_not_depend_on_what_the_memory_held(void **state) {
    (void)state;
    enum { WORK_WORDS = 1 << 19 };
    ByteBuffer plain = {0}, work = {0}, first = {0}, again = {0};
    for (unsigned index = 0; index < 20000; index++)
        assert_true(buffer_append(&plain, &(uint8_t){(uint8_t)(index * index % 1009)}, 1));
    for (uint16_t stale = 0; stale < 16; stale++) {
        work.size = again.size = 0;
        uint16_t *words = buffer_extend(&work, WORK_WORDS * sizeof *words);
        for (size_t index = 0; index < WORK_WORDS; index++) words[index] = stale;
        assert_true(buffer_deflate(stale ? &again : &first, &plain, DEFLATE_STREAM, &work));
        if (!stale) continue;
        assert_int_equal(again.size, first.size);
        assert_memory_equal(again.bytes, first.bytes, first.size);
    }
    buffer_release(&plain);
    buffer_release(&work);
    buffer_release(&first);
    buffer_release(&again);
}

/* In a child, because root may write anywhere and must first become somebody else. */
static rw_status check_as_user(const char *path) {
    enum { NOBODY = 65534 };
    pid_t child = fork();
    if (!child) _exit(getuid() == 0 && setuid(NOBODY) ? RW_FAILED : (int)atomic_check(path, NULL));
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return (rw_status)WEXITSTATUS(status);
}

static void read_only_folders_and_files_are_refused(void **state) {
    (void)state;
    assert_int_equal(atomic_write("kept", "old", 3, NULL), RW_OK);
    assert_int_equal(chmod("kept", 0444) | chmod(".", 0555), 0);
    assert_int_equal(check_as_user("new"), RW_INVALID);
    assert_int_equal(chmod(".", 0777), 0);
    assert_int_equal(check_as_user("new"), RW_OK);
    assert_int_equal(check_as_user("kept"), RW_INVALID);
    assert_int_equal(remove_files(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flipped_and_cropped_outputs_share_a_render),
        cmocka_unit_test(progress_rises_to_one_and_cancelling_leaves_nothing),
        cmocka_unit_test(a_file_that_is_written_at_the_end_can_be_cancelled_too),
        cmocka_unit_test(eroded_bands_too_thin_to_render_come_from_a_spool_unchanged),
        cmocka_unit_test(a_picture_reads_back_as_written),
        cmocka_unit_test(compressed_bytes_do_not_depend_on_what_the_memory_held),
        cmocka_unit_test(read_only_folders_and_files_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
