#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "app/geometry/patch.hpp"
#include "app/geometry/singular/germ/germ.hpp"

namespace zeroset::geometry::singular {

// What all parts of one surface's search share.
struct SearchSpace {
    const PreciseSurface& surface;
    const Region& region;
    const Deadline& deadline;
    const GermReader& reader;
    bool bare_only;
};

struct Ball {
    Vec3 center;
    double radius;
};

// One cell of a coarse grid, and one size of box in it. The work on each is limited.
struct Place {
    std::array<int, 3> cell;
    int depth;
    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied 0 for a pointer.
    friend auto operator<=>(const Place&, const Place&) = default;
};

// What one thread has found in one turn.
struct Harvest {
    std::vector<Sample> nodes;
    std::vector<Ball> cleared;   // Each holds nothing singular but known curves and its centre.
    std::vector<Vec3> doubts;    // Where boxes were given up.
    std::optional<Sample> seed;  // A singular point that nothing known explains. It ends the turn.
    // Where a known curve may have a special point. Many threads meet the same one, so it is read between rounds.
    std::optional<Ball> suspect;
    std::map<Place, long> work;
    std::vector<Patch> left;  // For later turns.
    bool out_of_time = false;
};

}  // namespace zeroset::geometry::singular
