// The root finder's promises, on polynomials with simple, close and repeated roots.
#include <numbers>

#include "tests/kernels/support.hpp"

namespace zeroset::test {
namespace {

class FirstRoot : public OnTeams {
protected:
    RootSearch random_search() {
        std::vector<double> c{std::ldexp(uniform(), between(-3, 3))};
        double root = uniform();
        for (int factors = between(1, RootSearch::degree); factors > 0; --factors) {
            c.insert(c.begin(), 0);
            for (std::size_t k = 0; k + 1 < c.size(); ++k) c[k] -= root * c[k + 1];
            root = between(0, 2) == 0 ? root + std::ldexp(uniform(), -between(2, 24)) : uniform(-4, 4);
        }
        c[0] += between(0, 1) * std::ldexp(uniform(), -between(0, 20));

        RootSearch search{};
        double size = 0;
        for (std::size_t k = 0; k < c.size(); ++k) size += std::abs(search.c[k] = static_cast<float>(c[k]));
        // As in a cell, the error covers the search's own rounding.
        search.error = static_cast<float>(size * std::ldexp(1.0, -between(8, 18)));
        search.from = between(0, 1) == 0 ? -1 : static_cast<float>(uniform(-1, 0));
        search.to = static_cast<float>(uniform(0.1, 1));
        search.precision = std::ldexp(1.F, -between(4, 14));
        return search;
    }
};

INSTANTIATE_TEST_SUITE_P(Teams, FirstRoot, testing::Values(cpu, Block{1, 1}), team_name);

constexpr double all_but_rounding = 0.8;

// The piece's value over its error, positive where the search began.
double clearance(const RootSearch& search, double s) {
    double value = 0;
    for (int k = RootSearch::degree; k >= 0; --k) value = value * s + search.c[k];
    return search.sign * value / search.error;
}

double least_clearance(const RootSearch& search, double from, double to) {
    constexpr int points = 400;
    double least = INFINITY;
    for (int i = 0; i <= points; ++i) least = std::min(least, clearance(search, from + (to - from) * i / points));
    return least;
}

TEST_P(FirstRoot, NeverPassesARootAndItsBracketsAreTrue) {
    std::vector<RootSearch> cases(5000);
    for (RootSearch& search : cases) search = random_search();
    run(cases);
    int bracketed = 0;
    int cleared = 0;
    for (const RootSearch& search : cases) {
        SCOPED_TRACE(&search - cases.data());
        const double end = search.stopped ? search.clear_to : search.to;
        ASSERT_TRUE(search.from <= end && end <= search.to + 1e-6);
        const auto clear_over = [&](double from, double to) {
            return least_clearance(search, from, to) > all_but_rounding;
        };
        ASSERT_TRUE(end == search.from || clear_over(search.from, end));
        ASSERT_TRUE(!search.excluded || clear_over(-1, 1));
        if (search.bracketed) {
            ASSERT_LE(end + search.width, 1 + 1e-6);
            ASSERT_LT(clearance(search, end + search.width), -all_but_rounding);
        }
        bracketed += search.bracketed;
        cleared += !search.stopped;
    }
    EXPECT_GT(bracketed, 1000);
    EXPECT_GT(cleared, 1000);
}

TEST_P(FirstRoot, AGuessIsOnlyTakenIfItIsTheFirstCrossing) {
    std::vector<RootSearch> cases(5000);
    for (RootSearch& search : cases) search = random_search();
    run(cases);
    int proved = 0;
    int cleared = 0;
    for (RootSearch search : cases) {
        const auto [at, uncertainty, sign, stopped, is_proved] = search.crossing;
        if (stopped && !is_proved) continue;
        search.sign = sign;
        // Every function within the error has its first root within the uncertainty.
        const double end = stopped ? at - uncertainty : search.to;
        ASSERT_TRUE(end <= search.from || least_clearance(search, search.from, end) > all_but_rounding)
            << proved + cleared;
        ASSERT_TRUE(!stopped || least_clearance(search, at, at + uncertainty) < -all_but_rounding) << proved + cleared;
        ++(stopped ? proved : cleared);
    }
    EXPECT_GT(proved, 1000);
    EXPECT_GT(cleared, 1000);
}

TEST_P(FirstRoot, ProvesNothingFromValuesThatAreNotNumbers) {
    std::vector<RootSearch> cases;
    for (int k = 0; k <= RootSearch::degree + 1; ++k) {
        RootSearch& search =
            cases.emplace_back(RootSearch{{0.1F, 1}, 1e-5F, -1, 1, 1e-3F, 0, 0, 0, false, false, false, {}});
        (k <= RootSearch::degree ? search.c[k] : search.error) = NAN;
    }
    run(cases);
    for (const RootSearch& search : cases)
        EXPECT_TRUE(search.stopped && !search.bracketed && !search.excluded && search.crossing.stopped &&
                    !search.crossing.proved)
            << &search - cases.data();
}

TEST(ChebyshevToPowers, GivesEachChebyshevPolynomial) {
    constexpr int stride = 3;
    for (int degree = 0; degree <= max_brick_degree; ++degree) {
        for (int n = 0; n <= degree; ++n) {
            std::vector<double> c(stride * degree + 1);
            c[stride * n] = 1;
            baseline::chebyshev_to_powers(c.data(), stride, degree);
            for (int point = 0; point <= degree; ++point) {
                const double angle = std::numbers::pi * (point + 0.3) / (degree + 1);
                double value = 0;
                for (int k = degree; k >= 0; --k) value = value * std::cos(angle) + c[stride * k];
                ASSERT_NEAR(value, std::cos(n * angle), 1e-11) << n << " of " << degree;
            }
        }
    }
}

}  // namespace
}  // namespace zeroset::test
