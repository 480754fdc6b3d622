#pragma once

#include "kernels/cells/frustum_box.hpp"
#include "kernels/evaluate.hpp"

namespace zeroset::ZS_TARGET {

// Rules out eighths of bricks by the clip region, and by interval arithmetic on the formula. That spares strips their
// bricks, and rays without cells their empty slabs.
ZS_INLINE void screen_bricks(const Job& job, int first, int count) {
    const CellGrid& grid = job.grid;
    const Program& program = job.program;
    share<BlockTeam, double_lanes>(smaller(count, 8 * grid.brick_count() - first), [&](int offset) {
        const int start = first + offset;
        const BrickPlace place(grid, start / 8);
        double balls[2][3][double_lanes];
        bool any_inside = false;
        for (int i = 0; i < double_lanes; ++i) {
            const int eighth = (start + i) % 8;
            constexpr int tiles = brick_tiles / 2;
            const FrustumBox box(job, place.column * brick_tiles + eighth % 2 * tiles,
                                 place.row * brick_tiles + eighth / 2 % 2 * tiles,
                                 place.layer * brick_slabs + eighth / 4, tiles, 1);
            grid.maybe_live[start + i] = box.clipping != 0 ? 1 : 0;
            any_inside = any_inside || box.clipping != 0;
            const V3d middle = job.to_program(box.middle.as<double>());
            for (int axis = 0; axis < 3; ++axis) {
                const V3d& row = job.to_program.row[axis];
                balls[0][axis][i] = axis == 0 ? middle.x : axis == 1 ? middle.y : middle.z;
                balls[1][axis][i] = dot(V3d{abs(row.x), abs(row.y), abs(row.z)}, box.extent.as<double>());
            }
        }
        if (!any_inside || !program.is_written) return;

        Ball<Doubles> slots[max_slots];
        for (int axis = 0; axis < 3; ++axis)
            slots[axis] = {load_lanes<Doubles>(balls[0][axis]), load_lanes<Doubles>(balls[1][axis])};
        const Ball<Doubles> f = evaluate(job.code, program, slots, true);
        const Doubles clearance = abs(f.mid) - f.radius;
        for (int i = 0; i < double_lanes; ++i) {
            if (lane(clearance, i) > underflow_loss) grid.maybe_live[start + i] = 0;
        }
    });
}

}  // namespace zeroset::ZS_TARGET
