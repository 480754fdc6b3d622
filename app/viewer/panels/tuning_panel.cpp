#include <algorithm>
#include <utility>

#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/report.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

constexpr int longest_block_side = 1024;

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
    const bool has_blocks = session.painter.backend().cuda;
    if (!has_blocks) paragraph("Only a GPU has thread blocks.");
    const ScopedEnabled enabled{has_blocks};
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
}

void draw_tile_size(Tuning& tuning) {
    static_assert(tile_sizes == std::array{8, 16, 32, 64}, "the labels below name them");
    const auto* tile = std::find(tile_sizes.begin(), tile_sizes.end(), tuning.tile_size);
    if (int index = tile == tile_sizes.end() ? 0 : static_cast<int>(tile - tile_sizes.begin()) + 1;
        choice_row("Tile size", index, {"Auto", "8", "16", "32", "64"},
                   "Pixels a side of a tile, whose rays share their tensors")) {
        tuning.tile_size = index == 0 ? 0 : tile_sizes.at(index - 1);
    }
}

void draw_working_degree(const Painter& painter, Tuning& tuning) {
    const int in_use = painter.stats().used.working_degree;
    bool automatic = tuning.working_degree == 0;
    int shown = automatic ? in_use : tuning.working_degree;
    if (switch_row("Automatic working degree", automatic,
                   "By the degree of the surface on a GPU, and by the error bound of each cell on the CPU")) {
        tuning.working_degree = automatic ? 0 : in_use > 0 ? in_use : max_working_degree;
    }
    if (slider_row("Working degree", shown, {1, max_working_degree},
                   "Of the cells' tensors. While it is automatic, this is the highest in use, or 0 if no cells are "
                   "built. Colour by work to see where a low one fails.")) {
        tuning.working_degree = shown;
    }
    report_text("working degree", std::to_string(shown));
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
    const float middle = ImGui::GetCursorPosX() + shared_width(2) + dp(4);
    int count = 0;
    for (const LegendEntry& entry : work_legend()) {
        if (count++ % 2 == 1) ImGui::SameLine(middle);
        ImGui::Dummy({dp(15), dp(15)});
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), packed(entry.color),
                                                  dp(3));
        ImGui::SameLine();
        text_line(fitted_label(entry.label, shared_width(1)), palette::muted);
    }
}

}  // namespace

void draw_tuning_panel(Interface& ui) {
    Session& session = ui.session;
    heading("Tuning");
    Tuning tuning = session.inspection.tuning;
    draw_block(session, tuning);
    draw_tile_size(tuning);
    draw_working_degree(session.painter, tuning);
    draw_surface_degree(ui);
    switch_row("Colour by work", session.inspection.show_work,
               "Colour each pixel by the precision and work that it took");
    if (session.inspection.show_work) draw_legend();
    draw_timings(ui, tuning);

    if (const auto objection = session.renderer.objection(tuning)) {
        session.notices.tell(*objection);
    } else {
        session.inspection.tuning = tuning;
    }
}

}  // namespace zeroset::viewer
