#pragma once

#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "app/scene/scene.hpp"
#include "app/viewer/window/theme.hpp"

// The viewer's controls. Those that edit a value return whether they changed it. Text is shown as it is, whatever
// it holds, while a `label` is also an identifier to Dear ImGui.
namespace zeroset::viewer {

struct Box {
    ImVec2 min;
    ImVec2 max;
    float width() const { return max.x - min.x; }
    float height() const { return max.y - min.y; }
    ImVec2 middle() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }
};
Box last_item_box();
ImU32 packed(const Color& color);

class ScopedFont {
public:
    explicit ScopedFont(Font which) { ImGui::PushFont(font(which)); }
    ScopedFont(const ScopedFont&) = delete;
    ~ScopedFont() { ImGui::PopFont(); }
};

class ScopedId {
public:
    template <class Id>
    explicit ScopedId(Id id) {
        ImGui::PushID(id);
    }
    ScopedId(const ScopedId&) = delete;
    ~ScopedId() { ImGui::PopID(); }
};

class ScopedEnabled {
public:
    explicit ScopedEnabled(bool enabled) { ImGui::BeginDisabled(!enabled); }
    ScopedEnabled(const ScopedEnabled&) = delete;
    ~ScopedEnabled() { ImGui::EndDisabled(); }
};

std::string one_line(std::string_view text);                    // Its start, with spaces for control characters.
std::string fitted(std::string_view text, float width);         // On one line, ending in "…" if it is too long.
std::string fitted_label(std::string_view label, float width);  // The same, but a cut is a fault, and is reported.
void text_line(std::string_view text, ImU32 color = palette::text);
void paragraph(std::string_view text, ImU32 color = palette::muted, Font which = Font::small);
void heading(std::string_view text);
void tooltip(std::string_view text);  // For the last item, once the pointer has rested on it.
void scroll_by_dragging();            // The current window, as on a touch screen. A drag presses no button.
void focus_next_field();
void release_keyboard();  // Ends the editing of a text field.

enum class Emphasis { quiet, normal, primary };
bool button(const char* label, std::string_view tip, Emphasis emphasis = Emphasis::normal, float width = 0);
bool remove_button(std::string_view tip);  // A square one, with a cross.
bool list_item(std::string_view text, bool selected = false, std::string_view note = {});
bool text_field(const char* label, std::string& text, ImGuiInputTextFlags flags = 0);
bool text_area(const char* label, std::string& text, ImVec2 size);  // Wraps, for a font of fixed width.
int columns_in(float width);                                        // Of such an area.
float button_width(const char* label);
float shared_width(int count);  // Of each of `count` controls that fill the rest of a line.

// The slider spans least to most; the field beside it takes anything from floor to ceiling.
struct Span {
    double least = 0;
    double most = 1;
    double floor = least;
    double ceiling = most;
    bool whole = false;
    bool logarithmic = false;
};
inline constexpr double unbounded = std::numeric_limits<double>::max();

// Rows of a panel: a label at the left, and a control that fills the line.
void row_label(std::string_view label, std::string_view tip);
void value_row(const char* label, std::string_view value, std::string_view tip = {});
bool slider_track(const char* label, double& value, const Span& span, float width);
// A track and a field, without the label. `exact` is what was typed, as 1/3, if no double holds it; else empty.
bool slider(const char* label, double& value, const Span& span, std::string* exact = nullptr);
bool slider_row(const char* label, double& value, const Span& span, std::string_view tip);
bool slider_row(const char* label, int& value, Span span, std::string_view tip);
bool numbers_row(const char* label, std::span<double> values, std::string_view tip);
bool vector_row(const char* label, Vec3& vector, std::string_view tip);
bool switch_row(const char* label, bool& value, std::string_view tip);
bool color_button(const char* label, Color& color, float width);
bool color_row(const char* label, Color& color, std::string_view tip);
bool choice_row(const char* label, int& index, std::initializer_list<const char*> names, std::string_view tip);

}  // namespace zeroset::viewer
