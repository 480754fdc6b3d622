#include "app/api/script_pictures.hpp"

#include <filesystem>

#include "app/base/input_file.hpp"
#include "app/base/paths.hpp"
#include "app/base/text.hpp"

namespace zeroset {
namespace {

const char* ending_of(PictureFormat format) {
    return format == PictureFormat::png ? ".png" : format == PictureFormat::jpeg ? ".jpg" : ".ppm";
}

bool may_replace(const std::string& path) {
    constexpr std::size_t header_bytes = 4096;
    std::error_code unknown;  // Writing will fail too, and say why.
    const std::filesystem::file_status status = std::filesystem::status(path, unknown);
    if (!std::filesystem::exists(status)) return true;
    if (!std::filesystem::is_regular_file(status)) return false;
    const std::string start = InputFile(std::filesystem::absolute(path)).read_past(header_bytes);
    // Callers reserve a temporary picture's name with an empty file.
    return start.empty() ? picture_format_of(path).has_value() : starts_like_picture(start);
}

}  // namespace

PictureFiles destination_of(const SavedPicture& picture, bool add_ending) {
    std::string path = picture.filename;
    if (path.find('\0') != std::string::npos) throw InputError("a file's name cannot hold a zero byte", picture.place);
    const std::string extension = extension_of(path);
    if (extension == ".xxx" || extension == ".auto-extension" || extension == ".automatic-extension") {
        path.resize(path.size() - extension.size());
        add_ending = true;
    }
    const std::optional<PictureFormat> format = picture.format ? picture.format : picture_format_of(path);
    if (!format) {
        throw InputError("Sun raster and XWD files are not written; set color_file_format to jpg, ppm or png",
                         picture.place);
    }
    if (add_ending && picture_format_of(path) != format) path += ending_of(*format);
    if (!may_replace(path)) {
        throw InputError(in_quotes(path) + " is not a JPEG, PPM or PNG picture, so it is not replaced", picture.place);
    }
    return {.picture = path, .format = *format};
}

}  // namespace zeroset
