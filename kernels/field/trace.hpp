#pragma once

#include "kernels/field/window.hpp"

// In:  one program, any ray, a range on it and a tolerance.
// Out: the first zero, to within the tolerance and with none before it; or Work::unsettled, where 384 bits or the
//      limit on pieces do not suffice.
// It walks along in pieces. Where one leaves a doubt, it takes the cheapest remedy that can help: a shorter piece, a
// shorter window, or more precision.
namespace zeroset::ZS_TARGET {

struct Search {
    Ray<double> ray;  // In view space.
    double from, to;
    double tolerance, tolerance_growth;  // The zero's bracket may be tolerance + t tolerance_growth wide.
    double first_step;                   // How far away the zero probably is, at most.
};

struct Zero {
    double at;  // Infinite if there is none.
    int sign;   // Of the polynomial before it.
    Work work;
    double steady_for = 0;          // The slope along the ray hardly changes over a small part of this distance.
    double bracket_end = 0;         // If a crossing was proved.
    bool may_be_near_miss = false;  // Only inside first_zero(), which settles that.

    // Where the search for the next zero starts.
    ZS_INLINE double beyond() const { return larger(at, bracket_end) + abs(at) * 0x1p-48 + 1e-59; }
};

ZS_INLINE Work harder(Work a, Work b) { return a > b ? a : b; }

// Follows a Search whose ray is in the program's coordinates.
class Tracer {
public:
    ZS_INLINE Tracer(const Code& code, const Program& program, const Search& search, const RayScratch& scratch)
        : code_(code),
          program_(program),
          search_(search),
          scratch_(scratch),
          window_(code, scratch),
          at_(search.from),
          span_(program.degree > 13 ? smaller(search.first_step,
                                              (search.to - search.from) * (program.screens ? 1 : 13.0 / program.degree))
                                    : INFINITY),
          screen_floor_(10.0 / (program.degree * program.degree)),
          short_windows_left_(program.screens ? program.degree / 2 : 0) {}

    ZS_INLINE Zero run() {
        for (int pieces = 0; pieces < max_pieces; ++pieces) {
            if (needs_window_ && !open_window()) return {INFINITY, sign_, work()};
            const double start = at_;
            const double end = smaller(larger(start + step_, start + resolution()), window_.end);
            const double half = (end - start) / 2;
            const RayPiece part = window_.piece(start, end);
            const double tolerance = larger(search_.tolerance + start * search_.tolerance_growth, resolution());
            const Root<double> root =
                first_root(part.piece, -1.0, 1.0, smaller(0.01 * tolerance / half, 0.01), true, max_steps);

            if (!root.stopped || root.clear_to > -1) {
                // Rounding the end of the last piece to a double can step over a zero.
                if (sign_ * root.sign < 0) return {start, sign_, work()};
                sign_ = static_cast<int>(root.sign);
            }
            if (!root.stopped) {
                advance(end, part);
                continue;
            }
            at_ = start + (root.clear_to + 1) * half;
            double value;
            double slope;
            part.piece.evaluate(root.clear_to, value, slope);
            if (root.bracketed && root.width * half <= tolerance) {
                return {at_ + smaller(abs(value / slope), root.width) * half, sign_, work(),
                        smaller(root.steady_for, 1.0) * half, at_ + root.width * half};
            }
            // Zeros that the ray's parameter cannot tell apart count as one.
            if (end - start <= 2 * resolution() && !limited_by_precision(part)) {
                part.piece.evaluate(1.0, value, slope);
                return {at_, sign_, work(), 0, 0, !(sign_ * value < -part.piece.error)};
            }
            // Rounding up could step over two zeros at once.
            at_ = larger(start, at_ - resolution());
            if (!refine(part, root, value, slope, end - start)) break;
        }
        return {at_, sign_, Work::unsettled};
    }

private:
    static constexpr int max_pieces = 3000;
    static constexpr int max_steps = 12;

    ZS_INLINE double resolution() const { return abs(at_) * 0x1p-51 + 1e-60; }
    ZS_INLINE Work work() const {
        return static_cast<Work>(static_cast<int>(Work::in_double) + static_cast<int>(most_precision_));
    }

    ZS_INLINE bool open_window() {
        if (program_.screens && precision_ == Precision::in_double) skip_empty_stretches();
        if (at_ >= search_.to) return false;
        const double span = larger(span_, resolution());
        // A sliver left at the end would cost a whole window.
        const bool is_short = precision_ == Precision::in_double && short_windows_left_-- > 0;
        window_.sample(program_, search_.ray, at_, at_ + 1.25 * span < search_.to ? at_ + span : search_.to, precision_,
                       is_short);
        span_ = window_.end - window_.start;
        step_ = at_ == search_.from && program_.degree > ray_piece_degree && !is_short
                    ? smaller(2 * span_, search_.first_step)
                    : 2 * span_;
        needs_window_ = false;
        return true;
    }

    // Interval arithmetic on eighths of the span costs a fraction of a window of high degree.
    ZS_INLINE void skip_empty_stretches() {
        for (int rounds = 0; rounds < 24 && span_ > screen_floor_ && at_ < search_.to; ++rounds) {
            const bool reaches_end = at_ + span_ >= search_.to;
            const double eighth = (reaches_end ? search_.to - at_ : span_) / 8;
            const Probe probe{
                search_.ray, at_,    code_.stencil(Stencil::eighths), 0,
                8,           eighth, search_.ray.direction,           code_.stencil(Stencil::eighth_radii),
                true};
            evaluate_points(code_, program_, probe, Precision::in_double, scratch_);
            int empty = 0;
            while (empty < 8 && abs(scratch_.values[empty]) > scratch_.radii[empty]) ++empty;
            at_ = empty == 8 && reaches_end ? search_.to : at_ + empty * eighth;
            span_ = empty == 8 ? 4 * span_ : 1.5 * eighth;
        }
    }

    ZS_INLINE void advance(double end, const RayPiece& part) {
        at_ = end;
        step_ *= part.truncated ? 2 : 8;
        if (end < window_.end) return;
        needs_window_ = true;
        span_ *= growth_;
        if (short_windows_left_ < 0 || part.piece.error < 1e-6) {
            growth_ = smaller(2 * growth_, 256.0);
            screen_floor_ *= 2;
        }
        const double spare = precision_ == Precision::in_wide ? 0x1p300 : 0x1p70;
        if (precision_ != Precision::in_double && window_.headroom > spare) {
            precision_ = static_cast<Precision>(static_cast<int>(precision_) - 1);
        }
    }

    // Also true if the window overflowed.
    ZS_INLINE bool limited_by_precision(const RayPiece& part) const {
        return !part.truncated && !(window_.noise > 32 * window_.least_noise && part.piece.error < 2);
    }

    // Returns false if nothing is left to try.
    ZS_INLINE bool refine(const RayPiece& part, const Root<double>& root, double value, double slope, double length) {
        growth_ = 2;
        if (at_ >= window_.end) {
            needs_window_ = true;
            return true;
        }
        if (root.bracketed ? part.truncated || abs(value) > 4 * part.piece.error : abs(value) > 4 * part.piece.error) {
            step_ = root.bracketed ? 2 * root.width * length : length / 2;
            return true;
        }
        // About as far as the piece stays within its error of 0.
        double curvature = 0;
        ZS_UNROLL
        for (int k = ray_piece_degree; k >= 2; --k)
            curvature = curvature * root.clear_to + k * (k - 1) * part.piece.c[k];
        const double band = 16 * part.piece.error;
        const double doubtful = length * smaller(smaller(band / abs(slope), 2 * sqrt(band / abs(curvature))), 0.3);
        if (part.truncated) {
            step_ = larger(doubtful, length / 16);
            return true;
        }
        needs_window_ = true;
        if (!limited_by_precision(part)) {
            span_ = larger(doubtful, length * 1e-7);
            return true;
        }
        if (precision_ == Precision::in_wide) return false;
        precision_ = raised(precision_);
        if (precision_ > most_precision_) most_precision_ = precision_;
        return true;
    }

    const Code& code_;
    Program program_;
    const Search& search_;
    RayScratch scratch_;
    Window window_;
    double at_;               // No zero lies before this.
    double span_;             // Of the next window.
    double screen_floor_;     // Spans below this are left to windows.
    int short_windows_left_;  // If these do not get there, the program's bounds are too loose.
    double step_ = 0;         // The length of the next piece.
    double growth_ = 4;
    int sign_ = 0;
    bool needs_window_ = true;
    Precision precision_ = Precision::in_double;
    Precision most_precision_ = Precision::in_double;
};

// Moves the ray's origin to `at`, where its parameter becomes about 2^50 times as fine, and returns how far before that
// the search starts again. Rounding moves the ray sideways, and so a grazed sheet along it by up to the square root.
ZS_INLINE double restart_at(Search& search, double at) {
    const auto size = [](const V3d& v) { return abs(v.x) + abs(v.y) + abs(v.z); };
    V3d& origin = search.ray.origin;
    const V3d& direction = search.ray.direction;
    origin = {std::fma(at, direction.x, origin.x), std::fma(at, direction.y, origin.y),
              std::fma(at, direction.z, origin.z)};
    const double reach = abs(at) * 0x1p-48 + 0x1p-26 * size(origin) / size(direction) + 1e-59;
    search.from = larger(search.from - at, -reach);
    search.to -= at;
    search.tolerance += at * search.tolerance_growth;
    return reach;
}

// Where f comes back from 0 within one step of the parameter, a ray that starts there tells two zeros from none.
ZS_OUTLINE Zero first_zero(const Field& field, const Program& program, const Search& search,
                           const RayScratch& scratch) {
    Search rest = search;
    rest.ray = {field.to_program(search.ray.origin), field.to_program.linear(search.ray.direction)};
    double moved = 0;
    double reach = 0;
    Work work = Work::in_double;
    for (int restarts = 0;; ++restarts) {
        Zero zero = Tracer(field.code, program, rest, scratch).run();
        const bool is_stuck = abs(zero.at) < reach || restarts == program.degree;
        work = zero.may_be_near_miss && is_stuck ? Work::unsettled : harder(work, zero.work);
        if (!zero.may_be_near_miss || is_stuck)
            return {moved + zero.at, zero.sign, work, zero.steady_for, moved + zero.bracket_end};
        reach = restart_at(rest, zero.at);
        moved += zero.at;
    }
}

}  // namespace zeroset::ZS_TARGET
