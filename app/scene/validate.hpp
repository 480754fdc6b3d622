#pragma once

#include <optional>
#include <string>

#include "app/scene/scene.hpp"

namespace zeroset {

struct SceneFault {
    std::string key;  // As in a scene file: "camera.fov", "surface[1].opacity".
    std::string cause;
};

// The first value that no picture can be made from: NaN, a camera on its target, too many surfaces and the like.
// Formulas are not looked at; build_model() checks them.
std::optional<SceneFault> find_fault(const Scene& scene);

// Throws that fault as an InputError.
void validate(const Scene& scene);

}  // namespace zeroset
