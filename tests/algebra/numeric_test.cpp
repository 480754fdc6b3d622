#include <gtest/gtest.h>

#include <random>

#include "app/algebra/limits.hpp"
#include "app/algebra/numeric/chebyshev_series.hpp"
#include "app/algebra/numeric/interval.hpp"
#include "app/algebra/numeric/real.hpp"
#include "app/algebra/polynomial.hpp"

namespace zeroset::numeric {
namespace {

Rational exactly(Magnitude value) {
    if (value == 0) return 0;
    const long exponent = value.binary_exponent();
    return Rational::from_double(static_cast<double>(ldexp(value, -exponent))).times_power_of_two(exponent);
}

double relative_error(Magnitude value, const Rational& exact) {
    if (exact.sign() == 0) return value == 0 ? 0 : 1;
    return std::abs(((exactly(value) - exact) / exact).to_double());
}

Rational exact_chebyshev(const Rational& x, int degree) {
    Rational before = 1, current = x;
    for (int k = 1; k < degree; ++k) before = std::exchange(current, 2 * x * current - before);
    return current;
}

class Numeric : public testing::Test {
protected:
    double fraction() { return std::uniform_real_distribution<double>(-1, 1)(random_); }
    long whole(long most) { return std::uniform_int_distribution<long>(-most, most)(random_); }
    // Often 0, and often near a multiple of 256 in the exponent, where the representation changes.
    Magnitude number() { return whole(8) == 0 ? 0 : ldexp(Magnitude{fraction()}, 256 * whole(6) + whole(3)); }
    Interval interval() {
        const Magnitude a = number(), b = number();
        return {std::min(a, b), std::max(a, b)};
    }

private:
    std::mt19937 random_{11};
};

TEST_F(Numeric, MagnitudesRoundLikeDoublesFarBeyondTheirRange) {
    for (int i = 0; i < 4000; ++i) {
        const Magnitude a = number(), b = number();
        const Rational x = exactly(a), y = exactly(b);
        ASSERT_LE(relative_error(a + b, x + y), 0x1p-53);
        ASSERT_LE(relative_error(a - b, x - y), 0x1p-53);
        ASSERT_LE(relative_error(a * b, x * y), 0x1p-53);
        ASSERT_LE(b == 0 ? 0 : relative_error(a / b, x / y), 0x1p-53);
        ASSERT_LE(relative_error(sqrt(a * a), exactly(abs(a))), 0x1p-52);
        ASSERT_LE(relative_error(root(power(abs(a), 1 + i % 64), 1 + i % 64), exactly(abs(a))), 1e-13);
        ASSERT_EQ(a < b, x < y);
        ASSERT_EQ(a >= b, x >= y);
        ASSERT_TRUE(static_cast<Magnitude>(Real{x}) == a);
        ASSERT_TRUE(a < Magnitude::infinity() && -Magnitude::infinity() < a);
    }
    EXPECT_EQ(power(Magnitude{0x1p1000}, 64).binary_exponent(), 64000);
    EXPECT_EQ(static_cast<double>(power(Magnitude{1e-300}, 2)), 0);
    EXPECT_TRUE(std::isinf(static_cast<double>(power(Magnitude{1e300}, 2))));
}

TEST_F(Numeric, IntervalsHoldTheExactResults) {
    const auto holds = [](const Interval& range, const Rational& value) {
        return exactly(range.low) <= value && value <= exactly(range.high);
    };
    for (int i = 0; i < 1000; ++i) {
        const Interval a = interval(), b = interval(), small = Interval::around(2 * fraction(), std::abs(fraction()));
        for (const Rational& x : {exactly(a.low), exactly(a.high)}) {
            for (const Rational& y : {exactly(b.low), exactly(b.high)}) {
                ASSERT_TRUE(holds(a + b, x + y));
                ASSERT_TRUE(holds(a * b, x * y));
            }
            ASSERT_TRUE(holds(power(a, 3), x * x * x));
            ASSERT_TRUE(holds(chebyshev(a, 5), exact_chebyshev(x, 5)));
        }
        for (const Magnitude x : {small.low, (small.low + small.high) / 2, small.high}) {
            ASSERT_TRUE(holds(chebyshev(small, 2 + i % 63), exact_chebyshev(exactly(x), 2 + i % 63)));
        }
    }
}

// Small whole numbers, so that doubles are exact.
TEST_F(Numeric, JetsOfSparsePolynomialsAreTheirDerivatives) {
    for (int round = 0; round < 50; ++round) {
        Polynomial f;
        for (int i = 0; i < 12; ++i) {
            const auto exponent = [&] { return static_cast<int>(2 + whole(2)); };
            f = f + Polynomial{std::vector{Term{whole(9), {exponent(), exponent(), exponent()}}}};
        }
        std::vector<IndexedTerm> terms;
        std::vector<double> coefficients;
        for (const Term& term : f.terms()) {
            terms.push_back({term.powers, static_cast<int>(terms.size())});
            coefficients.push_back(term.coefficient.to_double());
        }
        const std::array<Rational, 3> point{whole(3), whole(3), whole(3)};
        BasisValues<double> basis;
        for (int axis = 0; axis < 3; ++axis) fill_with_powers(basis[axis], point[axis].to_double(), 4);
        const Jet<double> jet = jet_of(terms, coefficients, basis);
        EXPECT_EQ(jet.value, f.evaluate(point).to_double());
        for (int i = 0; i < 3; ++i) {
            EXPECT_EQ(jet.gradient[i], f.derivative(i).evaluate(point).to_double());
            for (int j = 0; j < 3; ++j) {
                EXPECT_EQ(jet.hessian[i][j], f.derivative(i).derivative(j).evaluate(point).to_double());
            }
        }
    }
}

TEST_F(Numeric, HalvesOfASeriesOfTheHighestDegreeKeepItsValues) {
    const Support support{{{max_degree, 0, 0}, {3, 4, 5}, {0, 9, 20}}};
    Series series(support.size() + 1);
    for (int term = 0; term < support.size(); ++term) series[term] = fraction();
    const auto value = [&](const Series& of, const Triple<double>& point) {
        BasisValues<double> basis;
        for (int axis = 0; axis < 3; ++axis) fill_with_chebyshev(basis[axis], point[axis], max_degree);
        return jet_of(support.in_rows(), of, basis).value;
    };
    for (int axis = 0; axis < 3; ++axis) {
        Series lower = series, upper = series;
        halve(support, series, axis, lower, upper);
        const Triple<double> point{fraction(), fraction(), fraction()};
        Triple<double> below = point, above = point;
        below[axis] = (point[axis] - 1) / 2;
        above[axis] = (point[axis] + 1) / 2;
        EXPECT_NEAR(value(lower, point), value(series, below), 1e-11);
        EXPECT_NEAR(value(upper, point), value(series, above), 1e-11);
    }
}

}  // namespace
}  // namespace zeroset::numeric
