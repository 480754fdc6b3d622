#pragma once

#include "kernels/cells/bases.hpp"
#include "kernels/cells/screening.hpp"

// The first step towards cells. Values of f on a grid of Chebyshev nodes fix its frustum form on a region exactly.
namespace zeroset::ZS_TARGET {

ZS_SHARED int slice_size(const CellGrid& grid) {
    return round_up(grid.basis_size() * conflict_free_pitch(grid.basis_size()), 8);
}
ZS_SHARED int region_scratch_size(const CellGrid& grid) { return 3 * slice_size(grid); }

inline constexpr int screened_eighths = 128;  // Of bricks, in one item.
ZS_SHARED int sampling_items(const CellGrid& grid) {
    return grid.basis_count() + grid.region_count() * grid.nodes + divide_up(8 * grid.brick_count(), screened_eighths);
}

// Fills three tables with the program's coordinates of one depth node's samples.
ZS_INLINE void place_samples(const Job& job, int region, int depth_node, double* points) {
    const CellGrid& grid = job.grid;
    const int n = grid.nodes;
    const int pitch = conflict_free_pitch(n);
    const int size = slice_size(grid);
    const double* nodes = job.code.chebyshev.nodes(n);

    const int slabs = grid.region_bricks[2] * brick_slabs;
    const int line = small_quotient(region, grid.regions[0]);
    const int layer = small_quotient(line, grid.regions[1]);
    const double z =
        grid.first_z + grid.slab * ((layer + 0.5) * slabs + (2 * nodes[depth_node] - 1) * CellGrid::half_depth(slabs));
    const double pixel = job.view.pixel_at(z);
    const int width = grid.region_bricks[0] * brick_tiles * grid.tile;
    const int height = grid.region_bricks[1] * brick_tiles * grid.tile;
    // Tiles reach half a pixel beyond their outermost rays.
    const double left = job.area.x + grid.first_tile[0] * grid.tile + (region - line * grid.regions[0]) * width +
                        job.view.shift_x - 0.5;
    const double top = job.area.y + grid.first_tile[1] * grid.tile + (line - layer * grid.regions[1]) * height +
                       job.view.shift_y - 0.5;

    share<BlockTeam>(round_up(n * pitch, double_lanes), [&](int sample) {
        const int whole_rows = small_quotient(sample, pitch);
        const int i = smaller(whole_rows, n - 1);
        const int j = smaller(sample - whole_rows * pitch, n - 1);
        const V3d point = job.to_program({(left + nodes[i] * width) * pixel, (top + nodes[j] * height) * pixel, z});
        points[sample] = point.x;
        points[size + sample] = point.y;
        points[2 * size + sample] = point.z;
    });
}

ZS_INLINE void sample_slice(const Job& job, int region, int depth_node, double* scratch) {
    const CellGrid& grid = job.grid;
    const int n = grid.nodes;
    const int pitch = conflict_free_pitch(n);
    const int size = slice_size(grid);
    const Program& program = job.program;
    double* values = scratch;
    double* errors = scratch + size;
    double* half_done = scratch + 2 * size;

    place_samples(job, region, depth_node, scratch);
    BlockTeam::sync();
    share<BlockTeam, double_lanes>(n * pitch, [&](int sample) {
        Ball<Doubles> slots[max_slots];
        for (int axis = 0; axis < 3; ++axis)
            slots[axis] = {load_lanes<Doubles>(scratch + axis * size + sample), grid.point_error};
        const Ball<Doubles> f = evaluate(job.code, program, slots);
        store_lanes(values + sample, f.mid);
        // With the rounding of all the products that follow.
        store_lanes(errors + sample, f.radius + Ball<Doubles>::rounding(f.mid, 2 * n));
    });
    BlockTeam::sync();

    const MatrixView weights{job.code.chebyshev.weights(n), job.code.chebyshev.pitch};
    const int slice = region * n + depth_node;
    multiply_transposed({values, pitch}, weights, n,
                        [&](int j, int row, double sum) { half_done[j * pitch + row] = sum; });
    share<BlockTeam>(n, [&](int j) {
        double sum = 0;
        ZS_BATCH_LOADS
        for (int i = 0; i < n; ++i) {
            sum += errors[i * pitch + j];
            grid.sample_errors[(std::size_t(slice) * n + i) * n + j] = errors[i * pitch + j];
        }
        errors[j] = sum;
    });
    BlockTeam::sync();
    double* out = grid.slices + std::size_t(slice) * grid.slice_pitch();
    multiply_transposed({half_done, pitch}, weights, n, [&](int i, int j, double sum) {
        if (i + j < n) out[grid.slice_row(i) + j] = sum;
    });
    if (BlockTeam::rank() == BlockTeam::size() - 1) {
        double sum = 0;
        ZS_BATCH_LOADS
        for (int j = 0; j < n; ++j) sum += errors[j];
        grid.noise[slice] = sum * (1.F / static_cast<float>(n * n)) + underflow_loss;
    }
}

ZS_INLINE void sample_regions(const Job& job, int item, double* scratch) {
    const CellGrid& grid = job.grid;
    const int slice = item - grid.basis_count();
    if (slice < 0) {
        build_basis(job, item, scratch);
    } else if (const int screening = slice - grid.region_count() * grid.nodes; screening >= 0) {
        // A layer has twice as many tiles as eighths of bricks.
        const int first = 2 * screening * screened_eighths;
        share<BlockTeam>(smaller(2 * screened_eighths, grid.tile_count() - first),
                         [&](int i) { grid.live[first + i] = 0; });
        screen_bricks(job, screening * screened_eighths, screened_eighths);
    } else {
        const int region = small_quotient(slice, grid.nodes);
        sample_slice(job, region, slice - region * grid.nodes, scratch);
    }
}

}  // namespace zeroset::ZS_TARGET
