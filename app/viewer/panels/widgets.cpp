#include "app/viewer/panels/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/base/unicode.hpp"
#include "app/viewer/core/soft_wrap.hpp"
#include "app/viewer/panels/report.hpp"

namespace zeroset::viewer {
namespace {

constexpr float tooltip_delay = 0.5F;
constexpr std::size_t longest_line = 400;  // Bytes.

void colored_text(std::string_view text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(legible(text).c_str());
    ImGui::PopStyleColor();
}

// The viewer's own history undoes typing along with everything else.
constexpr ImGuiInputTextFlags field_flags = ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_NoUndoRedo;

int resize_string(ImGuiInputTextCallbackData& data, std::string& text) {
    text.resize(data.BufTextLen);
    data.Buf = text.data();
    return 0;
}

struct WrappedText {
    std::string text;
    std::string shown;
    int columns;
};

int keep_wrapped(ImGuiInputTextCallbackData* data) {
    auto& wrapped = *static_cast<WrappedText*>(data->UserData);
    if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) return resize_string(*data, wrapped.shown);
    const std::string_view field{data->Buf, static_cast<std::size_t>(data->BufTextLen)};
    wrapped.text = with_edit(wrapped.text, field, data->CursorPos);
    const std::string shown = soft_wrapped(wrapped.text, wrapped.columns);
    data->BufDirty = shown != field;
    shown.copy(data->Buf, field.size());
    return 0;
}

}  // namespace

Box last_item_box() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

ImU32 packed(const Color& color) { return ImGui::ColorConvertFloat4ToU32(ImVec4(color.r, color.g, color.b, 1)); }

std::string one_line(std::string_view text) {
    std::size_t end = std::min(text.size(), longest_line);
    while (end > 0 && end < text.size() && is_continuation(text[end])) --end;
    std::string line{text.substr(0, end)};
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, ' ');
    return line;
}

std::string fitted(std::string_view text, float width) {
    std::string line = legible(one_line(text));
    if (ImGui::CalcTextSize(line.c_str()).x <= width + 1) return line;
    const char* end = nullptr;
    const std::string ellipsis = legible("…");
    const float room = std::max(0.0F, width - ImGui::CalcTextSize(ellipsis.c_str()).x);
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), room, 0, line.c_str(), nullptr, &end);
    return line.substr(0, end - line.c_str()) + ellipsis;
}

std::string fitted_label(std::string_view label, float width) {
    std::string shown = fitted(label, width);
    if (shown != legible(label)) report_text("cut off", label);
    return shown;
}

void text_line(std::string_view text, ImU32 color) {
    colored_text(fitted(text, ImGui::GetContentRegionAvail().x), color);
}

void paragraph(std::string_view text, ImU32 color, Font which) {
    const ScopedFont scoped{which};
    ImGui::PushTextWrapPos(0);
    colored_text(text.substr(0, 10 * longest_line), color);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view text) {
    if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y + 1) ImGui::Dummy({0, dp(8)});
    const ScopedFont strong{Font::strong};
    text_line(text);
}

void tooltip(std::string_view text) {
    static ImVec2 resting_place;
    static double resting_since = 0;
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
    const ImVec2 place = ImGui::GetItemRectMin();
    const ImVec2 motion = ImGui::GetIO().MouseDelta;
    const bool arrived = place.x != resting_place.x || place.y != resting_place.y;
    resting_place = place;
    if (arrived || std::abs(motion.x) + std::abs(motion.y) > dp(4)) resting_since = ImGui::GetTime();
    if (ImGui::IsAnyMouseDown()) resting_since = unbounded;  // Whoever has clicked needs no more telling.
    if (ImGui::GetTime() < resting_since + tooltip_delay) return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(10), dp(8)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, dp(6));
    ImGui::BeginTooltip();
    ImGui::PushFont(font(Font::small));
    ImGui::PushTextWrapPos(dp(320));
    colored_text(text.substr(0, 10 * longest_line), palette::text);
    ImGui::PopTextWrapPos();
    ImGui::PopFont();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(3);
}

void scroll_by_dragging() {
    const ImGuiIO& io = ImGui::GetIO();
    const bool began_here = ImGui::GetCurrentWindow()->InnerRect.Contains(io.MouseClickedPos[ImGuiMouseButton_Left]);
    if (!began_here || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, dp(8))) return;
    ImGui::ClearActiveID();
    ImGui::SetScrollY(std::max(0.0F, ImGui::GetScrollY() - io.MouseDelta.y));
}

void release_keyboard() { ImGui::ClearActiveID(); }

void focus_next_field() {
    ImGui::SetWindowFocus();  // In some versions, the keyboard's focus does not cross from one window to another.
    ImGui::SetKeyboardFocusHere();
}

bool button(const char* label, std::string_view tip, Emphasis emphasis, float width) {
    const bool primary = emphasis == Emphasis::primary;
    ImGui::PushStyleColor(ImGuiCol_Button, primary                       ? palette::accent
                                           : emphasis == Emphasis::quiet ? 0
                                                                         : palette::raised);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, primary ? palette::accent_hovered : palette::hovered);
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, primary ? palette::accent : palette::track);
    ImGui::PushStyleColor(ImGuiCol_Text, primary ? palette::sunken : palette::text);
    // Where the width is given, a wide font may use the padding.
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {width > 0 ? 0 : padding.x, padding.y});
    const std::string shown = legible(label);
    const bool pressed = ImGui::Button(shown.c_str(), {width, 0});
    if (width > 0 && ImGui::CalcTextSize(shown.c_str(), nullptr, true).x > width) report_text("cut off", label);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(4);
    report_control(label);
    tooltip(tip);
    return pressed;
}

bool remove_button(std::string_view tip) { return button("×", tip, Emphasis::quiet, ImGui::GetFrameHeight()); }

bool list_item(std::string_view text, bool selected, std::string_view note) {
    const ScopedId id{one_line(text).c_str()};
    const bool chosen =
        ImGui::InvisibleButton("item", {std::max(1.0F, ImGui::GetContentRegionAvail().x), ImGui::GetFrameHeight()});
    report_control(text);
    const Box box = last_item_box();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    if (selected || ImGui::IsItemHovered()) {
        draw.AddRectFilled(box.min, box.max, selected ? palette::hovered : palette::raised, dp(5));
    }
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const std::string right = fitted(note, box.width() / 2);
    const float note_width = right.empty() ? 0 : ImGui::CalcTextSize(right.c_str()).x + padding.x;
    draw.AddText({box.max.x - note_width, box.min.y + padding.y}, palette::muted, right.c_str());
    draw.AddText({box.min.x + padding.x, box.min.y + padding.y}, ImGui::GetColorU32(palette::text),
                 fitted(text, box.width() - note_width - 2 * padding.x).c_str());
    return chosen;
}

bool text_field(const char* label, std::string& text, ImGuiInputTextFlags flags) {
    note_characters(text);
    const std::string id = std::string{"##"} + label;
    const auto resize = [](ImGuiInputTextCallbackData* data) {
        return resize_string(*data, *static_cast<std::string*>(data->UserData));
    };
    const bool changed =
        ImGui::InputText(id.c_str(), text.data(), text.capacity() + 1, flags | field_flags, resize, &text);
    report_control(label);
    return changed;
}

int columns_in(float width) {
    const float room = width - 2 * ImGui::GetStyle().FramePadding.x - ImGui::GetStyle().ScrollbarSize;
    return static_cast<int>(10 * room / ImGui::CalcTextSize("0123456789").x) - 1;
}

bool text_area(const char* label, std::string& text, ImVec2 size) {
    note_characters(text);
    const int columns = columns_in(size.x);
    WrappedText wrapped{text, soft_wrapped(text, columns), columns};
    const std::string id = std::string{"##"} + label;
    ImGui::InputTextMultiline(id.c_str(), wrapped.shown.data(), wrapped.shown.capacity() + 1, size,
                              field_flags | ImGuiInputTextFlags_CallbackAlways, keep_wrapped, &wrapped);
    report_control(label);
    return std::exchange(text, wrapped.text) != wrapped.text;
}

float button_width(const char* label) { return ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x; }

float shared_width(int count) {
    const float gaps = static_cast<float>(count - 1) * ImGui::GetStyle().ItemSpacing.x;
    return std::max(1.0F, std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count)));
}

}  // namespace zeroset::viewer
