// Pasted commands and algebraic forms, from the command line to the picture.
#include <nlohmann/json.hpp>

#include <algorithm>
#include <string>

#include "tests/cli/program.hpp"

namespace zeroset::test {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string plot = "implicit_plot3d(x^2 + y^2 - z, (x,-2,2), (y,0,2), (z,1,2), contour=1)";

class Pasting : public CommandLine {
protected:
    json check(Words words, const std::string& input = {}) const {
        words.insert(words.begin(), {"check", "--json"});
        return json::parse(succeed(words, {.input = input}).out);
    }

    // The part of the square -2 < x, y < 2 that the surface covers, seen from above.
    double area_from_above(Words words) const {
        words.insert(words.begin(),
                     {"render", "-o", "a.png", "--size", "100x100", "--samples", "1", "--transparent", "--backend",
                      "cpu", "--with", "camera={position=[0,0,9], up=[0,1,0], projection='orthographic', height=4}"});
        succeed(words);
        const Image picture = image("a.png");
        const auto is_covered = [](auto pixel) { return pixel >> 24U != 0; };
        return 16e-4 * static_cast<double>(std::ranges::count_if(picture.pixels, is_covered));
    }
};

TEST_F(Pasting, RangesBecomeTheClipBoxUnlessItHasASize) {
    const auto box = AllOf(HasSubstr("shape = \"box\""), HasSubstr("center = [0, 1, 1.5]"), HasSubstr("radius = 2"),
                           HasSubstr("proportions = [1, 0.5, 0.25]"));
    const std::string scene = "[[surface]]\nequation = '" + plot + "'\n";
    EXPECT_THAT(succeed({"convert", "-e", plot, "-"}).out, box);
    EXPECT_THAT(succeed({"convert", "-", "-"}, {.input = scene}).out, box);
    EXPECT_THAT(succeed({"convert", "-", "-"}, {.input = scene + "[clip]\nradius = 7"}).out, Not(HasSubstr("box")));
    EXPECT_THAT(succeed({"convert", "-e", plot, "--radius", "7", "-"}).out, HasSubstr("radius = 7"));
    EXPECT_THAT(run({"check", "-e", "fimplicit3(@(x,y,z) x, [0 1e400])"}).err, HasSubstr("too long"));
    EXPECT_EQ(check({"-e", plot}), json::parse(R"({"surfaces": [{"degree": 2, "expanded": "x^2 + y^2 - z - 1"}],
                                                  "parameters": {}, "ranges": [[-2, 2], [0, 2], [1, 2]]})"));
}

TEST_F(Pasting, ListsAndRepeatedFlagsMakeSeveralSurfaces) {
    const json three = json::parse(R"([{"degree": 1, "expanded": "x"}, {"degree": 1, "expanded": "y - 1"},
                                       {"degree": 1, "expanded": "z"}])");
    EXPECT_EQ(check({"-e", "x", "-e", "y = 1", "-e", "z"})["surfaces"], three);
    EXPECT_EQ(check({"-e", "x", "-e", "{y = 1, z}"})["surfaces"], three);
    EXPECT_EQ(check({"-"}, "#declare a = 1;\n{x,\n y = a, z}")["surfaces"], three);
    EXPECT_THAT(run({"check", "-e", "x", "-e", "y + q"}).err, AllOf(HasSubstr("formula 2:1:5"), HasSubstr("y + q")));
    EXPECT_THAT(run({"check", "-e", "{x,\n y + q}"}).err, HasSubstr(":2:6:"));
}

TEST_F(Pasting, CheckShowsThePolynomialAndItsConditions) {
    EXPECT_THAT(succeed({"check", "-e", "z = sqrt(1 - x^2 - y^2)"}).out,
                AllOf(HasSubstr("x^2 + y^2 + z^2 - 1 = 0"), HasSubstr("z >= 0")));
    EXPECT_EQ(
        check({"-e", "z = 1/x, y < 2"})["surfaces"][0]["pieces"],
        json::parse(R"([{"degree": 2, "expanded": "x*z - 1", "conditions": ["-y + 2"], "denominators": ["x"]}])"));
    EXPECT_THAT(run({"check", "-e", "hypot(x, y) = -1"}).err, HasSubstr("no solution"));
    EXPECT_THAT(run({"check", "-e", "z", "--with", "curve[0].equation=y = sqrt(x)"}).err, HasSubstr("only a surface"));
}

TEST_F(Pasting, TheChartMayBeChosen) {
    for (const char* formula : {"x y - z w", "x1 x2 - x3 x0", "X Y - Z W"}) {
        EXPECT_EQ(check({"-e", formula})["surfaces"][0]["expanded"], "x*y - z") << formula;
        const Outcome outcome = succeed({"check", "-e", formula, "--set", "w=1-x"});
        EXPECT_THAT(outcome.out, HasSubstr("x*y + x*z - z")) << formula;
        EXPECT_EQ(outcome.err, "");
    }
    EXPECT_EQ(run({"check", "-e", "x w - y^2", "--set", "w=2", "--set", "w=w+x"}).status, 2);
    EXPECT_EQ(run({"animate", "-e", "x w - y^2", "--sweep", "w=x:y", "-o", "film"}).status, 2);
}

TEST_F(Pasting, JustTheWrittenSetIsDrawn) {
    constexpr double pi = 3.14159;
    constexpr double slack = 0.15;
    EXPECT_NEAR(area_from_above({"-e", "y = sqrt(1 - x^2 - z^2)"}), pi / 2, slack);
    EXPECT_NEAR(area_from_above({"-e", "|x| + |y| + |z| = 1.01"}), 2.04, slack);
    EXPECT_NEAR(area_from_above({"-e", "(x^2 + y^2 + z^2 - 1) z / z", "--radius", "3"}), pi, slack);
    EXPECT_NEAR(area_from_above({"-e", "z", "--radius", "3", "--with", "clip.inequalities=x > 1 or |y| < 1"}), 10,
                slack);
    EXPECT_NEAR(area_from_above({"-e", "z", "--radius", "3", "--with", "surface.inequalities=0 <= x < 1"}), 4, slack);
    EXPECT_NEAR(area_from_above({"-e", "fimplicit3(@(x,y,z) z, [0 1 0 2 -1 1])", "-e",
                                 "ContourPlot3D[z, {x, -2, -1}, {y, -1, 0}, {z, -1, 1}]"}),
                3, slack);
}

}  // namespace
}  // namespace zeroset::test
