#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "app/algebra/branch.hpp"

namespace zeroset {

// The ranges of a plotting command. Each low end is below its high end.
struct PlotBox {
    std::array<Rational, 3> low;
    std::array<Rational, 3> high;
    bool operator==(const PlotBox&) const = default;
};

// What a text draws.
struct Figure {
    std::vector<Branch> branches;     // Together, exactly the real solutions of its equations.
    std::optional<PlotBox> box = {};  // The branches are not cut to it, as the clip region will do that.
};

// The box round those of all figures, if any has one. A figure whose own box is smaller gets conditions in its place.
std::optional<PlotBox> share_one_box(std::span<Figure> figures);

}  // namespace zeroset
