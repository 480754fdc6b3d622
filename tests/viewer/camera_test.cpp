#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <random>

#include "app/api/camera_control.hpp"
#include "app/viewer/core/player.hpp"
#include "app/viewer/core/refinement.hpp"

namespace zeroset::viewer {
namespace {

constexpr Size picture{800, 600};
constexpr Pixel middle{400, 300};

Pixel place_of(const Camera& camera, const Vec3& point) { return project(camera, picture, point).value_or(Pixel{NAN}); }

class EitherProjection : public testing::TestWithParam<Camera::Projection> {
protected:
    Camera camera{.projection = GetParam()};
};
INSTANTIATE_TEST_SUITE_P(Camera, EitherProjection,
                         testing::Values(Camera::Projection::perspective, Camera::Projection::orthographic));

TEST(Camera, ProjectsAsTheSceneFormatDefinesRays) {
    const Camera camera{.position = {0, -1, 0}, .fov = 90};
    const Pixel place = place_of(camera, {1, 1, 0.5});  // Two deep, where the view is four high.
    EXPECT_NEAR(place.x, 400 + 150, 1e-9);
    EXPECT_NEAR(place.y, 300 - 75, 1e-9);
    EXPECT_FALSE(project(camera, picture, {0, -2, 0}));
}

TEST_P(EitherProjection, TheNearSideFollowsADrag) {
    const Vec3 near_side = glm::normalize(camera.position);
    for (const Pixel drag : {Pixel{30, 0}, Pixel{0, 30}, Pixel{-20, 20}}) {
        const Camera after = turned(camera, picture, drag);
        EXPECT_NEAR(glm::dot(glm::normalize(place_of(after, near_side) - middle), glm::normalize(drag)), 1, 1e-9);
    }
}

TEST_P(EitherProjection, TurningOverThePolesKeepsDistanceAndTarget) {
    std::mt19937 random{1};
    std::uniform_real_distribution<double> drag{-200, 200};
    const double distance = glm::length(camera.position);
    for (int i = 0; i < 2000; ++i) camera = turned(camera, picture, {drag(random), drag(random)});
    EXPECT_NEAR(glm::length(camera.position), distance, 1e-10);
    EXPECT_NEAR(glm::dot(camera.up, camera.position), 0, 1e-10);
    EXPECT_EQ(camera.target, Vec3{0});
}

TEST_P(EitherProjection, UprightTurningFollowsTheDragAndKeepsZUp) {
    const Vec3 near_side = glm::normalize(camera.position);
    EXPECT_GT(place_of(turned_upright(camera, picture, {30, 0}), near_side).x, middle.x + 10);
    EXPECT_GT(place_of(turned_upright(camera, picture, {0, 30}), near_side).y, middle.y + 10);

    std::mt19937 random{4};
    std::uniform_real_distribution<double> drag{-400, 400};
    const double distance = glm::length(camera.position);
    camera = seen_from(camera, {0, 0, 1});
    for (int i = 0; i < 500; ++i) {
        camera = turned_upright(camera, picture, {drag(random), drag(random)});
        const Pixel top = place_of(camera, {0, 0, 1});
        ASSERT_NEAR(top.x, middle.x, 1e-6);
        ASSERT_LT(top.y, middle.y);
    }
    EXPECT_NEAR(glm::length(camera.position), distance, 1e-10);
}

TEST_P(EitherProjection, PanningCarriesTheTargetWithThePointer) {
    EXPECT_LT(glm::distance(place_of(panned(camera, picture, {25, -40}), Vec3{0}), Pixel{425, 260}), 1e-9);
}

TEST_P(EitherProjection, APointStaysUnderThePointerThroughABillionfoldZoom) {
    const Vec3 node{0.809, 0.5, -0.309};
    const Pixel pointer = place_of(camera, node);
    const double height = view_height(camera);
    while (view_height(camera) > height / 1e9) {
        const Zoom zoom = zoomed(camera, {}, picture, node, 1.2);
        ASSERT_EQ(zoom.limit, Zoom::Limit::none);
        camera = zoom.camera;
    }
    EXPECT_LT(glm::distance(place_of(camera, node), pointer), 0.5);
    // Turning now pivots at the point's depth, so it stays in the picture.
    EXPECT_LT(glm::distance(place_of(turned(camera, picture, {200, 0}), node), middle), 300);
}

TEST_P(EitherProjection, ZoomStopsJustBeforeAPixelSpansAThousandUlps) {
    const Vec3 far_away{1e6, 0, 0};
    camera.position += far_away;
    camera.target = far_away;
    Zoom zoom{camera};
    for (int i = 0; i < 1000 && zoom.limit == Zoom::Limit::none; ++i) {
        zoom = zoomed(zoom.camera, {.center = far_away}, picture, far_away, 1.2);
    }
    const double ulps = pixel_span(zoom.camera, picture) / (std::nextafter(1e6, 2e6) - 1e6);
    EXPECT_EQ(zoom.limit, Zoom::Limit::precision);
    EXPECT_GE(ulps, 1000);
    EXPECT_LT(ulps, 1201);
}

TEST_P(EitherProjection, ZoomEndsBothWaysAtTheOrigin) {
    for (const double factor : {2.0, 0.5}) {
        Zoom zoom{camera};
        for (int i = 0; i < 100; ++i) zoom = zoomed(zoom.camera, {}, picture, Vec3{0}, factor);
        EXPECT_EQ(zoom.limit, factor > 1 ? Zoom::Limit::precision : Zoom::Limit::distance);
    }
}

TEST_P(EitherProjection, AFlightKeepsItsGoalInThePicture) {
    const Vec3 goal{1, -0.5, 0.7};
    const Camera to = close_up(camera, goal, 1e-6);
    for (int i = 0; i <= 20; ++i) {
        EXPECT_LT(glm::distance(place_of(camera_between(camera, to, i / 20.0), goal), middle), 300) << i;
    }
    EXPECT_EQ(camera_between(camera, to, 1), to);
}

TEST(Camera, ChangingProjectionKeepsTheSize) {
    const Camera parallel = with_projection({}, Camera::Projection::orthographic);
    EXPECT_NEAR(parallel.height, view_height({}), 1e-12);
    EXPECT_NEAR(view_height(with_projection(parallel, Camera::Projection::perspective)), view_height({}), 1e-12);
}

TEST(Player, StoppingKeepsTheCameraAndRestoresTheSliders) {
    Scene scene;
    scene.parameters = {{"a", 7}};
    Player player;
    player.animation = {.turntable = true, .sweeps = {{"a", 0, 1}, {"gone", 0, 1}}, .frames = 60};
    player.play(10);
    player.update(scene, 11);
    const Scene halfway = player.live_scene(scene);
    EXPECT_DOUBLE_EQ(halfway.parameters[0].value, 0.5);
    EXPECT_LT(halfway.camera.position.x, 0);
    player.stop(scene);
    EXPECT_EQ(player.live_scene(scene).camera, halfway.camera);
    EXPECT_EQ(player.live_scene(scene).parameters[0].value, 7);
}

TEST(Player, AFlightGivesWayToTheUser) {
    Scene scene;
    Player player;
    player.fly(scene, close_up(scene.camera, {1, 0, 0}, 0.1), 0);
    player.update(scene, 0.2);
    const Camera taken = scene.camera = panned(scene.camera, picture, {5, 5});
    player.update(scene, 0.4);
    EXPECT_EQ(scene.camera, taken);
    EXPECT_FALSE(player.flying());
}

double cost_of(const RefinementStep& step, double seconds_per_pixel) {
    const double for_light = step.light == LightEffort::full ? 1 : step.light == LightEffort::reduced ? 0.8 : 0.35;
    return for_light * seconds_per_pixel * step.size.width * step.size.height * step.samples;
}

// Draws a resting view to the end, on an imagined device.
std::vector<RefinementStep> refine(Refinement& refinement, double seconds_per_pixel) {
    std::vector<RefinementStep> steps;
    refinement.restart({1920, 1080});
    while (const auto step = refinement.next(true)) {
        refinement.finish(*step, cost_of(*step, seconds_per_pixel));
        steps.push_back(*step);
    }
    return steps;
}

TEST(Refinement, EveryDeviceGetsEachSampleOnceAndThenRests) {
    for (const double cost : {1e-11, 1e-9, 3e-8, 1e-6, 1e-4}) {
        Refinement refinement{64, 1e-9};
        int next_sample = 0;
        for (const RefinementStep& step : refine(refinement, cost)) {
            EXPECT_EQ(step.first_sample, next_sample);
            if (!step.averaged) continue;
            EXPECT_EQ(step.size, (Size{1920, 1080}));
            next_sample += step.samples;
        }
        EXPECT_EQ(next_sample, 64);
        EXPECT_TRUE(refinement.settled());
    }
}

TEST(Refinement, AHeavyFrameStartsCoarseAndIsSliced) {
    constexpr double cost = 3e-7;
    Refinement refinement{16, 1e-9};
    refine(refinement, cost);
    const std::vector<RefinementStep> steps = refine(refinement, cost);
    EXPECT_LE(cost_of(steps.front(), cost), Refinement::frame_budget);
    EXPECT_GT(cost_of(steps.front(), cost), Refinement::frame_budget / 3);
    EXPECT_LT(steps.back().slice_rows * 1920 * cost, 0.05);
}

TEST(Refinement, GivesUpLightBeforePixelsAndHasItAllAtRest) {
    int unlit_and_sharp = 0;
    for (double cost = 1e-9; cost < 1e-6; cost *= 1.2) {
        Refinement refinement{16, 1e-9};
        refine(refinement, cost);
        const std::vector<RefinementStep> steps = refine(refinement, cost);
        const RefinementStep& first = steps.front();
        EXPECT_TRUE(first.coarseness == 1 || first.light == LightEffort::none) << cost;
        unlit_and_sharp += first.coarseness == 1 && first.light == LightEffort::none ? 1 : 0;
        for (const RefinementStep& step : steps) EXPECT_TRUE(!step.averaged || step.light == LightEffort::full);
    }
    EXPECT_GT(unlit_and_sharp, 0);
}

TEST(Refinement, LightDoesNotFlickerWhileASliderMakesItDear) {
    Refinement refinement{16, 1e-8};
    std::vector<LightEffort> efforts;
    for (int frame = 0; frame < 20; ++frame) {
        refinement.restart({1920, 1080});
        const RefinementStep step = refinement.next(false).value_or(RefinementStep{});
        refinement.finish(step, cost_of(step, 1e-8) + (step.light == LightEffort::none ? 0 : 0.2));
        efforts.push_back(step.light);
    }
    EXPECT_TRUE(std::ranges::is_sorted(efforts));
    EXPECT_EQ(efforts.back(), LightEffort::none);
}

TEST(Refinement, AQuickFrameIsSharpAtOnceAndSettlesInFewShowings) {
    Refinement refinement{64, 2e-9};
    const std::vector<RefinementStep> steps = refine(refinement, 2e-9);
    EXPECT_EQ(steps.front().coarseness, 1);
    EXPECT_FALSE(steps.front().averaged);
    EXPECT_LE(steps.size(), 6U);
}

TEST(Refinement, WaitsWhileTheViewMovesAndSkipsAMinimisedWindow) {
    Refinement refinement{16, 1e-7};
    refinement.restart({1920, 1080});
    const RefinementStep first = refinement.next(false).value_or(RefinementStep{});
    refinement.abandon(first, 0.3);
    const RefinementStep second = refinement.next(false).value_or(RefinementStep{});
    EXPECT_GT(second.coarseness, 2 * first.coarseness);
    refinement.finish(second, 0.02);
    EXPECT_FALSE(refinement.next(false));
    refinement.restart({0, 0});
    EXPECT_FALSE(refinement.next(true));
}

}  // namespace
}  // namespace zeroset::viewer
