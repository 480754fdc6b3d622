#pragma once

#include "kernels/cells/products.hpp"
#include "kernels/first_root.hpp"
#include "kernels/rays/camera_ray.hpp"
#include "kernels/team.hpp"

// A second look at a doubtful pixel, through the series of the bricks that its cells came from. Those are in double and
// of a far higher degree, and they settle most such pixels at a fraction of the cost of tracing the formula.
namespace zeroset::ZS_TARGET {

// T_k and its derivative at one point, for k = 0, 1, 2 and so on.
class ChebyshevWalk {
public:
    double value = 1;
    double slope = 0;

    ZS_INLINE explicit ChebyshevWalk(double x) : twice_(x + x), value_before_(x) {}

    ZS_INLINE void next() {
        const double next_slope = twice_ * slope + (2 * value - slope_before_);
        const double next_value = twice_ * value - value_before_;
        value_before_ = value;
        slope_before_ = slope;
        value = next_value;
        slope = next_slope;
    }

private:
    double twice_;
    double value_before_;  // T_(-1) is T_1.
    double slope_before_ = 1;
};

struct BrickRayScratch {
    DoublePair lines[pair_count(max_brick_degree)];  // For each (b, c): the value at u, and the derivative by u.
    V3d terms[brick_side];                           // Series in depth: of the derivatives by u and by v, and of f.
};

// f along one ray through one brick, whose depth s runs over [-1, 1].
template <class Team>
class BrickRay {
public:
    struct Stop {
        double at, uncertainty;
        float sign;  // Of f before it.
        bool stopped, proved;
    };

    ZS_INLINE BrickRay(const CellGrid& grid, int brick, double u, double v, BrickRayScratch& scratch) : scratch_(scratch) {
        const double* series = grid.brick_series(brick);
        const double scale = series[brick_scale_at];
 const double error = series[brick_error_at];
 contract(series, grid.brick_degree, u, v, scale);
        ZS_UNROLL
        for (int c = 0; c < brick_side; ++c) whole_.c[c] = scratch.terms[c].z;
        chebyshev_to_powers(whole_.c, 1, max_brick_degree);
        double sum = 1;  // The scaled series' own magnitudes.
        ZS_UNROLL
        for (int c = 0; c < brick_side; ++c) sum += abs(whole_.c[c]);
        whole_.error = error * scale + sum * 0x1p-46;
    }

    // The search runs in float, on parts that are short enough for float.
    ZS_INLINE Stop first_stop(double from, double to, double tolerance) const {
        constexpr int max_parts = 32;
        constexpr int max_steps = 5;
        double length = 1.01;
        for (int parts = 0; parts < max_parts; ++parts) {
            const double end = smaller(from + length, to);
            const double half = (smaller(end + 0.01 * length, 1.0) - from) / 2;
            const float per_half = 1 / static_cast<float>(half);
            const Piece<float, max_brick_degree> part = in_float(whole_.part(from + half, half));
            const float allowed = static_cast<float>(tolerance) * per_half;
            const Root<float> root =
                first_root(part, -1.F, static_cast<float>(end - from) * per_half - 0.99999F, 0.02F * allowed, true, max_steps);
            if (!root.stopped) {
                if (end == to) return {to, 0, root.sign, false, false};
                from = end;
                length *= 4;
                continue;
            }
            from += (root.clear_to + 1.0) * half;
            
            if (root.bracketed && root.width <= allowed) return polish(from, root.width * half, part.error, root.sign);
            float value;
float slope;
part.evaluate(root.clear_to, value, slope);
length *= abs(value) > 4 * part.error ? 0.3 : 0.05;
            if (length < 0.01 * tolerance) break;
        }
        return {from, 0, 0, true, false};
    }

    // Returns whether it is right. `aspect` is the brick's width over its depth.
    ZS_INLINE bool find_normal(const Stop& stop, const V3d& direction, double aspect, V3f& normal) const {
        V3d across{0, 0, 0};
        V3d drift{0, 0, 0};
        ChebyshevWalk s(stop.at);
        ZS_BATCH_LOADS
        for (int c = 0; c < brick_side; ++c, s.next()) {
            across = across + scratch_.terms[c] * s.value;
            drift = drift + scratch_.terms[c] * s.slope;
        }
        const V3d gradient{across.x, across.y, drift.z * aspect - across.x * direction.x - across.y * direction.y};
        const double slant = 1 + abs(direction.x) + abs(direction.y);
        // As for cells: the slope of what was left out is its size times its degree, and up to 8 times that at a face.
        const double error =
            ((abs(drift.x) + abs(drift.y)) * stop.uncertainty + whole_.error * larger(aspect, 1.0) * (8 * brick_side)) * slant +
            abs(whole_.slope_at(stop.at + stop.uncertainty) - drift.z) * aspect;
        normal = unit(gradient.as<float>());
        return error <= normal_tolerance * dot(normal, gradient.as<float>());
    }

private:
    // Newton's method in a bracket of first_root(), over which f falls by at least 1.5 times that search's error.
    ZS_INLINE Stop polish(double from, double width, float search_error, float sign) const {
        double at = from;
        double value;
        double slope;
        ZS_NO_UNROLL
        for (int steps = 0;; ++steps) {
            whole_.evaluate(at, value, slope);
            if (steps == 2) break;
            at = smaller(larger(at - value * (1 / static_cast<float>(slope)), from), from + width);
        }
        return {at, width * smaller(static_cast<float>(abs(value) + whole_.error) / (1.5F * search_error), 1.F), sign, true, true};
    }

    // Clenshaw's recurrence for one line, with all its loads in flight at once.
    template <int Most>
    static ZS_INLINE DoublePair line_at(const double* line, int degree, double u) {
        double terms[Most + 1];
        ZS_UNROLL
        for (int a = 0; a <= Most; ++a) terms[a] = a <= degree ? line[lines_before(a)] : 0;
        DoublePair next{0, 0};
        DoublePair after{0, 0};
        ZS_UNROLL
        for (int a = Most; a > 0; --a) {
            const DoublePair now{2 * u * next.first + (terms[a] - after.first), 2 * u * next.second + (2 * next.first - after.second)};
            after = next;
            next = now;
        }
        return {u * next.first + (terms[0] - after.first), u * next.second + (next.first - after.second)};
    }

    ZS_INLINE void contract(const double* series, int degree, double u, double v, double scale) const {
        warm_cache<Team>(series, brick_pitch);
        Team::sync();
        share<Team>(pair_count(degree), [&](int pair) {
            const int length = degree - order_at(pair);
            const int widest = degree - order_at(pair - Team::rank());
            scratch_.lines[pair] = widest > 5 ? line_at<max_brick_degree>(series + pair, length, u)
                                   : widest > 2 ? line_at<5>(series + pair, length, u) : line_at<2>(series + pair, length, u);
        });
        Team::sync();
        share<Team>(brick_side, [&](int c) {
            V3d sums{0, 0, 0};
            ChebyshevWalk down(v);
            const DoublePair* line = scratch_.lines + pair_index(0, c);
            for (int order = c; order <= degree; line += ++order, down.next())
                sums = sums + V3d{line->second * down.value, line->first * down.slope, line->first * down.value};
            scratch_.terms[c] = sums * scale;
        });
        Team::sync();
    }

    // The brick's scale keeps `error` above 2^-46, so there is no underflow to allow for.
    static ZS_INLINE Piece<float, max_brick_degree> in_float(const Piece<double, max_brick_degree>& piece) {
        Piece<float, max_brick_degree> result;
        result.error = static_cast<float>(piece.error) * 1.0001F;
        ZS_UNROLL
        for (int k = 0; k <= max_brick_degree; ++k) {
            result.c[k] = static_cast<float>(piece.c[k]);
            result.error += abs(result.c[k]) * (static_cast<float>(3 * k + 8) * 0x1p-24F);
        }
        return result;
    }

    BrickRayScratch& scratch_;
    Piece<double, max_brick_degree> whole_;
};

// Returns whether the pixel is settled and written. If not, doubt.slab may have moved on.
template <class Team>
ZS_INLINE bool look_again(const Job& job, Doubt& doubt, BrickRayScratch& scratch) {
    const CellGrid& grid = job.grid;
    const int y = doubt.pixel / job.area.width;
    const int x = doubt.pixel - y * job.area.width;
    const Ray<double> ray = pixel_ray(job, job.area.x + x, job.area.y + y);
    double enter = job.view.near;
    double leave = INFINITY;
    clip_ray(job.clip, ray, enter, leave);

    // In tiles from the grid's corner.
    const double across = (x + (0.5 + nudge_x)) * (0.5F * grid.per_pixel) - grid.first_tile[0];
    const double down = (y + (0.5 + nudge_y)) * (0.5F * grid.per_pixel) - grid.first_tile[1];
    const int column = static_cast<int>(across) / brick_tiles;
    const int row = static_cast<int>(down) / brick_tiles;
    const double half = CellGrid::half_depth(brick_slabs) * grid.slab;
    const double per_half = 1 / half;

    Hit hit{INFINITY, {}, 0, 0, Work::in_brick};
    auto live = grid.live[static_cast<int>(down) * grid.bricks[0] * brick_tiles + static_cast<int>(across)];
    for (live = live >> doubt.slab << doubt.slab; live != 0;) {
        const int slab = lowest_bit(live);
        const int layer = slab / brick_slabs;
        const int last_slab = slab | static_cast<int>(live >> (slab | 1) & 1);
        live &= ~(3ULL << layer * brick_slabs);
        const double middle = grid.first_z + (layer + 0.5) * brick_slabs * grid.slab;
        const double from = (larger(enter, grid.first_z + (slab - 0.015) * grid.slab) - middle) * per_half;
        const double to = (smaller(leave, grid.first_z + (last_slab + 1) * grid.slab) - middle) * per_half;
        if (!(from < to)) continue;

        const BrickRay<Team> brick(grid, grid.brick_index(column, row, layer), (across / brick_tiles - column) * 2 - 1,
                                   (down / brick_tiles - row) * 2 - 1, scratch);
        const double pixel = job.view.pixel_at(middle + from * half) * per_half;
        const auto stop = brick.first_stop(from, to, depth_tolerance * pixel);
        if (!stop.stopped) continue;
        hit.z = middle + stop.at * half;
        hit.sign = static_cast<std::int8_t>(stop.sign);
        const double aspect = job.view.pixel_at(hit.z) * per_half * grid.half_tile * brick_tiles;
        if (stop.proved && hit.z + stop.uncertainty * half < leave && brick.find_normal(stop, ray.direction, aspect, hit.normal)) break;
        doubt.slab = slab;
        return false;
    }
    if (Team::rank() == 0) write_settled(job, job.area.x + x, job.area.y + y, hit);
    return true;
}

}  // namespace zeroset::ZS_TARGET
