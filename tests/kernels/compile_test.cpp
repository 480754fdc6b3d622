// Compiled programs, run in each precision, against exact evaluation.
#include "app/compile/compile.hpp"

#include <fmt/format.h>

#include "app/algebra/formula.hpp"
#include "app/compile/axis_factors.hpp"
#include "kernels/field/evaluate.hpp"
#include "tests/kernels/support.hpp"

namespace zeroset::test {
namespace {

using namespace baseline;
using Point = std::array<double, 3>;

template <class Real>
Ball<Real> run(const Listing& listing, const Point& point, double radius = 0, bool real_only = false) {
    // Behind another listing, as in a scene with several surfaces.
    Listing both = listing;
    both.append(listing);
    both.instructions.push_back({});
    Code code{};
    code.instructions = both.instructions.data();
    code.doubles = both.doubles.data();
    code.double_doubles = both.double_doubles.data();
    code.wides = both.wides.data();
    Program program{};
    program.first = program.length = static_cast<int>(listing.instructions.size());
    Ball<Real> slots[max_slots]{};
    for (int axis = 0; axis < 3; ++axis)
        slots[axis] = {Arithmetic<Real>::exactly(point[axis]), Arithmetic<Real>::bound(radius)};
    return evaluate(code, program, slots, real_only);
}

Rational value_at(const Polynomial& polynomial, const ProgramSpace& space, const Point& point) {
    std::array<Rational, 3> place;
    for (int axis = 0; axis < 3; ++axis)
        place[axis] = exactly(space.center[axis]) + exactly(point[axis]).times_power_of_two(space.exponent[axis]);
    return polynomial.evaluate(place);
}

class Programs : public testing::Test, public Seeded {
protected:
    Point random_point() { return {uniform(), uniform(), uniform()}; }

    ProgramSpace random_space() {
        ProgramSpace space;
        for (int axis = 0; axis < 3; ++axis) {
            space.exponent[axis] = between(0, 3) == 0 ? between(-6, 6) : 1;
            space.center[axis] = between(0, 1) * between(-9, 9) * 0.5;
        }
        return space;
    }

    std::string random_formula(int depth) {
        if (depth == 0) return std::array{"x", "y", "z", "x", "y", "z", "0.1", "3", "(-2/7)"}[between(0, 8)];
        const std::string a = random_formula(depth - 1);
        const int kind = between(0, 7);
        if (kind == 0) return fmt::format("({})^{}", a, between(0, 3));
        if (kind == 1) return fmt::format("chebyshev({}, {})", between(0, 3), a);
        if (kind == 2) return fmt::format("(-{0} + {0}*x)", a);
        return fmt::format("({} {} {})", a, "++-**"[kind - 3], random_formula(between(0, depth - 1)));
    }

    // A listing is right up to a power of two, which one point tells.
    void expect_right(const Listing& listing, const Polynomial& polynomial, const ProgramSpace& space) {
        const Point first = random_point();
        const Rational ratio = exactly(run<Wide>(listing, first).mid) / value_at(polynomial, space, first);
        ASSERT_GT(ratio.sign(), 0);
        const long rough = ratio.log2_magnitude();
        const long exponent = rough + std::lround(std::log2(ratio.times_power_of_two(-rough).to_double()));
        for (int round = 0; round < 4; ++round) {
            const Point point = random_point();
            const Rational value = value_at(polynomial, space, point).times_power_of_two(exponent);
            EXPECT_TRUE(holds(run<double>(listing, point), value));
            EXPECT_TRUE(holds(run<DoubleDouble>(listing, point), value));
            const Ball<Wide> wide = run<Wide>(listing, point);
            EXPECT_TRUE(holds(wide, value));
            EXPECT_LT(wide.radius.log, magnitude(wide.mid).log - 120);

            const Point beside{point[0] + 0.009, point[1] - 0.009, point[2] + 0.009};
            EXPECT_TRUE(holds(run<double>(listing, beside, 0.01, round % 2 == 0), value));
        }
    }

    void expect_every_form_right(const std::string& formula, const ProgramSpace& space) {
        SCOPED_TRACE(formula);
        const Expression expression = parse_formula(formula);
        const Polynomial polynomial = expand(expression);
        if (polynomial.degree() < 1) return;
        ++checked;
        expect_right(compile_expanded(polynomial, space), polynomial, space);
        expect_right(compile_form({polynomial, expression}, space).listing, polynomial, space);
        if (const auto written = compile_written(expression, space)) {
            expect_right(*written, polynomial, space);
            ++checked_as_written;
        }
    }

    int checked = 0;
    int checked_as_written = 0;
};

TEST_F(Programs, OfRandomFormulasHoldTheExactValue) {
    for (int round = 0; round < 300; ++round) {
        const std::string formula = random_formula(between(1, 3));
        expect_every_form_right(formula, random_space());
    }
    EXPECT_GT(checked, 200);
    EXPECT_EQ(checked_as_written, checked);
}

TEST_F(Programs, OfHighDegreesAndExtremeScalesHoldTheExactValue) {
    for (const char* formula : {"chebyshev(64, x) + chebyshev(63, y) + z", "(x + y/3 - z + 1)^11 - x*y*z",
                                "x^64 - 1e-40", "1e400*(x^2 - y*z) + 1e399", "1e-400*(x^3 - y)"}) {
        expect_every_form_right(formula, {});
        expect_every_form_right(formula, {{1, 0, -0.5}, {1, -2, 0}});
    }
}

TEST_F(Programs, ThatNeedTooManySlotsAreMultipliedOut) {
    std::string sum = "0";
    std::string product = "1";
    for (int i = 1; i <= max_slots; ++i) {
        sum += fmt::format(" + (x + {}*y)^2", i);
        product += fmt::format("*(x + {}*y)", i);
    }
    expect_every_form_right(sum + " + " + product, {});
    EXPECT_EQ(checked, 1);
    EXPECT_EQ(checked_as_written, 0);
}

TEST_F(Programs, FactoredAlongTheAxesHoldTheExactValue) {
    for (const char* formula : {"chebyshev(32, x) + chebyshev(31, y) + chebyshev(9, z) + 1",
                                "(x^2 + 1)^3*(x - 1/3)^2*x - 5*y^7 + y + x*y*z^2 - 0.1", "z^2 - x"}) {
        SCOPED_TRACE(formula);
        const Polynomial polynomial = expand(parse_formula(formula));
        const std::optional<Expression> product = factor_along_axes(polynomial);
        const std::optional<Listing> listing = product ? compile_written(*product, {}) : std::nullopt;
        ASSERT_TRUE(listing);
        expect_right(listing.value_or(Listing{}), polynomial, {});
    }
    EXPECT_FALSE(factor_along_axes(expand(parse_formula("(x + y + z + 1)^8"))));
}

TEST_F(Programs, KeepTheDigitsOfAChebyshevSumThatComesMultipliedOut) {
    const Polynomial polynomial = expand(parse_formula("chebyshev(48, x) + chebyshev(48, y) + chebyshev(48, z) + 4"));
    const Ball<double> value = run<double>(compile_form({polynomial, {}}, {}).listing, {0.97, -0.9, 0.99});
    EXPECT_LT(value.radius, 1e-10 * value.mid);
}

}  // namespace
}  // namespace zeroset::test
