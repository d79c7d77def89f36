#include "view/ui/widgets.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstring>

namespace {

const float padding = 9, tip_width = 300, note_gap = 16, picker_width = 220;
const float fine_share = 0.1f;      /* of a drag's movement, with Shift */
const float imgui_shift_boost = 10; /* what Dear ImGui itself makes of Shift */
const char number_format[] = "%.15g";

Edit edit_of(EditKind kind, size_t choice = 0) {
    return {kind, 0, nullptr, choice};
}

Phrase hidden_label(const char *id) {
    return phrase("##%s", id);
}

/* The name on the left, and the value and its unit on the right, short of `reserved` points. */
void field_text(ScreenBox box, const ControlText &field, Touch touch, float reserved) {
    offer_tip(touch, field.tip_title, field.tip);
    if (field.changed) gui_disc({box.x - 6, box.y + box.height / 2}, 2, COLOR_ACCENT);
    ScreenBox text = inset(box, padding, 0);
    text.width -= reserved;
    label(cut_left(&text, gui_text_size(FONT_BODY, field.name, 0).x, padding), FONT_BODY,
          COLOR_LABEL, 0, field.name);
    if (field.unit && *field.unit)
        label(cut_right(&text, gui_text_size(FONT_BODY, field.unit, 0).x, 0), FONT_BODY,
              COLOR_FAINT, 0, field.unit);
    label(text, FONT_BODY, field.derived ? COLOR_FAINT : COLOR_TEXT, 1, field.value);
}

Touch styled_button(ScreenBox box, ButtonStyle style, const char *id, const char *text) {
    static const struct {
        uint32_t rest, hover, text;
    } colors[] = {{COLOR_HOVER, COLOR_FILL, COLOR_TEXT}, /* in the order of ButtonStyle */
                  {0, COLOR_HOVER, COLOR_LABEL},
                  {COLOR_FILL_ACTIVE, COLOR_FILL_ACTIVE, COLOR_TEXT},
                  {COLOR_ACCENT, COLOR_ACCENT_HOVER, COLOR_ON_ACCENT},
                  {0, 0, COLOR_DISABLED}};
    Styled styled;
    styled.fill(box, 0)
        .color(ImGuiCol_Button, colors[style].rest)
        .color(ImGuiCol_ButtonHovered, colors[style].hover)
        .color(ImGuiCol_ButtonActive, colors[style].hover)
        .color(ImGuiCol_Text, colors[style].text);
    ImGui::PushFont(gui_font(style == BUTTON_PRIMARY ? FONT_BOLD : FONT_BODY));
    bool clicked = ImGui::Button(text, {box.width, box.height});
    ImGui::PopFont();
    Touch touch = gui_last_item(id, box);
    touch.clicked = clicked && style != BUTTON_DISABLED;
    return touch;
}

Edit accept_typed(Widgets *widgets) {
    if (std::strcmp(widgets->typed.text, widgets->before.text) == 0) return edit_of(EDIT_NONE);
    widgets->before = widgets->typed;
    return {EDIT_TYPED, 0, widgets->typed.text, 0};
}

/* Dear ImGui's own field for a slider takes only digits, so one for any text goes on in its place.
   Tab accepts the text at once, so that it leads to the rows that the new value brings. */
Edit type_value(Widgets *widgets, ScreenBox box, const ControlText &field, double number) {
    if (std::strcmp(widgets->typing.text, field.id) != 0) {
        widgets->typing = phrase("%s", field.id);
        widgets->typed = widgets->before = phrase(number_format, number);
    }
    Typing typing =
        gui_text_field(field.id, box, widgets->typed.text, sizeof widgets->typed.text, false);
    label(inset(box, padding, 0), FONT_BODY, COLOR_FAINT, 1, field.name);
    bool tabs = widgets->event.kind == Event::EVENT_KEY && widgets->event.code == GLFW_KEY_TAB;
    return tabs || typing == TYPING_ENTERED ? accept_typed(widgets) : edit_of(EDIT_NONE);
}

void draw_level(ScreenBox box, double position, bool lit) {
    float filled = std::round(box.width * static_cast<float>(clamp(position, 0, 1)));
    gui_push_clip({box.x, box.y, filled, box.height});
    gui_fill(box, lit ? COLOR_FILL_ACTIVE : COLOR_FILL, ROUNDING);
    gui_pop_clip();
    float x = box.x + static_cast<float>(clamp(filled - 1, 2, box.width - 4));
    if (lit) gui_fill({x, box.y + 2, 2, box.height - 4}, COLOR_ACCENT, 1);
}

void close_on_escape(Widgets *widgets) {
    if (!key_pressed(widgets, GLFW_KEY_ESCAPE)) return;
    widgets->event.kind = Event::EVENT_NONE; /* a dialog around the popup stays open */
    ImGui::CloseCurrentPopup();
}

Edit menu_items(const ControlText &field, const MenuItem *items, size_t count, float room) {
    float name_width = 0, note_width = 0;
    for (size_t index = 0; index < count; index++) {
        name_width = std::max(name_width, gui_text_size(FONT_BODY, items[index].name, 0).x);
        if (items[index].note)
            note_width =
                std::max(note_width, gui_text_size(FONT_SMALL, items[index].note, 0).x + note_gap);
    }
    ImGui::Dummy({std::min(std::ceil(name_width + note_width) + 2 * padding, room), 0});
    Edit edit = edit_of(EDIT_NONE);
    for (size_t index = 0; index < count; index++) {
        const MenuItem &item = items[index];
        if (ImGui::Selectable(hidden_label(item.name).text, false, 0, {0, ROW_HEIGHT}))
            edit = edit_of(EDIT_CHOSEN, index);
        ImVec2 corner = ImGui::GetItemRectMin();
        ScreenBox row = {corner.x, corner.y, ImGui::GetItemRectSize().x, ROW_HEIGHT};
        gui_last_item(phrase("%s=%s", field.id, item.name).text, row);
        row = inset(row, padding, 0);
        bool chosen = std::strcmp(item.name, field.value) == 0;
        label(cut_left(&row, name_width, note_gap), FONT_BODY, chosen ? COLOR_ACCENT : COLOR_TEXT,
              0, item.name);
        if (item.note) label(row, FONT_SMALL, COLOR_FAINT, 0, item.note);
    }
    return edit;
}

void chevron(Point center, bool down, uint32_t color) {
    Point along = down ? Point{0, 2} : Point{2, 0};
    Point tip = {center.x + along.x, center.y + along.y};
    for (float side : {-2.0f, 2.0f})
        gui_line({center.x - along.x + side * along.y, center.y - along.y + side * along.x}, tip,
                 color, 1.5f);
}

} // namespace

void offer_tip(Touch touch, const char *title, const char *text) {
    if (!touch.lingering || !text) return;
    Styled styled;
    styled.size(ImGuiStyleVar_WindowPadding, {MARGIN, padding})
        .size(ImGuiStyleVar_ItemSpacing, {0, ROW_GAP})
        .color(ImGuiCol_Text, COLOR_TEXT);
    ImGui::BeginTooltip();
    if (ImGui::IsWindowAppearing()) gui_ask_for_frame();
    ImGui::PushTextWrapPos(MARGIN + tip_width);
    ImGui::PushFont(gui_font(FONT_BOLD));
    ImGui::TextUnformatted(title);
    ImGui::PopFont();
    ImGui::PushFont(gui_font(FONT_SMALL));
    ImGui::TextColored(ImColor(packed(COLOR_LABEL)), "%s", text);
    ImGui::PopFont();
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool key_pressed(const Widgets *widgets, int key) {
    Event event = widgets->event;
    return event.kind == Event::EVENT_KEY && event.code == key && event.action == GLFW_PRESS &&
           event.modifiers == 0;
}

float button_width(const char *text) {
    return std::ceil(gui_text_size(FONT_BODY, text, 0).x) + 2 * padding + 2;
}

bool button(ScreenBox box, ButtonStyle style, const char *text, const char *tip) {
    Touch touch = styled_button(box, style, text, text);
    offer_tip(touch, text, tip);
    return touch.clicked;
}

Touch blank_button(ScreenBox box, ButtonStyle style, const char *id) {
    return styled_button(box, style, id, hidden_label(id).text);
}

bool heading(ScreenBox box, const char *text, bool starts_open) {
    bool open;
    {
        Styled styled;
        styled.fill(box, 0)
            .color(ImGuiCol_Header, 0)
            .color(ImGuiCol_HeaderHovered, 0)
            .color(ImGuiCol_HeaderActive, 0)
            .color(ImGuiCol_Text, 0);
        open = ImGui::CollapsingHeader(text, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    }
    uint32_t color = gui_last_item(text, box).hovered ? COLOR_TEXT : COLOR_FAINT;
    Phrase capitals = phrase("%s", text);
    for (char *letter = capitals.text; *letter; letter++)
        *letter = static_cast<char>(std::toupper(static_cast<unsigned char>(*letter)));
    chevron({box.x + 6, box.y + box.height / 2}, open, color);
    cut_left(&box, 18, 0);
    label(box, FONT_CAPTION, color, 0, capitals.text);
    return open;
}

void progress_bar(ScreenBox box, double fraction) {
    ImGui::SetCursorScreenPos(near_corner(box));
    ImGui::ProgressBar(static_cast<float>(fraction), {box.width, box.height}, "");
}

/* A drag moves the value from where it was, so that a press alone changes nothing. The widget adds
   the points moved to `number`, and the caller turns a position into a value. */
Edit slider(Widgets *widgets, ScreenBox box, ControlText field, double position, double number) {
    Phrase name = hidden_label(field.id);
    if (ImGui::TempInputIsActive(ImGui::GetID(name.text)))
        return type_value(widgets, box, field, number);
    Edit edit = edit_of(EDIT_NONE);
    if (std::strcmp(widgets->typing.text, field.id) == 0) {
        *widgets->typing.text = '\0';
        edit = accept_typed(widgets);
    }
    double moved = number;
    {
        Styled styled;
        styled.fill(box, padding).color(ImGuiCol_Text, 0);
        ImGui::DragScalar(name.text, ImGuiDataType_Double, &moved,
                          gui_shift_is_held() ? fine_share / imgui_shift_boost : 1, nullptr,
                          nullptr, number_format, ImGuiSliderFlags_NoRoundToFormat);
    }
    Touch touch = gui_last_item(field.id, box);
    if (touch.pressed) widgets->grabbed = position;
    if (moved != number) {
        widgets->grabbed += (moved - number) / box.width;
        edit = {EDIT_DRAGGED, widgets->grabbed, nullptr, 0};
    }
    draw_level(box, position, touch.hovered || touch.held);
    field_text(box, field, touch, 0);
    return touch.other_clicked ? edit_of(EDIT_RESET) : edit;
}

Edit toggle(ScreenBox box, ControlText field, bool on) {
    const float side = 18;
    Touch touch;
    {
        gui_fill(box, COLOR_CONTROL, ROUNDING);
        ScreenBox row = box, mark = inset(cut_right(&row, box.height, 0), (box.height - side) / 2,
                                          (box.height - side) / 2);
        touch = blank_button(row, BUTTON_QUIET, phrase("%s name", field.id).text);
        Styled styled;
        styled.fill(mark, 0).color(ImGuiCol_FrameBg, COLOR_FILL);
        bool checked = on;
        touch.clicked |= ImGui::Checkbox(hidden_label(field.id).text, &checked);
        touch.other_clicked |= gui_last_item(field.id, mark).other_clicked;
    }
    field.value = "";
    field_text(box, field, touch, 0);
    if (touch.other_clicked) return edit_of(EDIT_RESET);
    return edit_of(touch.clicked ? EDIT_CHOSEN : EDIT_NONE, !on);
}

Edit color_field(Widgets *widgets, ScreenBox box, ControlText field, double color[3]) {
    const float swatch_width = 34;
    float shares[3];
    for (int part = 0; part < 3; part++) shares[part] = static_cast<float>(color[part] / 255);
    gui_fill(box, COLOR_CONTROL, ROUNDING);
    Touch touch = blank_button(box, BUTTON_QUIET, field.id);
    field_text(box, field, touch, field.derived ? 0 : swatch_width);
    ScreenBox row = box, swatch = inset(cut_right(&row, swatch_width + ROW_GAP, 0), 4, 4);
    if (!field.derived)
        ImGui::GetWindowDrawList()->AddRectFilled(near_corner(swatch), far_corner(swatch),
                                                  ImColor(shares[0], shares[1], shares[2]), 3);
    if (touch.clicked) ImGui::OpenPopup(field.id);

    Edit edit = edit_of(touch.other_clicked ? EDIT_RESET : EDIT_NONE);
    Styled styled;
    styled.size(ImGuiStyleVar_WindowPadding, {MARGIN, MARGIN})
        .size(ImGuiStyleVar_ItemSpacing, {ROW_GAP, ROW_GAP});
    if (!ImGui::BeginPopup(field.id, ImGuiWindowFlags_NoMove)) return edit;
    ImGui::SetNextItemWidth(picker_width);
    if (ImGui::ColorPicker3("##picker", shares,
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHex |
                                ImGuiColorEditFlags_NoOptions))
        edit = edit_of(EDIT_DRAGGED);
    ImVec2 corner = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
    gui_last_item("picker", {corner.x, corner.y, size.x, size.y});
    for (int part = 0; part < 3; part++) color[part] = std::round(255 * shares[part]);
    close_on_escape(widgets);
    ImGui::EndPopup();
    return edit;
}

Edit list_entry(ScreenBox box, const char *id, bool chosen, const size_t *place) {
    static const char payload[] = "list entry";
    Styled styled;
    styled.color(ImGuiCol_Header, 0)
        .color(ImGuiCol_HeaderHovered, 0)
        .color(ImGuiCol_HeaderActive, 0);
    ImGui::SetCursorScreenPos(near_corner(box));
    bool clicked = ImGui::Selectable(hidden_label(id).text, chosen, 0, {box.width, box.height});
    Edit edit = edit_of(clicked ? EDIT_CHOSEN : EDIT_NONE);
    Touch touch = gui_last_item(id, box);
    if (chosen || touch.hovered || touch.held)
        gui_fill(box, chosen ? COLOR_FILL : COLOR_HOVER, ROUNDING);
    if (place && ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoPreviewTooltip)) {
        ImGui::SetDragDropPayload(payload, place, sizeof *place);
        ImGui::EndDragDropSource();
    }
    if (!place || !ImGui::BeginDragDropTarget()) return edit;
    if (const ImGuiPayload *dragged =
            ImGui::AcceptDragDropPayload(payload, ImGuiDragDropFlags_AcceptPeekOnly)) {
        size_t from;
        std::memcpy(&from, dragged->Data, sizeof from);
        gui_fill({box.x, box.y + (from < *place ? box.height - 2 : 0), box.width, 2}, COLOR_ACCENT,
                 1);
        if (dragged->IsDelivery()) edit = edit_of(EDIT_DRAGGED, from);
    }
    ImGui::EndDragDropTarget();
    return edit;
}

Edit menu(Widgets *widgets, ScreenBox box, ControlText field, const MenuItem *items, size_t count) {
    Edit edit = edit_of(EDIT_NONE);
    Styled styled;
    styled.fill(box, ROW_GAP).size(ImGuiStyleVar_WindowPadding, {ROW_GAP, ROW_GAP});
    /* A list that fits on neither side of the control scrolls. */
    float above = box.y, below = widgets->window.y - box.y - box.height;
    ImGui::SetNextWindowSizeConstraints({box.width, 0},
                                        {widgets->window.x, std::max(above, below) - ROW_GAP});
    if (ImGui::BeginCombo(hidden_label(field.id).text, nullptr, ImGuiComboFlags_NoArrowButton)) {
        edit = menu_items(field, items, count, widgets->window.x - 2 * MARGIN);
        close_on_escape(widgets);
        ImGui::EndCombo();
    }
    Touch touch = gui_last_item(field.id, box);
    field_text(box, field, touch, 16);
    chevron({box.x + box.width - 13, box.y + box.height / 2}, true, COLOR_FAINT);
    return touch.other_clicked ? edit_of(EDIT_RESET) : edit;
}
