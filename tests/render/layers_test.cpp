// Clear sheets lose nothing that lies at them or just behind them.
#include <fmt/format.h>

#include <cmath>
#include <random>

#include "tests/render/support.hpp"

namespace zeroset::test {
namespace {

ZEROSET_ON_EACH_BACKEND(Layers);

Scene from_anywhere(Scene scene, std::mt19937& random) {
    std::normal_distribution<double> spread;
    const Vec3 direction{spread(random), spread(random), spread(random)};
    scene.camera.position = direction * (5 / std::hypot(direction.x, direction.y, direction.z));
    return scene;
}

TEST_P(Layers, AnOpaqueBallHidesItsInsideWhereAClearSheetTouchesIt) {
    std::mt19937 random{14};
    for (const char* touching : {"x^2 + y^2 - 1", "z - 1", ball, "x^2 + y^2 + 2*z^2 - 1"}) {
        for (int clear = 0; clear < 2; ++clear) {
            std::vector<std::string> equations{ball, ball};
            equations[clear] = touching;
            Scene scene = from_anywhere(flat_scene(equations), random);
            Surface& glass = scene.surfaces[clear];
            glass.opacity = 0.1;
            glass.front.color = glass.back.color = Color{0};
            const Shot shot = draw(scene, {.size = {200, 200}});
            const Shot alone = draw(flat_scene({ball}), {.size = {200, 200}});
            int wrong = 0;
            for (std::size_t i = 0; i < shot.pixels.size(); ++i) {
                const bool is_red = channel(shot.pixels[i], 0) > 200;
                wrong += channel(shot.pixels[i], 2) > 0 || is_red != (alone.pixels[i] == red) ? 1 : 0;
            }
            EXPECT_EQ(wrong, 0) << touching << " as surface " << clear;
        }
    }
}

TEST_P(Layers, EachOfSeveralCloseSheetsCounts) {
    std::mt19937 random{15};
    for (const int digits : {1, 2, 3, 4, 6, 9, 12}) {
        const int count = 2 + static_cast<int>(random() % 2);
        std::vector<std::string> apart;
        std::string together = "1";
        for (int i = 0; i < count; ++i) {
            apart.push_back(fmt::format("{} - {}/10^{}", ball, i, digits));
            together += "*(" + apart.back() + ")";
        }
        for (const auto& equations : {apart, {together}}) {
            Scene scene = from_anywhere(flat_scene(equations), random);
            for (Surface& surface : scene.surfaces) surface.opacity = 0.3;
            const Shot shot = draw(scene, {.transparent = true});
            const long expected = std::lround(255 * (1 - std::pow(0.7, 2 * count)));
            int wrong = 0;
            for (int i = 0; i < 20 * 20; ++i)
                wrong += channel(shot.at(22 + i % 20, 22 + i / 20), 3) != expected ? 1 : 0;
            EXPECT_EQ(wrong, 0) << equations.size() << " surfaces, " << together;
        }
    }
}

}  // namespace
}  // namespace zeroset::test
