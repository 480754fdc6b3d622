#include "app/geometry/singular/projective.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "app/geometry/singular/projective_curves.hpp"
#include "app/geometry/singular/surface_search.hpp"

namespace zeroset::geometry::singular {
namespace {

// Coordinates are compared after dividing by these, so that no symmetric surface has a point where two charts meet.
constexpr Homogeneous weights{0.9637, 1.0391, 0.9859, 1};

// The exponent of the length at which the terms of higher and of lower degree weigh about the same.
long natural_exponent(const Polynomial& polynomial) {
    const std::vector<Term> terms = polynomial.terms();
    const int lowest = std::ranges::min(terms, {}, &Term::degree).degree();
    const auto excess_at = [&](long exponent) {
        const auto size = [&](const Term& term) {
            return term.coefficient.log2_magnitude() + exponent * term.degree();
        };
        return 2 * std::ranges::max_element(terms, {}, size)->degree() - lowest - polynomial.degree();
    };
    const int first = excess_at(0);
    long exponent = 0;
    while (std::labs(exponent) < 900 && excess_at(exponent) * first > 0) exponent += first > 0 ? -1 : 1;
    return exponent;
}

// The formula's coordinates are origin + 2^exponent * (h0, h1, h2) / h3.
class ProjectiveSpace {
public:
    ProjectiveSpace(const Polynomial& f, const Scene& scene, bool may_shift) : transform_(scene.transform) {
        // Only a surface far from the origin needs the clip region to say where it is.
        if (may_shift && glm::length(scene.clip.center) > 8 * scene.clip.radius) origin_ = Region{scene, {}}.origin();
        exponent_ = natural_exponent(f.shifted(origin_));
    }

    // Made homogeneous of this degree, with the chart's coordinate at 1 and the other three as x, y and z.
    Polynomial in_chart(const Polynomial& polynomial, int degree, int chart) const {
        std::vector<Term> terms = polynomial.shifted(origin_).terms();
        for (Term& term : terms) {
            term.coefficient = term.coefficient.times_power_of_two(exponent_ * term.degree());
            if (chart < 3) term.powers[chart] = degree - term.degree();
        }
        return Polynomial{terms};
    }

    static Homogeneous from_chart(const Vec3& point, int chart) {
        Homogeneous result{point, 1};
        std::swap(result[chart], result[3]);
        return glm::normalize(result);
    }

    static Scene box_of(int chart) {
        Homogeneous half = weights / weights[chart];
        std::swap(half[chart], half[3]);
        Scene scene;
        scene.clip.shape = Clip::Shape::box;
        scene.clip.radius = std::max({half.x, half.y, half.z});
        scene.clip.proportions = Vec3{half} / scene.clip.radius;
        return scene;
    }

    Vec3 position(const Homogeneous& point) const {
        const Vec3 origin{origin_[0].to_double(), origin_[1].to_double(), origin_[2].to_double()};
        const Vec3 in_formula = origin + std::scalbln(1.0, exponent_) * Vec3{point} / point.w;
        return glm::inverse(transform_.matrix) * (in_formula - transform_.offset) + 0.0;
    }

    Vec3 direction(const Homogeneous& point) const {
        return glm::normalize(glm::inverse(transform_.matrix) * Vec3{point});
    }

private:
    Transform transform_;
    std::array<Rational, 3> origin_;
    long exponent_ = 0;
};

// Of two opposite directions, the one whose first coordinate that is not 0 is positive.
Vec3 canonical(const Vec3& direction) {
    const double first = std::abs(direction.x) > 1e-9   ? direction.x
                         : std::abs(direction.y) > 1e-9 ? direction.y
                                                        : direction.z;
    return (first < 0 ? -direction : direction) + 0.0;
}

bool has_long_decimal(const AlgebraicSurface& surface) {
    return surface.whole.written && std::ranges::any_of(surface.whole.written->nodes, &Expression::Node::long_decimal);
}

// Its long coefficients are as inexact as the constants of the surface that it comes from.
AlgebraicSurface surface_of(Polynomial polynomial, const AlgebraicSurface& source) {
    Form form{std::move(polynomial), std::nullopt};
    form.written = formula_of(form, source);
    if (!has_long_decimal(source)) {
        for (Expression::Node& node : form.written->nodes) node.rounded = std::exchange(node.long_decimal, false);
    }
    return {form, form, {Polynomial{Rational{1}}, std::nullopt}};
}

// An even degree keeps the sign.
std::vector<Form> conditions_in_chart(const std::vector<Form>& forms, const ProjectiveSpace& space, int chart) {
    std::vector<Form> result;
    result.reserve(forms.size());
    for (const Form& form : forms) {
        const int degree = form.expanded.degree();
        result.push_back({space.in_chart(form.expanded, degree + degree % 2, chart), std::nullopt});
    }
    return result;
}

}  // namespace

void search_everywhere(const Piece& piece, const Scene& scene, const Deadline& deadline, SingularLocus& locus) {
    const Polynomial f = piece.equation.odd.expanded * piece.equation.even.expanded;
    if (f.degree() < 2) return;
    const bool is_rough = has_long_decimal(piece.equation);
    const ProjectiveSpace space{f, scene, !is_rough};
    // Puts a point's position right, and gives the parts that it belongs to.
    const auto place = [&](Vec3& position, int chart) -> SingularParts& {
        const Homogeneous point = ProjectiveSpace::from_chart(position, chart);
        const bool is_finite = std::abs(point.w) > (is_rough ? 1e-9 : 1e-15);
        position = is_finite ? space.position(point) : canonical(space.direction(point));
        return is_finite ? locus : locus.at_infinity;
    };
    std::vector<ProjectiveCurve> arcs;
    for (int chart = 3; chart >= 0; --chart) {
        const Scene box = ProjectiveSpace::box_of(chart);
        const std::vector<Form> conditions = conditions_in_chart(piece.conditions, space, chart);
        std::vector<Form> poles = piece.poles;
        for (Form& pole : poles) pole = {space.in_chart(pole.expanded, pole.expanded.degree(), chart), std::nullopt};
        const Region region{box, conditions, poles};
        SingularLocus own;
        SurfaceSearch{region, chart == 0 ? deadline : deadline.with_reserve(), false, piece.surface}.run(
            surface_of(space.in_chart(f, f.degree(), chart), piece.equation), own);
        for (SingularPoint& point : own.points) place(point.position, chart).points.push_back(point);
        for (SpecialPoint& point : own.special_points) place(point.position, chart).special_points.push_back(point);
        for (Vec3& doubt : own.unsettled) place(doubt, chart).unsettled.push_back(doubt);
        for (SingularCurve& curve : own.curves) {
            ProjectiveCurve& arc = arcs.emplace_back();
            for (const Vec3& vertex : curve.polyline)
                arc.vertices.push_back(ProjectiveSpace::from_chart(vertex, chart));
            arc.curve = std::move(curve);
        }
        locus.complete = locus.complete && own.complete;
        locus.out_of_time = locus.out_of_time || own.out_of_time;
        locus.allows_for_rounding = locus.allows_for_rounding || own.allows_for_rounding;
    }
    for (const ProjectiveCurve& whole : joined(std::move(arcs))) {
        const bool is_finite = !lies_at_infinity(whole);
        for (ProjectiveCurve& part : is_finite ? finite_parts(whole) : std::vector{whole}) {
            part.curve.polyline.clear();
            for (const Homogeneous& vertex : part.vertices) {
                part.curve.polyline.push_back(is_finite ? space.position(vertex) : space.direction(vertex));
            }
            (is_finite ? locus : locus.at_infinity).curves.push_back(std::move(part.curve));
        }
    }
}

}  // namespace zeroset::geometry::singular
