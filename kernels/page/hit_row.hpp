#pragma once

#include "kernels/page/inking.hpp"
#include "kernels/view/camera_ray.hpp"
#include "kernels/view/outputs.hpp"

// One layer's hits along a row or a column of the picture, and the shape of the surface from each to the next.
namespace zeroset::ZS_TARGET {

// The chord from one hit to the next. Lengths are in pixel widths.
struct Chord {
    float depth;
    float length_squared;
    float rise[2];       // Along the normal at either end. On a smooth sheet the two cancel, up to the third order.
    float turn_squared;  // Of the normal.
    float noise;         // In the rises, from the hits' own errors.

    ZS_INLINE float curvature() const { return sqrt(turn_squared / length_squared); }

    // A bend that is sharper at one end leaves some rise too, but hardly more than the pixel that it has room in.
    ZS_INLINE bool is_step() const {
        const float bend = smaller(0.3F * abs(rise[0] - rise[1]), 1.F);
        return 0.5F * abs(rise[0] + rise[1]) > noise + bend + 0.003F * sqrt(length_squared);
    }
};

// Hit 0 is that of pixel (x, y), and each further one is a step of (dx, dy) away.
class HitRow {
public:
    ZS_INLINE HitRow(const Viewport& port, const Outputs& out, const Inking& ink, int x, int y, int dx, int dy)
        : port_(port), out_(out), ink_(ink), x_(x), y_(y), dx_(dx), dy_(dy) {}

    // The same row from its other end: hits 0 and 1 change places.
    ZS_INLINE HitRow reversed() const { return {port_, out_, ink_, x(1), y(1), -dx_, -dy_}; }

    ZS_INLINE int x(int i) const { return x_ + i * dx_; }
    ZS_INLINE int y(int i) const { return y_ + i * dy_; }
    ZS_INLINE V3f step() const { return {static_cast<float>(dx_), static_cast<float>(dy_), 0}; }

    // Only where the cover is not `unseen` is there a hit or a miss.
    ZS_INLINE Cover cover(int i) const {
        if (!port_.area.holds(x(i), y(i))) return Cover::unseen;
        return out_.layer == 0 ? Cover::nothing : ink_.covers[out_.layer % 2][out_.hit_index(x(i), y(i))];
    }
    ZS_INLINE const Hit& hit(int i) const { return out_.hit_at(x(i), y(i)); }
    ZS_INLINE bool is_hit(int i) const { return hit(i).z != INFINITY; }
    ZS_INLINE V3f normal(int i) const { return hit(i).normal * hit(i).sign; }  // On the viewer's side.

    ZS_INLINE V3f ray(int i) const {
        const View<float>& view = port_.float_view;
        return camera_ray(view, static_cast<float>(x(i)) + view.shift_x, static_cast<float>(y(i)) + view.shift_y)
            .direction;
    }
    ZS_INLINE float facing(int i) const { return -dot(normal(i), ray(i)); }  // 0 on a silhouette.
    // How much deeper a hit's tangent plane is at the next.
    ZS_INLINE float slope(int i) const { return dot(normal(i), step()) / larger(facing(i), 1e-4F); }

    // From hit i to hit i + 1.
    ZS_INLINE Chord chord(int i) const {
        const auto z = static_cast<float>(hit(i + 1).z);
        const float per_pixel = 1 / port_.float_view.pixel_at(z);
        const float depth = larger(smaller(static_cast<float>(hit(i + 1).z - hit(i).z) * per_pixel, 1e6F), -1e6F);
        const V3f direction = ray(i);
        const V3f run = step() + direction * depth;
        const V3f turn = normal(i + 1) - normal(i);
        return {depth,
                dot(run, run),
                {dot(normal(i), run), dot(normal(i + 1), run)},
                dot(turn, turn),
                0.125F * (1 + dot(direction, direction)) + z * per_pixel * 0x1p-48F};
    }

    // Whether hits i and i + 1 are there, with no step between them.
    ZS_INLINE bool is_joined(int i) const {
        return cover(i) != Cover::unseen && cover(i + 1) != Cover::unseen && is_hit(i) && is_hit(i + 1) &&
               !chord(i).is_step();
    }

private:
    const Viewport& port_;
    const Outputs& out_;
    const Inking& ink_;
    int x_, y_, dx_, dy_;
};

}  // namespace zeroset::ZS_TARGET
