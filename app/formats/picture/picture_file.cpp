#include "app/formats/picture/picture_file.hpp"

#include <fmt/format.h>

#include <memory>

#include "app/base/input_error.hpp"
#include "app/base/paths.hpp"
#include "app/formats/picture/jpeg.hpp"
#include "app/formats/png/text_chunk.hpp"
#include "app/formats/png/writer.hpp"

namespace zeroset {
namespace {

RowSink start_ppm(AtomicFile& file, Size size) {
    file.write(fmt::format("P6\n{} {}\n255\n", size.width, size.height));
    return [&file](std::span<const std::uint32_t> pixels) {
        std::string bytes;
        bytes.reserve(3 * pixels.size());
        for (const std::uint32_t& pixel : pixels) bytes.append(reinterpret_cast<const char*>(&pixel), 3);
        file.write(bytes);
    };
}

// Its mark is plain text, so the size must follow it, after any comments.
bool is_ppm(std::string_view bytes) {
    if (!bytes.starts_with("P6") && !bytes.starts_with("P3")) return false;
    bytes.remove_prefix(2);
    for (int numbers = 0; numbers < 3;) {
        const std::size_t word = bytes.find_first_not_of(" \t\r\n");
        if (word == 0 || word == std::string_view::npos) return false;
        const bool is_comment = bytes[word] == '#';
        const std::size_t end = is_comment ? bytes.find('\n', word) : bytes.find_first_not_of("0123456789", word);
        if (end == word || end == std::string_view::npos) return false;
        numbers += is_comment ? 0 : 1;
        bytes.remove_prefix(end);
    }
    return true;
}

}  // namespace

std::optional<PictureFormat> picture_format_of(const std::string& path) {
    const std::string extension = extension_of(path);
    if (extension == ".png") return PictureFormat::png;
    if (extension == ".jpg" || extension == ".jpeg") return PictureFormat::jpeg;
    if (extension == ".ppm") return PictureFormat::ppm;
    return std::nullopt;
}

PictureFormat required_picture_format(const std::string& path) {
    const std::string extension = extension_of(path);
    if (extension.empty()) return PictureFormat::png;
    if (const std::optional<PictureFormat> format = picture_format_of(path)) return *format;
    throw InputError("a picture's name ends in .png, .jpg or .ppm, not in " + extension);
}

bool starts_like_picture(std::string_view bytes) {
    return is_png(bytes) || bytes.starts_with("\xFF\xD8\xFF") || is_ppm(bytes);
}

RowSink start_picture(AtomicFile& file, PictureFormat format, Size size, bool with_alpha, std::string_view scene_toml) {
    if (format == PictureFormat::png) {
        const auto write = std::bind_front(&AtomicFile::write, &file);
        return std::bind_front(&PngWriter::write_rows,
                               std::make_shared<PngWriter>(write, size, with_alpha, scene_toml));
    }
    if (with_alpha) throw InputError("JPEG and PPM have no transparency; write a PNG");
    return format == PictureFormat::jpeg ? start_jpeg(file, size) : start_ppm(file, size);
}

}  // namespace zeroset
