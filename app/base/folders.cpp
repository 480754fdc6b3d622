#include "app/base/folders.hpp"

#include <cstdlib>
#include <filesystem>

namespace zeroset {
namespace {

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

// The XDG specification has relative paths ignored.
std::string user_folder(const char* variable, const char* within_home) {
    if (const std::string base = environment(variable); base.starts_with('/')) return base + "/zeroset";
    const std::string home = environment("HOME");
    return home.empty() ? "" : home + "/" + within_home + "/zeroset";
}

}  // namespace

std::string gallery_folder() {
    if (std::string chosen = environment("ZEROSET_GALLERY"); !chosen.empty()) return chosen;
    std::error_code error;
    const auto program = std::filesystem::read_symlink("/proc/self/exe", error);
    if (error) return "";
    // In a build folder, "gallery" is a link to the checkout's scenes.
    for (const char* relative : {ZEROSET_INSTALLED_GALLERY, "gallery"}) {
        const auto folder = std::filesystem::canonical(program.parent_path() / relative, error);
        if (!error && std::filesystem::is_directory(folder, error)) return folder;
    }
    return "";
}

std::string config_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }
std::string state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }
std::string cache_folder() { return user_folder("XDG_CACHE_HOME", ".cache"); }

}  // namespace zeroset
