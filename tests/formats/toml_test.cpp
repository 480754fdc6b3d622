#include "app/scene/presets.hpp"
#include "tests/formats/support.hpp"

namespace zeroset::test {
namespace {

TEST(Toml, ReadsTheCoreKeys) {
    const ReadScene opened = read_bytes(R"toml(
version = 1
title = "Chmutov <b>%s {}"
[parameters]
n = { value = 2, min = 2, max = 64, integer = true }
a = 0.1
[define]
t = "chebyshev(n, x)"
k = 3
[[surface]]
equation = "t + k*y + a"
[clip]
shape = "box"
center = [1, 2, 3.5]
radius = 7
[camera]
position = [5, 3, 2]
projection = "orthographic"
height = 6
)toml");
    const Scene& scene = opened.scene;
    EXPECT_EQ(scene.title, "Chmutov <b>%s {}");
    EXPECT_TRUE((scene.parameters == std::vector<Parameter>{{"n", 2, 2, 64, true}, {"a", 0.1}}));
    EXPECT_TRUE(opened.model.surfaces[0].whole.expanded.evaluate({1, 1, 0}) == Rational(41, 10));
    EXPECT_TRUE((scene.clip == Clip{Clip::Shape::box, {1, 2, 3.5}, 7}));
    EXPECT_TRUE(
        (scene.camera == Camera{.position = {5, 3, 2}, .projection = Camera::Projection::orthographic, .height = 6}));
    EXPECT_THAT(warnings(opened), IsEmpty());
}

TEST(Toml, OneSideWinsOverBothAndBothOverThePreset) {
    const Surface surface =
        read_bytes(ball_toml + "back_color = '#00f'\ncolor = [1, 0, 0]\nmaterial = 'glass'\nfront_ambient = 0.5")
            .scene.surfaces[0];
    EXPECT_EQ(surface.front.color, Color(1, 0, 0));
    EXPECT_EQ(surface.back.color, Color(0, 0, 1));
    EXPECT_EQ(surface.front.ambient, 0.5);
    EXPECT_EQ(surface.back.ambient, Material{}.ambient);
    EXPECT_LT(surface.opacity, 1);
}

TEST(Toml, MatrixIsWrittenRowByRow) {
    const Scene scene = read_bytes(ball_toml + "[transform]\nmatrix = [[1, 2, 0], [0, 1, 0], [0, 0, 1]]").scene;
    EXPECT_EQ(scene.transform.matrix * Vec3(0, 1, 0), Vec3(2, 1, 0));
}

TEST(Toml, PresetsAreValidAndSurfacesDiffer) {
    for (const LightingPreset& preset : lighting_presets()) {
        const std::string text = ball_toml + "[lighting]\npreset = '" + std::string(preset.name) + "'";
        EXPECT_TRUE(read_bytes(text).scene.lighting == preset.lighting);
    }
    for (const MaterialPreset& preset : material_presets()) {
        const std::string text = ball_toml + "material = '" + std::string(preset.name) + "'";
        EXPECT_TRUE(read_bytes(text).scene.surfaces[0].back == preset.back);
    }
    const Scene two = read_bytes(ball_toml + ball_toml).scene;
    EXPECT_NE(two.surfaces[0].front.color, two.surfaces[1].front.color);
}

TEST(Toml, FormulaErrorsPointIntoTheFile) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"equation = \"x + ?\"", "s.toml:2:17:"},
        {"equation = 'x + ?'", "s.toml:2:17:"},
        {"equation = \"\"\"\nx +\n  y + ?\"\"\"", "s.toml:4:7:"},
        {"equation = '''x +\r\n  y + ?'''", "s.toml:3:7:"},
        {"equation = \"\"\"x + \\\n\n    y + ?\"\"\"", "s.toml:4:9:"},
        {R"(equation = "x\u00b2 +\t?")", "s.toml:2:24:"},
        {"equation = \"x² + y² + ?\"", "s.toml:2:23:"},
        {"equation = 'x + u'\n[define]\nu = 'y + ?'", "s.toml:4:10:"},
        {"equation = 'x'\n[clip]\ninequalities = ['x²', 'y + ?']", "s.toml:4:28:"},
    };
    for (const auto& [text, place] : cases) EXPECT_THAT(refusal("[[surface]]\n" + text), StartsWith(place)) << text;
}

TEST(Toml, FormulaErrorsNameTheFormulaAndItsBytes) {
    Scene scene = read_toml(ball_toml + "[[curve]]\nequation = 'x'\n[[curve]]\nequation = 'y + ? + z'", "s").scene;
    try {
        build_model(scene);
        FAIL();
    } catch (const SceneFormulaError& error) {
        EXPECT_TRUE((error.formula == FormulaId{FormulaId::Role::curve, 1}));
        EXPECT_EQ(error.begin, 4U);
        EXPECT_EQ(error.end, 5U);
    }
}

TEST(Toml, BadValuesAreRefusedWithPlaceAndCause) {
    const std::vector<std::array<std::string, 3>> cases{{
        {"[clip]\nradius = nan", "4:10", "finite"},
        {"[clip]\nradius = -1", "4:10", "above 0"},
        {"[clip]\nradius = '2'", "4:10", "without quotes"},
        {"[clip]\nshape = 'egg'", "4:9", R"("sphere" or "box")"},
        {"[clip]\ncenter = [1, 2]", "4:10", "three numbers"},
        {"[clip]\ncut = { normal = [0, 0, 0] }", "4:18", "must not be zero"},
        {"[camera]\nposition = [1, 2, 3]\ntarget = [1, 2, 3]", "4:12", "on its target"},
        {"[camera]\nposition = [0, 0, 3]", "3:1", "up = [0, 1, 0]"},
        {"[camera]\nfov = 180", "4:7", "below 180"},
        {"[camera]\nposition = [inf, 0, 0]", "4:13", "finite"},
        {"[camera]\ntarget = [1e200, 0, 0]", "4:10", "camera.target must be from"},
        {"opacity = 1.5", "3:11", "from 0 to 1"},
        {"ambient = -1", "3:11", "from 0"},
        {"color = [255, 0, 0]", "3:9", "#rrggbb"},
        {"[parameters]\nx = 1", "4:5", "cannot be a name"},
        {"[parameters]\nn = { value = 1.5, integer = true }", "4:5", "whole number"},
        {"[parameters]\na = 1\n[define]\na = 'x'", "6:5", "both a parameter and a definition"},
        {"[[curve]]\nequation = 'x'\nsurface = 1", "5:11", "from 0 to 0"},
        {"[[curve]]\nequaton = 'x'", "4:1", "did you mean 'equation'"},
        {"[[curve]]\nequation = \"\\frac{x}{2}\"", "4:12", "single quotes"},
        {"[transform]\nmatrix = [[1, 2, 3], [2, 4, 6], [0, 0, 1]]", "4:10", "invertible"},
        {"[clip\n", "3:6", "table header"},
        {repeated(ball_toml, 16), "33:1", "at most 16 surfaces"},
    }};
    for (const auto& [text, place, cause] : cases) {
        const std::string message = refusal(ball_toml + text);
        EXPECT_THAT(message, StartsWith("s.toml:" + place + ":")) << text;
        EXPECT_THAT(message, HasSubstr(cause)) << text;
    }
}

TEST(Toml, NewerVersionIsRefusedBeforeAnythingElse) {
    EXPECT_THAT(refusal("version = 2\n[[shape]]\nclip = 3"), HasSubstr("version 2"));
    EXPECT_EQ(refusal("version = 1.0\n" + ball_toml), "accepted");
    EXPECT_THAT(refusal("version = true\n" + ball_toml), HasSubstr("must be 1"));
}

TEST(Toml, MisspeltKeysGetTheNearestKnownOne) {
    EXPECT_THAT(warnings(read_bytes(ball_toml + "[transform]\nscale = 2")),
                ElementsAre(HasSubstr("the keys here are matrix, offset")));
    EXPECT_THAT(warnings(read_bytes(ball_toml + "colour = '#fff'\n[clip]\nraduis = 3\ncentre = [0, 0, 0]\n[Camera]")),
                ElementsAre("s.toml:3:1: warning: unknown key 'colour' is ignored; did you mean 'color'?",
                            HasSubstr("'radius'?"), HasSubstr("'center'?"), HasSubstr("'camera'?")));
}

TEST(Toml, InputPastTheLimitsIsRefused) {
    EXPECT_THAT(refusal(repeated("a.", 100'000) + "a = 1"), HasSubstr("at most 16 parts"));
    EXPECT_THAT(refusal("a = " + repeated("[", 100'000)), HasSubstr("depth"));
    EXPECT_THAT(refusal(repeated("[[a]]\n", 100'000)), HasSubstr("tables"));
    EXPECT_THAT(refusal("a = [" + repeated("1,", 600'000)), HasSubstr("values"));
    EXPECT_THAT(refusal(ball_toml + std::string(max_file_bytes, '#')), HasSubstr("8 MiB"));
    EXPECT_THAT(refusal("size = [32769, 1]\n" + ball_toml), HasSubstr("32768"));
    EXPECT_THAT(refusal("[define]\na = 'b'\nb = 'a'\n[[surface]]\nequation = 'x + a'"), StartsWith("s.toml:"));
    EXPECT_THAT(refusal("[[surface]]\nequation = 'x^65'"), HasSubstr("64"));
}

}  // namespace
}  // namespace zeroset::test
