#pragma once

#include "kernels/cells/frustum_form.hpp"
#include "kernels/clip.hpp"
#include "kernels/light/shade.hpp"
#include "kernels/team.hpp"

// The fused per-tile kernel. A team takes some columns of a tile through its live cells from front to back. Each
// thread keeps one column, or a pack of them, and settles, shades and writes up to 32 of its pixels.
namespace zeroset::ZS_TARGET {

inline constexpr int max_cell_steps = 16;
inline constexpr int max_thread_rows = 32;

#ifdef __CUDACC__
// Which of a thread's pixels are still to be settled.
class PendingRows {
public:
    ZS_INLINE PendingRows(int rows, bool in_picture) : bits_(in_picture && rows > 0 ? ~0U >> (32 - rows) : 0) {}
    ZS_INLINE bool any_left() const { return bits_ != 0; }
    ZS_INLINE bool at(int row) const { return (bits_ >> row & 1) != 0; }
    ZS_INLINE void settle(int row, bool done) { bits_ &= ~(static_cast<unsigned>(done) << row); }

private:
    unsigned bits_;
};
#else
class PendingRows {
public:
    PendingRows(int rows, const MaskOf<Floats>& in_picture) : rows_(rows) {
        for (int row = 0; row < rows; ++row) masks_[row] = in_picture;
    }
    bool any_left() const {
        for (int row = 0; row < rows_; ++row) {
            if (any(masks_[row])) return true;
        }
        return false;
    }
    const MaskOf<Floats>& at(int row) const { return masks_[row]; }
    void settle(int row, const MaskOf<Floats>& done) { masks_[row] = masks_[row] & !done; }

private:
    MaskOf<Floats> masks_[max_thread_rows];
    int rows_;
};
#endif

// A thread's pixels within its tile: from `column`, and every `row_step`th row from `row`.
struct TileShare {
    int tile_x, tile_y;  // Counted from the area's corner.
    int column, row, row_step;
};

class TileCaster {
public:
    ZS_INLINE TileCaster(const Job& job, const TileShare& share)
        : job_(job),
          share_(share),
          x_(job.area.x + share.tile_x * job.grid.tile + share.column),
          y_(job.area.y + share.tile_y * job.grid.tile + share.row),
          rows_(smaller(
              small_quotient(smaller(job.grid.tile - share.row, job.area.y + job.area.height - y_) + share.row_step - 1,
                             share.row_step),
              max_thread_rows)),
          pending_(rows_, lane_numbers() < Floats(static_cast<float>(smaller(job.grid.tile - share.column,
                                                                             job.area.x + job.area.width - x_)))) {}

    // fetch(cell) gives the whole team the floats of that cell.
    template <int Top, class Fetch>
    ZS_INLINE void cast(Fetch fetch) {
        const CellGrid& grid = job_.grid;
        const int column = share_.tile_x - grid.first_tile[0];
        const int row = share_.tile_y - grid.first_tile[1];
        const int columns = grid.bricks[0] * brick_tiles;
        if (column >= 0 && column < columns && row >= 0 && row < grid.bricks[1] * brick_tiles) {
            if (!grid.built) doubt_all(column, row);
            for (auto live = grid.built ? grid.live[row * columns + column] : 0; live != 0; live &= live - 1) {
                if (!BlockTeam::any(pending_.any_left())) return;
                const int slab = lowest_bit(live);
                const int cell =
                    grid.brick_index(column / brick_tiles, row / brick_tiles, slab / brick_slabs) * brick_cells +
                    cell_in_brick(column % brick_tiles, row % brick_tiles, slab % brick_slabs);
                const float* floats = fetch(cell);
                if (pending_.any_left()) cast_cell<Top>(floats, slab);
            }
        }
        if (job_.sheet == 0) write_misses();
    }

private:
    struct Cell {
        const CellHeader& header;
        int slab;
        float middle, half_depth;  // z = middle + half_depth s.
    };

    ZS_INLINE int y_of(int row) const { return y_ + row * share_.row_step; }
    ZS_INLINE Floats view_x() const { return lane_numbers() + (static_cast<float>(x_) + job_.float_view.shift_x); }
    ZS_INLINE Floats view_y(int row) const { return Floats(static_cast<float>(y_of(row)) + job_.float_view.shift_y); }
    ZS_INLINE float per_pixel() const { return 2.F / static_cast<float>(job_.grid.tile); }

    ZS_INLINE Floats column_coordinate() const {
        return (lane_numbers() + (static_cast<float>(share_.column) + 0.5F)) * per_pixel() - 1.F;
    }

    template <int Degree>
    ZS_INLINE void cast_cell(const float* floats, int slab) {
        if constexpr (Degree > least_cast_degree) {
            if (abs(floats[degree_float]) < Degree) return cast_cell<Degree - 1>(floats, slab);
        }
        const auto thickness = static_cast<float>(job_.grid.slab);
        const Cell cell{*reinterpret_cast<const CellHeader*>(floats), slab,
                        static_cast<float>(job_.grid.first_z) + (static_cast<float>(slab) + 0.5F) * thickness,
                        thickness * (0.5F / slab_reach)};
        const ColumnForm<Floats, Degree> form(floats + header_floats, column_coordinate());
        ZS_NO_UNROLL
        for (int row = 0; row < rows_; ++row) {
            if (any(pending_.at(row))) cast_row(form, cell, row);
        }
    }

    template <int Degree>
    ZS_INLINE void cast_row(const ColumnForm<Floats, Degree>& form, const Cell& cell, int row) {
        const Floats v((static_cast<float>(share_.row + row * share_.row_step) + 0.5F) * per_pixel() - 1);
        const Piece<Floats, Degree> piece = form.along_ray(v, Floats(cell.header.error));
        MaskOf<Floats> active = pending_.at(row) & !piece.excludes_root();
        if (!any(active)) return;

        const View<float>& view = job_.float_view;
        const Ray<Floats> ray = camera_ray(view, view_x(), view_y(row));
        const float per_z = 1 / cell.half_depth;
        const bool clipped = cell.header.degree < 0;
        Floats from(-1.F);
        Floats to(slab_reach);
        if (clipped) {
            Floats enter(view.near - clip_margin);
            Floats leave(INFINITY);
            clip_ray(job_.float_clip, ray, enter, leave);
            from = larger(from, (enter - cell.middle) * per_z);
            to = smaller(to, (leave - cell.middle) * per_z);
            active = active & (from < to);
            if (!any(active)) return;
        }
        const Floats precision(0.25F * depth_tolerance * view.pixel_at(cell.middle) * per_z);
        const Root<Floats> root = first_root(piece, from, to, precision, active, max_cell_steps);
        if (!any(root.stopped)) return;
        pending_.settle(row, root.stopped);

        Floats value;
        Floats slope;
        piece.evaluate(root.clear_to, value, slope);
        const Floats per_slope = Floats(1.F) / abs(slope);
        const Floats s = root.clear_to + smaller(abs(value) * per_slope, root.width);
        const Floats z = s * cell.half_depth + cell.middle;
        const Floats pixel = view.pixel_at(z);
        // Per pixel width, in view space.
        const auto gradient_at = [&](const Floats& depth) {
            V3<Floats> gradient{};
            form.slopes_across(v, depth, gradient.x, gradient.y);
            gradient.x *= Floats(per_pixel());
            gradient.y *= Floats(per_pixel());
            gradient.z =
                piece.slope_at(depth) * pixel * per_z - gradient.x * ray.direction.x - gradient.y * ray.direction.y;
            return gradient;
        };
        const V3<Floats> gradient = gradient_at(s);
        const Floats inverse_length = inverse_sqrt(dot(gradient, gradient));

        const Floats bracket = root.width * cell.half_depth;
        const Floats root_error = piece.error * per_slope;
        MaskOf<Floats> settled = root.bracketed & (bracket <= pixel * depth_tolerance);
        const MaskOf<Floats> plainly_right = (inverse_length * cell.header.safe_gradient <= Floats(1.F)) &
                                             (root_error * cell.half_depth <= pixel * polished_error);
        if (any(settled & !plainly_right)) {
            // The cell's bounds hold for its worst place. Near outlines and nodes, look at this one.
            const V3<Floats> drift = gradient_at(s + root_error) - gradient;
            const auto squared_growth = [](const Floats& x) {
                return Floats(1.F) / larger(Floats(1.F) - x * x, Floats(1.F / 64));
            };
            const Floats across = sqrt(squared_growth(larger(abs(column_coordinate()), abs(v)))) * per_pixel();
            const Floats slant = sqrt(dot(ray.direction, ray.direction));
            const Floats error =
                larger(across * slant, sqrt(squared_growth(s)) * pixel * per_z) * cell.header.slope_error +
                sqrt(dot(drift, drift));
            settled = settled & (error * inverse_length <= Floats(normal_tolerance));
        }
        if (clipped) {
            const Floats margin = bracket * (abs(ray.direction.x) + abs(ray.direction.y) + 1.F) + 2 * clip_margin;
            settled = settled & (depth_inside(job_.float_clip, ray.at(z)) > margin) & (z > margin + view.near);
        }
        if (any(root.stopped & !settled)) doubt(row, root.stopped & !settled, cell.slab);
        if (any(settled)) write_hits(row, settled, z, gradient * inverse_length, root.sign, cell);
    }

    ZS_INLINE void write_hits(int row, const MaskOf<Floats>& settled, const Floats& z, const V3<Floats>& normal,
                              const Floats& sign, const Cell& cell) {
        const int index = job_.index_of(x_, y_of(row));
        if (job_.hits != nullptr) {
            for_each_lane(settled, [&](int i) {
                Hit& hit = job_.hits[index + i];
                const float lead = job_.sheet == 0 ? INFINITY : static_cast<float>(hit.z) - lane(z, i);
                if (abs(lead) <= 2 * depth_tolerance * job_.float_view.pixel_at(lane(z, i)) + clip_margin) {
                    doubt_pixel(x_ + i, y_of(row), cell.slab);  // Too close to an earlier sheet to tell which is first.
                } else if (lead > 0) {
                    hit = {lane(z, i),
                           {lane(normal.x, i), lane(normal.y, i), lane(normal.z, i)},
                           static_cast<std::uint8_t>(job_.sheet),
                           static_cast<std::int8_t>(lane(sign, i)),
                           static_cast<Work>(static_cast<int>(abs(cell.header.degree)))};
                }
            });
        }
        if (!job_.shade_at_once) return;
        const Floats color = plain_color(job_, Spot<Floats>{view_x(), view_y(row), z, normal * sign}, sign);
        for_each_lane(settled, [&](int i) { job_.pixels[index + i] = pack_pixel(lane(color, i)); });
    }

    ZS_INLINE void doubt_pixel(int x, int y, int slab) const {
        const int pixel = (y - job_.area.y) * job_.area.width + x - job_.area.x;
        job_.doubts[atomic_add(&job_.counters->doubts, 1)] = {static_cast<unsigned>(pixel),
                                                              static_cast<unsigned>(slab)};
    }

    ZS_INLINE void doubt(int row, const MaskOf<Floats>& doubtful, int slab) const {
        for_each_lane(doubtful, [&](int i) { doubt_pixel(x_ + i, y_of(row), slab); });
    }

    ZS_INLINE void doubt_all(int column, int tile_row) {
        const CellGrid& grid = job_.grid;
        const auto is_empty = [&](int slab) {
            const int brick = grid.brick_index(column / brick_tiles, tile_row / brick_tiles, slab / brick_slabs);
            return grid.maybe_live[8 * brick + eighth_of_brick(column % brick_tiles, tile_row % brick_tiles,
                                                               slab % brick_slabs)] == 0;
        };
        int slab = 0;
        while (grid.screened && is_empty(slab)) {
            if (++slab == grid.bricks[2] * brick_slabs) return;
        }
        ZS_NO_UNROLL
        for (int row = 0; row < rows_; ++row) {
            Floats enter(job_.float_view.near - clip_margin);
            Floats leave(INFINITY);
            clip_ray(job_.float_clip, camera_ray(job_.float_view, view_x(), view_y(row)), enter, leave);
            const MaskOf<Floats> doubtful = pending_.at(row) & (enter < leave);
            doubt(row, doubtful, slab);
            pending_.settle(row, doubtful);
        }
    }

    ZS_INLINE void write_misses() const {
        if (!pending_.any_left()) return;
        const int first = job_.index_of(x_, y_);
        const int step = share_.row_step * job_.pitch;
        if (job_.shade_at_once) {
            std::uint32_t* pixel = job_.pixels + first;
            const std::uint32_t background = job_.stage.background_pixel;
            ZS_NO_UNROLL
            for (int row = 0; row < rows_; ++row, pixel += step)
                for_each_lane(pending_.at(row), [&](int i) { pixel[i] = background; });
        }
        if (job_.hits == nullptr) return;
        ZS_NO_UNROLL
        for (int row = 0; row < rows_; ++row) {
            for_each_lane(pending_.at(row), [&](int i) {
                job_.hits[first + row * step + i] = {INFINITY, {}, 0, 0, Work::none};
            });
        }
    }

    const Job& job_;
    TileShare share_;
    int x_, y_;
    int rows_;
    PendingRows pending_;
};

}  // namespace zeroset::ZS_TARGET
