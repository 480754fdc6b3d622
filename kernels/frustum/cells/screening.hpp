#pragma once

#include "kernels/field/evaluate.hpp"
#include "kernels/frustum/casting.hpp"
#include "kernels/frustum/cells/frustum_box.hpp"

// Step 1, which spares strips their bricks, and rays without cells their empty slabs.
// In:  the clip region and the sheet's program.
// Out: CellTables::maybe_live. An eighth of a brick is ruled out only if it lies outside the clip region, or if
// interval
//      arithmetic on the formula proves that it holds no zero.
namespace zeroset::ZS_TARGET {

ZS_INLINE void screen_bricks(const Field& field, const Viewport& port, const Casting& casting, int first, int count) {
    const CellGrid& grid = casting.grid;
    const CellTables& cells = casting.cells;
    const Program& program = casting.program;
    share<BlockTeam, double_lanes>(smaller(count, 8 * grid.brick_count() - first), [&](int offset) {
        const int start = first + offset;
        const V3<int> place = brick_place(grid, start / 8);
        double balls[2][3][double_lanes];
        bool any_inside = false;
        for (int i = 0; i < double_lanes; ++i) {
            const int eighth = (start + i) % 8;
            constexpr int tiles = brick_tiles / 2;
            const FrustumBox box(port, grid, place.x * brick_tiles + eighth % 2 * tiles,
                                 place.y * brick_tiles + eighth / 2 % 2 * tiles, place.z * brick_slabs + eighth / 4,
                                 tiles, 1);
            cells.maybe_live[start + i] = box.clipping != 0 ? 1 : 0;
            any_inside = any_inside || box.clipping != 0;
            const V3d middle = field.to_program(box.middle.as<double>());
            for (int axis = 0; axis < 3; ++axis) {
                const V3d& row = field.to_program.row[axis];
                balls[0][axis][i] = axis == 0 ? middle.x : axis == 1 ? middle.y : middle.z;
                balls[1][axis][i] = dot(V3d{abs(row.x), abs(row.y), abs(row.z)}, box.extent.as<double>());
            }
        }
        if (!any_inside || !program.is_written) return;

        Ball<Doubles> slots[max_slots];
        for (int axis = 0; axis < 3; ++axis)
            slots[axis] = {load_lanes<Doubles>(balls[0][axis]), load_lanes<Doubles>(balls[1][axis])};
        const Ball<Doubles> f = evaluate(field.code, program, slots, true);
        const Doubles clearance = abs(f.mid) - f.radius;
        for (int i = 0; i < double_lanes; ++i) {
            if (lane(clearance, i) > underflow_loss) cells.maybe_live[start + i] = 0;
        }
    });
}

}  // namespace zeroset::ZS_TARGET
