#pragma once

#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "app/algebra/rational.hpp"
#include "kernels/backend.hpp"
#include "tests/kernels/run_case.hpp"

namespace zeroset::test {

inline constexpr Block cpu{0, 0};

class Seeded {
protected:
    double uniform(double least = -1, double most = 1) { return std::uniform_real_distribution{least, most}(random); }
    int between(int least, int most) { return std::uniform_int_distribution{least, most}(random); }

    std::mt19937_64 random{2};
};

// Runs cases on the CPU, or on the GPU in blocks of the shape that is its parameter.
class OnTeams : public testing::TestWithParam<Block>, public Seeded {
protected:
    void SetUp() override {
        try {
            if (GetParam().width != cpu.width) make_cuda_backend();
        } catch (const std::runtime_error& error) {
            GTEST_SKIP() << error.what();
        }
    }

    template <class Case>
    void run(std::vector<Case>& cases) {
#ifdef ZEROSET_HAS_CUDA
        if (GetParam().width != cpu.width) return run_on_gpu<Case>(cases, GetParam());
#endif
        std::vector<double> scratch(case_scratch_doubles, NAN);
        for (Case& c : cases) baseline::run_case(c, scratch.data());
    }
};

inline std::string team_name(const testing::TestParamInfo<Block>& test) {
    const Block block = test.param;
    return block.width == cpu.width ? "Cpu" : "Cuda" + std::to_string(block.width) + "x" + std::to_string(block.height);
}

inline Rational magnitude_of(const Rational& value) { return value.sign() < 0 ? -value : value; }

inline Rational exactly(double value) { return Rational::from_double(value); }
inline Rational exactly(const DoubleDouble& value) { return exactly(value.high) + exactly(value.low); }

inline Rational exactly(const Wide& value) {
    Rational whole;
    fmpz_set_ui_array(fmpq_numref(whole.raw()), value.limb, Wide::limbs);
    return (value.negative ? -whole : whole).times_power_of_two(value.exponent - 64 * Wide::limbs);
}

// Radii are themselves rounded, which the kernels' margins cover many times over.
inline Rational radius_of(double radius) { return exactly(radius * (1 + 1e-12)); }
inline Rational radius_of(baseline::LogBound radius) {
    const double log = std::max(radius.log, -1e5);
    const double whole = std::floor(log);
    return exactly(std::exp2(log - whole) * (1 + 1e-5)).times_power_of_two(static_cast<long>(whole));
}

template <class Real>
bool holds(const baseline::Ball<Real>& ball, const Rational& value) {
    return magnitude_of(exactly(ball.mid) - value) <= radius_of(ball.radius);
}

}  // namespace zeroset::test
