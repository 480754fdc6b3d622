#pragma once

#include <gmock/gmock.h>

#include <memory>

#include "app/formats/load.hpp"
#include "app/render/renderer.hpp"
#include "tests/support/files.hpp"

namespace zeroset::test {

// A ball of radius r, seen along the x axis from 5 away, in an orthographic view 4 high.
inline Scene ball_scene(const std::string& equation = "x^2 + y^2 + z^2 - r^2") {
    Scene scene;
    scene.parameters = {{.name = "r", .value = 1}};
    scene.surfaces = {{.equation = {equation}}};
    scene.camera = {.position = {5, 0, 0}, .projection = Camera::Projection::orthographic, .height = 4};
    return scene;
}

// Runs once on each back end.
class ExportTest : public ::testing::TestWithParam<BackendChoice> {
protected:
    void SetUp() override {
        renderer = std::make_unique<Renderer>(GetParam());
        if (GetParam() != BackendChoice::cpu && !renderer->info().cuda)
            GTEST_SKIP() << renderer->info().fallback_reason;
    }

    Image image(const std::string& name) const { return decode_png(read_file(folder / name)); }

    std::unique_ptr<Renderer> renderer;
    TemporaryFolder folder;
};

inline auto both_backends() { return ::testing::Values(BackendChoice::cpu, BackendChoice::automatic); }

inline std::string backend_name(const ::testing::TestParamInfo<BackendChoice>& backend) {
    return backend.param == BackendChoice::cpu ? "cpu" : "cuda";
}

}  // namespace zeroset::test
