// On a 768x768 render, ISA-L deflates in 3.5 ms where libpng's zlib takes 18 ms at its fastest, for a file of the
// same size. That is longer than the frame takes, so the few chunks of a PNG are put together here.
#include "app/formats/png/writer.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string>

#include "app/formats/png/text_chunk.hpp"

namespace zeroset {
namespace {

using namespace std::string_literals;

constexpr std::size_t batch_bytes = 1 << 16;
constexpr std::uint8_t filter_up = 2;

std::string big_endian(std::size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

std::uint32_t extend_crc(std::uint32_t crc, std::string_view bytes) {
    return bytes.empty() ? crc
                         : crc32_gzip_refl(crc, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

// Four bytes at once, without borrows between them.
std::uint32_t subtract_bytes(std::uint32_t a, std::uint32_t b) {
    constexpr std::uint32_t top_bits = 0x80808080;
    return ((a | top_bits) - (b & ~top_bits)) ^ ((a ^ ~b) & top_bits);
}

// With three channels each pixel overwrites the alpha of the one before, and the last needs one spare byte.
void filter_row(std::span<const std::uint32_t> row, const std::uint32_t* above, std::size_t channels,
                std::uint8_t* out) {
    *out++ = filter_up;
    for (std::size_t i = 0; i < row.size(); ++i) {
        const std::uint32_t difference = subtract_bytes(row[i], above[i]);
        std::memcpy(out + i * channels, &difference, sizeof difference);
    }
}

}  // namespace

PngWriter::PngWriter(ByteSink write, Size size, bool with_alpha, std::string_view scene_toml)
    : write_(std::move(write)),
      width_(size.width),
      channels_(with_alpha ? 4 : 3),
      rows_left_(size.height),
      row_above_(width_),
      filtered_(batch_bytes + width_ * channels_ + 2),
      compressed_(batch_bytes),
      match_tables_(ISAL_DEF_LVL2_DEFAULT),
      stream_(std::make_unique<isal_zstream>()) {
    isal_deflate_init(stream_.get());
    stream_->level = 2;
    stream_->level_buf = match_tables_.data();
    stream_->level_buf_size = match_tables_.size();
    stream_->gzip_flag = IGZIP_ZLIB;

    const char bit_depth = 8;
    const char color_type = with_alpha ? 6 : 2;
    write_("\x89PNG\r\n\x1a\n");
    write_chunk("IHDR", big_endian(size.width) + big_endian(size.height) + bit_depth + color_type + "\0\0\0"s);
    write_chunk("sRGB", "\0"s);
    // After the keyword's end: not compressed, no language, no translated keyword.
    write_chunk("iTXt", (png_scene_keyword + "\0\0\0\0\0"s).append(scene_toml));
}

PngWriter::~PngWriter() = default;

void PngWriter::write_rows(std::span<const std::uint32_t> pixels) {
    const std::uint32_t* above = row_above_.data();
    std::size_t filled = 0;
    for (; !pixels.empty(); pixels = pixels.subspan(width_)) {
        filter_row(pixels.first(width_), above, channels_, filtered_.data() + filled);
        filled += 1 + width_ * channels_;
        above = pixels.data();
        --rows_left_;
        if (filled >= batch_bytes || pixels.size() == width_) {
            compress(std::span(filtered_).first(filled), rows_left_ == 0);
            filled = 0;
        }
    }
    std::copy_n(above, width_, row_above_.begin());
    if (rows_left_ == 0) write_chunk("IEND", "");
}

void PngWriter::write_chunk(std::string_view type, std::string_view data) {
    write_(big_endian(data.size()).append(type));
    write_(data);
    write_(big_endian(extend_crc(extend_crc(0, type), data)));
}

void PngWriter::compress(std::span<std::uint8_t> bytes, bool last) {
    stream_->next_in = bytes.data();
    stream_->avail_in = bytes.size();
    stream_->end_of_stream = last ? 1 : 0;
    do {
        stream_->next_out = compressed_.data();
        stream_->avail_out = compressed_.size();
        if (isal_deflate(stream_.get()) != COMP_OK) throw std::runtime_error("the picture could not be compressed");
        const std::size_t made = compressed_.size() - stream_->avail_out;
        if (made > 0) write_chunk("IDAT", {reinterpret_cast<const char*>(compressed_.data()), made});
    } while (stream_->avail_in > 0 || (last && stream_->internal_state.state != ZSTATE_END));
}

}  // namespace zeroset
