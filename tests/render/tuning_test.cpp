#include <set>
#include <thread>

#include "app/api/study.hpp"
#include "app/base/folders.hpp"
#include "app/base/paths.hpp"
#include "app/render/autotune.hpp"
#include "app/render/frame_timer.hpp"
#include "tests/support/drawing.hpp"

namespace zeroset::test {
namespace {

using namespace std::chrono_literals;

TEST(FrameTimer, TimesThePlainFrameFromAMovingCamera) {
    Scene scene = ball_scene();
    scene.lighting.shadows = scene.lighting.occlusion = true;
    std::set<double> places;
    int drawn = 0;
    const auto draw = [&](const Scene& moved, bool time_stages) {
        EXPECT_FALSE(moved.lighting.shadows || moved.lighting.occlusion || time_stages);
        EXPECT_NEAR(moved.camera.position.x, 5, 0.01);
        places.insert(moved.camera.position.y);
        std::this_thread::sleep_for(++drawn == 25 ? 600ms : 1ms);  // One stall, which a mean would show.
        return FrameStats{.used = {}, .unsettled_pixels = drawn == 23 ? 5 : 0};
    };
    const FrameTiming timing = time_frames(draw, scene, {.frames = 9, .budget = 60s});
    EXPECT_EQ(timing.frames, 9);
    EXPECT_GT(drawn, 9);
    EXPECT_EQ(places.size(), drawn);
    EXPECT_GE(timing.ms, 1);
    EXPECT_LT(timing.ms, 60);
    EXPECT_EQ(timing.stats.unsettled_pixels, 5);
}

TEST(FrameTimer, KeepsToItsBudgetAndTakesStagesFromFramesOfTheirOwn) {
    const auto draw = [](const Scene&, bool time_stages) {
        return FrameStats{.used = {}, .stages = {time_stages ? 2.0F : 0.0F}};
    };
    const FrameTiming timing = time_frames(draw, ball_scene(), {.budget = 0s, .stages = true});
    EXPECT_EQ(timing.frames, 3);
    EXPECT_EQ(timing.stats.stages[0], 2);
}

TEST(Autotune, ABlockShapeMustServeAllScenes) {
    const auto sweep = [](double narrow, double square, double wide) {
        return TuningSweep{.size = {},
                           .rows = {{8, 4, {}, narrow}, {8, 8, {}, square}, {32, 4, {}, wide}, {64, 64}},
                           .default_ms = 1,
                           .best = {}};
    };
    EXPECT_EQ(best_block_shape(std::vector{sweep(0.7, 0.8, 1)}), (Tuning{8, 4}));
    EXPECT_EQ(best_block_shape(std::vector{sweep(0.7, 0.8, 1), sweep(1.5, 0.9, 1)}), (Tuning{8, 8}));
    EXPECT_EQ(best_block_shape(std::vector{sweep(0.99, 1.2, 1)}), Tuning{});
}

TEST(Autotune, HeatRunsFromGreenToRedOverTheTimesThatAreShown) {
    const auto scale_of = [](double least, double most) {
        return HeatScale::of_shapes({.size = {}, .rows = {{8, 4, {most, {}, least}}}, .best = {}});
    };
    const HeatScale narrow = scale_of(1, 1.21);
    const HeatScale wide = scale_of(5, 500);
    EXPECT_GT(narrow.color(1).g, 2 * narrow.color(1).r);
    EXPECT_GT(narrow.color(1.21).r, 2 * narrow.color(1.21).g);
    for (const auto& [in_narrow, in_wide] : {std::pair{1.0, 5.0}, {1.1, 50.0}, {1.21, 500.0}}) {
        EXPECT_NEAR(narrow.color(in_narrow).g, wide.color(in_wide).g, 1e-9);
    }
    const Color noise = scale_of(1, 1.01).color(1.01);
    EXPECT_GT(noise.g, 1.5 * noise.r);
}

class Tuner : public ExportTest {
protected:
    ScopedEnvironment config{"XDG_CONFIG_HOME", folder.path()};
};
INSTANTIATE_TEST_SUITE_P(On, Tuner, both_backends(), backend_name);

TEST_P(Tuner, SweepsEveryLegalShape) {
    const Scene scene = ball_scene();
    const TuningSweep sweep = sweep_tunings(*renderer, scene, *Study{scene}.geometry(), {64, 48});
    ASSERT_EQ(sweep.rows.size() > 1, renderer->info().cuda);
    for (const TuningSweep::Row& row : sweep.rows) {
        for (std::size_t i = 0; i < tile_sizes.size(); ++i) {
            EXPECT_EQ(row.ms[i] > 0, !renderer->objection({row.block_width, row.block_height, tile_sizes[i]}));
        }
    }
    EXPECT_GT(sweep.best_ms, 0);
    EXPECT_LE(sweep.best_ms, sweep.default_ms);
    Tuning best = sweep.best;
    best.working_degree = sweep.best_degree;
    EXPECT_FALSE(renderer->objection(best));
    EXPECT_GE(std::ranges::count_if(sweep.degree_ms, [](const auto& ms) { return ms > 0; }), 2);
    if (sweep.best_degree > 0) {
        EXPECT_LT(sweep.degree_ms.at(sweep.best_degree - 1), sweep.best_ms);
    }
}

TEST_P(Tuner, ReportsTheWorkingDegreeInUse) {
    const auto degree_used = [this](const std::string& equation, int asked) {
        Scene scene = ball_scene();
        scene.surfaces[0].equation = {equation};
        const auto geometry = Study{scene}.geometry();
        const Frame frame{.scene = scene, .geometry = *geometry, .size = {160, 120}, .tuning = {0, 0, 0, asked}};
        return renderer->draw(frame, {}).used.working_degree;
    };
    EXPECT_GT(degree_used("x^2 + y^2 + z^2 - 1", 0), 1);
    EXPECT_GT(degree_used("chebyshev(12, x) + chebyshev(12, y) + chebyshev(12, z)", 0),
              degree_used("x^2 + y^2 + z^2 - 1", 0));
    EXPECT_EQ(degree_used("x^8 + y^8 + z^8 - 1", 3), 3);
    EXPECT_EQ(degree_used("1", 3), 0);  // Which has no cells.
}

TEST_P(Tuner, RemembersTheBlockOnlyAndKeepsOtherDevices) {
    folder.write("zeroset/tuning.toml", "version = 1\n[device.'Another card']\nblock = [32, 2]\n");
    EXPECT_EQ(with_remembered_tuning(*renderer), Tuning{});
    remember_tuning(*renderer, {16, 8, 64, 3});
    EXPECT_EQ(with_remembered_tuning(*renderer), (Tuning{16, 8}));
    EXPECT_EQ(with_remembered_tuning(*renderer, {.tile_size = 32}), (Tuning{16, 8, 32}));
    EXPECT_EQ(with_remembered_tuning(*renderer, {8, 4}), (Tuning{8, 4}));
    EXPECT_THAT(read_file(folder / "zeroset/tuning.toml"), ::testing::HasSubstr("Another card"));
}

TEST_P(Tuner, IgnoresDamagedSettingsAndSparesNewerOnes) {
    const std::string entry = "[device.'" + renderer->info().device + "']\nblock = ";
    for (const std::string& text :
         {std::string("= ["), "version = 1\n" + entry + "'wide'", "version = 1\n" + entry + "[-1, 4096]"}) {
        folder.write("zeroset/tuning.toml", text);
        EXPECT_EQ(with_remembered_tuning(*renderer), Tuning{}) << text;
    }
    const std::string newer = "version = 2\n" + entry + "[16, 8]";
    const std::string path = folder.write("zeroset/tuning.toml", newer);
    EXPECT_EQ(with_remembered_tuning(*renderer), Tuning{});
    EXPECT_THROW(remember_tuning(*renderer, {8, 8}), std::runtime_error);
    EXPECT_EQ(read_file(path), newer);
}

TEST(Folders, FollowTheXdgSpecification) {
    const ScopedEnvironment home("HOME", "/home/ada");
    const ScopedEnvironment config("XDG_CONFIG_HOME", "/settings");
    const ScopedEnvironment state("XDG_STATE_HOME", "relative");
    const ScopedEnvironment cache("XDG_CACHE_HOME", "");
    EXPECT_EQ(config_folder(), "/settings/zeroset");
    EXPECT_EQ(state_folder(), "/home/ada/.local/state/zeroset");
    EXPECT_EQ(cache_folder(), "/home/ada/.cache/zeroset");
}

TEST(Folders, TheGalleryIsTheCheckoutsUnlessChosen) {
    const ScopedEnvironment unchosen("ZEROSET_GALLERY", "");
    EXPECT_TRUE(same_file(gallery_folder(), ZEROSET_SOURCE_DIR "/scenes"));
    const ScopedEnvironment chosen("ZEROSET_GALLERY", "/exhibition");
    EXPECT_EQ(gallery_folder(), "/exhibition");
}

}  // namespace
}  // namespace zeroset::test
