#pragma once

#include "kernels/frustum/canvas.hpp"
#include "kernels/frustum/casting.hpp"
#include "kernels/view/visible_hit.hpp"

// Step 7: what the cells and bricks have left open is traced alone, from the formula.
// In:  the number of a doubt, below Casting::doubts_to_trace().
// Out: the pixel, right or else counted as unsettled.
namespace zeroset::ZS_TARGET {

ZS_INLINE void settle_doubt(const Field& field, const Canvas& canvas, const Casting& casting, int index,
                            const RayScratch& scratch) {
    const CellGrid& grid = casting.grid;
    const Viewport& port = canvas.port;
    const Outputs& out = canvas.out;
    const DoubtLists& lists = casting.lists;
    const OpenDoubt doubt =
        casting.looks_again(*out.counters)
            ? lists.open[index]
            : OpenDoubt{lists.doubts[index].pixel,
                        grid.first_z + (lists.doubts[index].slab - overhang_at_most) * grid.slab, INFINITY};
    const int x = port.area.x + doubt.pixel % port.area.width;
    const int y = port.area.y + doubt.pixel / port.area.width;
    const Ray<double> ray = pixel_ray(port.view, x, y);
    const double pixel = port.view.pixel_at(doubt.from);
    if (casting.sheet > 0 && out.hit_at(x, y).z - out.z_origin < doubt.from - 0.1 * pixel) return;

    Hit hit;
    const bool is_layer = casting.start == Start::behind_layer;
    const float floor = is_layer ? *out.layer_at(LayerPlane::z, x, y) : 0;
    if (is_layer && doubt.from - 0.2 * pixel < floor + layer_gap(port.float_view, floor)) {
        hit = hit_behind(field, port, out, x, y, scratch);
    } else {
        // The earlier sheets are traced again, since their hit is only known to a part of a pixel.
        Search search = camera_search(port, ray, casting.sheet > 0 ? doubt.from - 0.2 * pixel : doubt.from);
        search.to = smaller(search.to, doubt.to);
        if (grid.is_screened()) search.first_step = (grid.is_built() ? 1.05 : 8) * grid.slab;
        hit = nearest_hit(field, port.view, search, casting.sheet + 1, scratch);
        if (hit.z == INFINITY && doubt.to != INFINITY) return;
    }
    RayTeam::sync();
    if (RayTeam::rank() != 0) return;

    if (hit.work == Work::unsettled) atomic_add(&out.counters->unsettled, 1);
    canvas.write(x, y, hit);
}

}  // namespace zeroset::ZS_TARGET
