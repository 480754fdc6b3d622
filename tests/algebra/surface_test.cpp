#include "tests/algebra/support.hpp"

namespace zeroset {
namespace {

AlgebraicSurface surface_of(std::string_view text, const Environment& environment = {}) {
    return analyse(parse_formula(text, environment));
}

std::string written(const Form& form) { return form.written ? to_string(*form.written, 4) : "not written"; }

TEST(Analysis, LeavesASquareFreeFormulaAsItIs) {
    const AlgebraicSurface surface = surface_of("-3 (x - 1)(x^2 + y^2 - z)");
    EXPECT_EQ(surface.odd.expanded, surface.whole.expanded);
    EXPECT_EQ(written(surface.odd), "-3*(x - 1)*(x^2 + y^2 - z)");
    EXPECT_EQ(surface.even.expanded, reference("1"));
}

TEST(Analysis, TakesWrittenPowersApartWhateverTheirConstants) {
    const Environment environment{{}, {{"s", "x^2 + y^2 - pi"}, {"t", "-s^2/3"}}};
    const AlgebraicSurface surface = surface_of("t (z - sqrt(2))^3 s^2", environment);
    EXPECT_EQ(written(surface.odd), "-(z - 1.414)");
    EXPECT_EQ(written(surface.even), "x^2 + y^2 - 3.142");
}

TEST(Analysis, FindsSquaresThatWereMultipliedOut) {
    const AlgebraicSurface surface = surface_of(reference("-(x^2+y^2+z^2-1)^2*(x-y)^3*(z+2)").to_string());
    EXPECT_EQ(surface.odd.expanded, reference("-(x-y)*(z+2)"));
    EXPECT_EQ(surface.even.expanded, reference("x^2+y^2+z^2-1"));
    EXPECT_FALSE(surface.odd.written);
}

TEST(Analysis, FindsFactorsThatWrittenFactorsShare) {
    const AlgebraicSurface surface = surface_of("(x^2 - y^2)(2y - 2x)(z - pi)");
    EXPECT_EQ(written(surface.even), "-(2*y - 2*x)");
    EXPECT_EQ(surface.odd.expanded.to_string(3), "-x*z - y*z + 3.14*x + 3.14*y");
    EXPECT_EQ(expand(surface.odd.written.value()), surface.odd.expanded);
}

TEST(Analysis, KeepsTheSignOfAPureSquare) {
    EXPECT_EQ(surface_of("x^2").odd.expanded, reference("1"));
    EXPECT_EQ(surface_of("-x^2").odd.expanded, reference("-1"));
    EXPECT_EQ(surface_of("(-x)^2 (y - 2 - y)").odd.expanded, reference("-1"));
}

TEST(Analysis, KeepsSheetsThatNearlyTouch) {
    EXPECT_EQ(surface_of("(x - 1)(x - 1 - 1e-100)").odd.expanded.degree(), 2);
    EXPECT_EQ(surface_of("(x^2 + y^2 - 1)^2 + 1e-100").even.expanded.degree(), 0);
}

TEST(Analysis, CopesWhereTheModularShortcutProvesNothing) {
    // Modulo 2^61 - 1, the first is a square and the second loses its degree.
    EXPECT_EQ(surface_of("x^2 - (2^61 - 1)").odd.expanded.degree(), 2);
    EXPECT_EQ(surface_of("((2^61 - 1) x + 1)^2 y + z - z").even.expanded.degree(), 1);
}

TEST(Analysis, AcceptsConstants) {
    for (const char* text : {"x - x", "0", "x^2 (y + z - z - y)"}) {
        const AlgebraicSurface surface = surface_of(text);
        EXPECT_EQ(surface.whole.expanded.degree(), -1) << text;
        EXPECT_EQ(surface.odd.expanded, reference("1")) << text;
        EXPECT_EQ(surface.even.expanded, reference("1")) << text;
    }
    EXPECT_EQ(surface_of("-3").odd.expanded, reference("-3"));
}

TEST(Expansion, ChebyshevPolynomialsCompose) {
    EXPECT_EQ(polynomial_of("chebyshev(5, x)"), reference("16*x^5-20*x^3+5*x"));
    EXPECT_EQ(polynomial_of("chebyshev(8, chebyshev(8, x - y/3))"), polynomial_of("chebyshev(64, x - y/3)"));
}

TEST(Expansion, EveryMethodOfMultiplyingAgrees) {
    EXPECT_EQ(polynomial_of("((x + 2y - z + 1)^8 - 1)^3 ((x - y + z/3 - 2)^12 + x)"),
              reference("((x+2*y-z+1)^8-1)^3*((x-y+z/3-2)^12+x)"));
    EXPECT_EQ(polynomial_of("(x^30 + y^20 z)(z^30 - x y)"), reference("(x^30+y^20*z)*(z^30-x*y)"));
}

}  // namespace
}  // namespace zeroset
