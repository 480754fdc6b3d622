#pragma once

#include <optional>
#include <string>

#include "app/base/size.hpp"
#include "app/scene/scene.hpp"

namespace zeroset {

// read_toml() gives back an equal scene.
std::string to_toml(const Scene& scene, const std::optional<Size>& size = {});

}  // namespace zeroset
