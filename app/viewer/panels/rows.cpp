#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "app/base/input_error.hpp"
#include "app/scene/parameter.hpp"
#include "app/viewer/panels/report.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

float label_width() { return std::min(dp(116), std::floor(ImGui::GetContentRegionAvail().x * 0.39F)); }

double fraction_of(double value, const Span& span) {
    if (!(span.most > span.least)) return 0;
    const double inside = std::clamp(value, span.least, span.most);
    return span.logarithmic ? std::log(inside / span.least) / std::log(span.most / span.least)
                            : (inside / 2 - span.least / 2) / (span.most / 2 - span.least / 2);
}

// Short decimals let a slider land on 0 or 1 exactly, and keep the exact algebra cheap.
double value_at(double fraction, const Span& span) {
    const double value = span.logarithmic ? span.least * std::pow(span.most / span.least, fraction)
                                          : std::lerp(span.least, span.most, fraction);
    const double grain = span.logarithmic ? value / 50 : (span.most / 2 - span.least / 2) / 25;
    if (!(grain > 0)) return span.least;
    const int exponent = std::max(static_cast<int>(std::floor(std::log10(grain))), span.whole ? 0 : -300);
    const std::string decimal = fmt::format("{:.0f}e{}", std::round(value / std::pow(10.0, exponent)), exponent);
    return std::clamp(std::strtod(decimal.c_str(), nullptr) + 0.0, span.least, span.most);
}

bool number_field(double& value, const Span& span, float width, std::string* exact = nullptr) {
    const bool plain = span.whole || value == 0 || (std::abs(value) >= 0.01 && std::abs(value) < 1e4);
    std::string text = span.whole ? fmt::format("{:.0f}", value) : fmt::format("{:.{}g}", value, plain ? 4 : 2);
    if (exact != nullptr && !exact->empty()) text = *exact;
    ImGui::SetNextItemWidth(width);
    if (!text_field("number", text, ImGuiInputTextFlags_AutoSelectAll)) return false;
    std::replace(text.begin(), text.end(), ',', '.');
    // What is on its way to being a number, or to being in range, changes nothing yet.
    Parameter typed;
    try {
        assign(typed, text);
    } catch (const InputError&) {
        return false;
    }
    if (span.whole) typed = {.name = {}, .value = std::round(typed.value)};
    if (!(typed.value >= span.floor && typed.value <= span.ceiling)) return false;
    const bool text_changed = exact != nullptr && std::exchange(*exact, typed.exact) != typed.exact;
    return std::exchange(value, typed.value) != typed.value || text_changed;
}

}  // namespace

void row_label(std::string_view label, std::string_view tip) {
    const float start = ImGui::GetCursorPosX();
    const float width = label_width();
    ImGui::AlignTextToFramePadding();
    text_line(fitted_label(label, width - dp(4)), palette::muted);
    tooltip(tip);
    ImGui::SameLine(start + width);
}

void value_row(const char* label, std::string_view value, std::string_view tip) {
    const ScopedFont small{Font::small};
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    text_line(label, palette::muted);
    tooltip(tip);
    ImGui::SameLine();
    const std::string shown = fitted_label(value, ImGui::GetContentRegionAvail().x);
    ImGui::SetCursorPosX(right - ImGui::CalcTextSize(shown.c_str()).x);
    text_line(shown);
    report_text(std::string{"value "} + label, value);
}

bool slider_track(const char* label, double& value, const Span& span, float width) {
    ImGui::InvisibleButton("track", {std::max(width, dp(20)), ImGui::GetFrameHeight()});
    report_control(label);
    const Box box = last_item_box();
    const float knob = std::round(0.26F * box.height());
    const float left = box.min.x + knob;
    const float length = box.width() - 2 * knob;
    const double before = value;
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        value = value_at(std::clamp((ImGui::GetIO().MousePos.x - left) / length, 0.0F, 1.0F), span);
    }
    const ImVec2 at{left + length * static_cast<float>(fraction_of(value, span)), box.middle().y};
    const bool lit = ImGui::IsItemActive() || ImGui::IsItemHovered();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled({left, at.y - dp(2)}, {left + length, at.y + dp(2)}, ImGui::GetColorU32(palette::track), dp(2));
    draw.AddRectFilled({left, at.y - dp(2)}, {at.x, at.y + dp(2)}, ImGui::GetColorU32(palette::accent), dp(2));
    draw.AddCircleFilled(at, lit ? knob : knob - dp(1), ImGui::GetColorU32(palette::text), 20);
    return value != before;
}

bool slider(const char* label, double& value, const Span& span, std::string* exact) {
    const ScopedId id{label};
    const float field = dp(62);
    const bool slid = slider_track(label, value, span, ImGui::GetContentRegionAvail().x - field - dp(4));
    if (slid && exact != nullptr) exact->clear();
    ImGui::SameLine(0, dp(4));
    const bool typed = number_field(value, span, field, exact);
    report_control(std::string{label} + " value");
    return slid || typed;
}

bool slider_row(const char* label, double& value, const Span& span, std::string_view tip) {
    row_label(label, tip);
    return slider(label, value, span);
}

bool slider_row(const char* label, int& value, Span span, std::string_view tip) {
    double real = value;
    span.whole = true;
    if (!slider_row(label, real, span, tip)) return false;
    value = static_cast<int>(real);
    return true;
}

bool numbers_row(const char* label, std::span<double> values, std::string_view tip) {
    row_label(label, tip);
    const ScopedId id{label};
    const float width = shared_width(static_cast<int>(values.size()));
    bool changed = false;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const ScopedId which{static_cast<int>(i)};
        if (i > 0) ImGui::SameLine();
        changed |= number_field(values[i], {-unbounded, unbounded}, width);
    }
    return changed;
}

bool vector_row(const char* label, Vec3& vector, std::string_view tip) {
    std::array values{vector.x, vector.y, vector.z};
    if (!numbers_row(label, values, tip)) return false;
    vector = {values[0], values[1], values[2]};
    return true;
}

bool switch_row(const char* label, bool& value, std::string_view tip) {
    const bool pressed =
        ImGui::InvisibleButton(label, {std::max(1.0F, ImGui::GetContentRegionAvail().x), ImGui::GetFrameHeight()});
    report_control(label);
    if (pressed) value = !value;
    const Box box = last_item_box();
    const float radius = dp(9);
    const float y = box.middle().y;
    const float left = box.max.x - dp(32);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddText({box.min.x, box.min.y + ImGui::GetStyle().FramePadding.y},
                 ImGui::GetColorU32(ImGui::IsItemHovered() ? palette::text : palette::muted),
                 fitted_label(label, left - box.min.x).c_str());
    draw.AddRectFilled({left, y - radius}, {box.max.x, y + radius},
                       ImGui::GetColorU32(value ? palette::accent : palette::track), radius);
    draw.AddCircleFilled({value ? box.max.x - radius : left + radius, y}, radius - dp(2),
                         ImGui::GetColorU32(value ? palette::sunken : palette::text), 20);
    tooltip(tip);
    return pressed;
}

bool color_button(const char* label, Color& color, float width) {
    const ScopedId id{label};
    ImVec4 shown(color.r, color.g, color.b, 1);
    if (ImGui::ColorButton("swatch", shown, ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                           {width, ImGui::GetFrameHeight()})) {
        ImGui::OpenPopup("picker");
    }
    report_control(label);
    const Box box = last_item_box();
    ImGui::GetWindowDrawList()->AddRect(box.min, box.max, palette::track, dp(5));
    if (!ImGui::BeginPopup("picker")) return false;
    ImGui::SetNextItemWidth(dp(220));
    const bool changed = ImGui::ColorPicker3(
        "##picker", &shown.x,
        ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_DisplayHex);
    ImGui::EndPopup();
    const auto rounded = [](float channel) { return std::round(channel * 255.0) / 255; };
    if (changed) color = {rounded(shown.x), rounded(shown.y), rounded(shown.z)};
    return changed;
}

bool color_row(const char* label, Color& color, std::string_view tip) {
    row_label(label, tip);
    return color_button(label, color, shared_width(1));
}

bool choice_row(const char* label, int& index, std::initializer_list<const char*> names, std::string_view tip) {
    row_label(label, tip);
    const ScopedId id{label};
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float width = shared_width(1);
    ImGui::GetWindowDrawList()->AddRectFilled(start, {start.x + width, start.y + ImGui::GetFrameHeight()},
                                              palette::sunken, dp(5));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const int before = index;
    int i = 0;
    for (const char* name : names) {
        if (i > 0) ImGui::SameLine(0, 0);
        const Emphasis emphasis = i == before ? Emphasis::normal : Emphasis::quiet;
        if (button(name, tip, emphasis, std::floor(width / static_cast<float>(names.size())))) index = i;
        if (i++ == before) {
            ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), palette::track,
                                                dp(5));
        }
    }
    ImGui::PopStyleVar();
    return index != before;
}

}  // namespace zeroset::viewer
