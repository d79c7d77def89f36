#include "stack.h"

#include "api/context.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VALIDATION_LAYER "VK_LAYER_KHRONOS_validation"
#define SYNCHRONIZATION "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION"

/* Debian's layer (1.3.239) checks each command buffer by itself. Its checks across submissions
   stay off, since they report races that cannot happen. */
#define DEBIAN_FOLDER "/usr/share/vulkan/explicit_layer.d"
#define DEBIAN_SETTINGS                                                                            \
    "khronos_validation.duplicate_message_limit = 0\n"                                             \
    "khronos_validation.enables = " SYNCHRONIZATION "_EXT\n"
#define RECENT_SETTINGS                                                                            \
    "khronos_validation.enable_message_limit = false\n"                                            \
    "khronos_validation.validate_sync = true\n"                                                    \
    "khronos_validation.syncval_submit_time_validation = true\n"                                   \
    "khronos_validation.syncval_shader_accesses_heuristic = true\n"

static char folder[1024], log_path[1088], settings_path[1088];

static const char *recent_folder(void) {
    return getenv("RIDGEWARP_VALIDATION_LAYER");
}

bool checks_submissions(void) {
    return recent_folder() != NULL;
}

static void remove_folder(void) {
    (void)remove(log_path);
    (void)remove(settings_path);
    (void)rmdir(folder);
}

static void write_settings(void) {
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/ridgewarp-vulkan-XXXXXX",
                   temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(folder));
    (void)snprintf(log_path, sizeof log_path, "%s/log.txt", folder);
    (void)snprintf(settings_path, sizeof settings_path, "%s/vk_layer_settings.txt", folder);
    assert_int_equal(atexit(remove_folder), 0);
    FILE *file = fopen(settings_path, "w");
    if (!file) fail_test("cannot write %s", settings_path);
    (void)fprintf(file,
                  "khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n"
                  "khronos_validation.log_filename = %s\n"
                  "khronos_validation.report_flags = error,warn,perf,info\n%s",
                  log_path, checks_submissions() ? RECENT_SETTINGS : DEBIAN_SETTINGS);
    assert_int_equal(fclose(file), 0);
}

static void set(const char *name, const char *value) {
    assert_int_equal(setenv(name, value, 1), 0);
}

static void use_driver(const char *driver) {
    char pattern[128] = "/usr/lib/chromium/vk_swiftshader_icd.json";
    if (driver) (void)snprintf(pattern, sizeof pattern, "/usr/share/vulkan/icd.d/%s", driver);
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) fail_test("no driver at %s", pattern);
    char files[1024] = "";
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t used = strlen(files);
        (void)snprintf(files + used, sizeof files - used, "%s:", found.gl_pathv[i]);
    }
    globfree(&found);
    set("VK_ICD_FILENAMES", files);
    set("VK_DRIVER_FILES", files);
}

void use_stack(const char *driver, int layers) {
    /* The first is nearest the library, so that the card is what gets validated against. */
    static const char *const names[] = {"", VALIDATION_LAYER, CARD_LAYER,
                                        VALIDATION_LAYER ":" CARD_LAYER};
    if (!log_path[0]) write_settings();
    (void)remove(log_path);
    use_driver(driver);
    char folders[4096];
    (void)snprintf(folders, sizeof folders, "%s:" CARD_FOLDER,
                   checks_submissions() ? recent_folder() : DEBIAN_FOLDER);
    set("VK_LAYER_PATH", folders);
    set("VK_LAYER_SETTINGS_PATH", settings_path);
    set("VK_INSTANCE_LAYERS", names[layers]);
    *the_card() = (Card){0};
}

void make_idle(rw_context *context) {
    the_card()->idle = true;
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) context->gpu->trusted.has[kernel] = true;
}

static bool find_line(const char *text, bool show) {
    FILE *file = fopen(log_path, "r");
    if (!file) fail_test("the validation layer wrote no log; is it installed?");
    char line[8192];
    bool found = false;
    while (!found && fgets(line, sizeof line, file)) found = strstr(line, text) != NULL;
    (void)fclose(file);
    if (found && show) print_error("%s\n", line);
    return found;
}

bool validation_said(const char *text) {
    return find_line(text, false);
}

void assert_validation_silent(void) {
    assert_true(validation_said(SYNCHRONIZATION));
    assert_false(find_line("Validation Error", true));
    assert_false(find_line("Validation Warning", true));
    assert_false(find_line("Validation Performance Warning", true));
}
