#include "app/render/autotune.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <limits>

#include "app/render/frame_timer.hpp"

namespace zeroset {
namespace {

constexpr std::array<std::array<int, 2>, 12> block_shapes{
    {{8, 4}, {8, 8}, {8, 16}, {16, 2}, {16, 4}, {16, 8}, {16, 16}, {32, 1}, {32, 2}, {32, 4}, {32, 8}, {32, 16}}};
constexpr std::chrono::duration<double> sweep_budget{3};
constexpr double noise = 0.03;  // Times that differ by a smaller fraction count as equal.

std::vector<TuningSweep::Row> empty_rows(const Renderer& renderer) {
    if (!renderer.info().cuda) return {{}};
    std::vector<TuningSweep::Row> rows;
    rows.reserve(block_shapes.size());
    for (const auto& shape : block_shapes) rows.push_back({shape[0], shape[1]});
    return rows;
}

void choose_best(TuningSweep& sweep) {
    sweep.best_ms = sweep.default_ms;
    for (const TuningSweep::Row& row : sweep.rows) {
        // Only the block shape is remembered, so it must do no harm with the renderer's own tiles.
        if (row.block_width != 0 && row.automatic_ms > sweep.default_ms * (1 + noise)) continue;
        for (std::size_t column = 0; column < tile_sizes.size(); ++column) {
            const double ms = row.ms[column].value_or(sweep.default_ms);
            if (ms >= std::min(sweep.best_ms, sweep.default_ms * (1 - noise))) continue;
            sweep.best = {row.block_width, row.block_height, tile_sizes[column]};
            sweep.best_ms = ms;
        }
    }
}

}  // namespace

TuningSweep sweep_tunings(Renderer& renderer, const Scene& scene, const Geometry& geometry, Size size,
                          const Progress& progress) {
    TuningSweep sweep{.size = size, .rows = empty_rows(renderer), .best = {}};
    const int steps = static_cast<int>(sweep.rows.size() * (tile_sizes.size() + 1)) + 2;
    int step = 0;
    const auto measure = [&](const Tuning& tuning) -> std::optional<double> {
        progress.reach(static_cast<double>(step++) / steps);
        if (renderer.objection(tuning)) return {};
        const TimingPlan plan{.size = size, .tuning = tuning, .budget = sweep_budget / steps, .stop = progress.stop};
        return time_frames(renderer, scene, geometry, plan).ms;
    };

    // The default is timed at both ends, lest a card that is still raising its clock make it look slow.
    const std::optional<double> default_before = measure({});
    for (TuningSweep::Row& row : sweep.rows) {
        row.automatic_ms = measure({row.block_width, row.block_height});
        for (std::size_t column = 0; column < tile_sizes.size(); ++column) {
            row.ms[column] = measure({row.block_width, row.block_height, tile_sizes[column]});
        }
    }
    sweep.default_ms = std::min(default_before, measure({})).value_or(0);
    choose_best(sweep);
    progress.reach(1);
    return sweep;
}

Tuning best_block_shape(std::span<const TuningSweep> sweeps) {
    Tuning best;
    double least_ratio = 1 - noise;
    for (std::size_t index = 0; !sweeps.empty() && index < sweeps.front().rows.size(); ++index) {
        double mean_ratio = 0;
        for (const TuningSweep& sweep : sweeps) {
            const double ms = sweep.rows[index].automatic_ms.value_or(std::numeric_limits<double>::infinity());
            mean_ratio += ms / sweep.default_ms / sweeps.size();
        }
        if (mean_ratio < least_ratio) {
            least_ratio = mean_ratio;
            best = {sweeps.front().rows[index].block_width, sweeps.front().rows[index].block_height};
        }
    }
    return best;
}

Color heat_color(double ms, double best_ms) {
    const Color green{0.36, 0.74, 0.45};
    const Color yellow{0.95, 0.83, 0.36};
    const Color red{0.88, 0.38, 0.33};
    const double excess = best_ms > 0 ? std::clamp(ms / best_ms - 1, 0.0, 1.0) : 0;
    return excess < 0.5 ? glm::mix(green, yellow, 2 * excess) : glm::mix(yellow, red, 2 * excess - 1);
}

}  // namespace zeroset
