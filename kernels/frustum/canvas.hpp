#pragma once

#include "kernels/light/shade.hpp"

// Where a camera ray's result goes: into the hits, and for a plain frame straight into its shaded pixel.
namespace zeroset::ZS_TARGET {

struct Canvas {
    const Viewport& port;
    const Studio& studio;
    const Outputs& out;

    ZS_INLINE void write(int x, int y, const Hit& hit) const {
        if (out.hits != nullptr) {
            Hit placed = hit;
            placed.z += out.z_origin;
            out.hit_at(x, y) = placed;
        }
        if (!out.shade_at_once) return;
        const View<float>& view = port.float_view;
        out.pixels[out.index_of(x, y)] =
            hit.z == INFINITY ? studio.background_pixel
                              : plain_pixel(studio, view, spot_of(view, x, y, hit), static_cast<float>(hit.sign));
    }
};

}  // namespace zeroset::ZS_TARGET
