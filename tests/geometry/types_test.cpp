#include <fmt/format.h>

#include <array>
#include <random>
#include <vector>

#include "app/base/child_process.hpp"
#include "tests/geometry/locus_fixture.hpp"
#include "tests/support/files.hpp"

namespace zeroset {
namespace {

// Each has one singular point, also among the complex points.
struct Germ {
    std::string formula;  // In x, y and z. With a type, it is its own real form.
    std::string type;
    int milnor;
    int corank;
    int multiplicity = 2;
};

const std::vector<Germ> germs{
    {"x^2 + y^2 - z^2", "A1", 1, 0},   {"x^2 + y^2 + z^2", "A1", 1, 0},   {"x^2 + y^2 + z^3", "A2", 2, 1},
    {"x^2 - y^2 + z^3", "A2", 2, 1},   {"x^2 + y^2 + z^4", "A3", 3, 1},   {"x^2 + y^2 - z^4", "A3", 3, 1},
    {"x^2 - y^2 + z^4", "A3", 3, 1},   {"x^2 + y^2 + z^5", "A4", 4, 1},   {"x^2 + y^2 - z^8", "A7", 7, 1},
    {"x^2 + y^2*z + z^3", "D4", 4, 2}, {"x^2 + y^2*z - z^3", "D4", 4, 2}, {"x^2 + y^2*z + z^4", "D5", 5, 2},
    {"x^2 + y^2*z - z^4", "D5", 5, 2}, {"x^2 + y^2*z + z^5", "D6", 6, 2}, {"x^2 + y^2*z - z^5", "D6", 6, 2},
    {"x^2 + y^2*z - z^6", "D7", 7, 2}, {"x^2 + y^3 + z^4", "E6", 6, 2},   {"x^2 + y^3 - z^4", "E6", 6, 2},
    {"x^2 + y^3 + y*z^3", "E7", 7, 2}, {"x^2 + y^3 + z^5", "E8", 8, 2},   {"x^2 + y^4 - z^4", "", 9, 2},
    {"x^2 + y^3 + z^6", "", 10, 2},    {"x^2 + y^3 + z^7", "", 12, 2},    {"x^3 + y^3 + z^3", "", 8, 3, 3},
    {"x^3 + y^3 + z^4", "", 12, 3, 3}, {"x^4 + y^4 - z^4", "", 27, 3, 4}};

std::string in_other_letters(std::string formula) {
    std::ranges::replace(formula, 'x', 'u');
    std::ranges::replace(formula, 'y', 'v');
    std::ranges::replace(formula, 'z', 'w');
    return formula;
}

struct MovedGerm {
    Polynomial polynomial;
    std::array<Rational, 3> point;

    Scene scene() const { return scene_of(polynomial.to_string(Polynomial::all_digits), 1); }
    Vec3 position() const { return {point[0].to_double(), point[1].to_double(), point[2].to_double()}; }
};

// A shift, then shears, one of them curved. So the change of coordinates is one to one, and adds no singular point.
MovedGerm moved_at_random(const Germ& germ, std::mt19937& random) {
    const auto tenths = [&](long most) { return Rational{static_cast<long>(random() % (2 * most + 1)) - most, 10}; };
    const auto weight = [&] { return "(" + tenths(9).to_string() + ")"; };
    const std::array point{tenths(5), tenths(5), tenths(5)};
    std::array<std::string, 3> shifted;
    for (int axis = 0; axis < 3; ++axis) shifted[axis] = fmt::format("{} - ({})", "xyz"[axis], point[axis].to_string());
    std::rotate(shifted.begin(), shifted.begin() + static_cast<long>(random() % 3), shifted.end());
    const std::array weights{weight(), weight(), weight(), weight(), weight(), weight(), weight()};
    Scene scene = scene_of(fmt::format("{}({})", random() % 2 == 0 ? "-3*" : "", in_other_letters(germ.formula)));
    scene.definitions = {{"p", {shifted[0]}},
                         {"q", {shifted[1] + " + p*" + weights[0]}},
                         {"w", {shifted[2] + " + p*" + weights[1] + " + q*" + weights[2]}},
                         {"v", {"q + w*" + weights[3]}},
                         {"u", {"p + v*" + weights[4] + " + w*" + weights[5] + " + w^2*" + weights[6]}}};
    return {build_model(scene).surfaces[0].whole.expanded, point};
}

void expect_named(const SingularPoint& point, const Germ& germ) {
    EXPECT_EQ(point.type, germ.type);
    EXPECT_EQ(point.real_form, germ.type.empty() ? "" : germ.formula);
    EXPECT_EQ(point.milnor, germ.milnor);
    EXPECT_EQ(point.corank, germ.corank);
    EXPECT_EQ(point.multiplicity, germ.multiplicity);
}

TEST(Types, NormalFormsAreNamedInAnyCoordinates) {
    std::mt19937 random{11};
    for (const Germ& germ : germs) {
        const MovedGerm moved = moved_at_random(germ, random);
        SCOPED_TRACE(germ.formula + " as " + moved.polynomial.to_string());
        const SingularLocus locus = complete_locus(moved.scene());
        EXPECT_TRUE(locus.curves.empty());
        ASSERT_EQ(locus.points.size(), 1U);
        expect_named(locus.points[0], germ);
        EXPECT_LT(glm::distance(locus.points[0].position, moved.position()), 1e-12);
    }
}

// Prints the multiplicity, the corank and the Milnor number of f at 0. Given a normal form too, it adds f's type and
// whether that form is f's or -f's over the reals.
constexpr const char* singular_procedures = R"(
LIB "realclassify.lib";
ring r = 0, (x, y, z), ds;
noether = z^11;
proc real_class(poly f) {
    def form = realclassify(f)[1];
    return(form.singularityType + string(form.inertiaIndex));
}
proc judge(poly f, poly form) {
    string line = sprintf("%s %s %s", ord(f), 3 - rank(jet(jacob(jacob(f)), 0)), milnor(f));
    if (form != 0) {
        string own = real_class(f);
        line = line + sprintf(" %s%s %s", own[1], own[3], real_class(form) == own || real_class(-form) == own);
    }
    write(answers, line);
}
)";

TEST(Types, SingularAgrees) {
    if (!test::is_installed("Singular")) GTEST_SKIP() << "Singular is not installed";
    const test::TemporaryFolder folder;
    std::string script = fmt::format("link answers = \":a {}\";{}", folder / "answers", singular_procedures);
    std::string ours;
    std::mt19937 random{12};
    for (const Germ& germ : germs) {
        const MovedGerm moved = moved_at_random(germ, random);
        const SingularLocus locus = complete_locus(moved.scene());
        ASSERT_EQ(locus.points.size(), 1U) << moved.polynomial.to_string();
        const SingularPoint& point = locus.points[0];
        // Singular takes minutes over the real forms of higher degree.
        const bool is_classified =
            !point.type.empty() && build_model(scene_of(germ.formula)).surfaces[0].whole.expanded.degree() <= 5;
        ours += fmt::format("{} {} {}{}\n", point.multiplicity, point.corank.value_or(-1), point.milnor.value_or(-1),
                            is_classified ? " " + point.type + " 1" : "");
        script += "judge(0";
        for (const auto& [coefficient, powers] : moved.polynomial.shifted(moved.point).terms()) {
            script += fmt::format(" + x^{}*y^{}*z^{}*number(1)*({})", powers[0], powers[1], powers[2],
                                  coefficient.to_string());
        }
        script += fmt::format(", {});\n", is_classified ? point.real_form : "0");
    }
    ChildProcess{{"Singular", "--quiet", "--no-rc", folder.write("script", script + "quit;")}, {}}.finish();
    EXPECT_EQ(ours, test::read_file(folder / "answers"));
}

TEST(Types, PointsAtIrrationalPlacesAreNamed) {
    for (const Germ& germ : {germs[2], germs[5], germs[12], germs[19]}) {
        SCOPED_TRACE(germ.formula);
        for (const auto& [first, count] : {std::pair{"x^2 - 2 + y", 2U}, {"x - sqrt(2) + y/pi", 1U}}) {
            Scene scene = scene_of(in_other_letters(germ.formula));
            scene.definitions = {{"u", {"y - z/3"}}, {"v", {"z + u/2"}}, {"w", {first}}};
            const SingularLocus locus = complete_locus(scene);
            EXPECT_EQ(locus.points.size(), count);
            for (const SingularPoint& point : locus.points) expect_named(point, germ);
        }
    }
}

TEST(Types, ATinyTermDecidesTheType) {
    for (const auto& [formula, type] : {std::pair{"x^2 + y^2 + 1e-12*z^2 + z^4", "A1"},
                                        {"x^2 + y^2 + 1e-12*z^4 + z^6", "A3"},
                                        {"x^2 + y^3 + 1e-6*z^4 + z^5", "E6"}}) {
        SCOPED_TRACE(formula);
        const SingularLocus locus = complete_locus(formula);
        ASSERT_EQ(locus.points.size(), 1U);
        EXPECT_EQ(locus.points[0].type, type);
    }
}

}  // namespace
}  // namespace zeroset
