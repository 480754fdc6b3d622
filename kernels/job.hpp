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

// Calls smooth(job) for each round of smoothing that the job's lattices need.
template <class Smooth>
void for_each_smoothing(const Job& job, Smooth smooth) {
    if (job.lattice.smoothing == 0) return;
    if (job.lattice.half_smoothed_glow == nullptr) return smooth(job);
    Job round = job;
    round.lattice.smoothed_glow = job.lattice.half_smoothed_glow;
    smooth(round);
    round.lattice.glow = job.lattice.half_smoothed_glow;
    round.lattice.smoothed_glow = job.lattice.smoothed_glow;
    round.studio.optics.mirrored.smoothing = 0;
    smooth(round);
}

}  // namespace zeroset
