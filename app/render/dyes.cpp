#include "app/render/dyes.hpp"

#include "app/compile/geometry.hpp"
#include "app/render/color_maps.hpp"
#include "app/render/color_scale.hpp"
#include "app/render/studio.hpp"

namespace zeroset {
namespace {

bool needs_double(const ColorScale& scale, const std::optional<ValueSpread>& spread) {
    constexpr double visible_part = 1e-3;
    constexpr double float_range = 1e30;
    const double half = std::min(scale.middle - scale.low, scale.high - scale.middle);
    const double error = (spread ? spread->float_error : 0) + std::abs(scale.middle) * 0x1p-23;
    return error > 2 * half * visible_part || half < 1 / float_range || scale.high - scale.low > float_range;
}

}  // namespace

void DyeTables::fill(const Frame& frame, std::vector<Coat>& coats) {
    dyes.clear();
    steps.clear();
    const Lighting& lighting = frame.scene.lighting;
    for (const Geometry::Coloring& coloring : frame.geometry.colorings) {
        const std::optional<ColorScale> scale = scale_of(frame.scene, frame.geometry, coloring.surface);
        if (!scale) continue;
        dyes.resize(coats.size());
        Dye& dye = dyes[coloring.surface];
        dye.first_step = static_cast<int>(steps.size());
        dye.step_count = static_cast<int>(coloring.steps.size());
        steps.insert(steps.end(), coloring.steps.begin(), coloring.steps.end());
        dye.needs_double = needs_double(*scale, coloring.spread);
        dye.middle = scale->middle;
        dye.rate_below = 0.5 / (scale->middle - scale->low);
        dye.rate_above = 0.5 / (scale->high - scale->middle);
        for (int i = 0; i <= dye_intervals; ++i)
            dye.colors[i] = working_color(scale->color_at(static_cast<double>(i) / dye_intervals), lighting);
        dye.neutral = working_color(neutral_color(scale->map), lighting);
        const double typical = coloring.spread ? scale->place_of(coloring.spread->median) : no_place;
        for (Finish<float>& side : coats[coloring.surface].sides)
            side.color = dye.color_at(static_cast<float>(typical));
    }
}

}  // namespace zeroset
