#include "app/viewer/core/settings.hpp"

#include <toml++/toml.h>

#include <filesystem>
#include <optional>
#include <sstream>

#include "app/base/atomic_file.hpp"
#include "app/base/folders.hpp"
#include "app/base/unicode.hpp"
#include "app/scene/scene.hpp"
#include "app/viewer/core/system.hpp"

namespace zeroset::viewer {
namespace {

constexpr int settings_version = 1;
constexpr int conf_version = 1;

std::string settings_path() { return config_folder() + "/viewer.toml"; }
std::string conf_path() { return config_folder() + "/viewer.conf"; }

std::optional<toml::table> parsed(std::string_view text) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error&) {
        return std::nullopt;
    }
}

bool is_newer(const toml::table& file) { return file["version"].value_or(0) > settings_version; }

// TOML's strings are UTF-8, so a path in another encoding is kept as a list of its bytes.
void append_path(toml::array& list, const std::string& path) {
    if (is_utf8(path)) return list.push_back(path);
    toml::array bytes;
    for (const unsigned char byte : path) bytes.push_back(static_cast<int>(byte));
    list.push_back(std::move(bytes));
}

std::string path_in(const toml::node& node) {
    const toml::array* bytes = node.as_array();
    if (bytes == nullptr) return node.value_or(std::string());
    std::string path;
    for (const toml::node& byte : *bytes) path += static_cast<char>(byte.value_or(0));
    return path;
}

Settings settings_in(const toml::table& file) {
    Settings settings;
    if (is_newer(file)) return settings;
    const auto plausible = [](int side) { return side >= 100 && side <= max_picture_side; };
    const Size window{file["window"][0].value_or(0), file["window"][1].value_or(0)};
    if (plausible(window.width) && plausible(window.height)) settings.window = window;
    if (const double seconds = file["tour_after"].value_or(0.0); seconds > 0) settings.tour_after = seconds;
    if (const toml::node* draft = file.get("draft")) settings.draft = path_in(*draft);
    settings.draft_follows = file["draft_follows"].value_or(false);
    settings.keep_z_up = file["keep_z_up"].value_or(false);
    if (const toml::array* recent = file["recent"].as_array()) {
        for (const toml::node& entry : *recent) {
            const std::string path = path_in(entry);
            if (!path.empty() && settings.recent.size() < Settings::most_recent) settings.recent.push_back(path);
        }
    }
    return settings;
}

// viewer.conf has lines of "key value". Those that make no sense are skipped, and so is all of a newer version.
toml::table migrated(const std::string& conf) {
    toml::table file;
    toml::array recent;
    std::istringstream lines{conf};
    for (std::string line; std::getline(lines, line);) {
        const std::size_t gap = line.find(' ');
        if (gap == std::string::npos) continue;
        const std::string key = line.substr(0, gap);
        const std::string value = line.substr(gap + 1);
        std::istringstream numbers{value};
        if (int version = 0; key == "version" && numbers >> version && version > conf_version) return {};
        if (Size size; key == "window" && numbers >> size.width >> size.height) {
            file.insert_or_assign("window", toml::array{size.width, size.height});
        }
        if (double seconds = 0; key == "tour-after" && numbers >> seconds) file.insert_or_assign("tour_after", seconds);
        if (key == "draft") file.insert_or_assign("draft", value);
        if (key == "recent") recent.push_back(value);
    }
    file.insert("recent", std::move(recent));
    return file;
}

}  // namespace

void Settings::note_recent(const std::string& path) {
    std::vector<std::string> list{path};
    for (const std::string& other : recent) {
        if (other != path && list.size() < most_recent) list.push_back(other);
    }
    recent = std::move(list);
}

Settings parse_settings(std::string_view text) { return settings_in(parsed(text).value_or(toml::table{})); }

std::string format_settings(const Settings& settings) {
    toml::array recent;
    for (const std::string& path : settings.recent) append_path(recent, path);
    toml::array draft;
    append_path(draft, settings.draft);
    toml::table file{{"version", settings_version},
                     {"window", toml::array{settings.window.width, settings.window.height}},
                     {"tour_after", settings.tour_after},
                     {"draft_follows", settings.draft_follows},
                     {"keep_z_up", settings.keep_z_up}};
    file.insert("draft", draft.front());
    file.insert("recent", recent);
    std::ostringstream text;
    text << file << '\n';
    return text.str();
}

Settings load_settings() {
    if (config_folder().empty()) return {};
    std::error_code missing;  // Such a file counts as older than any.
    if (std::filesystem::last_write_time(conf_path(), missing) >
        std::filesystem::last_write_time(settings_path(), missing)) {
        return settings_in(migrated(read_small_file(conf_path())));
    }
    return parse_settings(read_small_file(settings_path()));
}

void store_settings(const Settings& settings) {
    if (config_folder().empty()) return;
    const std::string old_text = read_small_file(settings_path());
    const std::optional<toml::table> old = parsed(old_text);
    if (old && is_newer(*old)) return;
    make_folders(config_folder());
    if (!old) write_file_atomically(settings_path() + ".damaged", old_text);
    write_file_atomically(settings_path(), format_settings(settings));
}

}  // namespace zeroset::viewer
