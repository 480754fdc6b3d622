#include "app/api/curve_marks.hpp"

namespace zeroset {

void add_curve_marks(const Scene& scene, const TracedCurves& curves, std::vector<Mark>& marks) {
    constexpr double dot_widths = 2.6;
    const bool in_ink = scene.lighting.shading == Lighting::Shading::blank;
    for (const TracedCurve& curve : curves.pieces) {
        // The curves may still be those of an earlier scene, with more surfaces.
        if (curve.surface >= std::ssize(scene.surfaces)) continue;
        const Surface& surface = scene.surfaces[curve.surface];
        const auto add = [&](const Vec3& from, const Vec3& to, double width) {
            marks.push_back({.from = from,
                             .to = to,
                             .color = in_ink ? scene.lighting.ink_color : surface.front.color,
                             .width = width,
                             .in_page_units = true,
                             .unlit = in_ink || scene.flat});
        };
        for (const std::vector<Vec3>& line : curve.lines) {
            for (std::size_t i = 1; i < line.size(); ++i) add(line[i - 1], line[i], surface.width);
        }
        for (const Vec3& point : curve.points) add(point, point, dot_widths * surface.width);
    }
}

}  // namespace zeroset
