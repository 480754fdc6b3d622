#include <fmt/format.h>

#include <random>

#include "tests/algebra/support.hpp"

namespace zeroset {
namespace {

AlgebraicSurface analysed(std::string_view text, const Environment& environment = {}) {
    return analyse(parse_formula(text, environment));
}

std::string written(const Form& form) { return form.written ? to_string(*form.written, 4) : "not written"; }

TEST(Analysis, LeavesASquareFreeFormulaAsItIs) {
    const AlgebraicSurface surface = analysed("-3 (x - 1)(x^2 + y^2 - z)");
    EXPECT_EQ(surface.odd.expanded, surface.whole.expanded);
    EXPECT_EQ(written(surface.odd), "-3*(x - 1)*(x^2 + y^2 - z)");
    EXPECT_EQ(surface.even.expanded, reference("1"));
}

TEST(Analysis, TakesWrittenPowersApartWhateverTheirConstants) {
    const Environment environment{{}, {{"s", "x^2 + y^2 - pi"}, {"t", "-s^2/3"}}};
    const AlgebraicSurface surface = analysed("t (z - sqrt(2))^3 s^2", environment);
    EXPECT_EQ(written(surface.odd), "-(z - 1.414)");
    EXPECT_EQ(written(surface.even), "x^2 + y^2 - 3.142");
}

TEST(Analysis, FindsSquaresThatWereMultipliedOut) {
    const AlgebraicSurface surface = analysed(reference("-(x^2+y^2+z^2-1)^2*(x-y)^3*(z+2)").to_string());
    EXPECT_EQ(surface.odd.expanded, reference("-(x-y)*(z+2)"));
    EXPECT_EQ(surface.even.expanded, reference("x^2+y^2+z^2-1"));
    EXPECT_FALSE(surface.odd.written);
}

TEST(Analysis, FindsFactorsThatWrittenFactorsShare) {
    const AlgebraicSurface surface = analysed("(x^2 - y^2)(2y - 2x)(z - pi)");
    EXPECT_EQ(written(surface.even), "-(2*y - 2*x)");
    EXPECT_EQ(surface.odd.expanded.to_string(3), "-x*z - y*z + 3.14*x + 3.14*y");
    EXPECT_EQ(expand(surface.odd.written.value()), surface.odd.expanded);
}

// With small whole coefficients, some of them times a square root.
std::string random_factor(std::mt19937& random, int degree) {
    std::string text = std::string(1, "xyz"[random() % 3]) + "^" + std::to_string(degree);
    for (const char* monomial : {"1", "x", "y", "z", "x*y", "z^2", "y*z", "x*y*z"}) {
        if (polynomial_of(monomial).degree() > degree || random() % 4 == 0) continue;
        text += (random() % 2 == 0 ? " + " : " - ") + std::to_string(2 + random() % 5) + "*sqrt(" +
                std::to_string(1 + random() % 7) + ")*" + monomial;
    }
    return "(" + text + " + 1/sqrt(11))";
}

// The sum hides the product from the analysis, and each coefficient gets a rounding error of its own.
std::string multiplied_out(const std::string& product) { return "sqrt(13)*" + product + " - sqrt(2)*" + product; }

void expect_same_zeros(const Polynomial& found, const std::string& wanted) {
    const Polynomial known = polynomial_of(wanted);
    ASSERT_EQ(found.degree(), known.degree());
    const auto ratio = [&](const std::array<Rational, 3>& at) { return found.evaluate(at) / known.evaluate(at); };
    EXPECT_NEAR((ratio({1, 2, 3}) / ratio({Rational(-1, 3), 5, Rational(2, 7)}) - 1).to_double(), 0, 1e-35);
}

TEST(Analysis, FindsMultipliedOutPowersWithIrrationalConstants) {
    const AlgebraicSurface sphere = analysed("x^4+y^4+z^4+2x^2y^2+2x^2z^2+2y^2z^2-2sqrt(3)(x^2+y^2+z^2)+3");
    EXPECT_EQ(sphere.even.expanded.to_string(5), "x^2 + y^2 + z^2 - 1.7321");
    std::mt19937 random{14};
    for (int round = 0; round < 12; ++round) {
        const std::string g = random_factor(random, 1 + round % 3), h = random_factor(random, 1 + round / 6);
        const std::string product = fmt::format("{}^2*{}{}", g, h, round % 2 == 0 ? "" : "^3");
        SCOPED_TRACE(product);
        const AlgebraicSurface surface = analysed(multiplied_out(product));
        expect_same_zeros(surface.even.expanded, g);
        expect_same_zeros(surface.odd.expanded, h);
        EXPECT_EQ(surface.odd.expanded.evaluate({1, 1, 2}).sign(), surface.whole.expanded.evaluate({1, 1, 2}).sign());
        EXPECT_EQ(analysed(product + " + 1e-30").even.expanded.degree(), 0);
    }
}

TEST(Analysis, ACurveLosesTheFactorsOfItsSurface) {
    std::mt19937 random{15};
    for (int round = 0; round < 8; ++round) {
        const std::string shared = random_factor(random, 1 + round % 2), own = random_factor(random, 2);
        const std::string sheets = shared + (round < 4 ? "*" : "^2*") + random_factor(random, 2);
        const std::string curves = fmt::format("{}*{}", shared, own);
        SCOPED_TRACE(fmt::format("{} and {}", sheets, curves));
        const AlgebraicSurface surface = analysed(sheets);
        for (const std::string& text : {curves, multiplied_out(curves)}) {
            const AlgebraicSurface curve = analyse_curve(parse_formula(text), surface);
            EXPECT_TRUE(curve.lost_factor);
            expect_same_zeros(curve.odd.expanded * curve.even.expanded, own);
        }
        EXPECT_FALSE(analyse_curve(parse_formula(own), surface).lost_factor);
    }
}

TEST(Analysis, KeepsTheSignOfAPureSquare) {
    EXPECT_EQ(analysed("x^2").odd.expanded, reference("1"));
    EXPECT_EQ(analysed("-x^2").odd.expanded, reference("-1"));
    EXPECT_EQ(analysed("(-x)^2 (y - 2 - y)").odd.expanded, reference("-1"));
}

TEST(Analysis, KeepsSheetsThatNearlyTouch) {
    EXPECT_EQ(analysed("(x - 1)(x - 1 - 1e-100)").odd.expanded.degree(), 2);
    EXPECT_EQ(analysed("(x^2 + y^2 - 1)^2 + 1e-100").even.expanded.degree(), 0);
}

TEST(Analysis, CopesWhereTheModularShortcutProvesNothing) {
    // Modulo 2^61 - 1, the first is a square and the second loses its degree.
    EXPECT_EQ(analysed("x^2 - (2^61 - 1)").odd.expanded.degree(), 2);
    EXPECT_EQ(analysed("((2^61 - 1) x + 1)^2 y + z - z").even.expanded.degree(), 1);
}

TEST(Analysis, AcceptsConstants) {
    for (const char* text : {"x - x", "0", "x^2 (y + z - z - y)"}) {
        const AlgebraicSurface surface = analysed(text);
        EXPECT_EQ(surface.whole.expanded.degree(), -1) << text;
        EXPECT_EQ(surface.odd.expanded, reference("1")) << text;
        EXPECT_EQ(surface.even.expanded, reference("1")) << text;
    }
    EXPECT_EQ(analysed("-3").odd.expanded, reference("-3"));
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
