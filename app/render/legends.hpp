#pragma once

#include <array>

#include "app/render/legend.hpp"
#include "app/render/renderer.hpp"

namespace zeroset {

// The legends of a picture, in a group at the edge where they cover least of a ball about the surfaces. A ball looks
// the same from all sides, so they keep still while the camera goes round it.
class Legends {
public:
    void add_to(std::vector<Stamp>& stamps, const Frame& frame);

private:
    struct Entry {
        std::string title;
        ColorScale scale;
        bool operator==(const Entry&) const = default;
    };
    // All that their pictures follow from.
    struct Basis {
        std::vector<Entry> entries;
        TypeStyle style;
        Size size;
        bool operator==(const Basis&) const = default;
    };

    static std::vector<Entry> entries_of(const Frame& frame);
    LegendPicture draw_group(bool upright) const;

    Basis basis_{};
    std::array<LegendPicture, 2> groups_;  // Level and upright.
};

}  // namespace zeroset
