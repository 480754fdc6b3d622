#pragma once

#include "kernels/frustum/tables.hpp"
#include "kernels/math/chebyshev_tables.hpp"
#include "kernels/math/products.hpp"

// A frame's restriction matrices, for step 3: for each axis, one for each brick of a region.
// In:  how many bricks a region has.
// Out: Regions::bases, which hold a Basis after the other, for axis 0, 1 and 2.
namespace zeroset::ZS_TARGET {

ZS_INLINE int first_basis(const Regions& regions, int axis) {
    return (axis > 0 ? regions.bricks[0] : 0) + (axis > 1 ? regions.bricks[1] : 0);
}

ZS_INLINE double* basis_memory(const Regions& regions, int index) {
    return regions.bases + index * regions.basis_pitch();
}

// In depth, the matrix takes values at the region's nodes in place of coefficients. In place of tails it has one
// row: the most weight that each node has anywhere on the layer.
ZS_INLINE Basis brick_basis(const Regions& regions, int axis, int place) {
    return {basis_memory(regions, first_basis(regions, axis) + place), regions.basis_size(), regions.nodes};
}

ZS_INLINE void build_basis(const Regions& regions, const ChebyshevTables& tables, int index, double* scratch) {
    const int axis = index < first_basis(regions, 1) ? 0 : index < first_basis(regions, 2) ? 1 : 2;
    const int place = index - first_basis(regions, axis);
    const int parts = regions.bricks[axis];
    const double from_middle = place - 0.5 * (parts - 1);
    double* out = basis_memory(regions, index);
    const int size = regions.basis_size();

    if (axis < 2) {
        const Basis made = make_basis(scratch, size, regions.nodes, 2 * from_middle / parts, 1.0 / parts);
        share<BlockTeam>(2 * regions.nodes * size, [&](int i) { out[i] = made.matrix[i]; });
        return;
    }
    const double region = CellGrid::half_depth(brick_slabs * parts);
    const Basis made = make_basis(scratch, size, regions.nodes, from_middle * brick_slabs / region,
                                  CellGrid::half_depth(brick_slabs) / region);

    share_table<BlockTeam>(regions.nodes, size, [&](int node, int c) {
        const double* weights = tables.weights(regions.nodes) + node * tables.pitch;
        double sum = 0;
        ZS_BATCH_LOADS
        for (int i = c; i < regions.nodes; ++i) sum += made.matrix[i * size + c] * weights[i];
        out[node * size + c] = sum;
    });
    BlockTeam::sync();
    share<BlockTeam>(regions.nodes, [&](int node) {
        double sum = 0;
        ZS_BATCH_LOADS
        for (int c = 0; c < regions.nodes; ++c) sum += abs(out[node * size + c]);
        out[regions.nodes * size + node] = sum;
    });
}

}  // namespace zeroset::ZS_TARGET
