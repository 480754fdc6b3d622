#pragma once

#include <string>
#include <string_view>

#include "app/formats/pic/interpreter.hpp"
#include "app/formats/toml/reader.hpp"
#include "app/scene/loaded_scene.hpp"

// From a file or a formula to a scene. Everything here throws InputError for bad input, and prints nothing.
// The usual sequence is open_scene(load_file(path), options).
namespace zeroset {

// A file of any kind, told by its content and its extension; "-" is standard input. No algebra, so it is quick.
LoadedScene load_file(const std::string& path);
// The same for a file's bytes. `name` gives the extension, if any, and appears in messages.
LoadedScene load_bytes(std::string_view bytes, const std::string& name);

// The pictures that a script of surf saves, whatever the file's name.
SavedPictures load_saved_pictures(const std::string& path);

// A scene of one surface, or of each that the formula lists. `text` is UTF-8.
LoadedScene read_formula(std::string_view text, const std::string& name = "formula");

}  // namespace zeroset
