#include "view/ui/gui.h"

#include "view/ui/theme.h"

extern "C" {
#include "os/clock.h"
#include "view/draw/assets.h"
}

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_vulkan.h>
#include <cmath>
#include <string>
#include <utility>
#include <vector>
#include <xxhash.h>

namespace {

const double tooltip_delay = 0.5;
const float click_reach = 16; /* the square of the points that a click may stray */
const ImGuiWindowFlags area_flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                    ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNavFocus;

/* Dear ImGui's own state is global too. */
struct {
    GLFWwindow *window;
    float scale;
    ImFont *fonts[FONT_COUNT];
    bool wants_frame;
    ImGuiID hovered, was_hovered;
    double hovered_since;
    std::vector<std::pair<std::string, ScreenBox>> controls;
} gui;

ImVec2 vector(Point point) {
    return {point.x, point.y};
}

ImDrawList *canvas() {
    return ImGui::GetWindowDrawList();
}

void add_font(Font font, const Asset &file, float points) {
    /* Latin, Greek, Cyrillic, punctuation, the arrow, and the signs for minus and about. */
    static const ImWchar ranges[] = {0x20,   0x17F,  0x391,  0x45F,  0x2010, 0x2026, 0x2192,
                                     0x2192, 0x2212, 0x2212, 0x2248, 0x2248, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15f;
    gui.fonts[font] = ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
        const_cast<void *>(file.bytes), static_cast<int>(file.size), std::round(points * gui.scale),
        &config, ranges);
}

void set_style() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {0, 0};
    style.WindowMinSize = {1, 1};
    style.ItemSpacing = {0, 0};
    style.DisplaySafeAreaPadding = {0, 0};
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.PopupRounding = style.WindowRounding = ROUNDING + 2;
    style.FrameRounding = ROUNDING;
    style.ScrollbarSize = 9;
    const std::pair<ImGuiCol, uint32_t> colors[] = {
        {ImGuiCol_Text, COLOR_TEXT},
        {ImGuiCol_PopupBg, COLOR_POPUP},
        {ImGuiCol_Border, COLOR_FILL},
        {ImGuiCol_FrameBg, COLOR_CONTROL},
        {ImGuiCol_FrameBgHovered, COLOR_HOVER},
        {ImGuiCol_FrameBgActive, COLOR_HOVER},
        {ImGuiCol_Header, COLOR_FILL},
        {ImGuiCol_HeaderHovered, COLOR_HOVER},
        {ImGuiCol_HeaderActive, COLOR_FILL},
        {ImGuiCol_CheckMark, COLOR_ACCENT},
        {ImGuiCol_PlotHistogram, COLOR_FILL_ACTIVE},
        {ImGuiCol_TextDisabled, COLOR_FAINT},
        {ImGuiCol_NavHighlight, 0},
        {ImGuiCol_TextSelectedBg, COLOR_FILL_ACTIVE},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_ScrollbarGrab, COLOR_FILL},
        {ImGuiCol_ScrollbarGrabHovered, COLOR_FILL_ACTIVE},
        {ImGuiCol_ScrollbarGrabActive, COLOR_FILL_ACTIVE},
        {ImGuiCol_ModalWindowDimBg, COLOR_SHADE}};
    for (const auto &color : colors) style.Colors[color.first] = ImColor(packed(color.second));
}

void start_vulkan(DrawingDevice *device, VkRenderPass pass) {
    ImGui_ImplVulkan_InitInfo info = {};
    info.Instance = device->instance;
    info.PhysicalDevice = device->physical;
    info.Device = device->handle;
    info.QueueFamily = device->family;
    info.Queue = device->queue;
    info.DescriptorPool = device->descriptor_pool;
    info.MinImageCount = info.ImageCount = 2;
    info.CheckVkResultFn = [](VkResult result) { vulkan_check(result, "drawing the controls"); };
#if IMGUI_VERSION_NUM >= 19030
    info.RenderPass = pass;
    ImGui_ImplVulkan_Init(&info);
#else
    ImGui_ImplVulkan_Init(&info, pass);
#endif
#if IMGUI_VERSION_NUM < 19000 /* later versions upload the fonts themselves */
    ImGui_ImplVulkan_CreateFontsTexture(device_commands(device));
    device_finish(device);
    ImGui_ImplVulkan_DestroyFontUploadObjects();
#endif
}

void place_mouse(const Input *input) {
    ImGuiIO &io = ImGui::GetIO();
    ImVec2 cursor = {input->cursor.x / gui.scale, input->cursor.y / gui.scale};
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(cursor.x, cursor.y);
    for (int button = 0; button < MOUSE_BUTTONS; button++)
        io.AddMouseButtonEvent(button, input->held[button]);
#else
    io.MousePos = cursor;
    for (int button = 0; button < MOUSE_BUTTONS; button++)
        io.MouseDown[button] = input->held[button];
#endif
}

void place_next_window(ScreenBox box) {
    ImGui::SetNextWindowPos(near_corner(box));
    ImGui::SetNextWindowSize({box.width, box.height});
}

void set_content_height(float height) {
    ImGui::SetCursorPos({0, 0});
    ImGui::Dummy({1, height});
}

} // namespace

void gui_create(GLFWwindow *window, DrawingDevice *device, VkRenderPass pass, float scale) {
    gui.window = window;
    gui.scale = scale;
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; /* it would need frames while idle */
    io.ConfigDragClickToInputText = true;
    io.FontGlobalScale = 1 / scale;
    add_font(FONT_BODY, inter_medium_otf, 16);
    add_font(FONT_SMALL, inter_medium_otf, 14);
    add_font(FONT_BOLD, inter_bold_otf, 16);
    add_font(FONT_CAPTION, inter_bold_otf, 13);
    add_font(FONT_TITLE, inter_bold_otf, 20);
    set_style();
    ImGui_ImplGlfw_InitForVulkan(window, false);
    start_vulkan(device, pass);
}

void gui_destroy() {
    ImGui_ImplVulkan_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void gui_begin_frame(const Input *input, Event event, VkExtent2D size) {
    if (event.kind == Event::EVENT_WHEEL)
        ImGui_ImplGlfw_ScrollCallback(gui.window, 0, event.point.y);
    /* Tab goes from field to field, but starts no typing: then it is a shortcut. */
    bool is_shortcut = event.code == GLFW_KEY_TAB && event.action != GLFW_RELEASE &&
                       !gui_is_typing() && !gui_has_popup();
    if (event.kind == Event::EVENT_KEY && !is_shortcut)
        ImGui_ImplGlfw_KeyCallback(gui.window, event.code, event.scancode, event.action,
                                   event.modifiers);
    if (event.kind == Event::EVENT_CHARACTER)
        ImGui_ImplGlfw_CharCallback(gui.window, static_cast<unsigned>(event.code));
    ImGui_ImplVulkan_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    place_mouse(input);

    /* The back end multiplies these and rounds down, to find the size in pixels. */
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {(static_cast<float>(size.width) + 0.01f) / gui.scale,
                      (static_cast<float>(size.height) + 0.01f) / gui.scale};
    io.DisplayFramebufferScale = {gui.scale, gui.scale};
    ImGui::NewFrame();
    gui.controls.clear();
    gui.was_hovered = gui.hovered;
    gui.hovered = 0;
    gui.wants_frame = false;
}

uint64_t gui_end_frame() {
    ImGui::GetCurrentContext()->DimBgRatio = 1; /* fading in would need frames while idle */
    ImGui::Render();
    const ImDrawData *data = ImGui::GetDrawData();
    uint64_t hash = 0;
    for (int index = 0; index < data->CmdListsCount; index++) {
        const ImVector<ImDrawVert> &vertices = data->CmdLists[index]->VtxBuffer;
        hash = XXH3_64bits_withSeed(vertices.Data, static_cast<size_t>(vertices.size_in_bytes()),
                                    hash);
    }
    return hash;
}

void gui_record(VkCommandBuffer commands) {
    ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands);
}

float gui_begin_area(const char *id, ScreenBox box) {
    place_next_window(box);
    ImGui::Begin(id, nullptr,
                 area_flags | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoFocusOnAppearing);
    return ImGui::GetScrollY();
}

void gui_end_area(float height) {
    set_content_height(height);
    ImGui::End();
}

void gui_open_popup(const char *id) {
    ImGui::OpenPopup(id);
}

bool gui_begin_popup(const char *id, ScreenBox box, bool modal, float *scroll) {
    place_next_window(box);
    bool open =
        modal ? ImGui::BeginPopupModal(id, nullptr, area_flags) : ImGui::BeginPopup(id, area_flags);
    if (open && scroll) *scroll = ImGui::GetScrollY();
    return open;
}

void gui_end_popup(float height) {
    set_content_height(height);
    ImGui::EndPopup();
}

void gui_close_popup() {
    ImGui::CloseCurrentPopup();
}

bool gui_has_popup() {
    return !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

float gui_begin_list(const char *id, ScreenBox box) {
    ImGui::SetCursorScreenPos(near_corner(box));
    ImGui::BeginChild(id, {box.width, box.height});
    return ImGui::GetScrollY();
}

void gui_end_list(float height) {
    set_content_height(height);
    ImGui::EndChild();
}

void gui_reveal(ScreenBox box) {
    float above = ImGui::GetWindowPos().y - box.y,
          below = box.height - above - ImGui::GetWindowHeight();
    if (above > 0 || below > 0)
        ImGui::SetScrollY(ImGui::GetScrollY() + (above > 0 ? -above : below));
}

ImFont *gui_font(Font font) {
    return gui.fonts[font];
}

void gui_ask_for_frame() {
    gui.wants_frame = true;
}

Touch gui_last_item(const char *id, ScreenBox box) {
    const ImGuiIO &io = ImGui::GetIO();
    if (ImGui::IsItemVisible()) gui.controls.emplace_back(id, box);
    Touch touch = {};
    touch.hovered = ImGui::IsItemHovered();
    touch.held = ImGui::IsItemActive();
    touch.pressed = ImGui::IsItemActivated() && io.MouseDown[0];
    touch.other_clicked =
        touch.hovered && ImGui::IsMouseReleased(1) && io.MouseDragMaxDistanceSqr[1] <= click_reach;
    if (touch.hovered && !touch.held) {
        gui.hovered = ImGui::GetID(id);
        if (gui.hovered != gui.was_hovered) gui.hovered_since = clock_seconds();
        touch.lingering = clock_seconds() >= gui.hovered_since + tooltip_delay;
    }
    return touch;
}

Touch gui_touch(const char *id, ScreenBox box) {
    const ImGuiIO &io = ImGui::GetIO();
    ImGui::SetCursorScreenPos(near_corner(box));
    bool released = ImGui::InvisibleButton(
        id, {std::fmax(box.width, 1.0f), std::fmax(box.height, 1.0f)},
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
            ImGuiButtonFlags_MouseButtonMiddle);
    Touch touch = gui_last_item(id, box);
    touch.clicked =
        released && ImGui::IsMouseReleased(0) && io.MouseDragMaxDistanceSqr[0] <= click_reach;
    touch.turned_aside = touch.held && (!io.MouseDown[0] || io.KeyShift);
    if (touch.held) {
        ImVec2 drag = ImGui::GetMouseDragDelta(0, 4);
        touch.drag = {drag.x, drag.y};
        touch.moved = {io.MouseDelta.x, io.MouseDelta.y};
    }
    if (touch.hovered) touch.wheel = io.MouseWheel;
    return touch;
}

Point gui_cursor() {
    return {ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y};
}

bool gui_shift_is_held() {
    return ImGui::GetIO().KeyShift;
}

double gui_tooltip_time() {
    if (gui.wants_frame) return 0;
    double due = gui.hovered_since + tooltip_delay;
    return gui.hovered && clock_seconds() < due ? due : HUGE_VAL;
}

Typing gui_text_field(const char *id, ScreenBox box, char *text, size_t capacity, bool focus) {
    Styled styled;
    styled.fill(box, 8).color(ImGuiCol_FrameBg, COLOR_PANEL);
    if (focus) ImGui::SetKeyboardFocusHere();
    bool entered =
        ImGui::InputText((std::string("##") + id).c_str(), text, capacity,
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    gui_last_item(id, box);
    gui_outline(box, ImGui::IsItemActive() ? COLOR_ACCENT : COLOR_FILL, ROUNDING);
    if (entered) return TYPING_ENTERED;
    if (ImGui::IsItemDeactivated()) return TYPING_LEFT;
    return ImGui::IsItemEdited() ? TYPING_CHANGED : TYPING;
}

bool gui_is_typing() {
    return ImGui::GetIO().WantTextInput;
}

const char *gui_control_at(size_t index, ScreenBox *box) {
    if (index >= gui.controls.size()) return nullptr;
    *box = gui.controls[index].second;
    return gui.controls[index].first.c_str();
}

void gui_push_clip(ScreenBox box) {
    canvas()->PushClipRect(near_corner(box), far_corner(box), true);
}

void gui_pop_clip() {
    canvas()->PopClipRect();
}

void gui_fill(ScreenBox box, uint32_t color, float rounding) {
    canvas()->AddRectFilled(near_corner(box), far_corner(box), packed(color), rounding);
}

void gui_outline(ScreenBox box, uint32_t color, float rounding) {
    canvas()->AddRect(near_corner(box), far_corner(box), packed(color), rounding);
}

void gui_gradient(ScreenBox box, uint32_t left, uint32_t right) {
    canvas()->AddRectFilledMultiColor(near_corner(box), far_corner(box), packed(left),
                                      packed(right), packed(right), packed(left));
}

void gui_line(Point from, Point to, uint32_t color, float thickness) {
    const ImVec2 ends[] = {vector(from), vector(to)};
    canvas()->AddPolyline(ends, 2, packed(color), 0, thickness);
}

void gui_triangle(Point a, Point b, Point c, uint32_t color) {
    canvas()->AddTriangleFilled(vector(a), vector(b), vector(c), packed(color));
}

void gui_path(const Point *points, size_t count, uint32_t color, float thickness) {
    for (size_t index = 0; index < count; index++) canvas()->PathLineTo(vector(points[index]));
    canvas()->PathStroke(packed(color), 0, thickness);
}

void gui_ring(Point center, float radius, uint32_t color, float thickness) {
    canvas()->AddCircle(vector(center), radius, packed(color), 0, thickness);
}

void gui_disc(Point center, float radius, uint32_t color) {
    canvas()->AddCircleFilled(vector(center), radius, packed(color));
}

Point gui_text_size(Font font, const char *text, float wrap) {
    ImFont *face = gui.fonts[font];
    ImVec2 size = face->CalcTextSizeA(face->FontSize / gui.scale, FLT_MAX, wrap, text);
    return {size.x, size.y};
}

void gui_text(Font font, Point corner, uint32_t color, const char *text, float wrap) {
    ImFont *face = gui.fonts[font];
    canvas()->AddText(face, face->FontSize / gui.scale, vector(corner), packed(color), text,
                      nullptr, wrap);
}
