#pragma once

#include "kernels/cells/bases.hpp"
#include "kernels/cells/screening.hpp"

// The first two steps towards cells. Values of f on a grid of Chebyshev nodes fix its frustum form on a region
// exactly. That is then restricted in depth and down the columns, which all bricks of a row have in common.
namespace zeroset::ZS_TARGET {

ZS_SHARED int slice_size(const CellGrid& grid) {
    return round_up(grid.basis_size() * conflict_free_pitch(grid.basis_size()), 8);
}
ZS_SHARED int region_scratch_size(const CellGrid& grid) { return 3 * slice_size(grid); }

inline constexpr int screened_eighths = 128;  // Of bricks, in one item.
ZS_SHARED int sampling_items(const CellGrid& grid) {
    return grid.basis_count() + grid.region_count() * grid.nodes + divide_up(8 * grid.brick_count(), screened_eighths);
}
ZS_SHARED int strip_items(const CellGrid& grid) {
    return grid.bricks[2] * grid.regions[0] * grid.regions[1] * grid.nodes;
}

// Fills three tables with the program's coordinates of one depth node's samples.
ZS_INLINE void place_samples(const Job& job, int region, int depth_node, double* points) {
    const CellGrid& grid = job.grid;
    const int n = grid.nodes;
    const int pitch = conflict_free_pitch(n);
    const int size = slice_size(grid);
    const double* nodes = job.code.chebyshev.nodes(n);

    const int slabs = grid.region_bricks[2] * brick_slabs;
    const int layer = region / (grid.regions[0] * grid.regions[1]);
    const double z =
        grid.first_z + grid.slab * ((layer + 0.5) * slabs + (2 * nodes[depth_node] - 1) * CellGrid::half_depth(slabs));
    const double pixel = job.view.pixel_at(z);
    const int width = grid.region_bricks[0] * brick_tiles * grid.tile;
    const int height = grid.region_bricks[1] * brick_tiles * grid.tile;
    // Tiles reach half a pixel beyond their outermost rays.
    const double left =
        job.area.x + grid.first_tile[0] * grid.tile + region % grid.regions[0] * width + job.view.shift_x - 0.5;
    const double top = job.area.y + grid.first_tile[1] * grid.tile +
                       region / grid.regions[0] % grid.regions[1] * height + job.view.shift_y - 0.5;

    share<BlockTeam>(round_up(n * pitch, double_lanes), [&](int sample) {
        const int i = smaller(sample / pitch, n - 1);
        const int j = smaller(sample % pitch, n - 1);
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
    const Program program = job.code.programs[job.sheets[job.sheet].program];
    double* values = scratch;
    double* errors = scratch + size;
    double* half_done = scratch + 2 * size;

    place_samples(job, region, depth_node, scratch);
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
    multiply_transposed({values, pitch}, weights, n, half_done, pitch);
    share<BlockTeam>(n, [&](int i) {
        double* row = errors + i * pitch;
        for (int j = 1; j < n; ++j) row[0] = larger(row[0], row[j]);
    });
    BlockTeam::sync();
    multiply_transposed({half_done, pitch}, weights, n, grid.slices + (std::size_t(region) * n * n + depth_node) * n,
                        n * n);
    if (BlockTeam::rank() == 0) {
        double worst = underflow_loss;
        for (int i = 0; i < n; ++i) worst = larger(worst, errors[i * pitch]);
        // An estimate: interpolation could magnify it by up to 36, but only if all errors were this large and aligned.
        grid.noise[region * n + depth_node] = 2 * worst;
    }
}

ZS_INLINE void sample_regions(const Job& job, int item, double* scratch) {
    const CellGrid& grid = job.grid;
    const int tiles = divide_up(grid.tile_count(), sampling_items(grid));
    share<BlockTeam>(smaller(tiles, grid.tile_count() - item * tiles), [&](int i) { grid.live[item * tiles + i] = 0; });

    const int slice = item - grid.basis_count();
    if (slice < 0) {
        build_basis(job, item, scratch);
    } else if (const int screening = slice - grid.region_count() * grid.nodes; screening >= 0) {
        screen_bricks(job, screening * screened_eighths, screened_eighths);
    } else {
        sample_slice(job, slice / grid.nodes, slice % grid.nodes, scratch);
    }
}

// One item is one coefficient i along the rows, for one layer of one region.
ZS_INLINE void build_strips(const Job& job, int item, double* scratch) {
    const CellGrid& grid = job.grid;
    const int n = grid.nodes;
    const int i = item % n;
    const int region_column = item / n % grid.regions[0];
    const int region_row = item / n / grid.regions[0] % grid.regions[1];
    const int layer = item / n / (grid.regions[0] * grid.regions[1]);
    const int region = (layer / grid.region_bricks[2] * grid.regions[1] + region_row) * grid.regions[0] + region_column;
    const double* slice = grid.slices + (std::size_t(region) * n + i) * n * n;
    const Basis depth = brick_basis(grid, 2, layer % grid.region_bricks[2]);
    const int length = n - i;  // Across the picture, the total degree is at most the surface's.
    const int pitch = conflict_free_pitch(n);

    share_table<BlockTeam>(n, length, [&](int c, int j) {
        double sum = 0;
        ZS_BATCH_LOADS
        for (int node = 0; node < n; ++node) sum += depth.matrix[node * depth.size + c] * slice[node * n + j];
        scratch[c * pitch + j] = sum;
    });
    BlockTeam::sync();

    const int first_row = region_row * grid.region_bricks[1];
    const int rows = smaller(grid.region_bricks[1], grid.bricks[1] - first_row);
    const int degree = grid.brick_degree;
    share_table<BlockTeam>(larger(n, degree + 1), rows, [&](int c, int row) {
        double* out = grid.strip(layer, first_row + row, region_column) + i * grid.strip_pitch();
        const Series series{scratch + c * pitch, 1, c < n ? length : 0};
        // The first entry also carries the region's noise.
        double error = 0;
        if (i == 0 && c == 0) {
            ZS_BATCH_LOADS
            for (int node = 0; node < n; ++node) error = larger(error, grid.noise[region * n + node]);
        }
        if (c <= degree) {
            error += brick_basis(grid, 1, row).restrict_series(series, degree - c, [&](int b, double value) {
                out[pair_index(b, c)] = value;
            });
        } else {
            for (int j = 0; j < length; ++j) error += abs(series.first[j]);
        }
        if (c < n) out[pair_count(degree) + c] = error;
    });
}

}  // namespace zeroset::ZS_TARGET
