#pragma once

#include <string>
#include <string_view>

#include "app/scene/loaded_scene.hpp"

namespace zeroset {

// A scene of SURFER or jsurf. `text` is UTF-8, and `name` appears in messages. Throws InputError.
LoadedScene read_jsurf(std::string_view text, const std::string& name);

}  // namespace zeroset
