#include "view/ui/status.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define LEAST_READING_WIDTH 60.0f

typedef struct Reading {
    const char *name;
    float width;
    Phrase value;
    bool faint;
    const char *tip;
} Reading;

static bool draw_reading(ScreenBox *row, Reading reading) {
    if (row->width < LEAST_READING_WIDTH) return false;
    ScreenBox box = cut_left(row, fminf(reading.width, row->width), 0);
    Touch touch = gui_touch(reading.name, box);
    offer_tip(touch, reading.name, reading.tip);
    label(cut_top(&box, 15, 1), FONT_SMALL, COLOR_FAINT, 0, reading.name);
    label(box, FONT_BODY, reading.faint ? COLOR_FAINT : COLOR_TEXT, 0, reading.value.text);
    return touch.clicked;
}

static void draw_fingerprint(App *app, ScreenBox *row) {
    Meters *meters = &app->meters;
    bool exact = meters_certainty(meters) == READINGS_EXACT;
    Reading reading = {"Fingerprint", 158, phrase("measuring…"), !exact,
                       "A hash of every height in the framed image at its full size, as "
                       "`ridgewarp stats` gives it. Click to copy it."};
    if (exact) {
        reading.value = phrase("%016" PRIx64, meters->readings.stats.fingerprint);
    } else if (meters->failure.status != RW_OK) {
        reading.value = phrase("failed");
        reading.tip = meters->failure.message;
    } else if (meters->exact == EXACT_WITHHELD) {
        reading.value = phrase("click to measure");
        reading.tip = "The image is large, so it is measured only when you ask.";
    } else if (meters->progress > 0) {
        reading.value = phrase("measuring, %.0f%%", floor(100 * meters->progress));
    }
    if (!draw_reading(row, reading)) return;
    if (meters->exact == EXACT_WITHHELD) meters_insist(meters, app->document);
    if (!exact) return;
    glfwSetClipboardString(app->window, reading.value.text);
    notify(app, "Copied the fingerprint");
}

/* `needs` is the least certainty at which the number means anything. */
static Phrase measure(const Meters *meters, Certainty needs, double number, int decimals,
                      const char *unit) {
    if (meters->readings.certainty < needs) return phrase("…");
    return phrase("%s%.*f%s", meters_certainty(meters) == READINGS_EXACT ? "" : "≈ ", decimals,
                  number, unit);
}

static Phrase ground_span(const Meters *meters) {
    const rw_stats *stats = &meters->readings.stats;
    if (meters->readings.certainty < READINGS_ESTIMATED) return phrase("…");
    double step = (stats->height_max - stats->height_min) / 200;
    return phrase("%s%.7g to %.7g m", meters_certainty(meters) == READINGS_EXACT ? "" : "≈ ",
                  step > 0 ? round_to_step(stats->height_min, step) + 0.0 : stats->height_min,
                  step > 0 ? round_to_step(stats->height_max, step) + 0.0 : stats->height_max);
}

void layout_status(App *app, ScreenBox box) {
    gui_begin_area("status", box);
    gui_fill((ScreenBox){box.x, box.y, box.width, 1}, COLOR_RULE, 0);
    ScreenBox row = inset(box, MARGIN + 2, 8);
    draw_fingerprint(app, &row);

    const Meters *meters = &app->meters;
    const rw_stats *stats = &meters->readings.stats;
    const rw_context_info *device = &app->scene.latest.device;
    char device_tip[sizeof(rw_context_info) + 512];
    (void)snprintf(device_tip, sizeof device_tip, "The terrain is made on %s, and drawn on %s. %s",
                   device->name, app->screen.device.properties.deviceName, device->notice);
    Reading readings[] = {
        {"Lowest to highest", 150, ground_span(meters), false,
         "The ground within the frame, under water too."},
        {"Mean displacement", 138,
         measure(meters, READINGS_OF_WARP, stats->displacement_mean, 4, ""), false,
         "How far the warp moves a point, in units of scale. ≈ marks an estimate."},
        {"Median det J", 102, measure(meters, READINGS_OF_WARP, stats->detj_median, 3, ""), false,
         "The factor by which the warp scales a small area; 1 means no change."},
        {"Folded", 84, measure(meters, READINGS_OF_WARP, stats->fold_percent, 2, "%"), false,
         "The share of the image that the warp turns over, where det J is below 0."},
        {"Median slope", 104, measure(meters, READINGS_ESTIMATED, stats->slope_median, 1, "°"),
         false, "Half of the image is steeper than this."},
        {"Frame", 70, phrase("%.0f ms", 1000 * app->frame_seconds), false,
         "The time that a recent frame took to draw. A still window draws none."},
        {"Device", 400, phrase("%s", device->name), false, device_tip}};
    for (size_t index = 0; index < COUNT_OF(readings); index++) draw_reading(&row, readings[index]);
    gui_end_area(0);
}
