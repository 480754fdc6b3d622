#include "app/geometry/extent/subject.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace zeroset::geometry {

Ball around_both(const Ball& a, const Ball& b) {
    const double distance = glm::distance(a.center, b.center);
    if (distance <= std::abs(a.radius - b.radius)) return a.radius >= b.radius ? a : b;
    const double radius = (distance + a.radius + b.radius) / 2;
    return {a.center + (b.center - a.center) * ((radius - a.radius) / distance), radius};
}

const NaturalCenter& Charts::natural_center() {
    if (!natural_center_) natural_center_ = find_natural_center(f_);
    return *natural_center_;
}

const LocalPolynomial& Charts::about(const Vec3& center) {
    const LocalPolynomial& chart = nearest(center);
    return chart.center() == center ? chart : charts_.emplace_back(f_, center);
}

const LocalPolynomial& Charts::nearest(const Vec3& point) const {
    return *std::ranges::min_element(charts_, {},
                                     [&](const auto& chart) { return glm::distance(chart.center(), point); });
}

const LocalPolynomial& Charts::serving(const Ball& ball) {
    const LocalPolynomial& chart = nearest(ball.center);
    return glm::distance(chart.center(), ball.center) <= 1.5 * ball.radius ? chart : about(ball.center);
}

void Subject::add(const Polynomial& f, const std::vector<const Polynomial*>& conditions, int surface) {
    if (f.degree() <= 0) return;
    Part part{charts_of(f), {}, surface};
    for (const Polynomial* condition : conditions) {
        if (condition->degree() > 0) {
            part.conditions.push_back(&charts_of(*condition));
        } else if (condition->evaluate({}).sign() < 0) {
            return;
        }
    }
    parts_.push_back(std::move(part));
}

}  // namespace zeroset::geometry
