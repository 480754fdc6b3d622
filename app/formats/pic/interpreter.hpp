#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/formats/picture/picture_file.hpp"
#include "app/scene/loaded_scene.hpp"

namespace zeroset {

// Runs a script of surf, and gives what it last drew. `text` is UTF-8, and `name` appears in messages. Throws
// InputError.
LoadedScene read_pic(std::string_view text, const std::string& name);

// What a script's save_color_image asks for.
struct SavedPicture {
    LoadedScene loaded;
    std::string filename;
    std::optional<PictureFormat> format;  // Empty for one that zeroset does not write, which surf's default is.
    SourcePlace place;
};

struct SavedPictures {
    std::vector<SavedPicture> pictures;
    std::vector<Warning> warnings;
};

inline constexpr std::size_t max_saved_pictures = 10000;

// The same, but gives every picture that the script saves. It writes none.
SavedPictures read_saved_pictures(std::string_view text, const std::string& name);

}  // namespace zeroset
