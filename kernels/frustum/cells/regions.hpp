#pragma once

#include "kernels/frustum/cells/bases.hpp"
#include "kernels/frustum/cells/screening.hpp"

// Step 2. Values of f on a grid of Chebyshev nodes fix its frustum form on a region exactly.
// In:  the sheet's program.
// Out: Regions::slices, and the samples' rounding errors; see frustum/tables.hpp for their layout.
// A team makes one slice, in three tables of slice_size() doubles, each [column node][row node] with an odd pitch:
//
//     at first   | x      | y      | z                     |
//     then       | values | errors | values, half transformed |
namespace zeroset::ZS_TARGET {

ZS_SHARED int slice_size(const Regions& regions) {
    return round_up(regions.basis_size() * conflict_free_pitch(regions.basis_size()), 8);
}
ZS_SHARED int region_scratch_size(const Regions& regions) { return 3 * slice_size(regions); }

ZS_SHARED int sampling_items(const CellGrid& grid, const Regions& regions) {
    return regions.basis_count() + regions.total() * regions.nodes +
           divide_up(8 * grid.brick_count(), screened_eighths);
}

// Fills three tables with the program's coordinates of one depth node's samples. Precise ones are left without the
// map's offset, which would round them.
ZS_INLINE void place_samples(const Field& field, const Viewport& port, const CellGrid& grid, const Regions& regions,
                             int region, int depth_node, double* points) {
    const int n = regions.nodes;
    const int pitch = conflict_free_pitch(n);
    const int size = slice_size(regions);
    const double* nodes = field.code.chebyshev.nodes(n);

    const int slabs = regions.bricks[2] * brick_slabs;
    const V3<int> place = split_index(region, regions.count[0], regions.count[1]);
    const double z = grid.first_z +
                     grid.slab * ((place.z + 0.5) * slabs + (2 * nodes[depth_node] - 1) * CellGrid::half_depth(slabs));
    const double pixel = port.view.pixel_at(z);
    const int width = regions.bricks[0] * brick_tiles * grid.tile;
    const int height = regions.bricks[1] * brick_tiles * grid.tile;
    // Tiles reach half a pixel beyond their outermost rays.
    const double left = port.area.x + grid.first_tile[0] * grid.tile + place.x * width + port.view.shift_x - 0.5;
    const double top = port.area.y + grid.first_tile[1] * grid.tile + place.y * height + port.view.shift_y - 0.5;

    share<BlockTeam>(round_up(n * pitch, double_lanes), [&](int sample) {
        const int whole_rows = small_quotient(sample, pitch);
        const int i = smaller(whole_rows, n - 1);
        const int j = smaller(sample - whole_rows * pitch, n - 1);
        const V3d in_view{(left + nodes[i] * width) * pixel, (top + nodes[j] * height) * pixel, z};
        const V3d point = regions.precise ? field.to_program.linear(in_view) : field.to_program(in_view);
        points[sample] = point.x;
        points[size + sample] = point.y;
        points[2 * size + sample] = point.z;
    });
}

// Turns those coordinates into values and their errors, with the rounding of all the products that follow.
template <bool Precise>
ZS_INLINE void evaluate_samples(const Field& field, const Program& program, const Regions& regions, double* scratch) {
    const int n = regions.nodes;
    const int size = slice_size(regions);
    if constexpr (Precise) {
        using A = Arithmetic<DoubleDouble>;
        const double offsets[]{field.to_program.offset.x, field.to_program.offset.y, field.to_program.offset.z};
        share<BlockTeam>(n * conflict_free_pitch(n), [&](int sample) {
            Ball<DoubleDouble> slots[max_slots];
            for (int axis = 0; axis < 3; ++axis) {
                slots[axis] = {A::exactly(scratch[axis * size + sample]) + A::exactly(offsets[axis]),
                               regions.point_error + abs(offsets[axis]) * A::epsilon};
            }
            const Ball<DoubleDouble> f = evaluate(field.code, program, slots);
            scratch[sample] = f.mid.high;
            scratch[size + sample] = f.radius + Ball<double>::rounding(f.mid.high, 2 * n + 1);
        });
    } else {
        share<BlockTeam, double_lanes>(n * conflict_free_pitch(n), [&](int sample) {
            Ball<Doubles> slots[max_slots];
            for (int axis = 0; axis < 3; ++axis)
                slots[axis] = {load_lanes<Doubles>(scratch + axis * size + sample), regions.point_error};
            const Ball<Doubles> f = evaluate(field.code, program, slots);
            store_lanes(scratch + sample, f.mid);
            store_lanes(scratch + size + sample, f.radius + Ball<Doubles>::rounding(f.mid, 2 * n));
        });
    }
}

// And those into slice number `slice`.
ZS_INLINE void transform_slice(const Code& code, const Regions& regions, int slice, double* scratch) {
    const int n = regions.nodes;
    const int pitch = conflict_free_pitch(n);
    const int size = slice_size(regions);
    double* values = scratch;
    double* errors = scratch + size;
    double* half_done = scratch + 2 * size;
    const MatrixView weights{code.chebyshev.weights(n), code.chebyshev.pitch};

    multiply_transposed({values, pitch}, weights, n,
                        [&](int j, int row, double sum) { half_done[j * pitch + row] = sum; });
    share<BlockTeam>(n, [&](int j) {
        double sum = 0;
        ZS_BATCH_LOADS
        for (int i = 0; i < n; ++i) {
            sum += errors[i * pitch + j];
            regions.sample_errors[(std::size_t(slice) * n + i) * n + j] = errors[i * pitch + j];
        }
        errors[j] = sum;
    });
    BlockTeam::sync();
    double* out = regions.slices + std::size_t(slice) * regions.slice_pitch();
    multiply_transposed({half_done, pitch}, weights, n, [&](int i, int j, double sum) {
        if (i + j < n) out[regions.slice_row(i) + j] = sum;
    });
    if (BlockTeam::rank() == BlockTeam::size() - 1) {
        double sum = 0;
        ZS_BATCH_LOADS
        for (int j = 0; j < n; ++j) sum += errors[j];
        regions.noise[slice] = sum * (1.F / static_cast<float>(n * n)) + underflow_loss;
    }
}

// One of sampling_items(). The matrices and step 1 need nothing from the samples, so they share their launch.
template <bool Precise>
ZS_INLINE void sample_regions(const Field& field, const Viewport& port, const Casting& casting, const Regions& regions,
                              int item, double* scratch) {
    const CellGrid& grid = casting.grid;

    const int slice = item - regions.basis_count();
    if (slice < 0) {
        build_basis(regions, field.code.chebyshev, item, scratch);
    } else if (const int screening = slice - regions.total() * regions.nodes; screening >= 0) {
        // A layer has twice as many tiles as eighths of bricks.
        const int first = 2 * screening * screened_eighths;
        share<BlockTeam>(smaller(2 * screened_eighths, grid.tile_count() - first),
                         [&](int i) { casting.cells.live[first + i] = 0; });
        screen_bricks(field, port, casting, screening * screened_eighths, screened_eighths);
    } else {
        const int region = small_quotient(slice, regions.nodes);
        place_samples(field, port, grid, regions, region, slice - region * regions.nodes, scratch);
        BlockTeam::sync();
        evaluate_samples<Precise>(field, casting.program, regions, scratch);
        BlockTeam::sync();
        transform_slice(field.code, regions, slice, scratch);
    }
}

}  // namespace zeroset::ZS_TARGET
