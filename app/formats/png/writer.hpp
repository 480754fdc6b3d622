#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "app/base/size.hpp"

struct isal_zstream;

namespace zeroset {

// Streams an 8-bit sRGB picture as a PNG file, holding only a few rows of it.
class PngWriter {
public:
    using ByteSink = std::function<void(std::string_view)>;

    // `scene_toml` goes into the text chunk from which zeroset restores the scene.
    PngWriter(ByteSink write, Size size, bool with_alpha, std::string_view scene_toml);
    ~PngWriter();

    // Whole rows of bytes R, G, B, A, from the top. The picture's last row ends the file.
    void write_rows(std::span<const std::uint32_t> pixels);

private:
    void write_chunk(std::string_view type, std::string_view data);
    void compress(std::span<std::uint8_t> bytes, bool last);

    ByteSink write_;
    std::size_t width_;
    std::size_t channels_;
    int rows_left_;
    std::vector<std::uint32_t> row_above_;
    std::vector<std::uint8_t> filtered_;
    std::vector<std::uint8_t> compressed_;
    std::vector<std::uint8_t> match_tables_;
    std::unique_ptr<isal_zstream> stream_;
};

}  // namespace zeroset
