// Light through world cells, against the same rays through the formula; and the smoothness of a first pass.
#include <fmt/format.h>

#include <cmath>
#include <random>

#include "tests/exact/light_audit.hpp"
#include "tests/render/support.hpp"

namespace zeroset::test {
namespace {

ZEROSET_ON_EACH_BACKEND(WorldLight);

constexpr Size audited{160, 120};

void expect_like_exact_light(Renderer& renderer, const Scene& scene, const std::string& name) {
    const exact::LightAudit audit = exact::audit_light(renderer, Subject{scene}, audited);
    EXPECT_GT(audit.world_cells, 0) << name;
    EXPECT_GT(audit.blocked, 20) << name;
    EXPECT_LE(audit.differing, (audit.rays + 999) / 1000) << name << ", of " << audit.rays;
}

Scene with_light(Scene scene) {
    scene.lighting.shadows = scene.lighting.occlusion = true;
    return scene;
}

TEST_P(WorldLight, AgreesWithExactRaysAtNodes) {
    for (const char* name : {"speed/04-kummer.toml", "speed/10-barth-decic.toml", "hard/steiner.toml"})
        expect_like_exact_light(*renderer, Subject::from_file(name).scene, name);
}

TEST_P(WorldLight, AgreesWithExactRaysOnThinAndCutParts) {
    const std::vector<std::vector<std::string>> cases{
        {"(x^2 + y^2 + z^2 + 1 - 0.0004)^2 - 4*(x^2 + y^2)", "z + 0.3"},  // A wire above a floor.
        {"(x^2 + y^2 - z - 1)*(x^2 + y^2 - z - 1.0001)"},                 // A bowl with two walls.
        {"(x^2 + y^2 - z - 1)^2"}};
    for (const auto& equations : cases) expect_like_exact_light(*renderer, lit_scene(equations), equations[0]);

    Scene cut = lit_scene({cayley_cubic, ball});
    cut.surfaces[1].opacity = 0.4;
    cut.clip.inequalities.push_back({"x^2 + y^2 - 0.3"});
    cut.clip.shape = Clip::Shape::box;
    cut.clip.proportions = {1, 0.7, 0.5};
    expect_like_exact_light(*renderer, cut, "cut");
}

TEST_P(WorldLight, AgreesWithExactRaysInADeepZoom) {
    for (const double distance : {1e-2, 1e-5, 1e-9}) {
        Scene scene = lit_scene({cayley_cubic});
        scene.clip.radius = 3;
        scene.camera.target = {1, 1, -1};
        scene.camera.position = scene.camera.target + Vec3{0.8, -0.4, 0.3} * distance;
        expect_like_exact_light(*renderer, scene, fmt::format("{}", distance));
    }
}

TEST_P(WorldLight, AgreesWithExactRaysOnRandomSurfaces) {
    std::mt19937 random{13};
    std::uniform_int_distribution<int> tenths{-9, 9};
    for (const int degree : {3, 6, 9, 14}) {
        std::string product = "1";
        for (int i = 0; i < degree; ++i) {
            const std::array<int, 4> plane{tenths(random), tenths(random), tenths(random), tenths(random)};
            product += fmt::format("*({}*x + {}*y + {}*z + {})/9", plane[0], plane[1], plane[2], plane[3]);
        }
        const std::string equation = fmt::format("{} - (1 - x^2 - y*z)/10^{}", product, degree / 3);
        expect_like_exact_light(*renderer, lit_scene({equation}), equation);
    }
}

TEST_P(WorldLight, FollowsAChangedFormulaOrClipRegion) {
    Scene scene = with_light(lit_scene({cayley_cubic}));
    draw(scene);
    for (int change = 0; change < 2; ++change) {
        if (change == 0) scene.surfaces[0].equation = {"x^2 + y^2 + z^2 + 3*x*y*z - 1"};
        const Subject subject{scene};
        Renderer fresh{GetParam()};
        EXPECT_EQ(count_differences(draw(subject), shoot(fresh, subject), 0), 0) << change;
        scene.clip.radius = 2.7;
    }
}

TEST_P(WorldLight, AFirstPassIsSmoothAndCloseToTheSettledPicture) {
    const Scene scene = lit_scene({ball, "z + 1"});
    const Subject subject{with_light(scene)};
    constexpr Size size{192, 192};
    const Shot first = draw(subject, {.size = size});
    const Shot settled = draw(subject, {.size = size, .samples = 48});
    const Shot unlit = draw(scene, {.size = size});
    int inner = 0;
    int speckles = 0;
    int shaded = 0;
    for (int i = size.width; i < size.width * (size.height - 1); ++i) {
        const auto is_near = [&](int step) { return std::abs(first.depth[i + step] - first.depth[i]) < 0.05; };
        if (!is_near(1) || !is_near(-1) || !is_near(size.width) || !is_near(-size.width)) continue;
        ++inner;
        speckles += difference(first.pixels[i], settled.pixels[i]) > 30 ? 1 : 0;
        shaded += difference(unlit.pixels[i], settled.pixels[i]) > 30 ? 1 : 0;
    }
    EXPECT_GT(shaded, inner / 20);
    EXPECT_LT(speckles, inner / 200);
}

}  // namespace
}  // namespace zeroset::test
