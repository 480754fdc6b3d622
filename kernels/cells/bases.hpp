#pragma once

#include "kernels/cells/products.hpp"
#include "kernels/job.hpp"

// A frame's restriction matrices: for each axis one for each brick of a region, then one for each cell of a brick.
namespace zeroset::ZS_TARGET {

ZS_INLINE Basis basis_at(const CellGrid& grid, int index) {
    const int size = grid.basis_size();
    return {grid.bases + index * 2 * size * size, size};
}

ZS_INLINE int first_basis(const CellGrid& grid, int set) {
    return (set > 0 ? grid.region_bricks[0] : 0) + (set > 1 ? grid.region_bricks[1] : 0) +
           (set > 2 ? grid.region_bricks[2] : 0) + (set > 3 ? brick_tiles : 0);
}

// In depth, the matrix takes values at the region's nodes in place of coefficients, and has no tail.
ZS_INLINE Basis brick_basis(const CellGrid& grid, int axis, int place) {
    return basis_at(grid, first_basis(grid, axis) + place);
}
ZS_INLINE Basis tile_basis(const CellGrid& grid, int place) { return basis_at(grid, first_basis(grid, 3) + place); }
ZS_INLINE Basis slab_basis(const CellGrid& grid, int place) { return basis_at(grid, first_basis(grid, 4) + place); }

ZS_INLINE void build_basis(const Job& job, int index, double* scratch) {
    const CellGrid& grid = job.grid;
    int set = 4;
    while (index < first_basis(grid, set)) --set;
    const int place = index - first_basis(grid, set);
    const int parts = set == 4 ? brick_slabs : set == 3 ? brick_tiles : grid.region_bricks[set];

    double half = 1.0 / parts;
    double pitch = 2.0 / parts;
    if (set == 2 || set == 4) {
        const int slabs = set == 2 ? brick_slabs : 1;
        pitch = slabs / CellGrid::half_depth(slabs * parts);
        half = CellGrid::half_depth(slabs) / CellGrid::half_depth(slabs * parts);
    }
    const Basis out = basis_at(grid, index);
    const int size = out.size;
    make_basis({scratch, size}, (place - 0.5 * (parts - 1)) * pitch, half);

    if (set != 2) {
        share<BlockTeam>(2 * size * size, [&](int i) { out.matrix[i] = scratch[i]; });
        return;
    }
    const ChebyshevTables& tables = job.code.chebyshev;
    share_table<BlockTeam>(size, grid.nodes, [&](int c, int node) {
        const double* weights = tables.weights(grid.nodes) + node * tables.pitch;
        double sum = 0;
        for (int i = c; i < grid.nodes; ++i) sum += scratch[c * size + i] * weights[i];
        out.matrix[c * size + node] = sum;
    });
}

}  // namespace zeroset::ZS_TARGET
