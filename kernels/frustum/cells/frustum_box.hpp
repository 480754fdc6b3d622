#pragma once

#include "kernels/frustum/grid.hpp"
#include "kernels/platform/team.hpp"
#include "kernels/view/camera_ray.hpp"

// Where some cells lie in view space: a box that surely holds them, and how it meets the clip region.
namespace zeroset::ZS_TARGET {

// Its column, row and layer.
ZS_INLINE V3<int> brick_place(const CellGrid& grid, int brick) {
    return split_index(brick, grid.bricks[0], grid.bricks[1]);
}

// A box of the frustum, given in tiles and slabs from the grid's corner.
struct FrustumBox {
    V3f middle;
    V3f extent;      // From the middle, with room for rounding.
    float pixel;     // The width of one, at the far end.
    float slant;     // At least 1 + the tangent of its rays' angle with the view's axis.
    float clipping;  // 0 outside the clip region, 1 inside, -1 perhaps on its boundary.

    ZS_INLINE FrustumBox(const Viewport& port, const CellGrid& grid, int column, int row, int slab, int tiles,
                         int slabs) {
        const View<float>& view = port.float_view;
        const float half = 0.5F * static_cast<float>(tiles * grid.tile);
        const float x =
            static_cast<float>(port.area.x + (grid.first_tile[0] + column) * grid.tile) + view.shift_x + half - 0.5F;
        const float y =
            static_cast<float>(port.area.y + (grid.first_tile[1] + row) * grid.tile) + view.shift_y + half - 0.5F;
        const auto thickness = static_cast<float>(grid.slab);
        const float z = static_cast<float>(grid.first_z) +
                        (static_cast<float>(slab) + 0.5F * static_cast<float>(slabs)) * thickness;
        const float half_depth = (0.5F * static_cast<float>(slabs) + float{overhang_at_most}) * thickness;
        pixel = view.pixel_at(z + half_depth);
        const float across = (abs(x) + half) * view.spread;
        const float down = (abs(y) + half) * view.spread;
        slant = 1 + sqrt(across * across + down * down);
        middle = camera_ray(view, x, y).at(z);
        const float margin = clip_margin * (3 + abs(middle.x) + abs(middle.y));
        extent = {half * pixel + abs(x) * view.spread * half_depth + margin,
                  half * pixel + abs(y) * view.spread * half_depth + margin, half_depth + margin};
        const float radius = sqrt(dot(extent, extent));
        const float depth = depth_inside(port.float_clip, middle);
        clipping = depth < -radius ? 0.F : depth > radius && z - half_depth > view.near ? 1.F : -1.F;
    }
};

}  // namespace zeroset::ZS_TARGET
