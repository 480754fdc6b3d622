#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "tests/exact/harness.hpp"

// Scenes whose pictures can be worked out by hand, and a fixture that draws them on each back end.
namespace zeroset::test {

using exact::Subject;
using Pixel = std::uint32_t;

inline constexpr Pixel black = 0xff000000;
inline constexpr Pixel red = 0xff0000ff;
inline constexpr Pixel green = 0xff00ff00;
inline constexpr Pixel blue = 0xffff0000;

inline constexpr Size square{64, 64};
inline constexpr const char* ball = "x^2 + y^2 + z^2 - 1";
inline constexpr const char* cayley_cubic = "x^2 + y^2 + z^2 + 2*x*y*z - 1";

// With the default camera, lighting and clip region: a ball of radius 2.
Scene lit_scene(const std::vector<std::string>& equations);
// Seen straight down the z axis from z = 5, with x to the right and 4 units from top to bottom. Without any shading:
// fronts are red, backs are blue, and the background is black.
Scene flat_scene(const std::vector<std::string>& equations);

Pixel to_pixel(const Color& color);
int channel(Pixel pixel, int index);
int difference(Pixel a, Pixel b);  // The largest over the channels.

// A Target's buffers. They start with values that no ray can have.
struct Shot : exact::Picture {
    explicit Shot(Size shot_size);

    Target target() { return {.pixels = pixels.data(), .depth = depth.data(), .normals = normals.data()}; }
    Pixel at(int column, int row) const { return pixels.at(row * size.width + column); }
    int count(Pixel color) const;
    int hits() const;

    std::vector<Pixel> pixels;
    FrameStats stats;
};

// How many pixels differ by more than `levels`.
int count_differences(const Shot& a, const Shot& b, int levels);
// The same for a flat_scene() and its colour at each (x, y). Pixels that the colour's edges touch are left out.
int count_differences(const Shot& shot, const std::function<Pixel(double, double)>& expected, int levels = 0);

struct Options {
    Size size = square;
    Tuning tuning = {};
    int samples = 1;
    std::vector<Mark> marks = {};
    bool transparent = false;
};

Shot shoot(Renderer& renderer, const Subject& subject, const Options& options = {});

class OnEachBackend : public testing::TestWithParam<BackendChoice> {
protected:
    void SetUp() override;

    Shot draw(const Subject& subject, const Options& options = {}) { return shoot(*renderer, subject, options); }
    Shot draw(const Scene& scene, const Options& options = {}) { return draw(Subject{scene}, options); }

    std::unique_ptr<Renderer> renderer;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a class.
#define ZEROSET_ON_EACH_BACKEND(suite)                                                                  \
    class suite : public OnEachBackend {};                                                              \
    INSTANTIATE_TEST_SUITE_P(Backends, suite, testing::Values(BackendChoice::cpu, BackendChoice::cuda), \
                             [](const auto& test) { return test.param == BackendChoice::cpu ? "Cpu" : "Cuda"; })
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace zeroset::test
