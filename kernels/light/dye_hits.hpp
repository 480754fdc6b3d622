#pragma once

#include "kernels/field/evaluate_formula.hpp"
#include "kernels/light/dye.hpp"
#include "kernels/light/hit_pack.hpp"
#include "kernels/view/camera_ray.hpp"

// In:  a pack of neighbouring hits, resolved.
// Out: the place of each on its surface's colour map, in Outputs::values.
//
// A place counts once the curvatures' errors could not move it visibly. Float settles most. The others get double, and
// then 106 bits, and what is still unsettled, as at a singular point itself, has no place.
namespace zeroset::ZS_TARGET {

inline constexpr float unsettled_place = -2;
inline constexpr float place_tolerance = 1.F / 128;  // For estimates of error, which are several times too large.
inline constexpr float least_float_pixel = 1e-5F;    // In clip radii. Float places a point to a twentieth of this.

// For the hits on one sheet.
class Dyer {
public:
    ZS_INLINE Dyer(const Field& field, const Studio& studio, int sheet)
        : field_(field),
          studio_(studio),
          program_(field.program_of(sheet)),
          dye_(studio.dyes[field.sheets[sheet].surface]),
          formula_{studio.dye_steps + dye_.first_step, dye_.step_count},
          uses_gaussian_(has_step(formula_, FormulaOp::gaussian)),
          uses_mean_(has_step(formula_, FormulaOp::mean)) {}

    // Each of these changes only the places that are unsettled.
    ZS_INLINE Floats in_float(const View<float>& view, const Spot<Floats>& spot, const Floats& places) const {
        if (dye_.needs_double) return places;
        const V3<Floats> point = camera_ray(view, spot.x, spot.y).at(spot.z);
        const V3f* rows = studio_.to_program;
        const V3<Floats> mapped = V3<Floats>{dot(rows[0].as<Floats>(), point), dot(rows[1].as<Floats>(), point),
                                             dot(rows[2].as<Floats>(), point)} +
                                  studio_.program_offset.as<Floats>();
        const MaskOf<Floats> is_coarse = view.pixel_at(spot.z) > Floats(least_float_pixel);
        const Floats settled = settle<2>(rows, mapped, slip_of(point), select(is_coarse, places, Floats(no_place)));
        return select(is_coarse, settled, places);
    }

    // For double_lanes pixels from (x, y) on.
    ZS_INLINE void in_double(const View<double>& view, int x, int y, const Hit* hits, float* places) const {
        double rows[5][double_lanes];
        for (int i = 0; i < double_lanes; ++i) {
            const V3d point = pixel_ray(view, x + i, y).at(places[i] == unsettled_place ? hits[i].z : 1);
            const V3d mapped = field_.to_program(point);
            rows[0][i] = mapped.x;
            rows[1][i] = mapped.y;
            rows[2][i] = mapped.z;
            rows[3][i] = slip_of(point);
            rows[4][i] = places[i];
        }
        const auto row = [&](int index) ZS_INLINE_LAMBDA { return load_lanes<Doubles>(rows[index]); };
        store_lanes(places, settle<3>(field_.to_program.row, V3<Doubles>{row(0), row(1), row(2)}, row(3), row(4)));
    }

    ZS_INLINE float in_double_double(const View<double>& view, int x, int y, const Hit& hit) const {
        const Ray<double> ray = pixel_ray(view, x, y);
        const auto precise = [](const V3d& v) { return V3<DoubleDouble>{{v.x, 0}, {v.y, 0}, {v.z, 0}}; };
        const V3<DoubleDouble> point = precise(field_.to_program(ray.origin)) +
                                       precise(field_.to_program.linear(ray.direction)) * DoubleDouble{hit.z, 0};
        const auto place = static_cast<float>(settle<8>(field_.to_program.row, point, 0., double{unsettled_place}));
        return place == unsettled_place ? no_place : place;
    }

private:
    // How far rounding may move a point of view space on its way to the programs' coordinates.
    template <class Lanes>
    static ZS_INLINE Lanes slip_of(const V3<Lanes>& point) {
        using Lane = LaneOf<Lanes>;
        return (abs(point.x) + abs(point.y) + abs(point.z) + Lane{1}) * static_cast<Lane>(Arithmetic<Lanes>::epsilon);
    }

    // Each round ends with Newton's step towards the surface.
    template <int Rounds, class Real>
    ZS_INLINE PlainOf<Real> settle(const V3<LaneOf<Real>>* rows, V3<Real> point, const PlainOf<Real>& slip,
                                   PlainOf<Real> places) const {
        using Lanes = PlainOf<Real>;
        const Lanes unsettled(LaneOf<Real>{unsettled_place});
        if (!uses_gaussian_ && !uses_mean_) {
            const Lanes zero(LaneOf<Real>{0});
            return select(places == unsettled, place_of(to_plain(point), zero, zero), places);
        }
        ZS_NO_UNROLL
        for (int round = 1; round <= Rounds && any(places == unsettled); ++round) {
            const Curvature<Lanes> curvature = curvature_at(field_.code, program_, rows, point, slip);
            const bool is_last = std::is_same_v<Real, DoubleDouble> && round == Rounds;
            places = select(places == unsettled, judge(to_plain(point), curvature, is_last), places);
            point = moved(point, rows, curvature.to_surface);
        }
        return places;
    }

    // Tries each curvature at both ends of its error. The last verdict accepts the edge of the formula's domain, on
    // which sqrt(H^2 - K) lies all over a sphere.
    template <class Lanes>
    ZS_INLINE Lanes judge(const V3<Lanes>& point, const Curvature<Lanes>& curvature, bool is_last) const {
        using Lane = LaneOf<Lanes>;
        const Lanes zero(Lane{0});
        Lanes first(Lane{no_place});  // Of the trials that have a place.
        Lanes least(Lane{1});
        Lanes most = first;
        Lanes lowest = least;  // Of all trials.
        ZS_NO_UNROLL
        for (int trial = 0; trial < 5; ++trial) {
            const bool moves_mean = trial > 2;
            if (trial > 0 && !(moves_mean ? uses_mean_ : uses_gaussian_)) continue;
            const Lane way = trial == 0 ? 0 : trial % 2 == 0 ? 1 : -1;
            const Lanes place = place_of(point, curvature.gaussian + curvature.gaussian_error * (moves_mean ? 0 : way),
                                         curvature.mean + curvature.mean_error * (moves_mean ? way : 0));
            first = select(first < zero, place, first);
            least = select(place < zero, least, smaller(least, place));
            most = larger(most, place);
            lowest = smaller(lowest, place);
        }
        const MaskOf<Lanes> is_known = curvature.gaussian_error < Lanes(Lane{INFINITY});
        const MaskOf<Lanes> is_steady = most - (is_last ? least : lowest) < Lanes(Lane{2 * place_tolerance});
        return select(is_known & is_steady, first, Lanes(Lane{unsettled_place}));
    }

    template <class Lanes>
    ZS_INLINE Lanes place_of(const V3<Lanes>& point, const Lanes& gaussian, const Lanes& mean) const {
        using Lane = LaneOf<Lanes>;
        const Lanes zero(Lane{0});
        const Lanes offset = evaluate_formula(field_.code, formula_, point, gaussian, mean) - dye_.middle.as<Lane>();
        const Lanes rate = select(offset < zero, Lanes(dye_.rate_below.as<Lane>()), Lanes(dye_.rate_above.as<Lane>()));
        const Lanes place = smaller(larger(offset * rate + Lane{0.5}, zero), Lanes(Lane{1}));
        return select(abs(offset) >= zero, place, Lanes(Lane{no_place}));
    }

    const Field& field_;
    const Studio& studio_;
    const Program& program_;
    const Dye& dye_;
    Formula formula_;
    bool uses_gaussian_, uses_mean_;
};

// Apart, so that their stacks do not add up: a GPU reserves the deepest for every thread.
ZS_OUTLINE Floats dye_in_float(const Dyer& dyer, const View<float>& view, const Spot<Floats>& spot,
                               const Floats& places) {
    return dyer.in_float(view, spot, places);
}

ZS_OUTLINE void dye_in_double(const Dyer& dyer, const View<double>& view, int x, int y, const Hit* hits,
                              float* places) {
    dyer.in_double(view, x, y, hits, places);
}

ZS_OUTLINE float dye_in_double_double(const Dyer& dyer, const View<double>& view, int x, int y, const Hit& hit) {
    return dyer.in_double_double(view, x, y, hit);
}

ZS_INLINE void dye_hits(const Field& field, const Viewport& port, const Studio& studio, const Outputs& out, int x,
                        int y) {
    Hit hits[float_lanes];
    for (int i = 0; i < float_lanes; ++i) hits[i] = current_hit(port, out, x + i, y);
    const HitPack pack(port.float_view, x, y, 1, [&](int i) { return hits[i]; });
    if (!any(pack.is_hit())) return;
    ZS_NO_UNROLL
    for (int sheet = 0; sheet < field.sheet_count; ++sheet) {
        const MaskOf<Floats> on_it = abs(pack.face) == Floats(static_cast<float>(sheet + 1));
        if (!any(on_it) || !studio.dyes[field.sheets[sheet].surface].is_used()) continue;
        const Dyer dyer(field, studio, sheet);
        float places[float_lanes];
        store_lanes(places, dye_in_float(dyer, port.float_view, pack.spot,
                                         select(on_it, Floats(unsettled_place), Floats(no_place))));
        for (int i = 0; i < float_lanes; ++i) {
            const int first = i / double_lanes * double_lanes;
            if (places[i] != unsettled_place) continue;
            dye_in_double(dyer, port.view, x + first, y, hits + first, places + first);
            i = first + double_lanes - 1;
        }
        for (int i = 0; i < float_lanes; ++i) {
            if (places[i] == unsettled_place) places[i] = dye_in_double_double(dyer, port.view, x + i, y, hits[i]);
        }
        store_floats(out.values + out.hit_index(x, y), load_lanes<Floats>(places), on_it);
    }
}

}  // namespace zeroset::ZS_TARGET
