// How a frame is cut up, and what was drawn before it, must not show in the picture.
#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <thread>

#include "app/base/cancelled.hpp"
#include "kernels/frustum/tuned.hpp"
#include "tests/render/support.hpp"
#include "tests/support/files.hpp"

namespace zeroset::test {
namespace {

ZEROSET_ON_EACH_BACKEND(Frames);

constexpr Size awkward{101, 67};
// A normal may be off by most of a degree, which shows most in a highlight.
constexpr int shading_slack = 12;

void expect_right(const Subject& subject, const Shot& shot, int pixels = 150) {
    const exact::Audit audit = subject.judge(shot, pixels);
    EXPECT_TRUE(audit.wrong.empty()) << audit.report;
    constexpr Pixel default_background = 0xff1f1a17;
    EXPECT_EQ(std::ssize(shot.pixels) - shot.count(default_background), shot.hits());
}

Subject chmutov(int degree) {
    return Subject{lit_scene({fmt::format("chebyshev({0}, x) + chebyshev({0}, y) + chebyshev({0}, z) + 0.3", degree)})};
}

// Takes every path of the lighting pass.
Scene busy_scene() {
    Scene scene = lit_scene({cayley_cubic, "(x^2 + y^2 + z^2 - 0.3)^2"});
    scene.surfaces[0].opacity = 0.6;
    scene.curves.push_back({.equation = {"z - 0.3"}});
    scene.clip.inequalities.push_back({"3 - x^2 - y^2"});
    scene.lighting.shadows = scene.lighting.occlusion = true;
    return scene;
}

TEST_P(Frames, OfAnySize) {
    const Subject subject = chmutov(4);
    for (const Size size : {Size{1, 1}, {1, 131}, {131, 1}, {2, 3}, {33, 31}, {799, 451}, {32768, 2}}) {
        SCOPED_TRACE(fmt::format("{}x{}", size.width, size.height));
        expect_right(subject, draw(subject, {.size = size}));
        expect_right(subject, draw(subject, {.size = size, .tuning = {.working_degree = 4}}));
    }
}

TEST_P(Frames, WithMoreCellsThanFitAreDrawnInParts) {
    Subject subject{lit_scene({cayley_cubic})};
    subject.scene.camera.fov = 18;
    expect_right(subject, draw(subject, {.size = {1601, 1500}, .tuning = {.tile_size = 8}}), 400);
}

TEST_P(Frames, WithAnyBlockAndTile) {
    Subject subject{lit_scene({cayley_cubic})};
    // So that even the largest tiles settle most of their pixels themselves.
    subject.scene.camera.projection = Camera::Projection::orthographic;
    const Size size{333, 211};
    const Shot usual = draw(subject, {.size = size});
    expect_right(subject, usual);
    for (const Size block : {Size{1, 1}, {7, 3}, {24, 4}, {32, 32}, {1024, 1}, {1, 1024}, {5, 127}}) {
        for (const int tile : tile_sizes) {
            SCOPED_TRACE(fmt::format("block {}x{}, tile {}", block.width, block.height, tile));
            const Shot shot = draw(subject, {.size = size, .tuning = {block.width, block.height, tile, 0}});
            EXPECT_EQ(shot.stats.used, (Tuning{block.width, block.height, tile, shot.stats.used.working_degree}));
            EXPECT_LT(shot.stats.doubtful_pixels, shot.hits() / 2);
            expect_right(subject, shot, 50);
            EXPECT_EQ(count_differences(shot, usual, shading_slack), 0);
        }
    }
}

TEST_P(Frames, AtAnyWorkingDegreeThoughLowOnesLeaveMoreDoubt) {
    const Subject subject = chmutov(5);
    std::vector<int> doubts{0};
    for (int degree = 1; degree <= max_working_degree; ++degree) {
        SCOPED_TRACE(degree);
        const Shot shot = draw(subject, {.size = {301, 199}, .tuning = {.tile_size = 8, .working_degree = degree}});
        expect_right(subject, shot);
        EXPECT_GT(shot.stats.cells, 0);
        EXPECT_EQ(shot.stats.unsettled_pixels, 0);
        doubts.push_back(shot.stats.doubtful_pixels);
    }
    EXPECT_GT(doubts[1], doubts[3]);
    EXPECT_GT(doubts[2], 10 * doubts[6]);
}

TEST_P(Frames, SettleMostDoubtsThroughTheirBricksAndTheRestByTheFormula) {
    const Subject subject = chmutov(16);
    // The same renderer takes another way after a frame that left something open.
    for (int frame = 0; frame < 2; ++frame) {
        const Shot shot = draw(subject, {.size = {400, 300}, .tuning = {.tile_size = 8, .working_degree = 7}});
        expect_right(subject, shot);
        EXPECT_GT(shot.stats.open_pixels, 0);
        EXPECT_LT(shot.stats.open_pixels, shot.stats.doubtful_pixels / 2);
        EXPECT_EQ(shot.stats.unsettled_pixels, 0);
    }
}

TEST_P(Frames, WithTooManyDoubtsForASecondLook) {
    Subject subject{lit_scene({ball})};
    subject.scene.camera.fov = 15;
    const Shot shot = draw(subject, {.size = {700, 600}, .tuning = {.tile_size = 64, .working_degree = 1}});
    EXPECT_GT(shot.stats.doubtful_pixels, most_second_looks);
    EXPECT_EQ(shot.stats.open_pixels, 0);
    expect_right(subject, shot);
}

TEST_P(Frames, OfAnySurfaceDegree) {
    for (int degree = 1; degree <= 16; ++degree) {
        SCOPED_TRACE(degree);
        const Subject subject = chmutov(degree);
        for (const int working_degree : {0, 1 + degree % max_working_degree}) {
            const Shot shot = draw(subject, {.size = awkward, .tuning = {.working_degree = working_degree}});
            expect_right(subject, shot, 100);
            EXPECT_GT(shot.hits(), 500);
        }
    }
}

TEST_P(Frames, RefuseIllegalTunings) {
    const Subject subject{flat_scene({ball})};
    for (const Tuning tuning : {Tuning{33, 32, 0, 0},
                                {1025, 1, 0, 0},
                                {-1, 4, 0, 0},
                                {-8, -8, 0, 0},
                                {65536, 65536, 0, 0},
                                {0, 0, 12, 0},
                                {0, 0, -8, 0},
                                {0, 0, 128, 0},
                                {0, 0, 0, -1},
                                {0, 0, 0, max_working_degree + 1}}) {
        EXPECT_TRUE(renderer->objection(tuning));
        EXPECT_THROW(draw(subject, {.tuning = tuning}), InputError);
    }
}

TEST_P(Frames, RunWithTheLargestBlockThatIsNotRefused) {
    const Subject subject = chmutov(7);
    for (int degree = 0; degree <= max_working_degree; ++degree) {
        Tuning tuning{1024, 1, 16, degree};
        while (tuning.block_width > 1 && renderer->objection(tuning)) --tuning.block_width;
        EXPECT_GE(tuning.block_width, 256);
        expect_right(subject, draw(subject, {.size = awkward, .tuning = tuning}), 40);
    }
}

// In bands of 23 rows, in slices of 9.
Shot draw_in_parts(Renderer& renderer, const Subject& subject, const Options& options) {
    const Size size = options.size;
    Shot shot{size};
    for (int top = 0; top < size.height; top += 23) {
        const Rows band{top, std::min(23, size.height - top)};
        for (int sample = 0; sample < options.samples; ++sample) {
            for (int first = top; first < top + band.count; first += 9) {
                const Rows slice{first, std::min(9, top + band.count - first)};
                Target target{.pixels = &shot.pixels[top * size.width]};
                if (sample == 0) {
                    target.depth = &shot.depth[top * size.width];
                    target.normals = &shot.normals[3 * top * size.width];
                }
                renderer.draw(
                    {subject.scene, *subject.geometry(), size, band, slice, sample, options.samples, options.marks},
                    target);
            }
        }
    }
    return shot;
}

TEST_P(Frames, InBandsAndSlicesEqualTheWhole) {
    const Subject plain = chmutov(4);
    const Shot parts = draw_in_parts(*renderer, plain, {.size = awkward});
    expect_right(plain, parts);
    EXPECT_EQ(count_differences(parts, draw(plain, {.size = awkward}), shading_slack), 0);

    const Subject busy{busy_scene()};
    const Options options{.size = awkward, .samples = 3, .marks = {{{-2, 1, -2}, {2, 0, 2}}}};
    // A hit that moves within its tolerance can cross the edge of a shadow or a curve.
    EXPECT_LE(count_differences(draw_in_parts(*renderer, busy, options), draw(busy, options), shading_slack), 20);
}

TEST_P(Frames, LeaveTheRowsBesideASliceAlone) {
    for (const Subject& subject : {Subject{flat_scene({ball})}, Subject{busy_scene()}}) {
        Shot shot{awkward};
        const Pixel poison = shot.pixels.front();
        renderer->draw({subject.scene, *subject.geometry(), awkward, {}, Rows{29, 5}}, shot.target());
        for (int i = 0; i < std::ssize(shot.pixels); ++i) {
            const bool outside = i < 29 * awkward.width || i >= 34 * awkward.width;
            ASSERT_EQ(shot.pixels[i] == poison, outside) << i;
            ASSERT_EQ(std::isnan(shot.depth[i]), outside) << i;
            ASSERT_EQ(std::isnan(shot.normals[3 * i]), outside) << i;
        }
    }
}

TEST_P(Frames, KeepNothingOfTheFrameBefore) {
    Scene wall = flat_scene({"z - 1", "z"});
    wall.clip.radius = 4;
    wall.surfaces[0].front.color = {0, 1, 0};
    for (const Scene& scene : {lit_scene({cayley_cubic}), lit_scene({"x^2 + 1"}), lit_scene({"1"}), busy_scene()}) {
        for (const int samples : {1, 2}) {
            const Options options{.size = awkward, .samples = samples};
            Renderer fresh{GetParam()};
            const Shot expected = shoot(fresh, Subject{scene}, options);
            ASSERT_EQ(draw(wall, options).count(green), awkward.width * awkward.height);
            const Shot shot = draw(scene, options);
            EXPECT_EQ(count_differences(shot, expected, 0), 0);
            EXPECT_TRUE(shot.depth == expected.depth);
            EXPECT_TRUE(shot.normals == expected.normals);
        }
    }
}

TEST_P(Frames, HaveTheSamePixelsWithoutDepthAndNormals) {
    const Subject subject = chmutov(6);
    Shot shot{awkward};
    renderer->draw({subject.scene, *subject.geometry(), awkward}, {.pixels = shot.pixels.data()});
    EXPECT_EQ(count_differences(shot, draw(subject, {.size = awkward}), 0), 0);
}

TEST_P(Frames, TakeNoMoreMemoryAsTheCameraTurns) {
    Subject subject = chmutov(6);
    const std::size_t first = draw(subject, {.size = awkward}).stats.memory;
    EXPECT_GT(first, 0U);
    for (int step = 0; step < 20; ++step) {
        subject.scene.camera.position = {7 * std::cos(step), 7 * std::sin(step), 3.2};
        EXPECT_EQ(draw(subject, {.size = awkward}).stats.memory, first);
    }
}

TEST_P(Frames, CanBeCancelledAndDrawnAgain) {
    const Subject subject{busy_scene()};
    const Shot before = draw(subject);
    for (const int delay : {0, 2, 30}) {
        std::stop_source source;
        const std::jthread canceller{[&] {
            std::this_thread::sleep_for(std::chrono::milliseconds{delay});
            source.request_stop();
        }};
        const Frame frame{
            .scene = subject.scene, .geometry = *subject.geometry(), .size = {1500, 1000}, .stop = source.get_token()};
        const auto draw_many = [&] {
            for (int pass = 0; pass < 10000; ++pass) renderer->draw(frame, {});
        };
        EXPECT_THROW(draw_many(), Cancelled);
        EXPECT_EQ(count_differences(draw(subject), before, 0), 0);
    }
}

TEST(NarrowerCpuBuilds, DrawTheSamePictures) {
    Renderer widest{BackendChoice::cpu};
    const Subject busy{busy_scene()};
    for (const char* ceiling : {"baseline", "avx2"}) {
        SCOPED_TRACE(ceiling);
        const ScopedEnvironment setting{"ZEROSET_CPU", ceiling};
        Renderer narrow{BackendChoice::cpu};
        EXPECT_EQ(narrow.info().device.find("512"), std::string::npos) << narrow.info().device;
        for (const int degree : {2, 5, 8, 13, 24}) {
            const Subject subject = chmutov(degree);
            const Shot shot = shoot(narrow, subject, {.size = awkward});
            expect_right(subject, shot, 100);
            EXPECT_EQ(count_differences(shot, shoot(widest, subject, {.size = awkward}), shading_slack), 0);
        }
        EXPECT_LE(count_differences(shoot(narrow, busy), shoot(widest, busy), shading_slack), 10);
    }
}

}  // namespace
}  // namespace zeroset::test
