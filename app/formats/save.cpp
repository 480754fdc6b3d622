#include "app/formats/save.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>

#include "app/base/atomic_file.hpp"
#include "app/base/input_file.hpp"
#include "app/base/text.hpp"
#include "app/base/unicode.hpp"
#include "app/formats/toml/updater.hpp"
#include "app/scene/validate.hpp"

namespace zeroset {
namespace {

void write_scene_file(const std::string& path, const std::string& text) {
    if (text.size() > max_file_bytes) {
        throw InputError(
            fmt::format("the scene is larger than {} MiB, so it could not be opened again", max_file_bytes >> 20U),
            {path});
    }
    write_file_atomically(path, text);
}

// A file from Windows keeps its line ends and its byte-order mark. UTF-16 becomes UTF-8, which TOML demands.
std::string in_the_style_of(std::string_view old_bytes, const std::string& text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    const bool carriage_returns = old_bytes.find("\r\n") != std::string::npos;
    std::string result(old_bytes.starts_with(mark) ? mark : "");
    for (const char c : text) {
        if (c == '\n' && carriage_returns) result += '\r';
        result += c;
    }
    return result;
}

}  // namespace

void save_scene_as(const Scene& scene, const std::string& path, const std::optional<Size>& size) {
    validate(scene);
    write_scene_file(path, to_toml(scene, size));
}

SaveResult save_scene(const Scene& scene, const std::string& path) {
    validate(scene);
    if (path == "-") return SaveResult::needs_new_name;
    if (access(path.c_str(), F_OK) != 0 && errno == ENOENT) {
        if (!lower_case(path).ends_with(".toml")) return SaveResult::needs_new_name;
        save_scene_as(scene, path);
        return SaveResult::saved;
    }
    std::string old_bytes;
    std::optional<std::string> text;
    try {
        old_bytes = InputFile(path).read_past(max_file_bytes);
        if (old_bytes.size() <= max_file_bytes) text = update_toml(decode_text(old_bytes, path), scene);
    } catch (const InputError&) {
        return SaveResult::needs_new_name;
    }
    if (!text) return SaveResult::needs_new_name;
    write_scene_file(path, in_the_style_of(old_bytes, *text));
    return SaveResult::saved;
}

}  // namespace zeroset
