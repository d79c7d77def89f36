/* What the C++ files share: between the viewer's types and Dear ImGui's. */
#ifndef VIEW_UI_GUI_BRIDGE_H
#define VIEW_UI_GUI_BRIDGE_H

#include "view/ui/gui.h"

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
