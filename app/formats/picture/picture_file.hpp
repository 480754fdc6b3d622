#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/base/atomic_file.hpp"
#include "app/base/size.hpp"

namespace zeroset {

enum class PictureFormat { png, jpeg, ppm };

// Takes whole rows of bytes R, G, B, A, from the top. The picture's last row ends the file.
using RowSink = std::function<void(std::span<const std::uint32_t>)>;

// By the path's ending.
std::optional<PictureFormat> picture_format_of(const std::string& path);
// The same, with PNG for a path without an ending. Throws InputError for any other.
PictureFormat required_picture_format(const std::string& path);

// Whether a file that starts with these bytes has one of the formats.
bool starts_like_picture(std::string_view bytes);

// Only PNG carries the scene, and only PNG has alpha: for the others, asking for it throws InputError.
// `file` must outlive the result.
RowSink start_picture(AtomicFile& file, PictureFormat format, Size size, bool with_alpha, std::string_view scene_toml);

}  // namespace zeroset
