#pragma once

#include "kernels/cells/products.hpp"
#include "kernels/job.hpp"

// A frame's restriction matrices: for each axis, one for each brick of a region.
namespace zeroset::ZS_TARGET {

ZS_INLINE int first_basis(const CellGrid& grid, int axis) {
    return (axis > 0 ? grid.region_bricks[0] : 0) + (axis > 1 ? grid.region_bricks[1] : 0);
}

ZS_INLINE double* basis_memory(const CellGrid& grid, int index) { return grid.bases + index * grid.basis_pitch(); }

// In depth, the matrix takes values at the region's nodes in place of coefficients. In place of tails it has one
// row: the most weight that each node has anywhere on the layer.
ZS_INLINE Basis brick_basis(const CellGrid& grid, int axis, int place) {
    return {basis_memory(grid, first_basis(grid, axis) + place), grid.basis_size(), grid.nodes};
}

ZS_INLINE void build_basis(const Job& job, int index, double* scratch) {
    const CellGrid& grid = job.grid;
    const int axis = index < first_basis(grid, 1) ? 0 : index < first_basis(grid, 2) ? 1 : 2;
    const int place = index - first_basis(grid, axis);
    const int parts = grid.region_bricks[axis];
    const double from_middle = place - 0.5 * (parts - 1);
    double* out = basis_memory(grid, index);
    const int size = grid.basis_size();

    if (axis < 2) {
        const Basis made = make_basis(scratch, size, grid.nodes, 2 * from_middle / parts, 1.0 / parts);
        share<BlockTeam>(2 * grid.nodes * size, [&](int i) { out[i] = made.matrix[i]; });
        return;
    }
    const double region = CellGrid::half_depth(brick_slabs * parts);
    const Basis made = make_basis(scratch, size, grid.nodes, from_middle * brick_slabs / region,
                                  CellGrid::half_depth(brick_slabs) / region);
    const ChebyshevTables& tables = job.code.chebyshev;
    share_table<BlockTeam>(grid.nodes, size, [&](int node, int c) {
        const double* weights = tables.weights(grid.nodes) + node * tables.pitch;
        double sum = 0;
        ZS_BATCH_LOADS
        for (int i = c; i < grid.nodes; ++i) sum += made.matrix[i * size + c] * weights[i];
        out[node * size + c] = sum;
    });
    BlockTeam::sync();
    share<BlockTeam>(grid.nodes, [&](int node) {
        double sum = 0;
        ZS_BATCH_LOADS
        for (int c = 0; c < grid.nodes; ++c) sum += abs(out[node * size + c]);
        out[grid.nodes * size + node] = sum;
    });
}

}  // namespace zeroset::ZS_TARGET
