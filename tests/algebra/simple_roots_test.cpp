#include "app/algebra/simple_roots.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "app/algebra/algebraic_surface.hpp"
#include "app/algebra/formula.hpp"

namespace zeroset::test {
namespace {

std::string irrational_factor(std::mt19937& random) {
    std::string text = fmt::format("(x^{} + sqrt(2)*y", 1 + random() % 3);
    for (const char* term : {"1", "z", "x*y", "z^2", "y*z^2"})
        text += fmt::format(" + sqrt({})*({} - 4)*{}", 2 + random() % 6, random() % 9, term);
    return text + ")";
}

bool proves(const std::vector<std::string>& formulas) {
    std::vector<Polynomial> factors;
    factors.reserve(formulas.size());
    for (const std::string& formula : formulas) factors.push_back(expand(parse_formula(formula)));
    return proves_simple_roots(factors);
}

TEST(SimpleRoots, AreProvedForUnrelatedFactorsAndNeverForRepeatedOnes) {
    std::mt19937 random{3};
    for (int round = 0; round < 50; ++round) {
        const std::string a = irrational_factor(random);
        const std::string b = irrational_factor(random);
        const std::string c = irrational_factor(random);
        EXPECT_TRUE(proves({fmt::format("{}*{}", a, b), c})) << a << b << c;
        EXPECT_FALSE(proves({fmt::format("{}^2*{} + 1e-40*x", a, b)})) << a << b;
        EXPECT_FALSE(proves({fmt::format("{}*{}", a, b), fmt::format("{}*{} + 1e-40", c, a)})) << a << b << c;
    }
}

TEST(SimpleRoots, AreNotProvedBeyondTheRangeOfADouble) { EXPECT_FALSE(proves({"(x - 1e200)^2*y"})); }

}  // namespace
}  // namespace zeroset::test
