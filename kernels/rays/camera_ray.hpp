#pragma once

#include "kernels/clip.hpp"
#include "kernels/light/shade.hpp"

// A single pixel's ray, and where its result goes.
namespace zeroset::ZS_TARGET {

// Symmetry sends whole columns of rays through singular lines or along sheets, where rounding would decide between a
// hit and a miss. So rays pass this many pixels beside their centres, in a direction that no symmetry favours.
inline constexpr double nudge_x = 2.6e-8;
inline constexpr double nudge_y = 1.6274e-8;

ZS_INLINE Ray<double> pixel_ray(const Job& job, int x, int y) {
    return camera_ray(job.view, x + job.view.shift_x + nudge_x, y + job.view.shift_y + nudge_y);
}

ZS_INLINE Spot<float> spot_of(const Job& job, int x, int y, const Hit& hit) {
    return {static_cast<float>(x) + job.float_view.shift_x, static_cast<float>(y) + job.float_view.shift_y,
            static_cast<float>(hit.z), hit.normal * hit.sign};
}

ZS_INLINE void write_settled(const Job& job, int x, int y, const Hit& hit) {
    const int index = job.index_of(x, y);
    if (job.hits != nullptr) job.hits[index] = hit;
    if (!job.shade_at_once) return;
    job.pixels[index] = hit.z == INFINITY ? job.stage.background_pixel
                                          : plain_pixel(job, spot_of(job, x, y, hit), static_cast<float>(hit.sign));
}

}  // namespace zeroset::ZS_TARGET
