// Quotients, roots, absolute values and inequalities.
#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

#include "tests/algebra/reading_support.hpp"

namespace zeroset {
namespace {

TEST(Branches, JustWhatWasWritten) {
    const std::string torus = reference("(x^2+y^2+z^2+3)^2-16*(x^2+y^2)").to_string(6);
    expect_surfaces({
        {"(sqrt(x^2+y^2)-2)^2+z^2=1", torus},
        {"hypot(hypot(x, y) - 2, z) = 1", torus},
        {"z = sqrt(1-x^2-y^2)", "x^2 + y^2 + z^2 - 1 | z"},
        {"z = -(x^2+y^2)^(1/2)", "x^2 + y^2 - z^2 | -z"},
        {R"(z = \sqrt{x})", "z^2 - x | z"},
        {"z = |x|", "-x + z | x; x + z | -x"},
        {"z = max(x, y)", "-x + z | x - y; -y + z | -x + y"},
        {"x^-1 + y", "x*y + 1"},
        {"(x^2 - 1)/(x - 1)", "x + 1"},
        {"(x^2 - 2)/(x - sqrt(2)) = y", "x - y + 1.41421"},
        {"y = x^2/x", "-x + y"},
        {"sqrt(x^2 + y^2) = -1", ""},
        {"x^2 + y^2 = 1, z > 0, x < y", "x^2 + y^2 - 1 | z | -x + y"},
        {"z >= 0 && x == y", "x - y | z"},
        {R"(x = y \left\{0 < z \le 1\right\})", "x - y | z | -z + 1"},
    });
    EXPECT_EQ(parse_surface("|x| + |y| + |z| = 1").branches.size(), 8);
    EXPECT_EQ(expand(parse_surface("z = x y/(x^2 + y^2)").branches.at(0).poles.at(0)), reference("x^2+y^2"));
}

TEST(Branches, TheRestIsRefused) {
    expect_refused({
        {"z = sin(x)", "draws algebraic surfaces"},
        {"exp(sqrt(x)) = y", "draws algebraic surfaces"},
        {"z = e^x", "draws algebraic surfaces"},
        {"z = erf(x)", "algebraic surfaces"},
        {"z = 2^x", "draws algebraic surfaces"},
        {"x^(2/3) + y", "only square roots"},
        {"|x| + x", "throughout a solid"},
        {"1/(x - x)", "division by zero"},
        {"√x² + y", "ambiguous"},
        {"x^2 + y^2 < 1", "gives a solid"},
        {"(x < 1) + y", "no number"},
        {"x = 1 && y", "expected an inequality"},
        {"|x-1|+|x-2|+|x-3|+|y-1|+|y-2|+|y-3|+|z|", "more than 64"},
        {"√(x+1)+√(x+2)+√(x+3)+√(x+4)+√(x+5)+√(x+6)+√(x+7)", "at most 6"},
    });
}

TEST(Homogeneous, FormulasAreDrawnWhereTheFourthCoordinateIsOne) {
    expect_surfaces({
        {"x^2 + y^2 = z w", "x^2 + y^2 - z"},
        {"x3+y3+z3+w3", "x^3 + y^3 + z^3 + 1"},
        {"X Y - Z W = 0", "x*y - z"},
        {"w^2 chebyshev(2, x/w) - y z", "2*x^2 - y*z - 1"},
        {"q = x^2 - w^2; q^2 - y z w^2", "x^4 - 2*x^2 - y*z + 1"},
        {"x0^2 - x1 x2 - x3^2", "-x*y - z^2 + 1"},
        {"x1*x2 - x3*x4", "x*y - z"},
        {"x1x4 - x4^2", "x - 1"},
        {"X1 X2 - X3 X4", "x*y - z"},
        {"x₁x₂ = x₃x₄", "x*y - z"},
        {"ring r = 0, (t,x,y,z), dp; poly f = x2-t2;", "x^2 - 1"},
    });
    expect_surfaces({{"x y - z w", "x*y + x*z - z"}}, {{}, {{"w", "1 - x"}}});
    expect_surfaces({{"x y - z w", "x*y - 2*z"}}, {{{"w", 2}}, {}});
    expect_refused({{"x^2 - w", "--set w="},
                    {"x0 + x1 + x2 + x3 + x4", "unknown name"},
                    {"x^w - y", "--set w="},
                    {"x sin(w) - y", "--set w="},
                    {"x = y, z^2 < w", "--set w="}});
}

TEST(Roots, OfPolynomialsAreConstants) {
    expect_surfaces({
        {"CRootOf(7*x**3 + 7*x + 1, 0)*x + y", "-0.140107*x + y"},
        {"a = CRootOf(7*a**3 + 7*a + 1, 0); (7 a^3 + 7 a) x + y", "-x + y"},
        {"Root[7 #^3 + 7 # + 1 &, 1] x", "-0.140107*x"},
        {"Root[-2 + #1^2 & , 2, 0] x + Root[t^2 - 3, t, 1] y", "1.41421*x - 1.73205*y"},
        {"RootOf(7*_Z^3 + 7*_Z + 1)*x + RootOf(_Z^2 - 2, -1.4)*y", "-0.140107*x - 1.41421*y"},
        {"CRootOf((x - 1)^2 (x - 2), 1) x + CRootOf(x^2 - sqrt(2), 1) y", "x + 1.18921*y"},
        {"Root[8, 3] x", "2*x"},
    });
    expect_refused({
        {"CRootOf(x^2 + 1, 0) x", "0 real roots"},
        {"CRootOf(_Z^3 + _Z + 1, 1) x", "1 real root"},
        {"Root[#^3 - 2 &, 2] x", "1 real root"},
        {"RootOf(_Z^2 - 2) x", "say which"},
        {"RootOf(_Z^2 - 2, index=1) x", "'index'"},
        {"CRootOf(x y - 1, 0) x", "one unknown"},
        {"CRootOf(x^64 - 1e99 x - 1, 0) x", "too large"},
    });
}

using Point = std::array<double, 3>;

// A formula, and its value in doubles: NaN where it has none.
struct BranchSample {
    std::string text;
    std::function<double(const Point&)> at;
};

class BranchGenerator {
public:
    int below(int count) { return static_cast<int>(random_() % count); }
    double coordinate() { return (below(4001) - 2000) / 1000.0 + 1e-4; }
    Point point() { return {coordinate(), coordinate(), coordinate()}; }

    BranchSample formula(int depth) {
        if (depth == 0) {
            const int axis = below(3);
            const int shift = below(5) - 2;
            return {"(" + std::string(1, "xyz"[axis]) + "+" + std::to_string(shift) + ")",
                    [=](const Point& p) { return p[axis] + shift; }};
        }
        const BranchSample a = formula(depth - 1);
        const BranchSample b = formula(below(depth));
        switch (below(6)) {
            case 0:
                return {"(sqrt(" + a.text + ")-" + b.text + ")",
                        [=](const Point& p) { return std::sqrt(a.at(p)) - b.at(p); }};
            case 1:
                return {"(abs(" + a.text + ")+" + b.text + ")",
                        [=](const Point& p) { return std::abs(a.at(p)) + b.at(p); }};
            case 2:
                return {"(" + b.text + "/" + a.text + "-1)",
                        [=](const Point& p) { return a.at(p) == 0 ? NAN : b.at(p) / a.at(p) - 1; }};
            case 3:
                return {"(" + a.text + "*" + b.text + "+1)", [=](const Point& p) { return a.at(p) * b.at(p) + 1; }};
            case 4:
                return {"(hypot(" + a.text + "," + b.text + ")-2)",
                        [=](const Point& p) { return std::hypot(a.at(p), b.at(p)) - 2; }};
            default:
                return {"(" + a.text + "-3*" + b.text + ")", [=](const Point& p) { return a.at(p) - 3 * b.at(p); }};
        }
    }

private:
    std::mt19937 random_{15};
};

double value_at(const Polynomial& polynomial, const Point& p) {
    return polynomial.evaluate({Rational::from_double(p[0]), Rational::from_double(p[1]), Rational::from_double(p[2])})
        .to_double();
}

// The least of the conditions.
double margin(const Conditions& conditions, const Point& p) {
    double least = 1;
    for (const Expression& condition : conditions) least = std::min(least, value_at(expand(condition), p));
    return least;
}

// Where `f` changes its sign between two points.
std::vector<Point> crossings(const std::function<double(const Point&)>& f, const Point& a, const Point& b) {
    constexpr int steps = 24;
    const auto along = [&](double t) {
        return Point{std::lerp(a[0], b[0], t), std::lerp(a[1], b[1], t), std::lerp(a[2], b[2], t)};
    };
    std::vector<Point> found;
    for (double step = 0; step < steps; ++step) {
        double low = step / steps;
        double high = (step + 1) / steps;
        const double first = f(along(low));
        if (!(first * f(along(high)) < 0)) continue;
        for (int i = 0; i < 48; ++i) (f(along((low + high) / 2)) * first > 0 ? low : high) = (low + high) / 2;
        found.push_back(along(low));
    }
    return found;
}

TEST(Branches, HoldTheZerosOfRandomFormulasAndNoOthers) {
    BranchGenerator generator;
    int zeros = 0;
    int false_zeros = 0;
    for (int round = 0; round < 150; ++round) {
        const BranchSample f = generator.formula(1 + round % 3);
        if (surface_of(f.text).starts_with("refused")) continue;
        const std::vector<Branch> branches = parse_surface(f.text).branches;
        const Point a = generator.point();
        const Point b = generator.point();
        for (const Branch& branch : branches) {
            const Polynomial equation = analyse(branch.equation).odd.expanded * analyse(branch.equation).even.expanded;
            for (const Point& p : crossings([&](const Point& q) { return value_at(equation, q); }, a, b)) {
                const double inside = margin(branch.conditions, p);
                false_zeros += inside < 0 ? 1 : 0;
                if (inside > 1e-9) {
                    EXPECT_NEAR(f.at(p), 0, 1e-5) << f.text;
                }
            }
        }
        for (const Point& p : crossings(f.at, a, b)) {
            if (!(std::abs(f.at(p)) < 1e-9)) continue;  // A pole, or a gap.
            const auto holds = [&p](const Branch& branch) {
                const Polynomial equation = expand(branch.equation);
                const double nearby = value_at(equation, {p[0] + 1e-4, p[1] + 2e-4, p[2] + 3e-4});
                return std::abs(value_at(equation, p)) < 1e-3 * std::abs(nearby) &&
                       margin(branch.conditions, p) > -1e-9;
            };
            EXPECT_TRUE(std::ranges::any_of(branches, holds)) << f.text;
            ++zeros;
        }
    }
    EXPECT_GT(zeros, 25);
    EXPECT_GT(false_zeros, 20);
}

TEST(Inequalities, RandomOnesHoldInExactlyOneAlternative) {
    BranchGenerator generator;
    int held = 0;
    for (int round = 0; round < 120; ++round) {
        const BranchSample f = generator.formula(round % 3);
        const BranchSample g = generator.formula(round % 2);
        const bool either = generator.below(2) == 0;
        const std::string text = f.text + " >= 0" + (either ? " || " : " and ") + g.text + " < 1";
        if (surface_of("x = 0, " + text).find("more than 64") != std::string::npos) continue;
        const Alternatives alternatives = parse_inequality(text);
        for (int i = 0; i < 10; ++i) {
            const Point p = generator.point();
            const bool first = f.at(p) >= 0;
            const bool second = g.at(p) < 1;
            if (std::abs(f.at(p)) < 1e-9 || std::abs(g.at(p) - 1) < 1e-9) continue;
            const auto count =
                std::ranges::count_if(alternatives, [&p](const Conditions& each) { return margin(each, p) >= 0; });
            EXPECT_EQ(count, (either ? first || second : first && second) ? 1 : 0) << text;
            held += static_cast<int>(count);
        }
    }
    EXPECT_GT(held, 200);
}

TEST(Inequalities, MayBeWrittenInManyWays) {
    const Point inside{0, 0, 0.5};
    const Point outside{0, 0, 1.5};
    for (const char* text :
         {"1 - z", "z < 1", "1 ≥ z", "0 <= z <= 1", R"(z \leq 1)", "z > -1, z < 1", "not z > 1", "|z| < 1", "-z>-1",
          "(z < 1) & (z > 0)", "And[z < 1, x < 1]", "top > z", "lambda x, y, z: z < 1", "below"}) {
        const Alternatives alternatives = parse_inequality(text, {{{"top", 1}}, {{"below", "z < top"}}});
        ASSERT_EQ(alternatives.size(), 1) << text;
        EXPECT_GT(margin(alternatives[0], inside), 0) << text;
        EXPECT_LT(margin(alternatives[0], outside), 0) << text;
    }
    EXPECT_EQ(expand(parse_inequality("h<-1", {{}, {{"h", "z"}}}).at(0).at(0)), reference("-z-1"));
}

}  // namespace
}  // namespace zeroset
