#include "app/formats/picture/jpeg.hpp"

#include <array>
#include <cstdio>
#include <memory>
#include <stdexcept>

// It needs <cstdio> before it.
#include <jpeglib.h>

namespace zeroset {
namespace {

constexpr int quality = 95;

// libjpeg's own handler ends the process.
[[noreturn]] void throw_error(j_common_ptr state) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    state->err->format_message(state, message.data());
    throw std::runtime_error(std::string("cannot write the JPEG picture: ") + message.data());
}

class JpegWriter {
public:
    JpegWriter() {
        state_.err = jpeg_std_error(&errors_);
        errors_.error_exit = throw_error;
        jpeg_create_compress(&state_);
    }
    JpegWriter(const JpegWriter&) = delete;
    JpegWriter& operator=(const JpegWriter&) = delete;
    ~JpegWriter() { jpeg_destroy_compress(&state_); }

    void start(AtomicFile& file, Size size) {
        jpeg_stdio_dest(&state_, file.stream());
        state_.image_width = size.width;
        state_.image_height = size.height;
        state_.input_components = 4;
        state_.in_color_space = JCS_EXT_RGBX;
        jpeg_set_defaults(&state_);
        jpeg_set_quality(&state_, quality, TRUE);
        // Colour at half the resolution would smear thin curves.
        state_.comp_info[0].h_samp_factor = state_.comp_info[0].v_samp_factor = 1;
        jpeg_start_compress(&state_, TRUE);
    }

    void write_rows(std::span<const std::uint32_t> pixels) {
        for (; !pixels.empty(); pixels = pixels.subspan(state_.image_width)) {
            auto* row = reinterpret_cast<JSAMPLE*>(const_cast<std::uint32_t*>(pixels.data()));  // It is only read.
            jpeg_write_scanlines(&state_, &row, 1);
        }
        if (state_.next_scanline == state_.image_height) jpeg_finish_compress(&state_);
    }

private:
    jpeg_error_mgr errors_{};
    jpeg_compress_struct state_{};
};

}  // namespace

RowSink start_jpeg(AtomicFile& file, Size size) {
    const auto writer = std::make_shared<JpegWriter>();
    writer->start(file, size);
    return std::bind_front(&JpegWriter::write_rows, writer);
}

}  // namespace zeroset
