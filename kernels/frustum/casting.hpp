#pragma once

#include "kernels/field/program.hpp"
#include "kernels/frustum/atlas.hpp"
#include "kernels/frustum/open_tiles.hpp"
#include "kernels/frustum/tables.hpp"
#include "kernels/view/outputs.hpp"

// One sheet's way through the frustum. The sheets before it are already in Outputs::hits.
namespace zeroset {

// Where its rays begin.
enum class Start {
    at_camera,
    behind_layer,  // See view/floors.hpp.
    at_stretch,    // Those that are still open, at Casting::stretch_start.
};

struct Casting {
    int sheet;
    Start start;
    bool has_cells;  // The layer before has left this sheet's cells.
    bool is_alone;   // There is no other sheet.
    float stretch_start;
    OpenTiles open_tiles;
    Program program;
    CellGrid grid;
    CellTables cells;
    DoubtLists lists;
    Atlas atlas;  // Of the first sheet, which then has no cells.

    ZS_SHARED bool resumes() const { return start != Start::at_camera; }
    // A tile without cells has nothing new to write. Behind a layer, a lone sheet has ended all its pixels.
    ZS_SHARED bool keeps_misses() const {
        return (has_cells && is_alone) || (start == Start::at_stretch && !open_tiles.all_open);
    }
    ZS_SHARED bool screens_bricks() const { return grid.is_screened() && !has_cells; }
    ZS_SHARED bool builds_cells() const { return grid.is_built() && !has_cells; }
    ZS_SHARED bool has_charts() const { return atlas.side > 0; }
    // At doubtful pixels, through their bricks or charts. Only the formula can tell which of several sheets is first.
    ZS_SHARED bool can_look_again() const {
        return (grid.is_built() || has_charts()) && sheet == 0 && start != Start::behind_layer;
    }
    // These two are for once the tiles are cast.
    ZS_SHARED bool looks_again(const Counters& counters) const {
        return can_look_again() && (has_charts() || counters.doubts <= most_second_looks);
    }
    ZS_SHARED int doubts_to_trace(const Counters& counters) const {
        return looks_again(counters) ? counters.open_doubts : counters.doubts;
    }
};

}  // namespace zeroset
