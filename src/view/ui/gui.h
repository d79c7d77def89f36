/* The part of Dear ImGui that the viewer uses, for C. Every box is placed by the caller, in points
   from the window's corner. An id names a control, and is unique within its area. */
#ifndef VIEW_UI_GUI_H
#define VIEW_UI_GUI_H

#ifdef __cplusplus
extern "C" {
#endif

#include "view/draw/device.h"
#include "view/ui/input.h"

/* `scale` is pixels per point. The device must be idle for both. */
void gui_create(GLFWwindow *window, DrawingDevice *device, VkRenderPass pass, float scale);
void gui_destroy(void);

/* `size` is in pixels. Ending returns a hash of what was drawn. */
void gui_begin_frame(const Input *input, Event event, VkExtent2D size);
uint64_t gui_end_frame(void);
void gui_record(VkCommandBuffer commands);

/* ---- Areas ---- */

/* Beginning returns how far the area has scrolled up. Ending takes its content's height. */
float gui_begin_area(const char *id, ScreenBox box);
void gui_end_area(float height);

/* A popup closes on a click outside it, unless it is modal. It is an area while this says true. */
void gui_open_popup(const char *id);
bool gui_begin_popup(const char *id, ScreenBox box, bool modal, float *scroll);
void gui_end_popup(float height);
void gui_close_popup(void);
bool gui_has_popup(void);

/* An area within an area. */
float gui_begin_list(const char *id, ScreenBox box);
void gui_end_list(float height);

/* Scrolls this area, as little as it takes to show the box. */
void gui_reveal(ScreenBox box);

/* ---- Controls ---- */

typedef struct Touch {
    bool hovered, held;
    bool pressed, clicked; /* with the main button; a click is a release that did not drag */
    bool other_clicked;
    bool turned_aside; /* held with another button, or with Shift */
    bool lingering;    /* hovered for long enough to deserve a tooltip */
    Point drag, moved; /* since the press, and since the last frame */
    float wheel;
} Touch;

Touch gui_touch(const char *id, ScreenBox box);
Point gui_cursor(void);
bool gui_shift_is_held(void);

/* When a tooltip will be due without any further event, by clock_seconds(); infinite for never. */
double gui_tooltip_time(void);

typedef enum Typing { TYPING, TYPING_CHANGED, TYPING_ENTERED, TYPING_LEFT } Typing;

/* `focus` starts typing, with the text selected. */
Typing gui_text_field(const char *id, ScreenBox box, char *text, size_t capacity, bool focus);
bool gui_is_typing(void);

/* The controls of the last frame that could be seen; NULL past the last. */
const char *gui_control_at(size_t index, ScreenBox *box);

/* ---- Drawing ---- */

typedef enum Font { FONT_BODY, FONT_SMALL, FONT_BOLD, FONT_CAPTION, FONT_TITLE, FONT_COUNT } Font;

void gui_push_clip(ScreenBox box);
void gui_pop_clip(void);

void gui_fill(ScreenBox box, uint32_t color, float rounding);
void gui_outline(ScreenBox box, uint32_t color, float rounding);
void gui_gradient(ScreenBox box, uint32_t left, uint32_t right);
void gui_line(Point from, Point to, uint32_t color, float thickness);
void gui_triangle(Point a, Point b, Point c, uint32_t color);
void gui_path(const Point *points, size_t count, uint32_t color, float thickness);
void gui_ring(Point center, float radius, uint32_t color, float thickness);
void gui_disc(Point center, float radius, uint32_t color);

/* `wrap` is the width where lines break, or 0. */
Point gui_text_size(Font font, const char *text, float wrap);
void gui_text(Font font, Point corner, uint32_t color, const char *text, float wrap);

#ifdef __cplusplus
}

/* ---- What the C++ files share: between the viewer's types and Dear ImGui's ---- */

#include <imgui.h>
#include <imgui_internal.h>

inline ImU32 packed(uint32_t color) {
    return IM_COL32(color >> 24, color >> 16 & 255, color >> 8 & 255, color & 255);
}

inline ImVec2 near_corner(ScreenBox box) {
    return {box.x, box.y};
}

inline ImVec2 far_corner(ScreenBox box) {
    return {box.x + box.width, box.y + box.height};
}

ImFont *gui_font(Font font);

/* Lists the item that was just made among the controls, and says how it was touched. */
Touch gui_last_item(const char *id, ScreenBox box);

/* Asks for another frame at once: a new window spends its first on measuring itself. */
void gui_ask_for_frame();

/* Colors and sizes that hold until the end of the block. */
class Styled {
  public:
    Styled() = default;
    Styled(const Styled &) = delete;
    Styled &operator=(const Styled &) = delete;
    ~Styled() {
        ImGui::PopStyleColor(colors);
        ImGui::PopStyleVar(sizes);
    }
    Styled &color(ImGuiCol part, uint32_t value) {
        ImGui::PushStyleColor(part, packed(value));
        colors++;
        return *this;
    }
    Styled &size(ImGuiStyleVar part, ImVec2 value) {
        ImGui::PushStyleVar(part, value);
        sizes++;
        return *this;
    }

    /* Makes the next framed widget fill a box. */
    Styled &fill(ScreenBox box, float padding) {
        ImGui::SetCursorScreenPos(near_corner(box));
        ImGui::SetNextItemWidth(box.width);
        return size(ImGuiStyleVar_FramePadding, {padding, (box.height - ImGui::GetFontSize()) / 2});
    }

  private:
    int colors = 0, sizes = 0;
};

#endif

#endif
