#include "app/geometry/mesh/bounds.hpp"

#include <limits>
#include <memory>

#include "app/geometry/mesh/patch_field.hpp"

namespace zeroset::geometry::mesh {
namespace {

Field half_space(const Vec3& outwards, double offset) {
    return [=](const Vec3& point) { return Reading{offset - glm::dot(outwards, point), -outwards}; };
}

Reading inside_unit_ball(const Vec3& point) {
    const double length = glm::length(point);
    return {1 - length, length > 0 ? -point / length : point};
}

}  // namespace

std::vector<Field> clip_bounds(const Clip& clip) {
    std::vector<Field> bounds;
    if (clip.shape == Clip::Shape::sphere) bounds.emplace_back(inside_unit_ball);
    for (int axis = 0; axis < 3 && clip.shape == Clip::Shape::box; ++axis) {
        for (const double sign : {1.0, -1.0}) {
            bounds.push_back(half_space(glm::dmat3{sign}[axis], clip.proportions[axis]));
        }
    }
    if (clip.cut) bounds.push_back(half_space(glm::normalize(clip.cut->normal), clip.cut->offset / clip.radius));
    return bounds;
}

void add_inequalities(std::vector<Field>& bounds, const std::vector<Form>& inequalities, const Space& space,
                      Workers& workers) {
    static_assert(7 + max_inequalities + max_conditions <= std::numeric_limits<Rims>::digits,
                  "each bound needs a bit of its own");
    for (const Form& inequality : inequalities) {
        if (inequality.expanded.degree() >= 0) bounds.push_back(field_of(inequality.expanded, space, workers));
    }
}

Field field_of(const Polynomial& polynomial, const Space& space, Workers& workers) {
    const auto field = std::make_shared<const PatchField>(polynomial, space, polynomial.degree() > 4 ? 8 : 1, workers);
    return [field](const Vec3& point) { return (*field)(point); };
}

}  // namespace zeroset::geometry::mesh
