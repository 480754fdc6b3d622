#include "app/geometry/extent/extent.hpp"

#include <fmt/format.h>

#include "app/geometry/extent/local_polynomial.hpp"
#include "tests/geometry/locus_fixture.hpp"

namespace zeroset {
namespace {

Polynomial polynomial(const std::string& formula) { return expand(parse_formula(formula)); }

TEST(Extent, TermsMayLieFarOutsideTheRangeOfDouble) {
    for (const double size : {1e-80, 1e-9, 1.0, 1e9, 1e70}) {
        for (const int degree : {2, 12, 64}) {
            const std::string formula = fmt::format("x^{0} + y^{0} + z^{0} - ({1})^{0}", degree, size);
            const Extent extent = find_extent(polynomial(formula), 1, {}).value_or(Extent{});
            const double corner = size * std::pow(3, 0.5 - 1.0 / degree);
            EXPECT_TRUE(extent.ball.holds_everything) << formula;
            EXPECT_NEAR(extent.ball.radius / corner, 1.15, 0.15) << formula;
        }
    }
}

TEST(Extent, ANarrowSlantedConeFarAwayIsKnownByItsApex) {
    const Polynomial cone = polynomial("(x + y - 7000/3)^2 + (y + z - 100)^2 - 1e-8*(x - z + y)^2");
    EXPECT_EQ(find_extent(cone, 1, {}).value_or(Extent{}).kind, Extent::Kind::apex);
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
