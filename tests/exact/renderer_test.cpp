// The renderer against the exact reference. The random scenes are set by the environment:
//   ZEROSET_SCENES    how many (40, or 8 of the dearest)
//   ZEROSET_SEED      the first one's seed; the others follow it (1)
//   ZEROSET_PIXELS    judged in each, or fewer where exact rays are dear (500)
//   ZEROSET_FAILURES  a folder in which to save those that fail, in place of printing them
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <mutex>

#include "app/api/open.hpp"
#include "app/formats/load.hpp"
#include "app/formats/save.hpp"
#include "tests/exact/harness.hpp"
#include "tests/exact/parallel.hpp"
#include "tests/exact/random_scene.hpp"

namespace zeroset::exact {
namespace {

int setting(const char* name, int fallback) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoi(text) : fallback;
}

// An exact ray's cost grows with the degree and with the length of the formula.
int affordable_pixels(const Model& model, int pixels) {
    constexpr double cheap_degree = 16;
    constexpr double cheap_length = 2500;
    constexpr int least_pixels = 24;
    const Form& form = model.surfaces.front().whole;
    const double length = form.written ? form.written->nodes.size() : form.expanded.term_count();
    const double cost = std::max(1.0, form.expanded.degree() / cheap_degree) * std::max(1.0, length / cheap_length);
    return std::max(least_pixels, static_cast<int>(pixels / cost));
}

std::string how_to_repeat(const RandomCase& made, int seed) {
    const Tuning& tuning = made.tuning;
    std::string text = fmt::format("seed {} ({}), block {}x{}, tile {}, working degree {}\n", seed, made.scene.title,
                                   tuning.block_width, tuning.block_height, tuning.tile_size, tuning.working_degree);
    const Size size{made.size.width, made.size.height};
    const char* folder = std::getenv("ZEROSET_FAILURES");
    if (folder == nullptr) return text + to_toml(made.scene, size);
    save_scene_as(made.scene, fmt::format("{}/seed-{}.toml", folder, seed), size);
    return text;
}

class EveryPixel : public testing::TestWithParam<BackendChoice> {
protected:
    void SetUp() override {
        try {
            renderer_ = std::make_unique<Renderer>(GetParam());
        } catch (const std::runtime_error& error) {
            if (GetParam() != BackendChoice::cuda) throw;
            GTEST_SKIP() << error.what();
        }
    }

    Renderer& renderer() { return *renderer_; }

    void expect_right(const std::string& name, const Subject& subject, Size size, int pixels) {
        const Picture picture = subject.draw(*renderer_, size);
        const Audit result = subject.judge(picture, affordable_pixels(subject.model(), pixels));
        EXPECT_TRUE(result.wrong.empty()) << name << ": " << result.report;
        EXPECT_GT(result.hits, 0) << name;
    }

    // Even sizes keep the middle rays off the coordinate axes, which some of these surfaces contain.
    void expect_folder_right(const std::string& folder, Size size = {200, 150}) {
        const std::vector<std::string> names = scene_names(folder);
        ASSERT_FALSE(names.empty());
        for (const std::string& name : names) {
            expect_right(name, Subject::from_file(fmt::format("{}/{}.toml", folder, name)), size, 1000);
        }
    }

    void expect_formula_right(const std::string& formula) {
        Scene scene;
        scene.surfaces.push_back({.equation = {formula}});
        expect_right(formula, Subject{scene}, {48, 36}, 400);
    }

    void expect_random_scenes_right(RandomCase (*make)(std::uint64_t), int usual_count = 40) {
        const int count = setting("ZEROSET_SCENES", usual_count);
        const int first_seed = setting("ZEROSET_SEED", 1);
        std::atomic<int> showing = 0;
        std::atomic<long> hits = 0;
        parallel_for(count, [&](std::size_t index) {
            const int seed = first_seed + static_cast<int>(index);
            const int found = expect_case_right(make(seed), seed);
            showing += found > 0 ? 1 : 0;
            hits += found;
        });
        fmt::print("{} scenes, of which {} show a surface, in {} judged pixels\n", count, showing.load(), hits.load());
        EXPECT_GE(showing, count / 2);
    }

private:
    // Returns how many of the judged pixels show a surface.
    int expect_case_right(RandomCase made, int seed) {
        try {
            const Subject subject{made.scene};
            std::unique_lock lock{renderer_mutex_};
            if (renderer_->objection(made.tuning)) made.tuning.block_width = made.tuning.block_height = 0;
            const Picture picture = subject.draw(*renderer_, made.size, made.tuning);
            lock.unlock();
            const int pixels = affordable_pixels(subject.model(), setting("ZEROSET_PIXELS", 500));
            const Audit result = subject.judge(picture, pixels);
            EXPECT_TRUE(result.wrong.empty()) << result.report << how_to_repeat(made, seed);
            return result.hits;
        } catch (const std::exception& error) {
            ADD_FAILURE() << error.what() << '\n' << how_to_repeat(made, seed);
            return 0;
        }
    }

    std::unique_ptr<Renderer> renderer_;
    std::mutex renderer_mutex_;
};

TEST_P(EveryPixel, OfTheSpeedScenes) { expect_folder_right("speed"); }
TEST_P(EveryPixel, OfTheHardScenes) { expect_folder_right("hard"); }
TEST_P(EveryPixel, OfTheReportedScenes) { expect_folder_right("reported"); }

// They are cast in several stretches of depth, but only at a size where cells pay.
TEST_P(EveryPixel, OfTheCliffs) { expect_folder_right("cliffs", {1280, 960}); }

// The size decides the tiles, the layers and the regions.
TEST_P(EveryPixel, OfTheSpeedScenesAt4K) { expect_folder_right("speed", {3840, 2160}); }

TEST_P(EveryPixel, OfTheGallery) {
    int scenes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{source_path("scenes")}) {
        if (entry.path().extension() != ".toml") continue;
        Scene scene = open_scene(load_file(entry.path())).scene;
        scene.lighting = {};  // It changes neither depths nor normals, and would take most of the time.
        expect_right(entry.path().stem(), Subject{scene}, {320, 240}, 300);
        ++scenes;
    }
    EXPECT_GT(scenes, 50);
}

TEST_P(EveryPixel, OfDensePolynomialsOfHighDegree) { expect_random_scenes_right(charted_case, 8); }

TEST_P(EveryPixel, OfADensePolynomialIsNearlyAlwaysSettledByItsCharts) {
    for (const bool weighted : {false, true}) {
        const Subject subject{dense_scene(34, weighted)};
        const FrameStats stats =
            renderer().draw({.scene = subject.scene, .geometry = *subject.geometry(), .size = {96, 72}}, {});
        EXPECT_GT(stats.doubtful_pixels, 3000);
        EXPECT_LT(stats.open_pixels, stats.doubtful_pixels / 100);
    }
}

TEST_P(EveryPixel, OfSheetsThatNearlyTouch) {
    for (const char* sheet : {"(x^2 + 2*y^2 + z^2 - 1)", "(x^3 - 2*x*y*z + y^2 - z - 0.3)"}) {
        for (const int digits : {5, 7, 9, 12, 14, 20}) {
            expect_formula_right(fmt::format("{0}*({0} - 1e-{1})", sheet, digits));
            expect_formula_right(fmt::format("{0}^3 - 1e-{1}*{0}", sheet, digits));
        }
    }
}

TEST_P(EveryPixel, OfSheetsWithATinyGradient) {
    expect_formula_right("(x^2 + y^2 + 4*z^2 - 1)^2 - 1e-44");
    expect_formula_right("(x^2 + y^2 + 1.4*z^2 - 1)^3 + 1e-48*(z^4 - x)");
    expect_random_scenes_right(faint_case);
}

// Two sheets where z > 0, and none elsewhere, though f comes within a step of the ray's parameter of a double zero.
TEST_P(EveryPixel, OfNearMissesFinerThanADouble) {
    for (const int digits : {36, 50, 60}) {
        expect_formula_right(fmt::format("(x^2 + y^2 + 4*z^2 - 1)^2 - 1e-{}*z", digits));
    }
}

// Rays graze it there, so the least sideways shift moves their zeros far.
TEST_P(EveryPixel, OfAThinShellsOutlineInADeepZoom) {
    Scene scene;
    scene.surfaces.push_back({.equation = {"(x^2 + y^2 + z^2 - 1)^2 - 2e-44"}});
    scene.camera = {
        .position = {-1.8, 2.6, 4}, .target = {0.6, 0.8, 0}, .projection = Camera::Projection::orthographic};
    for (const double height : {1e-4, 1e-7, 1e-9}) {
        scene.camera.height = height;
        expect_right(fmt::format("height {}", height), Subject{scene}, {16, 12}, 192);
    }
}

TEST_P(EveryPixel, OfRandomScenes) { expect_random_scenes_right(random_case); }

INSTANTIATE_TEST_SUITE_P(Backends, EveryPixel, testing::Values(BackendChoice::cpu, BackendChoice::cuda),
                         [](const auto& test) { return test.param == BackendChoice::cpu ? "Cpu" : "Cuda"; });

}  // namespace
}  // namespace zeroset::exact
