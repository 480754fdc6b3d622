#pragma once

#include "kernels/frustum/grid.hpp"
#include "kernels/frustum/tiles/row_set.hpp"
#include "kernels/view/viewport.hpp"

// What one thread of the tile kernel holds: its pixels, their rays in the cells' coordinates, and what they have met.
namespace zeroset::ZS_TARGET {

// A thread's pixels within its tile: from `column`, and up to `rows` rows, `row_step` apart, from `row`.
struct TileShare {
    int tile_x, tile_y;  // Counted from the area's corner.
    int column, row, row_step, rows;
};

// How a ray ended in its cells, in one float so that it costs one register. A hit is the cell's degree with the sign
// of f in front of it; a doubt is the slab where it arose, counted on from above the highest degree.
template <class Lanes>
struct Outcome {
    static constexpr float first_doubt = high_top_degree + 1;
    Lanes packed;

    static ZS_INLINE Outcome hit(const Lanes& sign, float degree) { return {sign * degree}; }
    static ZS_INLINE Outcome doubt(float slab) { return {Lanes(slab + first_doubt)}; }
    static ZS_INLINE Outcome nothing() { return {Lanes(0.F)}; }  // For a ray that was not cast.

    ZS_INLINE MaskOf<Lanes> was_cast() const { return packed != Lanes(0.F); }
    ZS_INLINE MaskOf<Lanes> is_doubt() const { return packed >= Lanes(first_doubt); }
    ZS_INLINE Lanes slab() const { return packed - first_doubt; }
    ZS_INLINE Lanes sign() const { return sign_of(packed); }
    ZS_INLINE Lanes degree() const { return abs(packed); }

    ZS_INLINE Outcome<float> in_lane(int i) const { return {lane(packed, i)}; }
    // This where `mask` holds, and `other` elsewhere.
    ZS_INLINE Outcome where(const MaskOf<Lanes>& mask, const Outcome& other) const {
        return {select(mask, packed, other.packed)};
    }
};

// What the cells found at a pixel.
struct Finding {
    Outcome<Floats> outcome;
    Floats z;
    V3<Floats> gradient;

    ZS_INLINE void take(const MaskOf<Floats>& where, const Finding& other) {
        if (all(where)) {
            *this = other;
            return;
        }
        outcome = other.outcome.where(where, outcome);
        z = select(where, other.z, z);
        gradient = {select(where, other.gradient.x, gradient.x), select(where, other.gradient.y, gradient.y),
                    select(where, other.gradient.z, gradient.z)};
    }
};

// A thread's findings, one for each of its rows.
struct Findings {
    Finding* first;
    int stride;

    ZS_INLINE Finding& operator[](int row) const { return first[row * stride]; }
};

// The part of a thread's share that lies in the picture.
struct ColumnPixels {
    int x, y;  // Of the first.
    int row_step, rows;
    MaskOf<Floats> in_picture;

    ZS_INLINE ColumnPixels(const Viewport& port, const CellGrid& grid, const TileShare& share)
        : row_step(share.row_step) {
        const int tile = grid.tile;
        const int left = share.tile_x * tile;
        const int top = share.tile_y * tile;
        x = port.area.x + left + share.column;
        y = port.area.y + top + share.row;
        const int height = smaller(tile, port.area.height - top) - share.row;
        rows = smaller(small_quotient(height + share.row_step - 1, share.row_step), share.rows);
        in_picture = lane_numbers() < Floats(static_cast<float>(smaller(tile, port.area.width - left) - share.column));
    }
};

// A thread's column of rays, or pack of columns, and how far it has got with them.
struct Column {
    float half_tile, middle_x, middle_y;  // Of the tile, in pixels from the view's axis.
    Floats u;                             // In the cells' coordinates.
    float first_v, v_step;
    RowSet pending;
    Findings findings;  // Of the rows that are no longer pending.

    ZS_INLINE Column(const Viewport& port, const CellGrid& grid, const TileShare& share, const ColumnPixels& pixels,
                     const Findings& memory)
        : half_tile(grid.half_tile),
          middle_x(middle(port.area.x + share.tile_x * grid.tile, port.float_view.shift_x)),
          middle_y(middle(port.area.y + share.tile_y * grid.tile, port.float_view.shift_y)),
          u((lane_numbers() + (static_cast<float>(share.column) + 0.5F)) * grid.per_pixel - 1.F),
          first_v((static_cast<float>(share.row) + 0.5F) * grid.per_pixel - 1),
          v_step(static_cast<float>(share.row_step) * grid.per_pixel),
          pending(pixels.rows, pixels.in_picture),
          findings(memory) {}

    ZS_INLINE Floats v(int row) const { return Floats(static_cast<float>(row) * v_step + first_v); }
    ZS_INLINE Floats view_x() const { return u * half_tile + middle_x; }
    ZS_INLINE Floats view_y(const Floats& v) const { return v * half_tile + middle_y; }

    ZS_INLINE void settle(int row, const MaskOf<Floats>& where, const Finding& finding) {
        pending.remove(row, where);
        findings[row].take(where, finding);
    }

private:
    ZS_INLINE float middle(int corner, float shift) const {
        return static_cast<float>(corner) + (half_tile - 0.5F) + shift;
    }
};

}  // namespace zeroset::ZS_TARGET
