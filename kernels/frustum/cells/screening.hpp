#pragma once

#include "kernels/field/evaluate.hpp"
#include "kernels/frustum/casting.hpp"
#include "kernels/frustum/cells/frustum_box.hpp"

// Step 1, which spares strips their bricks, and rays without cells their empty slabs.
// In:  the clip region and the sheet's program.
// Out: CellTables::maybe_live. An eighth of a brick is ruled out only if it lies outside the clip region, if no ray
//      gets that far, or if interval arithmetic on the formula proves that it holds no zero.
namespace zeroset::ZS_TARGET {

// For 2 x 2 tiles, from the grid's corner.
ZS_INLINE bool is_hidden(const Casting& casting, int column, int row) {
    if (casting.start != Start::at_stretch) return false;
    const int* first = casting.grid.first_tile;
    bool open = false;
    for (int i = 0; i < 4; ++i)
        open = open || casting.open_tiles.is_open(first[0] + column + i % 2, first[1] + row + i / 2);
    return !open;
}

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
            const int column = place.x * brick_tiles + eighth % 2 * tiles;
            const int row = place.y * brick_tiles + eighth / 2 % 2 * tiles;
            const FrustumBox box(port, grid, column, row, place.z * brick_slabs + eighth / 4, tiles, 1);
            const bool matters = box.clipping != 0 && !is_hidden(casting, column, row);
            cells.maybe_live[start + i] = matters ? 1 : 0;
            any_inside = any_inside || matters;
            const V3d middle = field.to_program(box.middle.as<double>());
            for (int axis = 0; axis < 3; ++axis) {
                const V3d& along = field.to_program.row[axis];
                balls[0][axis][i] = axis == 0 ? middle.x : axis == 1 ? middle.y : middle.z;
                balls[1][axis][i] = dot(V3d{abs(along.x), abs(along.y), abs(along.z)}, box.extent.as<double>());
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
