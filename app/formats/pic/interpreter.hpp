#pragma once

#include <string>
#include <string_view>

#include "app/scene/loaded_scene.hpp"

namespace zeroset {

// Runs a script of surf, and gives what it last drew. `text` is UTF-8, and `name` appears in messages. Throws
// InputError.
LoadedScene read_pic(std::string_view text, const std::string& name);

}  // namespace zeroset
