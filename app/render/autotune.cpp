#include "app/render/autotune.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "app/render/frame_timer.hpp"

namespace zeroset {
namespace {

constexpr std::array<std::array<int, 2>, 12> block_shapes{
    {{8, 4}, {8, 8}, {8, 16}, {16, 2}, {16, 4}, {16, 8}, {16, 16}, {32, 1}, {32, 2}, {32, 4}, {32, 8}, {32, 16}}};
constexpr std::chrono::duration<double> sweep_budget{3};
constexpr double noise = 0.03;  // Times that differ by a smaller fraction count as equal.
constexpr double hopeless = 2;  // Times the best. Lower working degrees only leave more pixels to the slow way.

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

template <class Measure>
void sweep_degrees(TuningSweep& sweep, const Measure& measure) {
    double least = sweep.best_ms * (1 - noise);
    Tuning tuning = sweep.best;
    for (tuning.working_degree = max_working_degree; tuning.working_degree > 0; --tuning.working_degree) {
        const std::optional<double> ms = sweep.degree_ms.at(tuning.working_degree - 1) = measure(tuning);
        if (!ms) continue;
        if (*ms < least) {
            least = *ms;
            sweep.best_degree = tuning.working_degree;
        }
        // A degree can also be slow for being higher than need be, but then the next lower one is faster.
        const bool top = tuning.working_degree == max_working_degree;
        if (!top && *ms > hopeless * sweep.best_ms && *ms > sweep.degree_ms.at(tuning.working_degree).value_or(*ms))
            break;
    }
}

}  // namespace

TuningSweep sweep_tunings(Renderer& renderer, const Scene& scene, const Geometry& geometry, Size size,
                          const Progress& progress) {
    TuningSweep sweep{.size = size, .rows = empty_rows(renderer), .best = {}};
    const int steps = static_cast<int>(sweep.rows.size() * (tile_sizes.size() + 1)) + 2 + max_working_degree;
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
    // Without blocks, the map's first cell is the default once more, and the two should agree.
    if (TuningSweep::Row& row = sweep.rows.front(); row.block_width == 0 && row.automatic_ms) {
        row.automatic_ms = sweep.default_ms = std::min(sweep.default_ms, *row.automatic_ms);
    }
    choose_best(sweep);
    sweep_degrees(sweep, measure);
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

HeatScale HeatScale::of_shapes(const TuningSweep& sweep) {
    HeatScale scale;
    for (const TuningSweep::Row& row : sweep.rows) {
        scale.include(row.automatic_ms);
        for (const auto& ms : row.ms) scale.include(ms);
    }
    return scale;
}

HeatScale HeatScale::of_degrees(const TuningSweep& sweep) {
    HeatScale scale;
    for (const auto& ms : sweep.degree_ms) scale.include(ms);
    return scale;
}

void HeatScale::include(const std::optional<double>& ms) {
    if (!ms || *ms <= 0) return;
    least_ = least_ > 0 ? std::min(least_, *ms) : *ms;
    most_ = std::max(most_, *ms);
}

Color HeatScale::color(double ms) const {
    const Color green{0.36, 0.74, 0.45};
    const Color yellow{0.95, 0.83, 0.36};
    const Color red{0.88, 0.38, 0.33};
    if (least_ <= 0 || ms <= least_) return green;
    const double heat = std::min(1.0, std::log(ms / least_) / std::log(std::max(most_ / least_, 1 + 4 * noise)));
    return heat < 0.5 ? glm::mix(green, yellow, 2 * heat) : glm::mix(yellow, red, 2 * heat - 1);
}

std::string block_name(int width, int height) { return width == 0 ? "auto" : fmt::format("{}x{}", width, height); }

std::string tuning_name(const Tuning& tuning) {
    const std::string tile = "tile " + (tuning.tile_size == 0 ? "auto" : std::to_string(tuning.tile_size));
    return tuning.block_width == 0 ? tile
                                   : "block " + block_name(tuning.block_width, tuning.block_height) + ", " + tile;
}

std::string sweep_text(const TuningSweep& sweep, const PaintText& paint) {
    const auto cell = [&paint](const std::optional<double>& ms, const HeatScale& scale) {
        if (!ms) return fmt::format("{:>9} ", "-");
        const std::string number = fmt::format("{:9.3f} ", *ms);
        return paint ? paint(number, scale.color(*ms)) : number;
    };
    std::string text = fmt::format("  {:<15}{:>9} ", "block \\ tile", "auto");
    for (const int tile : tile_sizes) text += fmt::format("{:9} ", tile);
    const HeatScale shapes = HeatScale::of_shapes(sweep);
    for (const TuningSweep::Row& row : sweep.rows) {
        text +=
            fmt::format("\n  {:<15}{}", block_name(row.block_width, row.block_height), cell(row.automatic_ms, shapes));
        for (const auto& ms : row.ms) text += cell(ms, shapes);
    }
    text += fmt::format("\n  default {:.3f} ms; best {:.3f} ms, with {}\n  {:<15}", sweep.default_ms, sweep.best_ms,
                        sweep.best == Tuning{} ? "the default" : tuning_name(sweep.best), "working degree");
    for (int degree = 1; degree <= max_working_degree; ++degree) text += fmt::format("{:9} ", degree);
    text += fmt::format("\n  {:<15}", "");
    for (const auto& ms : sweep.degree_ms) text += cell(ms, HeatScale::of_degrees(sweep));
    return text + fmt::format("\n  best working degree: {}\n",
                              sweep.best_degree == 0 ? "auto" : std::to_string(sweep.best_degree));
}

}  // namespace zeroset
