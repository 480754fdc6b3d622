#pragma once

#include <numbers>

#include "kernels/frustum/tables.hpp"
#include "kernels/platform/team.hpp"

// What the rounding errors of a region's samples do to one brick. They differ by many orders of magnitude across a
// region, and a node's weight falls off with its distance. So the estimate has two parts: the errors of the nodes
// around the brick, here, and the mean error of all the nodes, in strips.hpp.
namespace zeroset::ZS_TARGET {

// The last node before, or the first after, the place `part` of `parts` along a region's axis.
ZS_INLINE int node_beside(int part, int parts, int nodes, bool after) {
    const float angle = std::acos(larger(1 - 2 * static_cast<float>(part) / static_cast<float>(parts), -1.F));
    const int before =
        static_cast<int>(std::floor(angle * static_cast<float>(nodes) * std::numbers::inv_pi_v<float> - 0.5F));
    return larger(smaller(before + (after ? 1 : 0), nodes - 1), 0);
}

// To be summed over the team.
template <class Team>
ZS_INLINE double nearby_noise(const Regions& regions, int column, int row, int layer) {
    double sum = 0;
    share<Team>(8, [&](int corner) {
        const int bricks[]{column, row, layer};
        int places[3];
        int nodes[3];
        ZS_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const int parts = regions.bricks[axis];
            const int side = corner >> axis & 1;
            places[axis] = small_quotient(bricks[axis], parts);
            nodes[axis] = node_beside(bricks[axis] - places[axis] * parts + side, parts, regions.nodes, side != 0);
        }
        const int region = regions.index(places[0], places[1], places[2]);
        sum += regions.sample_errors[((region * regions.nodes + nodes[2]) * regions.nodes + nodes[0]) * regions.nodes +
                                     nodes[1]];
    });
    return sum;
}

}  // namespace zeroset::ZS_TARGET
