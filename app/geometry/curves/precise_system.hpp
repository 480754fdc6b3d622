#pragma once

#include <deque>
#include <optional>

#include "app/geometry/precise_surface.hpp"

namespace zeroset::geometry::curves {

// A curve's equations in high precision, and Newton's method on them. An equation holds where its value is within
// the rounding of its constants. The searches start in a box with the edge `scale`, and stay within `reach`.
class PreciseSystem {
public:
    // `tolerance` is for long decimals.
    PreciseSystem(const std::vector<AlgebraicSurface>& equations, double tolerance, const Region& region,
                  const Deadline& deadline);

    int size() const { return static_cast<int>(surfaces_.size()); }
    const PreciseSurface& operator[](int index) const { return surfaces_[index]; }
    const Region& region() const { return region_; }
    const Deadline& deadline() const { return deadline_; }

    std::optional<Vec3> find_zero(const Vec3& start, double scale, double reach) const;
    // One where all the gradients are parallel, as they are at every isolated point of two equations.
    std::optional<Vec3> find_singular_zero(const Vec3& start, double scale, double reach) const;
    // Whether all equations hold on the smooth arc of these two that passes by `start`.
    bool holds_on_arc(int first, int second, const Vec3& start, double scale) const;

private:
    std::deque<PreciseSurface> surfaces_;
    const Region& region_;
    const Deadline& deadline_;
};

}  // namespace zeroset::geometry::curves
