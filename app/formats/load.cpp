#include "app/formats/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "app/base/input_file.hpp"
#include "app/base/text.hpp"
#include "app/base/unicode.hpp"
#include "app/formats/jsurf/reader.hpp"
#include "app/formats/png/text_chunk.hpp"
#include "app/scene/pasted.hpp"

namespace zeroset {
namespace {

template <class Visit>
void for_each_line(std::string_view text, const Visit& visit) {
    for (std::size_t begin = 0; begin < text.size();) {
        const std::size_t end = std::min(text.find('\n', begin), text.size());
        visit(trimmed(text.substr(begin, end - begin)));
        begin = end + 1;
    }
}

std::optional<SceneFormat> format_of_line(std::string_view line) {
    if (line.starts_with('#') || line.starts_with("//")) return std::nullopt;
    const auto holds = [&](std::string_view part) { return line.find(part) != std::string::npos; };
    const std::string_view key = trimmed(line.substr(0, line.find('=')));
    if (line.starts_with("surface_equation") || key == "rotation_matrix") return SceneFormat::jsurf;
    if ((line.starts_with('[') && holds("surface")) || line.starts_with("[camera]")) return SceneFormat::toml;
    if ((key == "title" || key == "surface") && holds("\"") && !line.ends_with(',')) return SceneFormat::toml;
    if (key == "version") return SceneFormat::toml;
    if (holds("draw_surface") || holds("draw_curve") || (key == "surface" && holds(";"))) return SceneFormat::pic;
    return std::nullopt;
}

SceneFormat format_of(std::string_view text, const std::string& name) {
    const std::string lower = lower_case(name);
    if (lower.ends_with(".toml")) return SceneFormat::toml;
    if (lower.ends_with(".jsurf")) return SceneFormat::jsurf;
    if (lower.ends_with(".pic")) return SceneFormat::pic;
    std::optional<SceneFormat> format;
    for_each_line(text, [&](std::string_view line) {
        if (!format) format = format_of_line(line);
    });
    return format.value_or(SceneFormat::formula);
}

// Blanks keep every other byte in its place.
std::string without_comment_lines(const std::string& text) {
    std::string result = text;
    for_each_line(text, [&](std::string_view line) {
        if (!line.starts_with('#') && !line.starts_with("//")) return;
        if (line.starts_with("#declare ") || line.starts_with("#local ")) return;  // POV-Ray's.
        std::fill_n(result.begin() + (line.data() - text.data()), line.size(), ' ');
    });
    return result;
}

void check_size(std::size_t size, const std::string& name) {
    if (size <= max_file_bytes) return;
    throw InputError(fmt::format("the file is larger than the limit of {} MiB", max_file_bytes >> 20U), {name});
}

LoadedScene scene_of_picture(std::string_view start, std::FILE* rest, const std::string& name) {
    const std::optional<std::string> text = read_png_text(start, rest, png_scene_keyword, max_file_bytes, name);
    if (!text) throw InputError("this picture holds no scene: only those that zeroset wrote do", {name});
    LoadedScene loaded = read_toml(*text, name);
    loaded.format = SceneFormat::png;
    return loaded;
}

}  // namespace

LoadedScene load_file(const std::string& path) {
    const InputFile file(path);
    const std::string bytes = file.read_past(max_file_bytes);
    return is_png(bytes) ? scene_of_picture(bytes, file.stream(), file.name()) : load_bytes(bytes, file.name());
}

LoadedScene load_bytes(std::string_view bytes, const std::string& name) {
    if (is_png(bytes)) return scene_of_picture(bytes, nullptr, name);
    check_size(bytes.size(), name);
    const std::string text = decode_text(bytes, name);
    if (trimmed(text).empty()) throw InputError("the file is empty", {name});
    switch (format_of(text, name)) {
        case SceneFormat::toml:
            return read_toml(text, name);
        case SceneFormat::jsurf:
            return read_jsurf(text, name);
        case SceneFormat::pic:
            return read_pic(text, name);
        default:
            return read_formula(without_comment_lines(text), name);
    }
}

SavedPictures load_saved_pictures(const std::string& path) {
    const InputFile file(path);
    const std::string bytes = file.read_past(max_file_bytes);
    check_size(bytes.size(), file.name());
    return read_saved_pictures(decode_text(bytes, file.name()), file.name());
}

LoadedScene read_formula(std::string_view text, const std::string& name) {
    const std::string_view formula = trimmed(text);
    const std::string_view before = text.substr(0, formula.data() - text.data());
    LoadedScene loaded;
    loaded.format = SceneFormat::formula;
    add_listed_surfaces(loaded.scene, {std::string(formula), TextIndex(before, name).place(before.size())});
    return loaded;
}

}  // namespace zeroset
