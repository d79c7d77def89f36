#include "view/ui/edit/icons.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CORNERS = 16 };

#define HALF_SIDE 8.0f
#define STROKE 1.4f

/* On a grid of 16 points a side. A semicolon ends a stroke through the points X Y X Y ...; one of
   three numbers is a ring, as X Y RADIUS. */
static const struct {
    const char *name, *strokes;
} icons[] = {
    {"select", "4 2 4 13 7 10.3 9 14.5 11 13.5 9 9.5 13 9.3 4 2"},
    {"base", "1 7 4 4.5 7 6.5 11 4 15 7; 1 10.5 15 10.5; 1 13.5 15 13.5"},
    {"land", "1 13 6 3 9.5 9.5 11.5 6.5 15 13 1 13"},
    {"stamp", "1 14 4.5 10.5 6 6 10 6 11.5 10.5 15 14; 8 3.5 8 1; 5.5 3.8 4.3 2; 10.5 3.8 11.7 2"},
    {"shape", "2 6 2 2 6 2; 10 2 14 2 14 6; 14 10 14 14 10 14; 6 14 2 14 2 10"},
    {"pad", "3.5 13.5 3.5 7.5 8 3 12.5 7.5 12.5 13.5; 1 13.5 15 13.5"},
    {"road", "2 14 6 2; 14 14 10 2; 8 3 8 5.5; 8 7.5 8 10; 8 12 8 14.5"},
    {"river", "1 6 3 4.3 5.5 4.3 10.5 7 13 7 15 5.3; 1 11 3 9.3 5.5 9.3 10.5 12 13 12 15 10.3"},
    {"lake", "8 1.5 4.4 7 3.5 10 4.4 12.7 6.5 14.2 9.5 14.2 11.6 12.7 12.5 10 11.6 7 8 1.5"},
    {"image", "14.5 1.5 7.5 8.5; 5.5 10.5 2.6; 3.3 12 1.5 14.5 5.5 13.2"},
    {"noise", "4.5 5 2.5; 11.5 7 2; 7 12 2"},
    {"continents", "8 8 6.5; 3 5 7 6 6 9 8 11 7.5 14; 11 2.5 10.5 6.5 14 9"},
    {"formula", "11 2.5 9 2.5 7.8 4 6.7 12 5.5 13.5 3.5 13.5; 4.5 7 10.5 7"},
    {"coast", "1 3 6 3 8 8 8 13; 10.5 8.5 12.5 7.5 15 8.5; 10.5 12.5 12.5 11.5 15 12.5"},
    {"material", "8 2 14.5 6 8 10 1.5 6 8 2; 1.5 10 8 14 14.5 10"},
    {"scatter", "8 1.5 12.5 11 3.5 11 8 1.5; 8 11 8 15"},
    {"circle", "8 8 6"},
    {"rectangle", "2 3.5 14 3.5 14 12.5 2 12.5 2 3.5"},
    {"polygon", "7 2 14 5.5 12.5 13.5 4 13 2 6.5 7 2"},
    {"line", "2 13 3.5 9 6 7.8 10 8.2 12.5 7 14 3"},
    {"shown", "1.5 8 4.5 4.8 8 3.8 11.5 4.8 14.5 8 11.5 11.2 8 12.2 4.5 11.2 1.5 8; 8 8 1.7"},
    {"muted",
     "1.5 7 4.5 9.7 8 10.5 11.5 9.7 14.5 7; 4.5 9.7 3.3 12; 8 10.5 8 13; 11.5 9.7 12.7 12"},
    {"up", "8 13.5 8 3; 3.5 7.5 8 3 12.5 7.5"},
    {"down", "8 2.5 8 13; 3.5 8.5 8 13 12.5 8.5"},
    {"duplicate", "5.5 5.5 14 5.5 14 14 5.5 14 5.5 5.5; 2 11 2 2 11 2"},
    {"delete", "2 4.5 14 4.5; 6 4.5 6 2 10 2 10 4.5; 3.7 4.5 4.5 14 11.5 14 12.3 4.5"},
    {"weight", "8 8 6; 8 2 8 14; 8 5 13 5; 8 8 14 8; 8 11 13 11"}};

/* Returns what follows it. */
static const char *draw_stroke(const char *text, Point corner, uint32_t color) {
    float numbers[2 * MOST_CORNERS] = {0};
    size_t count = 0;
    for (char *end; *text && *text != ';' && count < COUNT_OF(numbers); text = end)
        numbers[count++] = strtof(text, &end);
    Point points[MOST_CORNERS] = {{0}};
    for (size_t index = 0; index < count / 2; index++)
        points[index] = (Point){corner.x + numbers[2 * index], corner.y + numbers[2 * index + 1]};
    if (count == 3)
        gui_ring(points[0], numbers[2], color, STROKE);
    else
        gui_path(points, count / 2, color, STROKE);
    return text + (*text == ';');
}

void draw_icon(const char *name, Point center, uint32_t color) {
    Point corner = {roundf(center.x) - HALF_SIDE, roundf(center.y) - HALF_SIDE};
    for (size_t index = 0; index < COUNT_OF(icons); index++) {
        if (strcmp(icons[index].name, name) != 0) continue;
        for (const char *text = icons[index].strokes; *text;)
            text = draw_stroke(text, corner, color);
    }
}

bool icon_button(ScreenBox box, ButtonStyle style, const char *icon, const char *title,
                 const char *tip) {
    Touch touch = blank_button(box, style, title);
    uint32_t color = style == BUTTON_DISABLED ? COLOR_DISABLED
                     : style == BUTTON_CHOSEN ? COLOR_ACCENT
                     : touch.hovered          ? COLOR_TEXT
                                              : COLOR_LABEL;
    draw_icon(icon, (Point){box.x + box.width / 2, box.y + box.height / 2}, color);
    offer_tip(touch, title, tip);
    return touch.clicked;
}
