#pragma once

#include "kernels/frustum/cell_format.hpp"
#include "kernels/frustum/tiles/column.hpp"
#include "kernels/frustum/tiles/frustum_form.hpp"
#include "kernels/frustum/tiles/resume.hpp"
#include "kernels/math/crossing.hpp"
#include "kernels/view/camera_ray.hpp"

// One column's rays in one cell.
// In:  the cell's header and tensor, and the rays that are still pending.
// Out: a Finding for each ray that stops there. It is a hit only if the zero is proved to be the first, is placed to
//      depth_tolerance inside the clip region, and has a normal within normal_tolerance. Otherwise it is a doubt.
namespace zeroset::ZS_TARGET {

// It goes down the rows twice, so that T N and T N' are not in registers together.
template <int Degree, bool Resumes>
class CellCaster {
public:
    ZS_INLINE CellCaster(const Viewport& port, const CellGrid& grid, Column& column, const float* floats, int slab)
        : port_(port),
          grid_(grid),
          column_(column),
          header_(*reinterpret_cast<const CellHeader*>(floats)),
          tensor_(floats + header_floats),
          slab_(static_cast<float>(slab)),
          middle_(grid.first_middle + slab_ * grid.float_slab) {}

    ZS_INLINE void cast() const {
        const Form form(tensor_, fresh_u());
        Floats middle;
        Floats reach;
        form.bound_rows(Floats(header_.error), middle, reach);
        const float per_v = 1 / column_.v_step;
        middle = (middle - column_.first_v) * per_v;
        reach = reach * per_v + 0.01F;
        RowSet hit;
        const auto search = [&](int row, const MaskOf<Floats>& lanes)
                                ZS_INLINE_LAMBDA { find_root(form, row, lanes, hit); };
        column_.pending.for_each_in({middle - reach, middle + reach}, search);
        if (hit.is_empty()) return;
        forget_loads();
        const SlopeForm across(tensor_, fresh_u());
        hit.for_each([&](int row, const MaskOf<Floats>& lanes) ZS_INLINE_LAMBDA { find_normal(across, row, lanes); });
    }

private:
    using Form = ColumnForm<Floats, Degree>;
    using SlopeForm = ColumnForm<Floats, Degree, 1>;

    // What the first pass leaves for the second, in the place of the pixel's finding.
    struct FoundRoot {
        // How much the slopes here change within `uncertainty`, with the sign of f before the root.
        Floats signed_drift;
        Floats s;
        Floats uncertainty;
        Floats by_v, by_depth;  // Per half tile.
    };

    // Adding 0 this way keeps a compiler from holding what follows from u in registers from cell to cell.
    ZS_INLINE Floats fresh_u() const { return column_.u + header_.error * 0.F; }
    ZS_INLINE Floats depth_at(const Floats& s) const { return s * grid_.cell_half_depth + middle_; }
    // The width of one, in units of s.
    ZS_INLINE Floats pixel_at(const Floats& s) const {
        return port_.float_view.pixel_at(depth_at(s)) * grid_.per_depth;
    }
    ZS_INLINE Outcome<Floats> doubt() const { return Outcome<Floats>::doubt(slab_); }

    // Moves `from` up to the floor, and returns the lanes that go on. A zero before `first_free` is a doubt. So is a
    // sheet that may have more zeros within the gap: it must move steadily away from its last one, all the way across.
    ZS_INLINE MaskOf<Floats> resume(const Piece<Floats, Degree>& piece, int row, const MaskOf<Floats>& lanes,
                                    Floats& from, Floats& first_free) const {
        const auto own = __builtin_bit_cast(Resumption, column_.findings[row]);
        const Floats floor = (own.floor - middle_) * grid_.per_depth;
        const Floats gap = layer_gap(port_.float_view, own.floor) * grid_.per_depth;
        const MaskOf<Floats> on_sheet = own.sign != Floats(0.F);
        first_free = floor + gap;
        from = larger(from, select(on_sheet, first_free, floor - gap));
        Floats value;
        Floats slope;
        piece.evaluate(smaller(first_free, Floats(1.F)), value, slope);
        // The slope sags between the gap's ends by the third derivative, which is at most 2 (Degree - 2) bend().
        constexpr float most_sag = 2 * (Degree - 2) * 1.3F * 1.3F / 8;
        constexpr float slope_of_error = (Degree + 1) * (Degree + 1);  // That of the first term left out.
        const Floats slope_before = piece.slope_at(larger(floor - gap * 0.3F, Floats(-1.F)));
        const Floats least_slope =
            smaller(slope * own.sign, slope_before * own.sign) - piece.bend() * gap * gap * most_sag;
        const MaskOf<Floats> steady = (value * own.sign > piece.error) & (least_slope > piece.error * slope_of_error);
        const MaskOf<Floats> unsure =
            lanes & on_sheet & (floor <= Floats(slab_reach)) & (first_free >= Floats(-1.F)) & !steady;
        if (any(unsure)) column_.settle(row, unsure, {doubt(), floor, {floor, floor, floor}});
        return lanes & !unsure;
    }

    ZS_INLINE void find_root(const Form& form, int row, const MaskOf<Floats>& lanes, RowSet& hit) const {
        const Floats v = column_.v(row);
        const Piece<Floats, Degree> piece = form.along_ray(v, Floats(header_.error));
        MaskOf<Floats> active = lanes & !piece.excludes_root();
        if (!any(active)) return;

        const View<float>& view = port_.float_view;
        const auto ray = [&]() ZS_INLINE_LAMBDA { return camera_ray(view, column_.view_x(), column_.view_y(v)); };
        const bool clipped = header_.degree.is_clipped();
        Floats from(-1.F);
        Floats to(slab_reach);
        if (clipped) {
            Floats enter(view.near - clip_margin);
            Floats leave(INFINITY);
            clip_ray(port_.float_clip, ray(), enter, leave);
            from = larger(from, (enter - middle_) * grid_.per_depth);
            to = smaller(to, (leave - middle_) * grid_.per_depth);
            active = active & (from < to);
            if (!any(active)) return;
        }
        Floats first_free(-INFINITY);
        if constexpr (Resumes) {
            active = resume(piece, row, active, from, first_free);
            active = active & (from < to);
            if (!any(active)) return;
        }
        const Floats precision(view.pixel_at(middle_) * grid_.per_depth * (0.06F * depth_tolerance));
        const Crossing<Floats> root = first_crossing(piece, from, to, precision, active, max_cell_steps);
        if (!any(root.stopped)) return;

        const Floats pixel = pixel_at(root.at);
        const Floats z_rounding = (depth_at(root.at) * grid_.per_depth + 2.F) * 0x1p-22F;
        MaskOf<Floats> placed = root.proved & (root.uncertainty + z_rounding <= pixel * depth_tolerance);
        if constexpr (Resumes) placed = placed & (root.at > first_free);
        if (clipped) {
            const Ray<Floats> line = ray();
            const Floats z = depth_at(root.at);
            const Floats margin =
                root.uncertainty * grid_.cell_half_depth * (abs(line.direction.x) + abs(line.direction.y) + 1.F) +
                2 * clip_margin;
            placed = placed & (depth_inside(port_.float_clip, line.at(z)) > margin) & (z > margin + view.near);
        }
        const Floats aspect = pixel * grid_.half_tile;
        const Floats by_v = form.slope_down(v, root.at);
        const Floats by_depth = piece.slope_at(root.at) * aspect;
        Floats drift = root.uncertainty * header_.drift;
        if (any(placed & (drift > larger(abs(by_v), abs(by_depth)) * (0.25F * normal_tolerance)))) {
            // The cell's bound holds for its worst place. Near outlines and nodes, look at this one.
            const Floats beyond = root.at + root.uncertainty;
            drift = abs(form.slope_down(v, beyond) - by_v) * (abs(ray().direction.y) + 1.F) +
                    abs(piece.slope_at(beyond) * aspect - by_depth);
        }
        const FoundRoot found{(drift + 0x1p-100F) * root.sign, root.at, root.uncertainty, by_v, by_depth};
        Finding finding = __builtin_bit_cast(Finding, found);
        finding.outcome = finding.outcome.where(placed, doubt());
        column_.settle(row, root.stopped, finding);
        hit.put(row, placed);
    }

    ZS_INLINE void find_normal(const SlopeForm& across, int row, const MaskOf<Floats>& lanes) const {
        const auto root = __builtin_bit_cast(FoundRoot, column_.findings[row]);
        const Floats v = column_.v(row);
        const V3<Floats> direction = camera_ray(port_.float_view, column_.view_x(), column_.view_y(v)).direction;
        const Floats by_u = across.value_at(v, root.s);
        const V3<Floats> gradient{by_u, root.by_v, root.by_depth - by_u * direction.x - root.by_v * direction.y};
        const Floats tolerable = sqrt(dot(gradient, gradient)) * normal_tolerance;
        auto outcome = Outcome<Floats>::hit(sign_of(root.signed_drift), header_.degree.value());
        if (any(lanes & !(root.uncertainty * header_.drift + header_.worst_slope_error <= tolerable))) {
            // That too is for the worst place: the slope of what was left out grows towards the cell's faces.
            const Floats aspect = pixel_at(root.s) * grid_.half_tile;
            const Floats growth =
                larger(squared_slope_growth(larger(abs(column_.u), abs(v))) * dot(direction, direction),
                       squared_slope_growth(root.s) * aspect * aspect);
            const Floats drift = abs(across.value_at(v, root.s + root.uncertainty) - by_u) * (abs(direction.x) + 1.F) +
                                 abs(root.signed_drift);
            outcome = outcome.where(sqrt(growth) * header_.slope_error() + drift <= tolerable, doubt());
        }
        column_.findings[row].take(lanes, {outcome, depth_at(root.s), gradient});
    }

    const Viewport& port_;
    const CellGrid& grid_;
    Column& column_;
    const CellHeader& header_;
    const float* tensor_;
    float slab_;
    float middle_;  // The depth where s is 0.
};

// For a cell of at most this degree. One below Least is cast as if it had that.
template <int Least, int Degree, bool Resumes>
ZS_INLINE void cast_cell(const Viewport& port, const CellGrid& grid, Column& column, const float* floats, int slab) {
    if constexpr (Degree > Least) {
        if (reinterpret_cast<const CellHeader*>(floats)->degree.value() < Degree)
            return cast_cell<Least, Degree - 1, Resumes>(port, grid, column, floats, slab);
    }
    CellCaster<Degree, Resumes>(port, grid, column, floats, slab).cast();
}

}  // namespace zeroset::ZS_TARGET
