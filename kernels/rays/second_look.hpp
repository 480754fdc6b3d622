#pragma once

#include "kernels/rays/brick_ray.hpp"
#include "kernels/rays/camera_ray.hpp"

// A second look at a doubtful pixel, through the series of the bricks that its cells came from. Those are in double and
// of a far higher degree, and they settle most such pixels at a fraction of the cost of tracing the formula.
namespace zeroset::ZS_TARGET {

// Writes the pixel, or adds it to job.open_doubts.
template <class Team>
ZS_INLINE void look_again(const Job& job, const Doubt& doubt, BrickRayScratch& scratch) {
    const CellGrid& grid = job.grid;
    const int y = doubt.pixel / job.area.width;
    const int x = doubt.pixel - y * job.area.width;
    const Ray<double> ray = pixel_ray(job, job.area.x + x, job.area.y + y);
    double enter = job.view.near;
    double leave = INFINITY;
    clip_ray(job.clip, ray, enter, leave);

    // In tiles from the grid's corner.
    const double across = (x + (0.5 + nudge_x)) * (0.5F * grid.per_pixel) - grid.first_tile[0];
    const double down = (y + (0.5 + nudge_y)) * (0.5F * grid.per_pixel) - grid.first_tile[1];
    const int column = static_cast<int>(across) / brick_tiles;
    const int row = static_cast<int>(down) / brick_tiles;
    const double u = (across / brick_tiles - column) * 2 - 1;
    const double v = (down / brick_tiles - row) * 2 - 1;
    const double half = CellGrid::half_depth(brick_slabs) * grid.slab;
    const double per_half = 1 / half;

    Hit hit{INFINITY, {}, 0, 0, Work::in_brick};
    bool settled = true;
    OpenDoubt open{};
    auto live = grid.live[static_cast<int>(down) * grid.bricks[0] * brick_tiles + static_cast<int>(across)];
    for (live = live >> doubt.slab << doubt.slab; live != 0;) {
        const int slab = lowest_bit(live);
        const int layer = slab / brick_slabs;
        const int last_slab = slab | static_cast<int>(live >> (slab | 1) & 1);
        live &= ~(3ULL << layer * brick_slabs);
        const double middle = grid.first_z + (layer + 0.5) * brick_slabs * grid.slab;
        const double from = (larger(enter, grid.first_z + (slab - 0.015) * grid.slab) - middle) * per_half;
        const double to = (smaller(leave, grid.first_z + (last_slab + 1) * grid.slab) - middle) * per_half;
        if (!(from < to)) continue;

        const double* series = grid.brick_series(grid.brick_index(column, row, layer));
        restrict_to_ray<Team>(series, grid.brick_degree, u, v, scratch);
        if (Team::rank() == 0) {
            const BrickRay brick(scratch, series[brick_error_at]);
            const BrickRay::Stop stop = brick.first_stop(from, to, depth_tolerance * job.view.pixel_at(middle + from * half) * per_half);
            if (stop.stopped) {
                hit.z = middle + stop.at * half;
                hit.sign = static_cast<std::int8_t>(stop.sign);
                const double margin = stop.uncertainty * half;
                const double aspect = job.view.pixel_at(hit.z) * per_half * grid.half_tile * brick_tiles;
                const bool crosses = stop.proved && hit.z + margin < leave;
                settled = crosses && brick.find_normal(stop, ray.direction, aspect, static_cast<float>(larger(abs(u), abs(v))), hit.normal);
                open = {doubt.pixel, crosses, hit.z - margin};
            }
        }
        if (Team::any(hit.z != INFINITY)) break;
    }
    if (Team::rank() != 0) return;
    if (settled) {
        write_settled(job, job.area.x + x, job.area.y + y, hit);
    } else {
        job.open_doubts[atomic_add(&job.counters->open_doubts, 1)] = open;
    }
}

}  // namespace zeroset::ZS_TARGET
