#pragma once

#include "kernels/frustum/casting.hpp"
#include "kernels/light/lattice.hpp"
#include "kernels/light/studio.hpp"
#include "kernels/view/viewport.hpp"
#include "kernels/world/cells.hpp"

// All that the host tells a back end. Only the drivers see the whole; they hand each function the parts that it uses.
namespace zeroset {

struct Job {
    Field field;
    Viewport port;
    Studio studio;
    Outputs out;
    Regions regions;
    Casting casting;
    World world;
    Lattice lattice;
    int block_width, block_height;  // Of the tile kernel.
};

}  // namespace zeroset
