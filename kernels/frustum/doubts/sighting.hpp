#pragma once

#include "kernels/frustum/canvas.hpp"
#include "kernels/frustum/casting.hpp"
#include "kernels/frustum/doubts/long_piece.hpp"
#include "kernels/platform/team.hpp"
#include "kernels/view/camera_ray.hpp"

// What a second look has found of one pixel so far.
// In:  the pieces of its ray that may hold a zero, from front to back.
// Out: the pixel, which is right unless a zero lies in the stretch of the OpenDoubt that may be left with it.
namespace zeroset::ZS_TARGET {

// Depths of a LongPiece.
struct Passage {
    double middle, half;  // The piece's s is at middle + s half.
    double from, to;      // The part to search, which leaves room for a bracket.
};

class Sighting {
public:
    ZS_INLINE Sighting(const Viewport& port, const Doubt& doubt) : port_(port), open_{doubt.pixel, 0, 0} {}

    // Returns the pixel's ray.
    ZS_INLINE Ray<double> aim(int x, int y) {
        const Ray<double> ray = pixel_ray(port_.view, x, y);
        clear_to_ = port_.view.near;
        clip_ray(port_.clip, ray, clear_to_, leave_);
        return ray;
    }

    ZS_INLINE double clear_to() const { return clear_to_; }
    ZS_INLINE double leaves_clip_at() const { return leave_; }
    ZS_INLINE bool has_hit() const { return hit_.z != INFINITY; }

    // Returns whether the search is over. find_normal(stop, pixel, normal) says whether its normal is right, and gets
    // the width of a pixel in units of s.
    template <class FindNormal>
    ZS_INLINE bool stops_in(const LongPiece& piece, const Passage& passage, FindNormal find_normal) {
        const double per_half = 1 / passage.half;
        const double to = (smaller(leave_, passage.to) - passage.middle) * per_half;
        clear_to_ = larger(clear_to_, passage.from);
        while (true) {
            const double from = (clear_to_ - passage.middle) * per_half;
            if (!(from < to)) return false;
            const LongPiece::Stop stop =
                piece.first_stop(from, to, depth_tolerance * port_.view.pixel_at(clear_to_) * per_half);
            if (!stop.stopped) return false;
            const double z = passage.middle + stop.at * passage.half;
            const double margin = stop.uncertainty * passage.half;
            const double pixel = port_.view.pixel_at(z);
            const bool crosses = stop.proved && z + margin < leave_;
            if (crosses) {
                hit_.z = z;
                hit_.sign = static_cast<std::int8_t>(stop.sign);
                if (find_normal(stop, pixel * per_half, hit_.normal)) return true;
            }
            // The formula gets a short stretch, and the search goes on as if that were clear. After a second such
            // place, the formula gets all the rest.
            const bool gives_up = is_open_ && !crosses;
            // The second term is for zooms whose pixels are finer than z can tell.
            const double overlap = 0.01 * abs(pixel) + 0x1p-44 * (abs(z) + passage.half);
            if (!is_open_) open_.from = z - margin - overlap;
            is_open_ = true;
            clear_to_ = z + margin + 50 * overlap;
            open_.to = gives_up ? INFINITY : clear_to_ + overlap;
            if (crosses || gives_up) return true;
        }
    }

    // Leaves all that is not known to be clear to the formula.
    ZS_INLINE void give_up() {
        if (!is_open_) open_.from = clear_to_;
        is_open_ = true;
        open_.to = INFINITY;
    }

    ZS_INLINE void write(const Canvas& canvas, const DoubtLists& lists, int x, int y) const {
        canvas.write(x, y, hit_);
        if (is_open_) lists.open[atomic_add(&canvas.out.counters->open_doubts, 1)] = open_;
    }

private:
    const Viewport& port_;
    OpenDoubt open_;
    bool is_open_ = false;
    double clear_to_ = 0;
    double leave_ = INFINITY;  // The clip region.
    Hit hit_{INFINITY, {}, 0, 0, Work::in_brick};
};

}  // namespace zeroset::ZS_TARGET
