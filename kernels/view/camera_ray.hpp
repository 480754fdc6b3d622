#pragma once

#include "kernels/field/clip.hpp"
#include "kernels/view/viewport.hpp"

// From pixels to their rays.
namespace zeroset::ZS_TARGET {

// The ray at (x, y) pixels from the view's axis. Its parameter is z.
template <class Lanes, class T>
ZS_INLINE Ray<Lanes> camera_ray(const View<T>& view, const Lanes& x, const Lanes& y) {
    return {{x * view.pixel, y * view.pixel, Lanes(0.F)}, {x * view.spread, y * view.spread, Lanes(1.F)}};
}

// Symmetry sends whole columns of rays through singular lines or along sheets, where rounding would decide between a
// hit and a miss. So rays pass this many pixels beside their centres, in a direction that no symmetry favours.
inline constexpr double nudge_x = 2.6e-8;
inline constexpr double nudge_y = 1.6274e-8;

ZS_INLINE Ray<double> pixel_ray(const View<double>& view, int x, int y) {
    return camera_ray(view, x + view.shift_x + nudge_x, y + view.shift_y + nudge_y);
}

}  // namespace zeroset::ZS_TARGET
