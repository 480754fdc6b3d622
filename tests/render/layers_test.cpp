// Clear sheets lose nothing that lies at them or just behind them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <string>
#include <vector>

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
            const long expected = std::lround(255 * (1 - std::pow(0.7, 2 * count)));
            // At the highest degree, cells hold these sheets almost exactly, and leave the fewest doubts.
            for (const int degree : {0, max_working_degree}) {
                const Shot shot = draw(scene, {.tuning = {.working_degree = degree}, .transparent = true});
                int wrong = 0;
                for (int i = 0; i < 20 * 20; ++i)
                    wrong += channel(shot.at(22 + i % 20, 22 + i / 20), 3) != expected ? 1 : 0;
                EXPECT_EQ(wrong, 0) << equations.size() << " surfaces, " << together << ", degree " << degree;
            }
        }
    }
}

// Copies of one curved sheet that fills the picture, each a little behind the last or at the same place.
struct Stack {
    Scene scene;
    Color blend{0};
};

Stack random_stack(std::mt19937& random) {
    const auto roll = [&](int sides) { return static_cast<int>(random() % sides); };
    std::string sheet = "z";
    for (const char* term : {"x", "y", "x*y", "x^2", "x*y^2/2", "y^4/4"})
        sheet += fmt::format(" + ({})/20*{}", roll(7) - 3, term);
    std::vector<int> front_to_back(2 + roll(4));
    std::iota(front_to_back.begin(), front_to_back.end(), 0);
    std::shuffle(front_to_back.begin(), front_to_back.end(), random);

    Stack stack{flat_scene(std::vector<std::string>(front_to_back.size()))};
    stack.scene.clip.radius = 4.5;
    double passed = 1;
    int last = -1;
    for (const int index : front_to_back) {
        // Of two surfaces at the same place, the earlier is in front.
        if (index < last || roll(2) == 0) sheet += fmt::format(" + 1/10^{}", 1 + roll(9));
        last = index;
        const std::vector<std::string> spellings{sheet, "(" + sheet + ")^2", "(" + sheet + ")*(x^2 + z^2 + 1)"};
        Surface& surface = stack.scene.surfaces[index];
        surface.equation = {spellings[roll(3)]};
        surface.front.color = Color{roll(3) / 2.0, roll(3) / 2.0, roll(3) / 2.0};
        surface.opacity = roll(5) == 0 ? 1 : 0.3;
        stack.blend += passed * surface.opacity * surface.front.color;
        passed *= 1 - surface.opacity;
    }
    return stack;
}

TEST_P(Layers, RandomStacksBlendInTheirOrder) {
    for (unsigned seed = 1; seed <= 60; ++seed) {
        std::mt19937 random{seed};
        const Stack stack = random_stack(random);
        const Shot shot = draw(stack.scene);
        const auto expected = [&](double, double) { return to_pixel(stack.blend); };
        EXPECT_EQ(count_differences(shot, expected, 1), 0) << "seed " << seed;
    }
}

}  // namespace
}  // namespace zeroset::test
