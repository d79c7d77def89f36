#include "view/ui/boxes.h"

#include <math.h>

ScreenBox inset(ScreenBox box, float across, float down) {
    return (ScreenBox){box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
}

ScreenBox cut_left(ScreenBox *box, float width, float gap) {
    ScreenBox strip = {box->x, box->y, width, box->height};
    box->x += width + gap;
    box->width -= width + gap;
    return strip;
}

ScreenBox cut_right(ScreenBox *box, float width, float gap) {
    ScreenBox strip = {box->x + box->width - width, box->y, width, box->height};
    box->width -= width + gap;
    return strip;
}

ScreenBox cut_top(ScreenBox *box, float height, float gap) {
    ScreenBox strip = {box->x, box->y, box->width, height};
    box->y += height + gap;
    box->height -= height + gap;
    return strip;
}

void label(ScreenBox box, Font font, uint32_t color, float align, const char *text) {
    if (box.width <= 0) return;
    Point size = gui_text_size(font, text, 0);
    Point corner = {roundf(box.x + fmaxf(box.width - size.x, 0) * align),
                    roundf(box.y + (box.height - size.y) / 2)};
    bool overflows = size.x > box.width + 1;
    if (overflows) gui_push_clip(box);
    gui_text(font, corner, color, text, 0);
    if (overflows) gui_pop_clip();
}

void paragraph(ScreenBox *box, Font font, uint32_t color, const char *text, float gap) {
    gui_text(font, (Point){box->x, box->y}, color, text, box->width);
    cut_top(box, gui_text_size(font, text, box->width).y, gap);
}
