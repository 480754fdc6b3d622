#include <gtest/gtest.h>

#include <cmath>

#include "app/api/study.hpp"
#include "app/compile/geometry.hpp"

namespace zeroset::test {
namespace {

Decay decay_of(const std::string& formula, double radius = 2, const Vec3& center = Vec3(0)) {
    Scene scene;
    scene.surfaces.push_back({.equation = {formula}});
    scene.clip.radius = radius;
    scene.clip.center = center;
    return Study{scene}.geometry()->decays.at(0);
}

TEST(Decay, SumsItsTerms) {
    const Decay decay{{0, 1, 3, 5}};
    EXPECT_DOUBLE_EQ(decay.growth(2), 2 + 3 * 4 + 5 * 8);
    EXPECT_DOUBLE_EQ(decay.tail(1, 1), 3.0 / 2 + 5.0 / 4);  // The power k holds 2^(1 - k) of Chebyshev's polynomial k.
    EXPECT_EQ(decay.tail(3, 1), 0);
}

TEST(Decay, IsToldByTheSurfaceAndNotByItsDegree) {
    const double gentle = decay_of("x^2 + y^2 + z^2 - 1 + (x + y + z)^12/1e9").tail(6, 0.1);
    const double rough = decay_of("chebyshev(12, x) + chebyshev(12, y) + chebyshev(12, z) + 1").tail(6, 0.1);
    EXPECT_GT(gentle, 0);
    EXPECT_GT(rough, 1e4 * gentle);
}

TEST(Decay, IsTheSameForAMovedAndScaledScene) {
    const Decay here = decay_of("x^4 + y^4 + z^4 - x*y - 1");
    const Decay there = decay_of("((x - 70)^4 + y^4 + z^4)/1e4 - (x - 70)*y/100 - 1", 20, {70, 0, 0});
    for (int k = 1; k <= 4; ++k) EXPECT_NEAR(there.terms.at(k) / here.terms.at(k), 1, 1e-6) << k;
}

TEST(Decay, IsFiniteWhereNoChordMeetsTheSurface) {
    for (const char* formula : {"x^2 + y^2 + z^2 + 1", "x^4 + y^4 + z^4", "x - 1e200", "x^30 + y^30 - 1e-300"}) {
        for (const double term : decay_of(formula).terms) EXPECT_TRUE(std::isfinite(term)) << formula;
    }
}

}  // namespace
}  // namespace zeroset::test
