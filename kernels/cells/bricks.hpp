#pragma once

#include "kernels/cells/bases.hpp"
#include "kernels/cells/finish_cell.hpp"
#include "kernels/clip.hpp"

// The third step: one team takes a brick out of its strip and, unless f keeps one sign there, restricts it to its
// cells one mode at a time. Each mode writes its result transposed, for the next to read without bank conflicts.
namespace zeroset::ZS_TARGET {

inline constexpr int cell_row_pitch = conflict_free_pitch(brick_cells);
inline constexpr int cells_per_column = brick_tiles * brick_slabs;

ZS_SHARED constexpr int pair_count(int degree) { return (degree + 1) * (degree + 2) / 2; }

// Where a brick's tables lie in its team's scratch memory, counted in doubles. Two areas serve the modes in turn.
struct BrickLayout {
    int side;   // The brick's degree + 1.
    int pitch;  // Of its rows.
    int top;

    ZS_SHARED explicit BrickLayout(const CellGrid& grid)
        : side(grid.brick_degree + 1), pitch(conflict_free_pitch(side)), top(grid.top_degree) {}

    // First area: the brick [a][b][c], later its rows of cells [(b, c)][a][row, slab].
    ZS_SHARED int second_area() const {
        const int brick = side * side * pitch;
        const int rows = pair_count(top) * side * cells_per_column;
        return brick > rows ? brick : rows;
    }
    // Second area: its slabs [slab][c][a][b], later in float the texels' rows and a row of bounds for each (b, c).
    ZS_SHARED int texel_rows() const { return 4 * texels_for(top); }
    ZS_SHARED int bounds_area() const {
        const int slabs = brick_slabs * (top + 1) * side * pitch;
        const int cells = divide_up((texel_rows() + pair_count(top)) * cell_row_pitch, 2);
        return second_area() + (slabs > cells ? slabs : cells);
    }
    // Then in float: truncation bounds [slab][a][b] and [row, slab][c][a], and four rows of CellFacts.
    ZS_SHARED int row_bounds() const { return brick_slabs * side * side; }
    ZS_SHARED int facts() const { return row_bounds() + cells_per_column * (top + 1) * side; }
    ZS_SHARED int size() const { return bounds_area() + divide_up(facts() + 4 * brick_cells, 2); }
};

// A box of the frustum, given in tiles and slabs from the grid's corner.
struct FrustumBox {
    float pixel;     // The width of one, at the far end.
    float slant;     // See CellFacts.
    float clipping;  // See CellFacts.

    ZS_INLINE FrustumBox(const Job& job, int column, int row, int slab, int tiles, int slabs) {
        const CellGrid& grid = job.grid;
        const View<float>& view = job.float_view;
        const float half = 0.5F * static_cast<float>(tiles * grid.tile);
        const float x = static_cast<float>(job.area.x + (grid.first_tile[0] + column) * grid.tile) + view.shift_x + half - 0.5F;
        const float y = static_cast<float>(job.area.y + (grid.first_tile[1] + row) * grid.tile) + view.shift_y + half - 0.5F;
        const auto thickness = static_cast<float>(grid.slab);
        const float z = static_cast<float>(grid.first_z) + (static_cast<float>(slab) + 0.5F * static_cast<float>(slabs)) * thickness;
        const float half_depth = (0.5F * static_cast<float>(slabs) + 0.02F) * thickness;
        pixel = view.pixel_at(z + half_depth);
        slant = 1 + (abs(x) + abs(y) + 2 * half) * view.spread;
        const V3f extent{half * pixel + abs(x) * view.spread * half_depth, half * pixel + abs(y) * view.spread * half_depth, half_depth};
        const float radius = sqrt(dot(extent, extent)) + 4 * clip_margin;
        const float depth = depth_inside(job.float_clip, camera_ray(view, x, y).at(z));
        clipping = depth < -radius ? 0.F : depth > radius && z - half_depth > view.near ? 1.F : -1.F;
    }
};

template <int Top>
class BrickBuilder {
public:
    ZS_INLINE BrickBuilder(const Job& job, int brick, double* scratch)
        : job_(job), grid_(job.grid), layout_(job.grid), brick_(brick), column_(brick % grid_.bricks[0]),
          row_(brick / grid_.bricks[0] % grid_.bricks[1]), layer_(brick / (grid_.bricks[0] * grid_.bricks[1])),
          first_(scratch), second_(scratch + layout_.second_area()),
          bounds_(reinterpret_cast<float*>(scratch + layout_.bounds_area())) {}

    ZS_INLINE void build() {
        const FrustumBox box(job_, column_ * brick_tiles, row_ * brick_tiles, layer_ * brick_slabs, brick_tiles, brick_slabs);
        if (box.clipping == 0 || !take_from_strip()) return;
        split_in_depth();
        BlockTeam::sync();
        split_into_rows();
        BlockTeam::sync();
        split_into_cells();
        gather_facts();
        BlockTeam::sync();
        finish();
        BlockTeam::sync();
        publish();
    }

private:
    // Returns whether the brick may hold a zero.
    ZS_INLINE bool take_from_strip() {
        const int n = grid_.nodes;
        const int side = layout_.side;
        const int region_column = column_ / grid_.region_bricks[0];
        const double* strip = grid_.strip(layer_, row_, region_column);
        const int strip_pitch = grid_.strip_pitch();
        const Basis basis = brick_basis(grid_, 0, column_ - region_column * grid_.region_bricks[0]);
        double size = 0;
        double error = 0;
        share_table<BlockTeam>(side, side, [&](int c, int b) {
            if (b + c >= side) return;
            error += basis.restrict_series(strip + c * side + b, strip_pitch, n - b, side - 1 - b - c, [&](int a, double value) {
                first_[(a * side + b) * layout_.pitch + c] = value;
                size += abs(value);
            });
        });
        share_table<BlockTeam>(n, basis.size, [&](int i, int c) { error += strip[i * strip_pitch + side * side + c]; });
        const int region = (layer_ / grid_.region_bricks[2] * grid_.regions[1] + row_ / grid_.region_bricks[1]) * grid_.regions[0] + region_column;
        double noise = 0;
        for (int node = 0; node < n; ++node) noise = larger(noise, grid_.noise[region * n + node]);

        error = BlockTeam::sum(error) + noise;
        size = BlockTeam::sum(size) + error;
        scale_ = 1 / size;
        error_ = static_cast<float>(error * scale_);
        return !(2 * abs(first_[0]) > size * (1 + 1e-12));
    }

    ZS_INLINE double* slab_table(int slab, int c) const { return second_ + (slab * (Top + 1) + c) * layout_.side * layout_.pitch; }
    ZS_INLINE double* row_table(int b, int c) const {
        return first_ + (pair_count(b + c - 1) + b) * layout_.side * cells_per_column;
    }
    ZS_INLINE float* cell_rows() const { return reinterpret_cast<float*>(second_); }
    ZS_INLINE float* cell_bounds(int pair) const { return cell_rows() + (layout_.texel_rows() + pair) * cell_row_pitch; }

    ZS_INLINE void split_in_depth() {
        const int side = layout_.side;
        share_table<BlockTeam>(brick_slabs * side, side, [&](int slab_and_a, int b) {
            const int slab = slab_and_a % brick_slabs;
            const int a = slab_and_a / brick_slabs;
            const int length = side - a - b;
            const double rest = length <= 0 ? 0 : slab_basis(grid_, slab).restrict_series(first_ + (a * side + b) * layout_.pitch, 1, length, smaller(Top, length - 1),
                [&](int c, double value) { slab_table(slab, c)[a * layout_.pitch + b] = value; });
            bounds_[(slab * side + a) * side + b] = static_cast<float>(rest * scale_);
        });
    }

    ZS_INLINE void split_into_rows() {
        const int side = layout_.side;
        share_table<BlockTeam>(Top + 1, side * cells_per_column, [&](int c, int a_and_cell) {
            const int a = a_and_cell / cells_per_column;
            const int cell = a_and_cell % cells_per_column;
            const int length = side - a - c;
            const double rest = length <= 0 ? 0 : tile_basis(grid_, cell / brick_slabs).restrict_series(slab_table(cell % brick_slabs, c) + a * layout_.pitch, 1, length, smaller(Top - c, length - 1),
                [&](int b, double value) { row_table(b, c)[a_and_cell] = value; });
            bounds_[layout_.row_bounds() + c * side * cells_per_column + a_and_cell] = static_cast<float>(rest * scale_);
        });
    }

    ZS_INLINE void split_into_cells() {
        share<BlockTeam, double_lanes>(pair_count(Top) * brick_cells, [&](int item) {
            const int pair = item / brick_cells;
            const int cell = item % brick_cells;
            int order = 0;
            while (pair >= pair_count(order)) ++order;
            const int b = pair - pair_count(order - 1);
            const int c = order - b;
            const Doubles rest = tile_basis(grid_, cell / cells_per_column).template restrict_series<Doubles>(
                row_table(b, c) + cell % cells_per_column, cells_per_column, layout_.side - order, Top - order, [&](int a, const Doubles& value) {
                    store_lanes(cell_rows() + (header_floats + term_index(a, b, c)) * cell_row_pitch + cell, value * scale_);
                });
            store_lanes(cell_bounds(pair) + cell, rest * scale_);
        });
    }

    ZS_INLINE int tile_column(int cell) const { return column_ * brick_tiles + cell / cells_per_column; }
    ZS_INLINE int tile_row(int cell) const { return row_ * brick_tiles + cell / brick_slabs % brick_tiles; }
    ZS_INLINE int slab_of(int cell) const { return layer_ * brick_slabs + cell % brick_slabs; }

    ZS_INLINE void gather_facts() {
        float* facts = bounds_ + layout_.facts();
        const int side = layout_.side;
        share<BlockTeam>(cells_per_column, [&](int cell) {
            float error = error_;
            for (int i = 0; i < side * side; ++i) error += bounds_[cell % brick_slabs * side * side + i];
            for (int i = 0; i < (Top + 1) * side; ++i) error += bounds_[layout_.row_bounds() + i * cells_per_column + cell];
            for (int column = 0; column < brick_tiles; ++column) facts[column * cells_per_column + cell] = error;
        });
        share<BlockTeam>(brick_cells, [&](int cell) {
            const FrustumBox box(job_, tile_column(cell), tile_row(cell), slab_of(cell), 1, 1);
            facts[brick_cells + cell] = box.pixel * static_cast<float>(grid_.tile) / static_cast<float>(grid_.slab);
            facts[2 * brick_cells + cell] = box.slant;
            facts[3 * brick_cells + cell] = box.clipping;
        });
    }

    ZS_INLINE void finish() {
        share<BlockTeam, float_lanes>(brick_cells, [&](int cell) {
            const auto fact = [&](int row) { return load_lanes<Floats>(bounds_ + layout_.facts() + row * brick_cells + cell); };
            CellFacts facts{fact(0), fact(1), fact(2), fact(3)};
            for (int pair = 0; pair < pair_count(Top); ++pair) facts.error += load_lanes<Floats>(cell_bounds(pair) + cell);
            finish_cells<Top>(cell_rows() + cell, cell_row_pitch, facts, grid_);
        });
    }

    // Transposes the live cells into their tiles of the texture.
    ZS_INLINE void publish() {
        const float* degrees = cell_rows() + 3 * cell_row_pitch;
        constexpr int floats = 4 * cell_pitch(Top);
        float* texels = reinterpret_cast<float*>(grid_.texels) + std::size_t(brick_) * brick_cells * floats;
        int live = 0;
        ZS_NO_UNROLL
        for (int cell = 0; cell < brick_cells; ++cell) {
            if (degrees[cell] == 0) continue;
            ++live;
            const int count = header_floats + term_count(larger(static_cast<int>(abs(degrees[cell])), least_cast_degree));
            share<BlockTeam>(count, [&](int i) { texels[cell * floats + i] = cell_rows()[i * cell_row_pitch + cell]; });
        }
        share<BlockTeam>(brick_cells, [&](int cell) {
            if (degrees[cell] == 0) return;
            atomic_or(grid_.live + tile_row(cell) * grid_.bricks[0] * brick_tiles + tile_column(cell), 1ULL << slab_of(cell));
        });
        if (BlockTeam::rank() == 0) atomic_add(&job_.counters->cells, live);
    }

    const Job& job_;
    const CellGrid& grid_;
    BrickLayout layout_;
    int brick_, column_, row_, layer_;
    double* first_;
    double* second_;
    float* bounds_;
    double scale_ = 1;  // Brings the brick's coefficients into the range of float.
    float error_ = 0;
};

}  // namespace zeroset::ZS_TARGET
