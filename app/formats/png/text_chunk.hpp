#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace zeroset {

inline constexpr const char* png_scene_keyword = "zeroset-scene";  // Of the iTXt chunk that holds the TOML.

bool is_png(std::string_view bytes);

// The text chunk with this keyword, from a PNG file that begins with `start` and goes on in `rest`, which may be null.
// Pixels are never kept. Throws InputError if the file is damaged.
std::optional<std::string> read_png_text(std::string_view start, std::FILE* rest, const char* keyword,
                                         std::size_t max_bytes, const std::string& name);

}  // namespace zeroset
