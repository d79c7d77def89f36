#include "view/ui/edit/step_list.h"

#include "view/ui/edit/commands.h"
#include "view/ui/edit/icons.h"

#include <string.h>

enum { MAX_OFFERS = 32 };

#define HEADER_HEIGHT 38.0f
#define ENTRY_HEIGHT 24.0f
#define MENU_WIDTH 76.0f

float step_list_height(const App *app) {
    size_t count = rw_recipe_step_count(app->own.recipe);
    return HEADER_HEIGHT + (count > 0 ? (float)(count + 1) * ENTRY_HEIGHT + ROW_GAP + 2 : 0);
}

/* A tool offers its other templates itself. */
static void add_menu(App *app, ScreenBox box) {
    MenuItem items[MAX_OFFERS];
    const StepTemplate *offers[MAX_OFFERS], *pattern;
    size_t count = 0;
    for (size_t index = 0; count < MAX_OFFERS && (pattern = step_template_at(index)); index++) {
        if (count > 0 && pattern->tool != TOOL_SELECT && pattern->tool == offers[count - 1]->tool)
            continue;
        items[count] = pattern->tool == TOOL_LAND
                           ? (MenuItem){"Land", "Mountains, hills, a desert or a sea"}
                       : pattern->tool == TOOL_STAMP
                           ? (MenuItem){"Stamp", "A volcano, a crater or a heightmap"}
                           : (MenuItem){pattern->name, pattern->note};
        offers[count++] = pattern;
    }
    ControlText field = {.id = "Add", .name = "Add", .value = ""};
    Edit edit = menu(&app->widgets, box, field, items, count);
    if (edit.kind == EDIT_CHOSEN) editor_offer(app, offers[edit.choice]);
}

static void draw_entry(ScreenBox row, const char *icon, const char *name, bool chosen, bool muted) {
    ScreenBox mark = cut_left(&row, 30, 0);
    draw_icon(icon, (Point){mark.x + mark.width / 2, mark.y + mark.height / 2},
              muted    ? COLOR_DISABLED
              : chosen ? COLOR_ACCENT
                       : COLOR_FAINT);
    label(row, FONT_BODY, muted ? COLOR_FAINT : chosen ? COLOR_TEXT : COLOR_LABEL, 0, name);
}

static bool is_stamp(const rw_recipe *recipe, const char *step) {
    Phrase source = step_key(step, "source");
    return recipe_says(recipe, source.text, "volcano") ||
           recipe_says(recipe, source.text, "crater") || recipe_says(recipe, source.text, "file");
}

static void step_entry(App *app, ScreenBox row, size_t index) {
    Editor *editor = &app->editor;
    const rw_recipe *recipe = app->own.recipe;
    Phrase name = phrase("%s", rw_recipe_step_at(recipe, index).name),
           type = step_type(recipe, name.text);
    bool chosen = strcmp(name.text, editor->chosen.text) == 0,
         muted = step_is_muted(recipe, name.text);
    ScreenBox eye = cut_right(&row, 28, 2);
    Edit edit = list_entry(row, phrase("step=%s", name.text).text, chosen, &index);
    draw_entry(row, is_stamp(recipe, name.text) ? "stamp" : type.text, name.text, chosen, muted);
    Touch touch = blank_button(eye, BUTTON_QUIET, phrase("mute=%s", name.text).text);
    draw_icon(muted ? "muted" : "shown", (Point){eye.x + eye.width / 2, eye.y + eye.height / 2},
              touch.hovered ? COLOR_TEXT
              : muted       ? COLOR_ACCENT
                            : COLOR_DISABLED);
    offer_tip(touch, muted ? "Unmute" : "Mute", "A muted step is left out, and keeps its keys.");

    rw_error error;
    if (touch.clicked) accepted(app, steps_toggle_mute(&app->own, name.text, &error), &error);
    if (edit.kind == EDIT_CHOSEN) editor_choose(app, name.text);
    if (edit.kind == EDIT_DRAGGED && edit.choice < rw_recipe_step_count(app->own.recipe)) {
        editor_choose(app, rw_recipe_step_at(app->own.recipe, edit.choice).name);
        editor_move(app, index);
    }
}

static void layout_entries(App *app, ScreenBox box) {
    Editor *editor = &app->editor;
    size_t count = rw_recipe_step_count(app->own.recipe);
    float top = box.y - gui_begin_list("entries", box);
    ScreenBox column = {box.x + 6, top, box.width - 16, 0};
    if (editor->reveals_chosen) {
        float place = *editor->chosen.text ? (float)editor->chosen_index + 1 : 0;
        gui_reveal((ScreenBox){box.x, top + place * ENTRY_HEIGHT, box.width, ENTRY_HEIGHT});
    }
    editor->reveals_chosen = false;
    ScreenBox row = cut_top(&column, ENTRY_HEIGHT, 0);
    cut_right(&row, 28, 2);
    if (list_entry(row, "Base land", !*editor->chosen.text, NULL).kind == EDIT_CHOSEN)
        editor_choose(app, "");
    draw_entry(row, "base", "Base land", !*editor->chosen.text, false);
    for (size_t index = 0; index < count; index++) {
        row = cut_top(&column, ENTRY_HEIGHT, 0);
        if (row.y + row.height > box.y && row.y < box.y + box.height) step_entry(app, row, index);
    }
    gui_end_list(column.y - top);
}

void layout_step_list(App *app, ScreenBox box, bool roomy) {
    gui_begin_area("steps", box);
    if (roomy)
        gui_fill((ScreenBox){box.x + box.width - 1, box.y, 1, box.height}, COLOR_RULE, 0);
    else
        gui_fill((ScreenBox){box.x, box.y + box.height - 1, box.width, 1}, COLOR_RULE, 0);
    ScreenBox header =
        inset(cut_top(&box, HEADER_HEIGHT, 0), MARGIN, (HEADER_HEIGHT - ROW_HEIGHT) / 2);
    size_t count = rw_recipe_step_count(app->own.recipe);
    cut_right(&header, 2, 0);
    add_menu(app, cut_right(&header, MENU_WIDTH, ROW_GAP));
    label(header, FONT_CAPTION, COLOR_FAINT, 0,
          count > 0 ? phrase("STEPS  %zu", count).text : "STEPS");
    box.height -= ROW_GAP;
    if (count > 0) layout_entries(app, box);
    if (count == 0 && roomy) {
        box = inset(box, MARGIN, ROW_GAP);
        paragraph(
            &box, FONT_SMALL, COLOR_FAINT,
            "The base land lies everywhere. Steps add to it: mountains, a lake, a road, woods.\n\n"
            "Draw one with the tools on the map, or choose Add.",
            0);
    }
    gui_end_area(0);
}
