#pragma once

#include "kernels/clip.hpp"

namespace zeroset::ZS_TARGET {

struct BrickPlace {
    int column, row, layer;

    ZS_INLINE BrickPlace(const CellGrid& grid, int brick) {
        const int line = small_quotient(brick, grid.bricks[0]);
        column = brick - line * grid.bricks[0];
        layer = small_quotient(line, grid.bricks[1]);
        row = line - layer * grid.bricks[1];
    }
};

// A box of the frustum, given in tiles and slabs from the grid's corner.
struct FrustumBox {
    V3f middle;
    V3f extent;      // From the middle, with room for rounding.
    float pixel;     // The width of one, at the far end.
    float slant;     // At least 1 + the tangent of its rays' angle with the view's axis.
    float clipping;  // 0 outside the clip region, 1 inside, -1 perhaps on its boundary.

    ZS_INLINE FrustumBox(const Job& job, int column, int row, int slab, int tiles, int slabs) {
        const CellGrid& grid = job.grid;
        const View<float>& view = job.float_view;
        const float half = 0.5F * static_cast<float>(tiles * grid.tile);
        const float x =
            static_cast<float>(job.area.x + (grid.first_tile[0] + column) * grid.tile) + view.shift_x + half - 0.5F;
        const float y =
            static_cast<float>(job.area.y + (grid.first_tile[1] + row) * grid.tile) + view.shift_y + half - 0.5F;
        const auto thickness = static_cast<float>(grid.slab);
        const float z = static_cast<float>(grid.first_z) +
                        (static_cast<float>(slab) + 0.5F * static_cast<float>(slabs)) * thickness;
        const float half_depth = (0.5F * static_cast<float>(slabs) + 0.02F) * thickness;
        pixel = view.pixel_at(z + half_depth);
        const float across = (abs(x) + half) * view.spread;
        const float down = (abs(y) + half) * view.spread;
        slant = 1 + sqrt(across * across + down * down);
        middle = camera_ray(view, x, y).at(z);
        const float margin = clip_margin * (3 + abs(middle.x) + abs(middle.y));
        extent = {half * pixel + abs(x) * view.spread * half_depth + margin,
                  half * pixel + abs(y) * view.spread * half_depth + margin, half_depth + margin};
        const float radius = sqrt(dot(extent, extent));
        const float depth = depth_inside(job.float_clip, middle);
        clipping = depth < -radius ? 0.F : depth > radius && z - half_depth > view.near ? 1.F : -1.F;
    }
};

}  // namespace zeroset::ZS_TARGET
