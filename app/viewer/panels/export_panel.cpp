#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/scene/page.hpp"
#include "app/viewer/panels/commands.hpp"
#include "app/viewer/panels/report.hpp"

namespace zeroset::viewer {
namespace {

void draw_picture_choices(Interface& ui) {
    ExportChoices& choices = ui.exporting;
    Size& size = choices.picture.size;
    size = export_options(ui).size;
    const Span side{256, 8192, 1, max_picture_side, true, true};
    slider_row("Width", size.width, side, "In pixels. Type up to 32768.");
    if (slider_row("Height", size.height, side, "In pixels. Type up to 32768.")) choices.window_shape = false;
    switch_row("Shape of the window", choices.window_shape, "Export exactly the view that you see");
    slider_row("Samples", choices.picture.samples, {1, 256, 1, max_samples, true, true},
               "Rays for each pixel. More give smoother edges and shadows.");
    switch_row("Transparent background", choices.picture.transparent, "With clean edges on any page");
    if (scales_lines(ui.session.scene())) return;
    switch_row("Scale lines with the picture", choices.scale_lines,
               "Curves and dots keep their look at any size, rather than their width in pixels");
}

void draw_sweep(Interface& ui, const Parameter& parameter) {
    std::vector<Sweep>& sweeps = ui.session.player.animation.sweeps;
    const auto named = [&parameter](const Sweep& sweep) { return sweep.parameter == parameter.name; };
    const ScopedId id{parameter.name.c_str()};
    bool swept = std::any_of(sweeps.begin(), sweeps.end(), named);
    if (switch_row(("Sweep " + parameter.name).c_str(), swept, "Move this slider from one value to another")) {
        const SliderRange range = slider_range(ui, parameter);
        std::erase_if(sweeps, named);
        if (swept) sweeps.push_back({parameter.name, range.least, range.most});
    }
    if (!swept) return;
    Sweep& sweep = *std::find_if(sweeps.begin(), sweeps.end(), named);
    if (std::array ends{sweep.from, sweep.to}; numbers_row("From, to", ends, {}))
        sweep = {parameter.name, ends[0], ends[1]};
}

void draw_animation_choices(Interface& ui) {
    Animation& animation = ui.session.player.animation;
    if (!ui.session.scene().flat) switch_row("Turntable", animation.turntable, "One full turn about the vertical");
    for (const Parameter& parameter : ui.session.scene().parameters) {
        if (has_slider(ui, parameter)) draw_sweep(ui, parameter);
    }
    slider_row("Frames", animation.frames, {10, 1200, 1, max_frames, true, true}, "In the whole animation");
    slider_row("Each second", animation.frames_per_second, {1, 60, 1, 240}, "Frames a second");
}

std::string time_left_text(double seconds) {
    const double whole = std::ceil(seconds);
    if (whole < 100) return fmt::format("{:.0f} s left", whole);
    return whole < 6000 ? fmt::format("{:.0f} min left", whole / 60) : fmt::format("{:.1f} h left", whole / 3600);
}

}  // namespace

Scene export_scene(const Interface& ui, Scene scene) {
    const double shown = static_cast<double>(ui.picture_region.size.height) / ui.window.scale();
    if (ui.exporting.scale_lines && shown > 0) magnify_pixel_widths(scene, export_options(ui).size.height / shown);
    scene.camera = uncropped(scene.camera, export_options(ui).size);
    return scene;
}

PictureOptions export_options(const Interface& ui) {
    PictureOptions options = ui.exporting.picture;
    const Size window = ui.picture_region.size;
    if (ui.exporting.window_shape && window.width > 0) {
        const double height = std::round(static_cast<double>(options.size.width) * window.height / window.width);
        options.size.height = static_cast<int>(std::clamp<double>(height, 1, max_picture_side));
    }
    options.show_work = ui.session.inspection.show_work;
    options.tuning = ui.session.inspection.tuning;
    options.extra_marks = ui.session.highlights();
    return options;
}

void draw_progress_bar(const Chores& chores, float width) {
    const char* doing = chores.running() == Chores::Kind::tuning ? "Timing" : "Exporting";
    std::string label = fmt::format("{} {:.0f}%", doing, 100 * chores.progress());
    if (const auto seconds = chores.seconds_left()) label += ", " + time_left_text(*seconds);
    report_text("progress", label);
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, IM_COL32(140, 92, 40, 255));
    ImGui::ProgressBar(static_cast<float>(chores.progress()), {width, 0}, label.c_str());
    ImGui::PopStyleColor();
}

bool draw_chore_progress(Interface& ui, Chores::Kind kind) {
    Chores& chores = ui.session.chores;
    if (chores.running() != kind) return false;
    const float cancel = dp(72);
    draw_progress_bar(chores, shared_width(1) - cancel - dp(8));
    ImGui::SameLine(0, dp(8));
    if (button("Cancel", "Stop, and leave everything as it was", Emphasis::normal, cancel)) chores.cancel();
    return true;
}

void draw_export_panel(Interface& ui) {
    int page = ui.exporting.shows_mesh ? 1 : 0;
    choice_row("Export as", page, {"Picture", "Mesh"},
               "Pictures and animations, or triangles for other programs and 3D printers");
    ui.exporting.shows_mesh = page == 1;
    if (ui.exporting.shows_mesh) return draw_mesh_export(ui);

    const bool free = ui.session.chores.running() == Chores::Kind::none;
    draw_picture_choices(ui);
    if (!draw_chore_progress(ui, Chores::Kind::exporting)) {
        const ScopedEnabled enabled{free};
        command_button(ui, "Export picture…", Emphasis::primary, shared_width(1));
    }

    heading("Animation");
    draw_animation_choices(ui);
    const Player& player = ui.session.player;
    if (button(player.playing() ? "Stop##preview" : "Preview", command_tip(command("Play")), Emphasis::normal,
               shared_width(3))) {
        command("Play").run(ui);
    }
    ImGui::SameLine();
    const ScopedEnabled enabled{free && (player.animation.turntable || !player.animation.sweeps.empty())};
    if (button("Export animation…", "As MP4, GIF or numbered pictures, of the size above", Emphasis::normal,
               shared_width(1))) {
        ask_for_file(ui, FileDialog::Purpose::export_animation);
    }
}

}  // namespace zeroset::viewer
