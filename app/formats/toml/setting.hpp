#pragma once

#include <string_view>

#include "app/scene/loaded_scene.hpp"

namespace zeroset {

// Sets one key of a scene file from "KEY=VALUE", as if the source had given it. Throws InputError, and then changes
// nothing. It checks the value's type; validate() checks the rest, once every key is set.
//
// KEY is a path, such as lighting.lights[0].intensity. The index after the last adds an entry, and no index means every
// entry. VALUE is TOML, or text without its quotes, or numbers without their brackets.
void set_key(LoadedScene& loaded, std::string_view setting);

}  // namespace zeroset
