#include "app/api/staleness.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "app/api/camera_control.hpp"

#include "app/scene/coloring.hpp"

namespace zeroset {
namespace {

template <class Part>
bool same_equations(const std::vector<Part>& a, const std::vector<Part>& b) {
    return std::ranges::equal(a, b, {}, &Part::equation, &Part::equation);
}

template <class Part>
bool same_hidden(const std::vector<Part>& a, const std::vector<Part>& b) {
    return std::ranges::equal(a, b, {}, &Part::hidden, &Part::hidden);
}

bool same_zero_set(const Scene& a, const Scene& b) { return same_model(a, b) && a.transform == b.transform; }

bool same_color_ranges(const Scene& a, const Scene& b) {
    return same_colorings(a, b) && (a.clip == b.clip || std::ranges::none_of(a.surfaces, is_colored));
}

}  // namespace

bool same_formulas(const Scene& a, const Scene& b) {
    return a.flat == b.flat && same_equations(a.surfaces, b.surfaces) && same_equations(a.curves, b.curves) &&
           std::ranges::equal(a.curves, b.curves, {}, &Curve::surface, &Curve::surface) &&
           a.definitions == b.definitions && a.clip.inequalities == b.clip.inequalities &&
           std::ranges::equal(a.surfaces, b.surfaces, {}, &Surface::inequalities, &Surface::inequalities);
}

bool same_model(const Scene& a, const Scene& b) {
    const auto same_value = [](const Parameter& p, const Parameter& q) {
        return p.name == q.name && p.value == q.value && p.exact == q.exact;
    };
    return std::ranges::equal(a.parameters, b.parameters, same_value) && same_formulas(a, b) &&
           same_hidden(a.surfaces, b.surfaces) && same_hidden(a.curves, b.curves);
}

bool same_colorings(const Scene& a, const Scene& b) {
    return std::ranges::equal(a.surfaces, b.surfaces, {}, &Surface::color_by, &Surface::color_by);
}

bool same_geometry(const Scene& a, const Scene& b) {
    return same_zero_set(a, b) && same_color_ranges(a, b) && a.clip.center == b.clip.center &&
           a.clip.radius == b.clip.radius;
}

bool similar_geometry(const Scene& a, const Scene& b) {
    const auto [smaller, larger] = std::minmax(a.clip.radius, b.clip.radius);
    return same_zero_set(a, b) && same_color_ranges(a, b) && larger <= 2 * smaller &&
           glm::distance(a.clip.center, b.clip.center) <= smaller / 2;
}

bool same_locus(const Scene& a, const Scene& b) { return same_zero_set(a, b) && a.clip == b.clip; }

double magnification_of(const Scene& scene) {
    return std::exp2(std::ilogb(std::clamp(2 * scene.clip.radius / view_height(scene.camera), 1.0, 256.0)));
}

bool same_curves(const Scene& a, const Scene& b) {
    return same_locus(a, b) && magnification_of(a) == magnification_of(b);
}

}  // namespace zeroset
