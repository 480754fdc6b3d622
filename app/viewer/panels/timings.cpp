#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/report.hpp"
#include "app/viewer/panels/widgets.hpp"

// The lower part of the Tuning panel: what frames have cost, and Autotune.
namespace zeroset::viewer {
namespace {

std::string ms_text(double ms) { return fmt::format("{:.{}f}", ms, ms < 1 ? 3 : ms < 10 ? 2 : ms < 100 ? 1 : 0); }

struct Figure {
    std::string label;
    std::string value;
    const char* tip = "";
};

std::string frame_text(const Painter& painter) {
    const Size size = painter.drawn_size();
    return fmt::format("{} ms at {} × {}", ms_text(painter.frame_times().back()), size.width, size.height);
}

std::vector<Figure> frame_figures(const FrameStats& stats) {
    std::vector<Figure> figures;
    figures.reserve(stage_names.size());
    for (std::size_t i = 0; i < stage_names.size(); ++i) {
        figures.push_back({std::string{"Time for "} + stage_names[i], ms_text(stats.stages[i]) + " ms"});
    }
    figures.insert(figures.end(),
                   {{"Tile, working degree", fmt::format("{} px, {}", stats.used.tile_size, stats.used.working_degree),
                     "As in use"},
                    {"Cells", std::to_string(stats.cells), "Those that may hold a part of the surface"},
                    {"Doubtful, unsettled pixels", fmt::format("{}, {}", stats.doubtful_pixels, stats.unsettled_pixels),
                     "Those that their cells could not settle, and those that no precision could"},
                    {"Memory", fmt::format("{:.0f} MiB", std::ldexp(static_cast<double>(stats.memory), -20))}});
    return figures;
}

// A bar for each frame, newest at the right, with the scale beside them.
void draw_history(const std::vector<float>& times) {
    // One slow frame, such as the first, should not flatten all the others.
    std::vector<float> sorted = times;
    std::sort(sorted.begin(), sorted.end());
    const double top = round_number_above(std::max(1.1 * sorted[sorted.size() * 9 / 10], 1e-3));
    const ScopedFont small{Font::small};
    ImGui::Dummy({shared_width(1), dp(54)});
    tooltip(fmt::format("The last {} frames of this scene", times.size()));
    report_text("history", fmt::format("{} frames, up to {:g} ms", times.size(), top));
    Box box = last_item_box();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    box.max.x -= dp(62);
    draw.AddRectFilled(box.min, box.max, palette::sunken);
    draw.AddLine({box.min.x, box.middle().y}, {box.max.x, box.middle().y}, palette::line);
    for (const float share : {0.0F, 0.5F, 1.0F}) {
        const float y = std::lerp(box.max.y - ImGui::GetFontSize(), box.min.y, share);
        draw.AddText({box.max.x + dp(6), y}, palette::muted, fmt::format("{:g} ms", share * top).c_str());
    }
    const float pitch = box.width() / Painter::remembered_frames;
    float left = box.max.x - pitch * static_cast<float>(times.size());
    for (const float ms : times) {
        const float height = box.height() * static_cast<float>(std::min(1.0, ms / top));
        draw.AddRectFilled({left, box.max.y - height}, {left + pitch, box.max.y},
                           ms > top ? palette::error : palette::accent);
        left += pitch;
    }
}

void draw_frame_cost(const Painter& painter) {
    if (painter.frame_times().empty()) return;
    heading(frame_text(painter));
    draw_history(painter.frame_times());
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(8), dp(3)});
    for (const auto& [label, value, tip] : frame_figures(painter.stats())) value_row(label.c_str(), value, tip);
    ImGui::PopStyleVar();
}

void centered_text(const Box& box, const std::string& text, ImU32 color) {
    const std::string shown = fitted_label(text, box.width());
    const float left = std::floor(box.middle().x - ImGui::CalcTextSize(shown.c_str()).x / 2);
    ImGui::GetWindowDrawList()->AddText({left, box.min.y + dp(1)}, color, shown.c_str());
}

void label_cell(const std::string& text, float width) {
    ImGui::Dummy({width, ImGui::GetTextLineHeight() + dp(2)});
    centered_text(last_item_box(), text, palette::muted);
    ImGui::SameLine();
}

// A click sets `tuning` to `meant`.
void heat_cell(const std::optional<double>& ms, const HeatScale& scale, Tuning& tuning, const Tuning& meant,
               float width) {
    if (!ms) return label_cell("-", width);
    const std::string name = fmt::format("{}, working degree {}", tuning_name(meant), meant.working_degree);
    if (ImGui::InvisibleButton(name.c_str(), {width, ImGui::GetTextLineHeight() + dp(2)})) tuning = meant;
    report_control(name);
    const Box box = last_item_box();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(box.min, box.max, packed(scale.color(*ms)), dp(2));
    if (tuning == meant) draw.AddRect(box.min, box.max, IM_COL32_WHITE, dp(2), 0, dp(2));
    centered_text(box, ms_text(*ms), palette::sunken);
    ImGui::SameLine();
}

void draw_shape_map(const TuningSweep& sweep, Tuning& tuning) {
    const ScopedId id{"shapes"};
    paragraph("Milliseconds by block and tile size");
    const float width = shared_width(tile_sizes.size() + 2);
    const HeatScale scale = HeatScale::of_shapes(sweep);
    label_cell("", width);
    label_cell("Auto", width);
    for (const int tile : tile_sizes) label_cell(std::to_string(tile), width);
    ImGui::NewLine();
    for (const TuningSweep::Row& row : sweep.rows) {
        label_cell(row.block_width == 0 ? "CPU" : block_name(row.block_width, row.block_height), width);
        Tuning meant{row.block_width, row.block_height, 0, tuning.working_degree};
        heat_cell(row.automatic_ms, scale, tuning, meant, width);
        for (std::size_t column = 0; column < tile_sizes.size(); ++column) {
            meant.tile_size = tile_sizes.at(column);
            heat_cell(row.ms.at(column), scale, tuning, meant, width);
        }
        ImGui::NewLine();
    }
}

void draw_degree_map(const TuningSweep& sweep, Tuning& tuning) {
    const ScopedId id{"degrees"};
    ImGui::Dummy({0, dp(4)});
    paragraph("By working degree, with the best of those");
    const float width = shared_width(max_working_degree);
    for (int degree = 1; degree <= max_working_degree; ++degree) label_cell(std::to_string(degree), width);
    ImGui::NewLine();
    Tuning meant = sweep.best;
    for (const auto& ms : sweep.degree_ms) {
        ++meant.working_degree;
        heat_cell(ms, HeatScale::of_degrees(sweep), tuning, meant, width);
    }
    ImGui::NewLine();
}

void draw_sweep_results(const TuningSweep& sweep, Tuning& tuning) {
    const ScopedFont small{Font::small};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(2), dp(2)});
    const double best = sweep.best_degree > 0 ? sweep.degree_ms.at(sweep.best_degree - 1).value_or(0) : sweep.best_ms;
    value_row("Timed without shadows at", fmt::format("{} × {}", sweep.size.width, sweep.size.height));
    value_row("All automatic, best", fmt::format("{} ms, {} ms", ms_text(sweep.default_ms), ms_text(best)),
              "The best is now in use. Click a cell to use another.");
    ImGui::Dummy({0, dp(4)});
    draw_shape_map(sweep, tuning);
    draw_degree_map(sweep, tuning);
    ImGui::PopStyleVar();
}

std::string results_text(const Session& session) {
    const Painter& painter = session.painter;
    std::string text =
        fmt::format("{}, on {}\n", one_line(display_name(session.editor.document)), painter.backend().device);
    if (!painter.frame_times().empty()) {
        text += frame_text(painter) + "\n";
        const Tuning& used = painter.stats().used;
        if (painter.backend().cuda)
            text += fmt::format("  {:<28}{}\n", "Block", block_name(used.block_width, used.block_height));
        for (const Figure& figure : frame_figures(painter.stats()))
            text += fmt::format("  {:<28}{}\n", figure.label, figure.value);
    }
    if (const auto& sweep = session.chores.sweep()) {
        text +=
            fmt::format("Autotune, in ms at {} × {}\n{}", sweep->size.width, sweep->size.height, sweep_text(*sweep));
    }
    return text;
}

}  // namespace

void draw_timings(Interface& ui, Tuning& tuning) {
    draw_frame_cost(ui.session.painter);
    const auto& sweep = ui.session.chores.sweep();
    if (!sweep) return;
    heading("Autotune");
    draw_sweep_results(*sweep, tuning);
    if (std::exchange(ui.best_time_shown, sweep->best_ms) != sweep->best_ms) ImGui::SetScrollHereY(1);
}

void draw_autotune_buttons(Interface& ui) {
    if (draw_chore_progress(ui, Chores::Kind::tuning)) return;
    Session& session = ui.session;
    {
        const ScopedEnabled free{session.chores.running() == Chores::Kind::none};
        if (button("Autotune",
                   "Time blocks, tiles and working degrees on this view, and remember the best block for this device",
                   Emphasis::normal, shared_width(2))) {
            session.chores.start_autotune(session.view(), session.inspection.tuning);
        }
    }
    ImGui::SameLine();
    if (button("Copy as text", "Put these figures and Autotune's on the clipboard", Emphasis::normal,
               shared_width(1))) {
        ImGui::SetClipboardText(results_text(session).c_str());
        session.notices.tell("The results are on the clipboard.");
    }
}

}  // namespace zeroset::viewer
