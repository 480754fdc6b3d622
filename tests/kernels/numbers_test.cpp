// The number types against exact fractions.
#include "tests/kernels/support.hpp"

namespace zeroset::test {
namespace {

using namespace baseline;

// Favours runs of ones and zeros, and exponents whole limbs apart, where carries and shifts go wrong.
template <class Real>
Real random_number(std::mt19937_64& random) {
    const int exponent = static_cast<int>(random() % 3 == 0 ? random() % 15 * 32 : random() % 5) - 2;
    const auto bits = [&] { return std::array<std::uint64_t, 4>{0, ~0ULL, random(), random()}[random() % 4]; };
    const bool negative = random() % 2 == 0;
    if (random() % 50 == 0) return Real{};
    if constexpr (std::is_same_v<Real, Wide>) {
        return {{bits(), bits(), bits(), bits(), bits(), bits() | 1ULL << 63}, exponent, negative};
    } else {
        const auto fraction = [&] { return static_cast<double>(bits() >> 12) * 0x1p-52; };
        const double high = std::ldexp((negative ? -1 : 1) * (1 + fraction()), exponent / 4);
        if constexpr (std::is_same_v<Real, double>) {
            return high;
        } else {
            return renormalised(high, high * (fraction() - 0.5) * 0x1p-52);
        }
    }
}

DoubleDouble nearly_opposite(const DoubleDouble& a, const DoubleDouble& noise) {
    return {-a.high, noise.high > 0 ? -a.low : a.low / 3};
}

Wide nearly_opposite(Wide a, const Wide& noise) {
    if (!is_zero(a)) std::copy_n(noise.limb, noise.limb[0] % Wide::limbs, a.limb);
    a.negative = !a.negative;
    return a;
}

class Numbers : public OnTeams {
protected:
    template <class Real>
    void expect_errors_within_epsilon() {
        std::vector<SumAndProduct<Real>> cases(4000);
        for (SumAndProduct<Real>& c : cases) {
            c.a = random_number<Real>(random);
            c.b = random_number<Real>(random);
            if (between(0, 3) == 0) c.b = nearly_opposite(c.a, c.b);
        }
        run(cases);
        const Rational epsilon = exactly(Arithmetic<Real>::epsilon);
        for (const SumAndProduct<Real>& c : cases) {
            const Rational a = exactly(c.a);
            const Rational b = exactly(c.b);
            ASSERT_TRUE(magnitude_of(exactly(c.sum) - a - b) <= epsilon * (magnitude_of(a) + magnitude_of(b)))
                << a.to_string() << " + " << b.to_string();
            ASSERT_TRUE(magnitude_of(exactly(c.product) - a * b) <= epsilon * magnitude_of(a * b))
                << a.to_string() << " * " << b.to_string();
        }
    }
};

INSTANTIATE_TEST_SUITE_P(Teams, Numbers, testing::Values(cpu, Block{1, 1}), team_name);

TEST_P(Numbers, DoubleDoubleErrsByAtMostItsEpsilon) { expect_errors_within_epsilon<DoubleDouble>(); }
TEST_P(Numbers, WideErrsByAtMostItsEpsilon) { expect_errors_within_epsilon<Wide>(); }

TEST(WideNumbers, HoldAnyDoubleAndReachBeyondItsRange) {
    for (const double value : {0.0, 1.0, -0.1, 5e-324, -1.7e308, 1 - 0x1p-53})
        EXPECT_TRUE(exactly(to_wide(value)) == exactly(value)) << value;
    const Wide tiny = to_wide(0x1p-1000) * to_wide(-0x1p-1000);
    EXPECT_TRUE(exactly(tiny) == Rational(-1).times_power_of_two(-2000));
    EXPECT_EQ(magnitude(tiny).log, -2000);
}

template <class Real>
class Balls : public testing::Test, public Seeded {
protected:
    struct Sample {
        Ball<Real> ball;
        Rational value;  // At one of its ends, where bounds are tightest.
    };

    Sample sample() {
        const Real mid = random_number<Real>(random);
        const double radius = between(0, 1) * std::ldexp(1.0, between(-60, 1));
        return {{mid, Arithmetic<Real>::bound(radius)}, exactly(mid) + exactly(radius) * (2 * between(0, 1) - 1)};
    }
};

using NumberTypes = testing::Types<double, DoubleDouble, Wide>;
TYPED_TEST_SUITE(Balls, NumberTypes, );

TYPED_TEST(Balls, HoldTheExactResult) {
    for (int round = 0; round < 2000; ++round) {
        const auto [a, x] = this->sample();
        const auto [b, y] = this->sample();
        const auto c = random_number<TypeParam>(this->random);
        const auto d = random_number<TypeParam>(this->random);
        ASSERT_TRUE(holds(a.plus(b), x + y)) << round;
        ASSERT_TRUE(holds(a.times(b), x * y)) << round;
        ASSERT_TRUE(holds(a.square(), x * x)) << round;
        ASSERT_TRUE(holds(a.real_square(), x * x)) << round;
        ASSERT_TRUE(holds(a.scaled(c).plus_constant(d), x * exactly(c) + exactly(d))) << round;
        ASSERT_TRUE(holds(a.scaled(c).plus_scaled(b.scaled(d)), x * exactly(c) + y * exactly(d))) << round;
    }
}

}  // namespace
}  // namespace zeroset::test
