#include "app/geometry/extent/natural_center.hpp"

#include <glm/geometric.hpp>
#include <map>
#include <utility>

#include "app/geometry/extent/local_polynomial.hpp"

// In high precision, as a cone is only known for one if its apex is found to the last digits of a double.
namespace zeroset::geometry {
namespace {

using Homogeneous = std::map<Powers, Real>;

Real dot(const Homogeneous& a, const Homogeneous& b) {
    Real sum;
    for (const auto& [powers, coefficient] : a) {
        if (const auto other = b.find(powers); other != b.end()) add_product(sum, coefficient, other->second);
    }
    return sum;
}

void subtract_multiple(RealPoint& from, const Real& factor, const RealPoint& vector) {
    for (int axis = 0; axis < 3; ++axis) from[axis] = from[axis] - factor * vector[axis];
}

Homogeneous terms_of_degree(const std::vector<Term>& terms, int degree) {
    Homogeneous part;
    for (const Term& term : terms) {
        if (term.degree() == degree) part.emplace(term.powers, Real{term.coefficient});
    }
    return part;
}

// How a step in `direction` changes the terms of one degree.
struct Effect {
    RealPoint direction;
    Homogeneous change = {};
    Real gross = {};  // The square of its size, had nothing cancelled.
    Real net = {};    // The square of its size.
};

Effect effect_of(const RealPoint& direction, const Homogeneous& degree_above) {
    Effect effect{direction};
    for (const auto& [powers, coefficient] : degree_above) {
        for (int axis = 0; axis < 3; ++axis) {
            if (powers[axis] == 0 || is_zero(direction[axis])) continue;
            const Real part = coefficient * powers[axis] * direction[axis];
            Powers lowered = powers;
            --lowered[axis];
            effect.change[lowered] += part;
            add_product(effect.gross, part, part);
        }
    }
    return effect;
}

// The least-squares step, within `free`, against the terms of one degree. Leaves in `free` what has no effect on them.
RealPoint step_against_degree(const std::vector<Term>& terms, int degree, std::vector<RealPoint>& free) {
    const Homogeneous present = terms_of_degree(terms, degree), above = terms_of_degree(terms, degree + 1);
    RealPoint step;
    std::vector<Effect> orthogonal;
    for (const RealPoint& direction : std::exchange(free, {})) {
        Effect effect = effect_of(direction, above);
        for (const Effect& earlier : orthogonal) {
            const Real overlap = dot(effect.change, earlier.change) / earlier.net;
            subtract_multiple(effect.direction, overlap, earlier.direction);
            for (const auto& [powers, part] : earlier.change) add_product(effect.change[powers], -overlap, part);
        }
        effect.net = dot(effect.change, effect.change);
        if (magnitude(effect.net) <= 1e-26 * magnitude(effect.gross)) {
            free.push_back(effect.direction);
        } else {
            subtract_multiple(step, dot(effect.change, present) / effect.net, effect.direction);
            orthogonal.push_back(std::move(effect));
        }
    }
    return step;
}

}  // namespace

NaturalCenter find_natural_center(const Polynomial& f) {
    std::vector<RealPoint> free{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    RealPoint center;
    Vec3 expanded_about{0};
    std::vector<Term> terms = f.terms();
    for (int degree = f.degree() - 1; degree >= 0 && !free.empty(); --degree) {
        if (expanded_about != to_vec3(center)) {
            expanded_about = to_vec3(center);
            terms = terms_about(f, expanded_about);
        }
        const RealPoint step = step_against_degree(terms, degree, free);
        if (!(glm::length(to_vec3(step)) < 1e80)) return {};
        for (int axis = 0; axis < 3; ++axis) center[axis] += step[axis];
    }
    NaturalCenter result;
    for (std::size_t i = 0; i < free.size(); ++i) {
        const Real square = dot_product(free[i], free[i]);
        const auto flatten = [&](RealPoint& v) { subtract_multiple(v, dot_product(v, free[i]) / square, free[i]); };
        for (std::size_t later = i + 1; later < free.size(); ++later) flatten(free[later]);
        flatten(center);
        const Magnitude length = sqrt(magnitude(square));
        Vec3& ruling = result.rulings.emplace_back();
        for (int axis = 0; axis < 3; ++axis) {
            ruling[axis] = static_cast<double>(static_cast<Magnitude>(free[i][axis]) / length);
        }
    }
    result.point = to_vec3(center);
    return result;
}

}  // namespace zeroset::geometry
