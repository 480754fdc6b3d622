#include "app/geometry/singular/descent.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <optional>

#include "app/algebra/limits.hpp"

namespace zeroset::geometry::singular {
namespace {

// In a curved valley, a long step along it is followed by several tiny ones back to its floor.
constexpr int patience = 12;

// At a root of order m, Newton's steps shrink by the steady ratio 1 - 1/m, and m times the step is the way there.
class Accelerator {
public:
    double factor(const Vec3& step) {
        const double length = glm::length(step), last_length = glm::length(last_step_);
        const bool straight = glm::dot(step, last_step_) > 0.999 * length * last_length && length < last_length;
        const double order = straight ? last_length / (last_length - length) : 0;
        const double whole = std::round(order);
        const bool steady = whole >= 2 && whole <= max_degree && std::abs(order - whole) < 0.2 && whole == last_order_;
        last_step_ = steady ? Vec3{0} : step;
        if (!steady && straight) last_order_ = whole;
        return steady ? whole : 1;
    }

private:
    Vec3 last_step_{0};
    double last_order_ = 0;
};

// Newton's method crawls towards a very flat point, but such a point usually has simple coordinates.
std::optional<Sample> simple_singular_point(const PreciseSurface& surface, const Vec3& near, double distance) {
    const RealPoint point = surface.simplest_near(near, distance);
    Sample sample = surface.judge(point, surface.jet(point));
    // Being within the tolerance for rounded constants is not enough: there, the nearest fraction is no better.
    const Magnitude tolerance = sample.tolerance;
    sample.tolerance = std::min(tolerance, ldexp(surface.size_of_terms(sample.position), 64 - Real::bits));
    if (!sample.is_singular()) return std::nullopt;
    sample.tolerance = tolerance;
    return sample;
}

// A descent that was still crawling when it ended counts as arrived if f has cancelled to 30 digits.
Sample with_benefit_of_doubt(const PreciseSurface& surface, const Sample& best) {
    Sample lenient = best;
    lenient.tolerance = std::max(best.tolerance, ldexp(surface.size_of_terms(best.position), -100));
    return !best.is_singular() && lenient.is_singular() ? lenient : best;
}

}  // namespace

Sample descend(const PreciseSurface& surface, const Vec3& start, const Descent& descent) {
    RealPoint point{start.x, start.y, start.z};
    Vec3 milestone = start;
    Sample best{.value = Magnitude::infinity()};
    Magnitude least_slope = Magnitude::infinity();
    Accelerator accelerator;
    for (int iteration = 1, idle = 0, tiny_steps = 0; iteration < (descent.thorough ? 800 : 200); ++iteration) {
        const Jet<Real> jet = surface.jet(point);
        const Sample here = surface.judge(point, jet);
        const NewtonStep<Real> newton = newton_step(jet, descent.directions, descent.reach);
        const Magnitude slope = sqrt(magnitude(newton.slope_squared));
        idle = slope < 0.9 * least_slope ? 0 : idle + 1;
        if (here.is_singular() != best.is_singular() ? here.is_singular() : slope < least_slope) {
            best = here;
            least_slope = slope;
        }
        if (descent.directions.count == 3 && iteration % patience == 0) {
            const double progress = glm::distance(milestone, here.position);
            if (const auto simple = simple_singular_point(surface, here.position, 2 * progress)) return *simple;
            milestone = here.position;
        }
        const Vec3 step = to_vec3(newton.step);
        tiny_steps = here.is_singular() && glm::length(step) < 1e-14 ? tiny_steps + 1 : 0;
        const bool cannot_reach_zero = 1e3 * slope * descent.reach < abs(here.value) - here.tolerance;
        if (slope == 0 || cannot_reach_zero || tiny_steps >= (descent.thorough ? patience : 1)) return best;
        if (idle == (best.is_singular() ? 1 : 2) * patience) break;
        const Real factor = accelerator.factor(step);
        for (int axis = 0; axis < 3; ++axis) add_product(point[axis], factor, newton.step[axis]);
        if (!(glm::distance(to_vec3(point), start) < 8 * descent.reach)) return best;
    }
    return with_benefit_of_doubt(surface, best);
}

}  // namespace zeroset::geometry::singular
