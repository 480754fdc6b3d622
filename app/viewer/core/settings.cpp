#include "app/viewer/core/settings.hpp"

#include <fmt/format.h>

#include <sstream>

#include "app/base/atomic_file.hpp"
#include "app/base/folders.hpp"
#include "app/viewer/core/system.hpp"

namespace zeroset::viewer {
namespace {

constexpr int settings_version = 1;

std::string settings_path() { return config_folder() + "/viewer.conf"; }

bool is_newer(std::string_view text) {
    std::istringstream words{std::string{text}};
    std::string key;
    int version = 0;
    return words >> key >> version && key == "version" && version > settings_version;
}

void read_setting(Settings& settings, const std::string& key, const std::string& value) {
    std::istringstream numbers{value};
    const auto plausible = [](int side) { return side >= 100 && side <= max_picture_side; };
    if (Size size; key == "window" && numbers >> size.width >> size.height) {
        if (plausible(size.width) && plausible(size.height)) settings.window = size;
    } else if (double seconds = 0; key == "tour-after" && numbers >> seconds) {
        if (seconds > 0) settings.tour_after = seconds;
    } else if (key == "draft") {
        settings.draft = value;
    } else if (key == "recent" && settings.recent.size() < Settings::most_recent) {
        settings.recent.push_back(value);
    }
}

}  // namespace

void Settings::note_recent(const std::string& path) {
    std::vector<std::string> list{path};
    for (const std::string& other : recent) {
        if (other != path && list.size() < most_recent) list.push_back(other);
    }
    recent = std::move(list);
}

Settings parse_settings(std::string_view text) {
    Settings settings;
    if (is_newer(text)) return settings;
    std::istringstream lines{std::string{text}};
    for (std::string line; std::getline(lines, line);) {
        const std::size_t gap = line.find(' ');
        if (gap != std::string::npos) read_setting(settings, line.substr(0, gap), line.substr(gap + 1));
    }
    return settings;
}

std::string format_settings(const Settings& settings) {
    std::string text = fmt::format("version {}\nwindow {} {}\ntour-after {}\n", settings_version, settings.window.width,
                                   settings.window.height, settings.tour_after);
    const auto add_path = [&text](const char* key, const std::string& path) {
        if (!path.empty() && path.find('\n') == std::string::npos) text += fmt::format("{} {}\n", key, path);
    };
    add_path("draft", settings.draft);
    for (const std::string& path : settings.recent) add_path("recent", path);
    return text;
}

Settings load_settings() {
    return config_folder().empty() ? Settings{} : parse_settings(read_small_file(settings_path()));
}

void store_settings(const Settings& settings) {
    if (config_folder().empty() || is_newer(read_small_file(settings_path()))) return;
    make_folders(config_folder());
    write_file_atomically(settings_path(), format_settings(settings));
}

}  // namespace zeroset::viewer
