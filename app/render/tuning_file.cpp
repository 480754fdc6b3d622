// tuning.toml, which holds autotune's best block shape for each device.
#include <toml++/toml.h>

#include <filesystem>
#include <sstream>

#include "app/base/atomic_file.hpp"
#include "app/base/folders.hpp"
#include "app/render/autotune.hpp"

namespace zeroset {
namespace {

constexpr int tuning_version = 1;

std::string tuning_path() { return config_folder() + "/tuning.toml"; }

// A damaged file counts as none: it holds nothing that another sweep cannot find again.
toml::table read_settings() {
    std::error_code error;
    if (config_folder().empty() || !std::filesystem::is_regular_file(tuning_path(), error)) return {};
    try {
        return toml::parse_file(tuning_path());
    } catch (const toml::parse_error&) {
        return {};
    }
}

}  // namespace

void remember_tuning(const Renderer& renderer, const Tuning& best) {
    if (config_folder().empty()) throw std::runtime_error("there is no folder for settings, as HOME is not set");
    const toml::table old = read_settings();
    if (old["version"].value_or(0) > tuning_version) {
        throw std::runtime_error(tuning_path() + " is from a newer zeroset, and is left as it is");
    }
    toml::table devices = old["device"].is_table() ? *old["device"].as_table() : toml::table{};
    devices.insert_or_assign(renderer.info().device,
                             toml::table{{"block", toml::array{best.block_width, best.block_height}}});
    std::ostringstream text;
    text << toml::table{{"version", tuning_version}, {"device", devices}} << '\n';
    std::filesystem::create_directories(config_folder());
    write_file_atomically(tuning_path(), text.str());
}

Tuning with_remembered_tuning(const Renderer& renderer, Tuning wanted) {
    if (wanted.block_width != 0 || wanted.block_height != 0) return wanted;
    const toml::table settings = read_settings();
    if (settings["version"].value_or(0) != tuning_version) return wanted;
    const auto block = settings["device"][renderer.info().device]["block"];
    Tuning remembered = wanted;
    remembered.block_width = block[0].value_or(0);
    remembered.block_height = block[1].value_or(0);
    return renderer.objection(remembered) ? wanted : remembered;
}

}  // namespace zeroset
