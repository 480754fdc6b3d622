#include "tests/render/support.hpp"

#include <algorithm>
#include <cmath>

namespace zeroset::test {

Scene lit_scene(const std::vector<std::string>& equations) {
    Scene scene;
    for (const std::string& equation : equations) scene.surfaces.push_back({.equation = {equation}});
    return scene;
}

Scene flat_scene(const std::vector<std::string>& equations) {
    Scene scene = lit_scene(equations);
    for (Surface& surface : scene.surfaces) {
        surface.front = {.color = {1, 0, 0}, .ambient = 1, .diffuse = 0, .specular = 0};
        surface.back = surface.front;
        surface.back.color = {0, 0, 1};
    }
    scene.camera = {.position = {0, 0, 5}, .up = {0, 1, 0}, .projection = Camera::Projection::orthographic};
    scene.lighting = {.shading = Lighting::Shading::classic, .lights = {}, .background = Color{0}};
    return scene;
}

Pixel to_pixel(const Color& color) {
    const auto level = [](double value) { return static_cast<Pixel>(std::lround(255 * value)); };
    return black | level(color.r) | level(color.g) << 8 | level(color.b) << 16;
}

int channel(Pixel pixel, int index) { return static_cast<int>(pixel >> 8 * index & 255); }

int difference(Pixel a, Pixel b) {
    int most = 0;
    for (int index = 0; index < 4; ++index) most = std::max(most, std::abs(channel(a, index) - channel(b, index)));
    return most;
}

Shot::Shot(Size shot_size) : Picture{shot_size}, pixels(depth.size(), 0x01ff00ff) {
    std::fill(depth.begin(), depth.end(), NAN);
    std::fill(normals.begin(), normals.end(), NAN);
}

int Shot::count(Pixel color) const { return static_cast<int>(std::count(pixels.begin(), pixels.end(), color)); }

int Shot::hits() const {
    return static_cast<int>(std::count_if(depth.begin(), depth.end(), [](double t) { return !std::isinf(t); }));
}

int count_differences(const Shot& a, const Shot& b, int levels) {
    int count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) count += difference(a.pixels[i], b.pixels.at(i)) > levels;
    return count;
}

int count_differences(const Shot& shot, const std::function<Pixel(double, double)>& expected, int levels) {
    const double pixel = 4.0 / shot.size.height;
    int count = 0;
    for (int row = 0; row < shot.size.height; ++row) {
        for (int column = 0; column < shot.size.width; ++column) {
            const double x = (column + 0.5 - shot.size.width / 2.0) * pixel;
            const double y = (shot.size.height / 2.0 - row - 0.5) * pixel;
            const Pixel color = expected(x, y);
            const auto on_edge = [&](double step) {
                return difference(expected(x + step, y), color) > 16 || difference(expected(x, y + step), color) > 16;
            };
            if (!on_edge(0.4 * pixel) && !on_edge(-0.4 * pixel))
                count += difference(shot.at(column, row), color) > levels;
        }
    }
    return count;
}

Shot shoot(Renderer& renderer, const Subject& subject, const Options& options) {
    Shot shot{options.size};
    Frame frame{.scene = subject.scene,
                .geometry = *subject.geometry(),
                .size = options.size,
                .sample_count = options.samples,
                .marks = options.marks,
                .transparent = options.transparent,
                .tuning = options.tuning};
    shot.stats = renderer.draw(frame, shot.target());
    for (frame.sample = 1; frame.sample < options.samples; ++frame.sample)
        renderer.draw(frame, {.pixels = shot.pixels.data()});
    return shot;
}

void OnEachBackend::SetUp() {
    try {
        renderer = std::make_unique<Renderer>(GetParam());
    } catch (const std::runtime_error& error) {
        if (GetParam() != BackendChoice::cuda) throw;
        GTEST_SKIP() << error.what();
    }
}

}  // namespace zeroset::test
