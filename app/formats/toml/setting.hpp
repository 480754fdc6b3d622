#pragma once

#include <string_view>

#include "app/formats/toml/tree.hpp"
#include "app/scene/loaded_scene.hpp"

namespace zeroset {

// Sets one key of a scene file from "KEY=VALUE", as if the source had given it. Throws InputError, and then changes
// nothing. It checks the value's type; validate() checks the rest, once every key is set.
//
// KEY is a path, such as lighting.lights[0].intensity. The index after the last adds an entry, and no index means every
// entry. VALUE is TOML, or text without its quotes, or numbers without their brackets. `none` takes the value from a
// key that need not have one.
void set_key(LoadedScene& loaded, std::string_view setting);

// The value at such a path. A list of one entry needs no index. Throws InputError.
TomlNode get_key(const Scene& scene, const std::optional<Size>& size, std::string_view path);

}  // namespace zeroset
