#include "app/geometry/extent/extent.hpp"

#include <fmt/format.h>

#include <numbers>

#include "app/geometry/extent/local_polynomial.hpp"
#include "app/geometry/extent/sketch.hpp"
#include "tests/geometry/locus_fixture.hpp"

namespace zeroset {
namespace {

Polynomial polynomial(const std::string& formula) { return expand(parse_formula(formula)); }

geometry::Subject subject_of(const Polynomial& f) {
    geometry::Subject subject;
    subject.add(f);
    return subject;
}

TEST(Extent, TermsMayLieFarOutsideTheRangeOfDouble) {
    for (const double size : {1e-80, 1e-9, 1.0, 1e9, 1e70}) {
        for (const int degree : {2, 12, 64}) {
            const Polynomial f = polynomial(fmt::format("x^{0} + y^{0} + z^{0} - ({1})^{0}", degree, size));
            const geometry::Subject subject = subject_of(f);
            const double radius = find_whole(subject, survey(subject)).value_or(geometry::Ball{.radius = 0}).radius;
            const double corner = size * std::pow(3, 0.5 - 1.0 / degree);
            EXPECT_NEAR(radius / corner, 1.15, 0.15) << size << ", degree " << degree;
        }
    }
}

TEST(Extent, ANarrowSlantedConeFarAwayIsKnownByItsApex) {
    const Polynomial cone = polynomial("(x + y - 7000/3)^2 + (y + z - 100)^2 - 1e-8*(x - z + y)^2");
    const geometry::Subject subject = subject_of(cone);
    const geometry::Ball ball = find_best_ball(subject, survey(subject)).value_or(geometry::Ball{});
    EXPECT_EQ(ball.radius, geometry::scale_free_radius);
    EXPECT_NEAR(ball.center.z, 7000.0 / 3, 1e-9);
}

TEST(Sketch, MeasuresAreaAndCountsPieces) {
    const Polynomial f = polynomial("z*(x^2 + y^2 + (z - 1)^2 - 1/4)");
    const geometry::Sketch sketch = draw_sketch(subject_of(f), {Vec3{0}, 2}, 48);
    ASSERT_EQ(sketch.piece_count, 2);
    std::array<double, 2> areas{};
    for (const geometry::Spot& spot : sketch.spots) areas[spot.position.z > 0.1] += spot.area;
    EXPECT_NEAR(areas[0], std::numbers::pi, 0.05);
    EXPECT_NEAR(areas[1], std::numbers::pi / 4, 0.03);
}

TEST(Extent, ValuesKeepTheirSignWhereDoublesWouldLoseIt) {
    const geometry::LocalPolynomial f{polynomial("(x - 1/3)^2 - 1e-18"), Vec3{0}};
    for (const double offset : {-1.5e-9, -0.5e-9, 0.0, 0.5e-9, 1.5e-9}) {
        const auto jet = f.at({1.0 / 3 + offset, 0, 0});
        EXPECT_NEAR(jet.value / jet.hessian[0][0], (offset * offset - 1e-18) / 2, 1e-24);
    }
}

}  // namespace
}  // namespace zeroset
