#pragma once

#include "kernels/cells/products.hpp"
#include "kernels/job.hpp"

// A frame's restriction matrices: for each axis, one for each brick of a region.
namespace zeroset::ZS_TARGET {

ZS_INLINE int first_basis(const CellGrid& grid, int axis) {
    return (axis > 0 ? grid.region_bricks[0] : 0) + (axis > 1 ? grid.region_bricks[1] : 0);
}

// In depth, the matrix takes values at the region's nodes in place of coefficients, and has no tails.
ZS_INLINE Basis brick_basis(const CellGrid& grid, int axis, int place) {
    const int size = grid.basis_size();
    return {grid.bases + (first_basis(grid, axis) + place) * 2 * size * size, size, grid.nodes};
}

ZS_INLINE void build_basis(const Job& job, int index, double* scratch) {
    const CellGrid& grid = job.grid;
    const int axis = index < first_basis(grid, 1) ? 0 : index < first_basis(grid, 2) ? 1 : 2;
    const int place = index - first_basis(grid, axis);
    const int parts = grid.region_bricks[axis];
    const double from_middle = place - 0.5 * (parts - 1);
    const Basis out = brick_basis(grid, axis, place);
    const int size = out.size;
    const Basis made{scratch, size, grid.nodes};

    if (axis < 2) {
        make_basis(made, 2 * from_middle / parts, 1.0 / parts);
        share<BlockTeam>(2 * grid.nodes * size, [&](int i) { out.matrix[i] = made.matrix[i]; });
        return;
    }
    const double region = CellGrid::half_depth(brick_slabs * parts);
    make_basis(made, from_middle * brick_slabs / region, CellGrid::half_depth(brick_slabs) / region);
    const ChebyshevTables& tables = job.code.chebyshev;
    share_table<BlockTeam>(grid.nodes, size, [&](int node, int c) {
        const double* weights = tables.weights(grid.nodes) + node * tables.pitch;
        double sum = 0;
        ZS_BATCH_LOADS
        for (int i = c; i < grid.nodes; ++i) sum += made.matrix[i * size + c] * weights[i];
        out.matrix[node * size + c] = sum;
    });
}

}  // namespace zeroset::ZS_TARGET
