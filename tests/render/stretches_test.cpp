// Views that one grid of cells cannot serve: their pixels are right, and the tiles still settle nearly all of them.
#include <fmt/format.h>

#include <cmath>

#include "app/scene/camera.hpp"
#include "tests/render/support.hpp"

namespace zeroset::test {
namespace {

ZEROSET_ON_EACH_BACKEND(Stretches);

constexpr Size wide{384, 256};

void expect_right_from_tiles(const Subject& subject, const Shot& shot, const std::string& name) {
    const exact::Audit audit = subject.judge(shot, 200);
    EXPECT_TRUE(audit.wrong.empty()) << name << ": " << audit.report;
    EXPECT_GT(shot.hits(), wide.width * wide.height / 10) << name;
    EXPECT_LT(shot.stats.doubtful_pixels, shot.hits() / 10) << name;
}

Scene node_from(double distance, Camera::Projection projection) {
    Scene scene = Subject::from_file("cliffs/zoom-decic.toml").scene;
    Camera& camera = scene.camera;
    camera.position = camera.target + Vec3(0.6, 0.5, 0.4) * distance;
    camera.projection = projection;
    camera.height = distance / 2;
    return scene;
}

TEST_P(Stretches, FollowAZoomIntoANode) {
    for (const auto projection : {Camera::Projection::perspective, Camera::Projection::orthographic}) {
        for (const double distance : {1e-2, 1e-4, 1e-6, 1e-9}) {
            const Subject subject{node_from(distance, projection)};
            expect_right_from_tiles(subject, draw(subject, {.size = wide}),
                                    fmt::format("from {}, projection {}", distance, static_cast<int>(projection)));
        }
    }
}

TEST_P(Stretches, FindANodesNarrowConeFromEverySide) {
    Scene scene = node_from(1e-4, Camera::Projection::perspective);
    for (int step = 0; step < 12; ++step) {
        scene.camera = turned(scene.camera, 0.52);
        const Shot shot = draw(scene, {.size = wide});
        EXPECT_LT(shot.stats.doubtful_pixels, shot.hits() / 5) << step;
    }
}

// One sheet is close to the camera, one is far, and one passes through the first at the picture's middle.
TEST_P(Stretches, KeepTheNearestOfSeveralSheets) {
    for (const std::vector<std::string>& equations : {std::vector<std::string>{"x^2 + y^2 - z^2", ball, "z - 3*x"},
                                                      std::vector<std::string>{ball, "x^2 + y^2 + z^2 - 1e-12"},
                                                      std::vector<std::string>{"x^2 + y^2 + z^2 - 1e-12", ball}}) {
        Scene scene = lit_scene(equations);
        scene.camera.position = Vec3(6e-6, 5e-6, 2e-6);
        const Subject subject{scene};
        expect_right_from_tiles(subject, draw(subject, {.size = wide}), equations.front());
    }
}

TEST_P(Stretches, LeaveClearSheetsTheirLayers) {
    Scene scene = flat_scene({"x^2 + y^2 + z^2 - 1"});
    scene.surfaces.front().opacity = 0.5;
    const Shot whole = draw(scene);
    scene.surfaces.front().equation = {"x^2 + y^2 + z^2 - 1e-10"};
    scene.camera.height *= 1e-5;
    const Shot zoomed = draw(scene);
    EXPECT_GT(zoomed.hits(), 500);
    EXPECT_EQ(count_differences(whole, zoomed, 1), 0);
}

}  // namespace
}  // namespace zeroset::test
