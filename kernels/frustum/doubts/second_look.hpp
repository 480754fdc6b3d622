#pragma once

#include "kernels/frustum/doubts/brick_normal.hpp"
#include "kernels/frustum/doubts/sighting.hpp"
#include "kernels/frustum/tiles/frustum_form.hpp"

// Step 6: a second look at a doubtful pixel, through the series of the bricks that its cells came from. Those are in
// double and of a far higher degree, and they settle most such pixels at a fraction of the cost of tracing the formula.
// In:  a Doubt.
// Out: the pixel, which is right unless a zero lies in the stretch of the OpenDoubt that may be left with it.
namespace zeroset::ZS_TARGET {

// The team shares the products. Its first thread searches, and only that one's state counts.
template <class Team>
class SecondLook {
public:
    ZS_INLINE SecondLook(const Canvas& canvas, const Casting& casting, const Doubt& doubt, BrickRayScratch& scratch)
        : canvas_(canvas),
          port_(canvas.port),
          grid_(casting.grid),
          cells_(casting.cells),
          casting_(casting),
          scratch_(scratch),
          y_(static_cast<int>(doubt.pixel / port_.area.width)),
          x_(static_cast<int>(doubt.pixel) - y_ * port_.area.width),
          column_(small_quotient(x_, grid_.tile) - grid_.first_tile[0]),
          row_(small_quotient(y_, grid_.tile) - grid_.first_tile[1]),
          live_(cells_.live[grid_.tile_index(column_, row_)] >> doubt.slab << doubt.slab),
          sighting_(port_, doubt) {}

    // Writes the pixel. If that still rests on a stretch in doubt, it adds the stretch to the open doubts.
    ZS_INLINE void run() {
        place_ray<Team>(
            [&](int axis) {
                return axis == 0 ? in_brick(cell_u(), column_, nudge_x) : in_brick(cell_v(), row_, nudge_y);
            },
            scratch_);
        if (Team::rank() == 0) direction_ = sighting_.aim(port_.area.x + x_, port_.area.y + y_).direction;
        for (bool is_first = true; live_ != 0; is_first = false) {
            const int slab = lowest_bit(live_);
            const int last_slab = slab | static_cast<int>(live_ >> (slab | 1) & 1);
            live_ &= ~(3ULL << slab / brick_slabs * brick_slabs);
            const double* series =
                cells_.brick_series(grid_.brick_index(column_ / brick_tiles, row_ / brick_tiles, slab / brick_slabs));
            restrict_to_ray<Team>(series, grid_.brick_degree(), scratch_);
            if (Team::any(Team::rank() == 0 && stops_in(series[brick_error_at], slab, last_slab))) break;
            if (is_first) drop_clear_cells();
        }
        if (Team::rank() != 0) return;
        sighting_.write(canvas_, casting_.lists, port_.area.x + x_, port_.area.y + y_);
        if (casting_.start == Start::at_stretch && !sighting_.has_hit())
            casting_.open_tiles.keep_open(column_ + grid_.first_tile[0], row_ + grid_.first_tile[1]);
    }

private:
    ZS_INLINE float in_cell(int pixel, int tile) const {
        return (static_cast<float>(pixel - tile * grid_.tile) + 0.5F) * grid_.per_pixel - 1;
    }
    ZS_INLINE float cell_u() const { return in_cell(x_, column_ + grid_.first_tile[0]); }
    ZS_INLINE float cell_v() const { return in_cell(y_, row_ + grid_.first_tile[1]); }
    ZS_INLINE double in_brick(float in_cell, int tile, double nudge) const {
        return (in_cell + static_cast<float>(2 * (tile % brick_tiles) + 1 - brick_tiles) + nudge * grid_.per_pixel) /
               brick_tiles;
    }

    ZS_INLINE bool stops_in(double error, int first_slab, int last_slab) {
        const LongPiece piece([&](int c) { return scratch_.terms[c].z; }, error);
        const Passage passage{grid_.first_z + grid_.slab * ((first_slab & ~1) + 1),
                              CellGrid::half_depth(brick_slabs) * grid_.slab,
                              grid_.first_z + (first_slab - overhang_at_least) * grid_.slab,
                              grid_.first_z + (last_slab + 1) * grid_.slab};
        return sighting_.stops_in(piece, passage, [&](const LongPiece::Stop& stop, double pixel, V3f& normal) {
            return brick_normal(scratch_, piece, stop, direction_, pixel * grid_.half_tile * brick_tiles, normal);
        });
    }

    // A ray that grazed one sheet may pass many more cells. Their own tensors clear most of them, all at once.
    ZS_INLINE void drop_clear_cells() {
        unsigned long long left = 0;
        const unsigned long long live = live_;
        share<Team>(grid_.bricks[2] * brick_slabs, [&](int slab) {
            if ((live >> slab & 1) == 0) return;
            const Texel* cell = cells_.texels + grid_.cell_index(column_, row_, slab) * cell_pitch;
            const bool clear =
                grid_.top_degree == low_top_degree ? is_clear<low_top_degree>(cell) : is_clear<high_top_degree>(cell);
            if (!clear) left |= 1ULL << slab;
        });
        live_ = Team::sum(left);
    }

    template <int Degree>
    ZS_INLINE bool is_clear(const Texel* cell) const {
        const float error = reinterpret_cast<const CellHeader*>(cell)->error;
        return ColumnForm<float, Degree>(&cell[1].x, cell_u()).along_ray(cell_v(), error).excludes_root();
    }

    Canvas canvas_;
    const Viewport& port_;
    const CellGrid& grid_;
    const CellTables& cells_;
    const Casting& casting_;
    BrickRayScratch& scratch_;
    int y_, x_;         // From the area's corner.
    int column_, row_;  // Of the tile, from the grid's corner.
    unsigned long long live_;
    Sighting sighting_;
    V3d direction_{};
};

}  // namespace zeroset::ZS_TARGET
