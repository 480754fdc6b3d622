#include "app/render/color_maps.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace zeroset {
namespace {

using Tint = glm::dvec2;  // OKLab's chroma, and its hue in degrees.

// A path on which the lightness changes evenly, while the tint follows a Bézier curve at an even pace.
struct MapLeg {
    double first_lightness, last_lightness;
    std::vector<Tint> controls;
};

// The two matrices are OKLab's definition.
Color from_oklab(double lightness, const glm::dvec2& ab) {
    const glm::dmat3 to_cones{
        {1, 0.3963377774, 0.2158037573}, {1, -0.1055613458, -0.0638541728}, {1, -0.0894841775, -1.2914855480}};
    const glm::dmat3 to_light{{4.0767416621, -3.3077115913, 0.2309699292},
                              {-1.2684380046, 2.6097574011, -0.3413193965},
                              {-0.0041960863, -0.7034186147, 1.7076147010}};
    const Vec3 cones = Vec3{lightness, ab} * to_cones;
    return glm::convertLinearToSRGB(cones * cones * cones * to_light, 2.4);
}

glm::dvec2 ab_on_curve(std::vector<Tint> controls, double t) {
    for (; controls.size() > 1; controls.pop_back()) {
        for (std::size_t i = 0; i + 1 < controls.size(); ++i) controls[i] = glm::mix(controls[i], controls[i + 1], t);
    }
    const double hue = glm::radians(controls[0].y);
    return controls[0].x * glm::dvec2{std::cos(hue), std::sin(hue)};
}

void walk(const MapLeg& leg, std::span<Color> colors) {
    constexpr int pieces = 256;
    const auto ab_at = [&](double piece) { return ab_on_curve(leg.controls, piece / pieces); };
    std::vector<double> lengths{0};
    for (int i = 0; i < pieces; ++i) lengths.push_back(lengths.back() + glm::distance(ab_at(i), ab_at(i + 1)));
    for (std::size_t i = 0; i < colors.size(); ++i) {
        const double part = static_cast<double>(i) / static_cast<double>(colors.size() - 1);
        const double wanted = part * lengths.back();
        const auto end = std::lower_bound(lengths.begin() + 1, lengths.end() - 1, wanted);
        const double rest = *end > end[-1] ? (*end - wanted) / (*end - end[-1]) : 0;
        colors[i] = from_oklab(std::lerp(leg.first_lightness, leg.last_lightness, part),
                               ab_at(static_cast<double>(end - lengths.begin()) - rest));
    }
}

MapColors map_along(const std::vector<MapLeg>& legs) {
    MapColors colors;
    const std::size_t steps = dye_intervals / legs.size();
    for (std::size_t i = 0; i < legs.size(); ++i) walk(legs[i], std::span(colors).subspan(i * steps, steps + 1));
    return colors;
}

}  // namespace

// None starts at black, which would leave shading nothing to darken. The legs of `balance` mirror each other.
const MapColors& colors_of(ColorMap map) {
    static const MapColors ocean =
        map_along({{0.33, 0.95, {{0.13, 272}, {0.115, 250}, {0.055, 215}, {0.16, 170}, {0.06, 135}}}});
    static const MapColors ember =
        map_along({{0.30, 0.95, {{0.10, -40}, {0.20, 5}, {0.222, 30}, {0.15, 70}, {0.088, 102}}}});
    static const MapColors grey = map_along({{0.25, 0.96, {{0, 0}}}});
    static const MapColors balance = map_along(
        {{0.46, 0.95, {{0.17, 264}, {0.13, 240}, {0, 225}}}, {0.95, 0.46, {{0, 62}, {0.13, 47}, {0.17, 23}}}});
    static const MapColors spectrum =
        map_along({{0.40, 0.90, {{0.16, 320}, {0.185, 275}, {-0.005, 215}, {0.18, 150}, {0.155, 97}}}});
    if (map == ColorMap::ember) return ember;
    if (map == ColorMap::grey) return grey;
    if (map == ColorMap::balance) return balance;
    return map == ColorMap::spectrum ? spectrum : ocean;
}

Color neutral_color(ColorMap map) { return map == ColorMap::grey ? Color{0.66, 0.58, 0.46} : Color{0.55}; }

}  // namespace zeroset
