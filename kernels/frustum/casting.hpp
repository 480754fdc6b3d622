#pragma once

#include "kernels/field/program.hpp"
#include "kernels/frustum/tables.hpp"
#include "kernels/view/outputs.hpp"

// One sheet's way through the frustum. The sheets before it are already in Outputs::hits.
namespace zeroset {

struct Casting {
    int sheet;
    bool resumes;    // Behind a clear layer; see view/floors.hpp.
    bool has_cells;  // The cast before has left this sheet's cells.
    Program program;
    CellGrid grid;
    CellTables cells;
    DoubtLists lists;

    ZS_SHARED bool screens_bricks() const { return grid.is_screened() && !has_cells; }
    ZS_SHARED bool builds_cells() const { return grid.is_built() && !has_cells; }
    // At doubtful pixels, through their bricks. Only the formula can tell which of several sheets is first.
    ZS_SHARED bool can_look_again() const { return grid.is_built() && sheet == 0 && !resumes; }
    // These two are for once the tiles are cast.
    ZS_SHARED bool looks_again(const Counters& counters) const {
        return can_look_again() && counters.doubts <= most_second_looks;
    }
    ZS_SHARED int doubts_to_trace(const Counters& counters) const {
        return looks_again(counters) ? counters.open_doubts : counters.doubts;
    }
};

}  // namespace zeroset
