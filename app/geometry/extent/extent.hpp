#pragma once

#include <optional>
#include <stop_token>

#include "app/algebra/polynomial.hpp"
#include "app/scene/scene.hpp"

namespace zeroset {

struct Ball {
    Vec3 center{0};
    double radius = 1;
    bool holds_everything = false;  // The zero set is bounded, and lies within.
};

// Where one polynomial's real zero set is worth looking at.
struct Extent {
    enum class Kind {
        sized,  // The ball's centre and radius both matter.
        apex,   // It looks the same at every scale about the centre, like a cone or a point.
        plane,  // It looks the same everywhere.
    };
    Kind kind = Kind::sized;
    Ball ball;
};

// `f` is square-free and not constant. `share` is the part of the time allowed that this search may take.
std::optional<Extent> find_extent(const Polynomial& f, double share, const std::stop_token& stop);

}  // namespace zeroset
