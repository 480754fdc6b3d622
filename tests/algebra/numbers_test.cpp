#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>

#include "app/algebra/expression_builder.hpp"
#include "tests/algebra/support.hpp"

namespace zeroset {
namespace {

Expression::Node constant_of(std::string_view text) { return parse_formula(text).nodes.back(); }

TEST(Rational, DoublesSurviveBothConversions) {
    std::mt19937_64 random(1);
    for (int i = 0; i < 2000; ++i) {
        // Every tenth is subnormal.
        const auto value = std::bit_cast<double>(random() >> (i % 10 == 0 ? 13 : 0));
        if (!std::isfinite(value)) continue;
        EXPECT_EQ(Rational::from_double(value).to_double(), value);
        EXPECT_EQ(Rational::shortest_decimal(value).to_double(), value);
    }
    EXPECT_EQ(Rational::shortest_decimal(-0.1), Rational(-1, 10));
    EXPECT_EQ(Rational::from_double(0), Rational(0));
    EXPECT_THROW(Rational::from_double(std::nan("")), InputError);
}

TEST(Rational, RoundsToTheNearestDouble) {
    const Rational tie = 1 + Rational(1).times_power_of_two(-53);
    EXPECT_EQ(tie.to_double(), 1);
    EXPECT_EQ((tie + Rational(1).times_power_of_two(-200)).to_double(), std::nextafter(1.0, 2.0));
    EXPECT_EQ(Rational(-1).times_power_of_two(5000).to_double(), -std::numeric_limits<double>::infinity());
    EXPECT_EQ(Rational(1).times_power_of_two(-5000).to_double(), 0);
}

TEST(Rational, Text) {
    EXPECT_EQ(Rational(6, -4).to_string(), "-3/2");
    for (const char* text :
         {"0", "-1.29", "1/3", "9/4", "1500", "1e300", "-1.5e-7", "0.002", "123456789012345678901"}) {
        EXPECT_EQ(constant_of(text).value.to_shortest_string(), text);
    }
    EXPECT_EQ(Rational(-2, 3).to_decimal(4), "-0.6667");
    EXPECT_EQ(Rational(99999, 100).to_decimal(3), "1000");
    EXPECT_EQ(Rational(0).to_decimal(3), "0");
}

TEST(Constants, RationalResultsAreExact) {
    const std::pair<const char*, Rational> cases[] = {
        {"0.1 + 0.2", {3, 10}},
        {"sqrt(9/4)", {3, 2}},
        {"8^(2/3)", 4},
        {"(-27)^(1/3)", -3},
        {"sqrt(2)^2", 2},
        {"sqrt(2) sqrt(8)", 4},
        {"phi^2 - phi", 1},
        {"cos(pi/2)", 0},
        {"cos(pi/3)", {1, 2}},
        {"exp(log(7))", 7},
        {"log10(1000)", 3},
        {"floor(pi) + ceil(-2.5)", 1},
        {"0^0", 1},
        {"chebyshev(3, 2)", 26},
        {"4 atan(1) - pi", 0},
        {"sqrt(1e-600)*1e300", 1},
    };
    for (const auto& [text, value] : cases) {
        EXPECT_EQ(constant_of(text).value, value) << text;
        EXPECT_FALSE(constant_of(text).rounded) << text;
    }
}

TEST(Constants, IrrationalOnesKeepTheirDigits) {
    const Expression::Node root = constant_of("sqrt(2)");
    EXPECT_TRUE(root.rounded);
    EXPECT_LT((root.value * root.value - 2).log2_magnitude(), -188);
    EXPECT_EQ(constant_of("pi").value.to_decimal(50), "3.1415926535897932384626433832795028841971693993751");
    EXPECT_EQ(constant_of("(sqrt(2) + 1e-80) - sqrt(2)").value.to_decimal(50), "1e-80");
    EXPECT_EQ(constant_of("sin(1e-200)").value.to_decimal(50), "1e-200");
    EXPECT_EQ(constant_of("1.0001^10000").value.to_decimal(6), "2.71815");
}

TEST(Constants, RoundingErrorsAreNotTerms) {
    EXPECT_EQ(polynomial_of("sqrt(2)^2*x^3 - 2*x^3 + cos(pi/2)*x^5 + y"), reference("y"));
    EXPECT_EQ(polynomial_of("(sqrt(2) x)^4 - 4x^4 + y"), reference("y"));
    EXPECT_EQ(polynomial_of("(sqrt(3) x)^2 - 3x^2").degree(), -1);
    EXPECT_EQ(polynomial_of("(x + sqrt(2) y)^2 - 2y^2 + z^3").to_string(3), "z^3 + x^2 + 2.83*x*y");
    EXPECT_EQ(polynomial_of("(sqrt(2) x)^2 - (2 - 1e-45) x^2").to_string(3), "1e-45*x^2");
    EXPECT_EQ(polynomial_of("1e-300 pi x^5 + y").degree(), 5);
}

TEST(Polynomial, Basics) {
    const Polynomial p = reference("3/2*x^2*y-z+5");
    EXPECT_EQ(p.degree(), 3);
    EXPECT_EQ(Polynomial().degree(), -1);
    EXPECT_EQ(Polynomial(p.terms()), p);
    EXPECT_EQ(Polynomial(std::vector<Term>{{1, {0, 0, 1}}, {{1, 2}, {1, 0, 0}}, {-1, {0, 0, 1}}}), reference("x/2"));
    EXPECT_EQ(p.derivative(0), reference("3*x*y"));
    EXPECT_EQ(p.evaluate({2, {1, 3}, 4}), 3);
    EXPECT_EQ(p.shifted({{{1, 3}, 0, -2}}), reference("3/2*(x+1/3)^2*y-z+7"));
    EXPECT_EQ(Polynomial().shifted({1, 2, 3}), Polynomial());
}

TEST(Builder, SubstitutesAndDifferentiates) {
    ExpressionBuilder builder;
    const auto f = builder.insert(parse_formula("chebyshev(3, x) - y z^2"));
    const auto x = builder.variable(0);
    const auto y = builder.variable(1);
    const auto moved = builder.substitute(f, {y, builder.constant(2), builder.add(x, y)});
    EXPECT_EQ(expand(builder.expression(moved)), reference("4*y^3-3*y-2*(x+y)^2"));
    EXPECT_EQ(expand(builder.expression(builder.derivative(f, 0))), reference("12*x^2-3"));
    EXPECT_THROW(builder.divide(x, y), InputError);
    EXPECT_THROW(builder.decimal("1.2.3"), InputError);
    EXPECT_EQ(builder.constant_value(builder.decimal("1.5E-3")), Rational(3, 2000));
    EXPECT_FALSE(builder.constant_value(x));
}

TEST(Builder, SharesEqualParts) {
    // x, y, x + y, its square, z, the product and the sum.
    EXPECT_EQ(parse_formula("(x + y)^2 + z ((y + x)(x + y))*1").nodes.size(), 7U);
}

}  // namespace
}  // namespace zeroset
