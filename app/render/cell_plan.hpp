#pragma once

#include "app/render/cell_choice.hpp"
#include "app/render/stretches.hpp"

namespace zeroset {

// An area that would need more bricks is drawn in parts. This many take 256 MiB of texture.
inline constexpr int max_bricks = 16384;

// Sets the shape of the job's grid and regions, for its area and sheet.
void plan_cells(Job& job, const Stretch& stretch, const CellChoice& choice, const Backend& backend);

// A place in the back end's memory for cells. Sheets that keep theirs from layer to layer lie one after the other.
struct CellMemory {
    std::size_t table_bytes = 0;
    int bricks = 0;
};

// Points the job's tables at the memory from `start` on, and returns where they end. A buffer that has to grow for that
// loses what it held.
CellMemory place_cells(Job& job, const CellMemory& start, Backend& backend);

}  // namespace zeroset
