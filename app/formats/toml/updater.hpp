#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/scene/scene.hpp"

namespace zeroset {

// `original` changed to describe `scene`, with its comments and unknown keys kept; nothing if that cannot be done.
std::optional<std::string> update_toml(std::string_view original, const Scene& scene);

}  // namespace zeroset
