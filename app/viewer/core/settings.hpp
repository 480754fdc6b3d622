#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/base/size.hpp"

namespace zeroset::viewer {

// What the viewer remembers from one run to the next.
struct Settings {
    static constexpr std::size_t most_recent = 10;

    Size window{1280, 820};                // At 96 dots an inch.
    double tour_after = 45;                // Seconds without a visitor, in a kiosk.
    std::string draft = {};                // The unsaved work that was open last.
    bool draft_follows = false;            // Its frame was still following its formula.
    std::vector<std::string> recent = {};  // Newest first.
    bool keep_z_up = false;                // While turning.
    bool operator==(const Settings&) const = default;

    void note_recent(const std::string& path);
};

// The text of viewer.toml. Values that make no sense are skipped, and so is all of a damaged or newer version's file.
Settings parse_settings(std::string_view text);
std::string format_settings(const Settings& settings);

// From viewer.toml, or from the viewer.conf of zeroset 0.1 if that was written later.
Settings load_settings();
// Leaves a newer version's file alone, and keeps a copy of a damaged one. Throws std::runtime_error.
void store_settings(const Settings& settings);

}  // namespace zeroset::viewer
