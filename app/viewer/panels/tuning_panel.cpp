#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

constexpr int longest_block_side = 1024;

std::string time_text(double ms) { return fmt::format("{:.{}f}", ms, ms < 1 ? 3 : ms < 10 ? 2 : ms < 100 ? 1 : 0); }

// The longest that one side of the block may be, given the other.
int longest_legal(const Renderer& renderer, Tuning tuning, int Tuning::*side) {
    int legal = std::max(1, tuning.*side);
    for (int step = longest_block_side; step > 0; step /= 2) {
        tuning.*side = legal + step;
        if (tuning.*side <= longest_block_side && !renderer.objection(tuning)) legal += step;
    }
    return legal;
}

void draw_block(const Session& session, Tuning& tuning) {
    const Tuning& used = session.painter.stats().used;
    Tuning shown = tuning;
    bool automatic = tuning.block_width == 0;
    if (automatic) {
        shown.block_width = used.block_width > 0 ? used.block_width : 16;
        shown.block_height = used.block_height > 0 ? used.block_height : 8;
    }
    bool changed = switch_row("Automatic block", automatic, "Leave the shape of a thread block to the renderer");
    for (const auto& [label, side] :
         {std::pair{"Block width", &Tuning::block_width}, {"Block height", &Tuning::block_height}}) {
        const Span span{
            1, static_cast<double>(longest_legal(session.renderer, shown, side)), 1, longest_block_side, true, true};
        if (!slider_row(label, shown.*side, span,
                        "In threads. The slider ends at the most that the device can launch."))
            continue;
        changed = true;
        automatic = false;
    }
    if (automatic) shown.block_width = shown.block_height = 0;
    if (changed) tuning = shown;
    if (!session.painter.backend().cuda) paragraph("The CPU has no thread blocks: their shape matters only on a GPU.");
}

void draw_cells(Tuning& tuning) {
    static_assert(tile_sizes == std::array{8, 16, 32, 64} && max_working_degree == 7, "the labels below name them");
    const auto* tile = std::find(tile_sizes.begin(), tile_sizes.end(), tuning.tile_size);
    if (int index = tile == tile_sizes.end() ? 0 : static_cast<int>(tile - tile_sizes.begin()) + 1;
        choice_row("Tile size", index, {"Auto", "8", "16", "32", "64"},
                   "Pixels a side of a tile, whose rays share their tensors")) {
        tuning.tile_size = index == 0 ? 0 : tile_sizes.at(index - 1);
    }
    bool automatic = tuning.working_degree == 0;
    if (switch_row("Automatic working degree", automatic,
                   "By the degree of the surface on a GPU, and by the error bound of each cell on the CPU")) {
        tuning.working_degree = automatic ? 0 : 3;
    }
    if (automatic) return;
    slider_row("Cell degree", tuning.working_degree, {1, max_working_degree},
               "The working degree of every cell's tensor. Colour by work to see where a low one fails.");
}

// A family such as Chmutov's has its degree as a parameter.
void draw_surface_degree(Interface& ui) {
    const auto& built = ui.session.editor.builder().built();
    if (!built || static_cast<std::size_t>(ui.surface) >= built->summaries.size()) return;
    const int degree = built->summaries[ui.surface].degree;
    for (Parameter& parameter : ui.session.scene().parameters) {
        const auto is_degree = [&](const Parameter& p) {
            return p.name == parameter.name && p.integer && p.value == degree;
        };
        if (std::none_of(built->study.scene.parameters.begin(), built->study.scene.parameters.end(), is_degree))
            continue;
        const SliderRange range = slider_range(ui, parameter);
        slider_row("Surface degree", parameter.value, {.least = range.least, .most = range.most, .whole = true},
                   "The parameter " + parameter.name);
        return;
    }
    value_row("Surface degree", std::to_string(std::max(0, degree)));
}

void draw_legend() {
    const ScopedFont small{Font::small};
    const float middle = ImGui::GetCursorPosX() + shared_width(2) + dp(12);
    int count = 0;
    for (const LegendEntry& entry : work_legend()) {
        if (count++ % 2 == 1) ImGui::SameLine(middle);
        ImGui::Dummy({dp(15), dp(15)});
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), packed(entry.color),
                                                  dp(3));
        ImGui::SameLine();
        text_line(entry.label, palette::muted);
    }
}

void draw_timings(const Painter& painter) {
    const std::vector<float>& times = painter.frame_times();
    if (times.empty()) return;
    const FrameStats& stats = painter.stats();
    const Size size = painter.drawn_size();
    heading(fmt::format("{} ms at {} × {}", time_text(times.back()), size.width, size.height));
    // One slow frame, such as the first, should not flatten all the others.
    std::vector<float> sorted = times;
    std::sort(sorted.begin(), sorted.end());
    const float top = 1.5F * sorted[(sorted.size() - 1) * 9 / 10];
    std::vector<float> plotted(Painter::remembered_frames - times.size(), 0);
    plotted.insert(plotted.end(), times.begin(), times.end());
    ImGui::PlotHistogram("##times", plotted.data(), static_cast<int>(plotted.size()), 0, nullptr, 0, top,
                         {shared_width(1), dp(48)});

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(8), dp(3)});
    for (std::size_t i = 0; i < stage_names.size(); ++i) {
        value_row((std::string{"Time for "} + stage_names[i]).c_str(), time_text(stats.stages[i]) + " ms");
    }
    value_row("Tile, cells", fmt::format("{} px, {}", stats.used.tile_size, stats.cells),
              "Cells that may hold a part of the surface");
    value_row("Doubtful, unsettled pixels", fmt::format("{}, {}", stats.doubtful_pixels, stats.unsettled_pixels),
              "Those that their cells could not settle, and those that no precision could");
    value_row("Memory", fmt::format("{:.0f} MiB", std::ldexp(static_cast<double>(stats.memory), -20)));
    ImGui::PopStyleVar();
}

void draw_heat_cell(Tuning& tuning, const TuningSweep& sweep, const TuningSweep::Row& row, std::size_t column,
                    float width) {
    const ScopedId id{static_cast<int>(column)};
    const auto& ms = row.ms.at(column);
    const Tuning meant{row.block_width, row.block_height, tile_sizes.at(column), tuning.working_degree};
    if (ImGui::InvisibleButton("cell", {width, ImGui::GetTextLineHeight() + dp(2)}) && ms) tuning = meant;
    if (!ms) return;
    const Box box = last_item_box();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(box.min, box.max, packed(HeatScale::of_shapes(sweep).color(*ms)), dp(2));
    if (tuning == meant) draw.AddRect(box.min, box.max, IM_COL32_WHITE, dp(2), 0, dp(2));
    const std::string text = time_text(*ms);
    draw.AddText({box.middle().x - ImGui::CalcTextSize(text.c_str()).x / 2, box.min.y + dp(1)}, palette::sunken,
                 text.c_str());
}

void draw_heat_map(Tuning& tuning, const TuningSweep& sweep) {
    paragraph(fmt::format("Milliseconds at {} × {}. Automatic {}, best {}. Click a cell to use it.", sweep.size.width,
                          sweep.size.height, time_text(sweep.default_ms), time_text(sweep.best_ms)));
    const ScopedFont small{Font::small};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(2), dp(2)});
    const float left = ImGui::GetCursorPosX();
    const float width = shared_width(tile_sizes.size() + 1);
    const auto go_to = [&](std::size_t column) {
        ImGui::SameLine(left + static_cast<float>(column + 1) * (width + dp(2)));
    };
    text_line("Block", palette::muted);
    for (std::size_t column = 0; column < tile_sizes.size(); ++column) {
        go_to(column);
        text_line(fmt::format("  Tile {}", tile_sizes[column]), palette::muted);
    }
    for (const TuningSweep::Row& row : sweep.rows) {
        const ScopedId id{static_cast<const void*>(&row)};
        text_line(row.block_width == 0 ? "none" : fmt::format("{} × {}", row.block_width, row.block_height),
                  palette::muted);
        for (std::size_t column = 0; column < tile_sizes.size(); ++column) {
            go_to(column);
            draw_heat_cell(tuning, sweep, row, column, width);
        }
    }
    ImGui::PopStyleVar();
}

}  // namespace

void draw_tuning_panel(Interface& ui) {
    Session& session = ui.session;
    heading("Tuning");
    Tuning tuning = session.inspection.tuning;
    draw_block(session, tuning);
    draw_cells(tuning);
    draw_surface_degree(ui);
    switch_row("Colour by work", session.inspection.show_work,
               "Colour each pixel by the precision and work that it took");
    if (session.inspection.show_work) draw_legend();
    draw_timings(session.painter);

    ImGui::Dummy({0, dp(6)});
    if (!draw_chore_progress(ui, Chores::Kind::tuning)) {
        const ScopedEnabled enabled{session.chores.running() == Chores::Kind::none};
        if (button("Autotune", "Time block and tile shapes on this view, and remember the best block for this device",
                   Emphasis::normal, shared_width(1))) {
            session.chores.start_autotune(session.view(), session.inspection.tuning);
        }
    }
    if (const auto& sweep = session.chores.sweep()) {
        draw_heat_map(tuning, *sweep);
        if (std::exchange(ui.best_time_shown, sweep->best_ms) != sweep->best_ms) ImGui::SetScrollHereY(1);
    }

    if (const auto objection = session.renderer.objection(tuning)) {
        session.notices.tell(*objection);
    } else {
        session.inspection.tuning = tuning;
    }
}

}  // namespace zeroset::viewer
