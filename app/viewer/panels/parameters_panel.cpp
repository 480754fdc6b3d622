#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "app/scene/parameter.hpp"
#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

void draw_range_editor(Interface& ui, Parameter& parameter) {
    ImGui::SetNextWindowSize({dp(280), 0});
    if (!ImGui::BeginPopup("range")) return;
    heading("Slider " + parameter.name);
    const SliderRange range = slider_range(ui, parameter);
    std::array ends{range.least, range.most};
    if (numbers_row("Range", ends, "The slider's ends") && ends[0] < ends[1]) {
        // While the ends are being typed they may pass over the value, and should not drag it along.
        parameter.min = std::min(ends[0], parameter.value);
        parameter.max = std::max(ends[1], parameter.value);
    }
    if (switch_row("Whole numbers", parameter.integer, "As an exponent or a degree must be") && parameter.integer) {
        set_value(parameter, std::round(parameter.value));
        ui.slider_ranges.erase(parameter.name);
    }
    ImGui::EndPopup();
}

void draw_parameter(Interface& ui, Parameter& parameter, double playing_value, float name_width) {
    const ScopedId id{parameter.name.c_str()};
    ImGui::PushFont(font(Font::formula));
    const bool clicked = button((fitted(parameter.name, name_width - dp(16)) + "##name").c_str(),
                                "Click to set the slider's range", Emphasis::quiet, name_width);
    ImGui::PopFont();
    if (clicked) ImGui::OpenPopup("range");
    draw_range_editor(ui, parameter);
    ImGui::SameLine(0, dp(4));

    const SliderRange range = slider_range(ui, parameter);
    double value = playing_value;
    std::string exact = value == parameter.value && has_exact_text(parameter) ? parameter.exact : "";
    const Span span{range.least, range.most, -unbounded, unbounded, parameter.integer};
    if (!slider(parameter.name.c_str(), value, span, &exact)) return;
    if (playing_value != parameter.value) ui.session.player.stop(ui.session.scene());
    set_value(parameter, value);
    parameter.exact = exact;
}

}  // namespace

bool has_slider(const Interface& ui, const Parameter& parameter) {
    return ui.session.editor.builder().uses(parameter.name);
}

// A typed value may lie beyond the slider's ends, which then give way.
void set_value(Parameter& parameter, double value) {
    parameter.value = value;
    if (parameter.min) parameter.min = std::min(*parameter.min, value);
    if (parameter.max) parameter.max = std::max(*parameter.max, value);
}

int slider_count(Interface& ui) {
    const std::vector<Parameter>& parameters = ui.session.scene().parameters;
    return static_cast<int>(
        std::count_if(parameters.begin(), parameters.end(), [&ui](const Parameter& p) { return has_slider(ui, p); }));
}

// A range that is made up stays as it is until the value leaves it, or the knob would jump about.
SliderRange slider_range(Interface& ui, const Parameter& parameter) {
    const Origin* origin = ui.session.editor.document.origin.get();
    if (ui.slider_ranges_of != origin) ui.slider_ranges.clear();
    std::erase_if(ui.slider_ranges, [&ui](const auto& made) { return !ui.session.editor.builder().uses(made.first); });
    ui.slider_ranges_of = origin;
    SliderRange& range = ui.slider_ranges.try_emplace(parameter.name, range_around(parameter)).first->second;
    if (parameter.value < range.least || parameter.value > range.most) range = range_around(parameter);
    return {parameter.min.value_or(range.least), parameter.max.value_or(range.most)};
}

void draw_parameters_panel(Interface& ui) {
    Session& session = ui.session;
    std::vector<Parameter>& parameters = session.scene().parameters;
    const std::vector<Parameter> playing =
        session.player.playing() ? session.player.live_scene(session.scene()).parameters : parameters;
    float name_width = 0;
    ImGui::PushFont(font(Font::formula));
    for (const Parameter& p : parameters) name_width = std::max(name_width, ImGui::CalcTextSize(p.name.c_str()).x);
    ImGui::PopFont();
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (!has_slider(ui, parameters[i])) continue;
        draw_parameter(ui, parameters[i], playing[i].value, std::min(name_width + dp(16), dp(104)));
    }
}

}  // namespace zeroset::viewer
