#include "app/render/dots.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "app/render/type/typesetter.hpp"

namespace zeroset {
namespace {

// As parts of the radius.
constexpr double dot_halo = 0.28;
constexpr double dot_hole = 0.72;

}  // namespace

double dot_reach(const DotStyle& style) { return style.diameter / 2 * (1 + dot_halo); }

Stamp dot_stamp(const DotStyle& style, glm::dvec2 middle) {
    const double radius = style.diameter / 2;
    const double reach = dot_reach(style);
    const glm::dvec2 corner = glm::floor(middle - reach - 0.5);
    const int side = static_cast<int>(std::ceil(2 * reach)) + 2;
    std::vector<std::uint32_t> pixels;
    pixels.reserve(std::size_t(side) * side);
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const double distance = glm::distance(corner + glm::dvec2(column, row) + 0.5, middle);
            const auto within = [&](double edge) { return std::clamp(edge - distance + 0.5, 0.0, 1.0); };
            const double hole = style.hollow ? within(dot_hole * radius) : 0;
            pixels.push_back(inked_pixel(style.color, within(radius) - hole, style.halo, within(reach), style.opacity));
        }
    }
    return {static_cast<int>(corner.x), static_cast<int>(corner.y), side, side,
            std::make_shared<const std::vector<std::uint32_t>>(std::move(pixels))};
}

}  // namespace zeroset
