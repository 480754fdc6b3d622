#include "app/geometry/patch.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace zeroset::geometry {
namespace {

using numeric::absolute_sum;

constexpr double roundoff = 0x1p-53;

// Markov's inequality turns a bound on a polynomial into bounds on its derivatives.
void add_error(Patch& patch, double error) {
    const double markov = patch.support->degree() * patch.support->degree();
    patch.value_error += error;
    patch.slope_error += markov * error;
    patch.bend_error += markov * markov * error;
}

// Drops the top degrees that have sunk to the level of rounding, and sums the rest.
void tidy(Patch& patch) {
    patch.variation = absolute_sum(patch.series, 1, patch.support->size());
    while (patch.support->degree() > 2) {
        const int kept = patch.support->size_below(patch.support->degree());
        const double top = absolute_sum(patch.series, kept, patch.support->size());
        if (top > 64 * roundoff * patch.variation) break;
        add_error(patch, top);
        patch.support = &patch.support->without_top_degree();
        patch.series.resize(kept + 1);
        patch.series.back() = 0;
    }
}

}  // namespace

void Patch::expand(const PreciseSurface& surface) {
    const std::vector<Real> precise = surface.expansion(box, Basis::chebyshev);
    const Magnitude rounding = surface.rounding_error(box);
    std::vector<Magnitude> wide;
    wide.reserve(precise.size());
    unit = rounding;
    for (const Real& coefficient : precise) {
        wide.push_back(static_cast<Magnitude>(coefficient));
        unit += abs(wide.back());
    }
    support = &surface.support();
    series.assign(wide.size() + 1, 0);
    for (std::size_t term = 0; term < wide.size(); ++term) series[term] = static_cast<double>(wide[term] / unit);
    value_error = 0;
    slope_error = bend_error = Vec3{0};
    add_error(*this, static_cast<double>(rounding / unit) + 2 * roundoff);
    tidy(*this);
}

bool Patch::needs_expanding() const {
    const double error = std::max({value_error, bend_error.x, bend_error.y, bend_error.z});
    return error > 1e-2 * variation && is_worn();
}

// A fresh series sums to 1.
bool Patch::is_worn() const { return variation + std::abs(series[0]) < 1e-3; }

void Patch::halve(Patch& lower, Patch& upper) const {
    const int axis = level % 3;
    lower = upper = *this;
    numeric::halve(*support, series, axis, lower.series, upper.series);
    const double terms = support->degree() + 1;
    const double error = (terms / 2 + 3) * std::sqrt(2 * terms) * roundoff * (variation + std::abs(series[0]));
    for (Patch* half : {&lower, &upper}) {
        ++half->level;
        half->box.half[axis] /= 2;
        half->box.center[axis] += half == &lower ? -half->box.half[axis] : half->box.half[axis];
        half->slope_error[axis] /= 2;
        half->bend_error[axis] /= 4;
        add_error(*half, error);
        tidy(*half);
    }
}

Jet<double> Patch::jet(const Vec3& point) const {
    static thread_local numeric::BasisValues<double> basis;
    for (int axis = 0; axis < 3; ++axis) numeric::fill_with_chebyshev(basis[axis], point[axis], support->degree());
    return jet_of(support->in_rows(), series, basis);
}

std::optional<double> Patch::descend(Vec3& point, const Directions& directions) const {
    for (int iteration = 0; iteration < 12 && glm::length(point) < 4; ++iteration) {
        const Jet<double> here = jet(point);
        const Vec3 step = to_vec3(newton_step(here, directions, 1e9).step);
        point += step;
        if (glm::length(step) < 1e-6) return here.value + glm::dot(to_vec3(here.gradient), step) / 2;
    }
    return std::nullopt;
}

}  // namespace zeroset::geometry
