#pragma once

#include "kernels/light/shade.hpp"
#include "kernels/view/camera_hit.hpp"

// Lines of constant width on screen: curves painted on a surface, and strokes in space.
// In:  a pixel, or its hit.
// Out: the line that covers it, if any.
namespace zeroset::ZS_TARGET {

// At an outline all distances on screen shrink to 0, so a curve's width in space has a limit too: this many times that
// on screen.
inline constexpr float most_curve_stretch = 4;

// To first order, a curve is where its polynomial's tangent plane meets the surface's. This is how much the polynomial
// changes on the surface, for a step of 1 across the picture.
template <class Lanes>
ZS_INLINE Lanes slope_on_screen(const V3<Lanes>& gradient, const V3<Lanes>& normal, const V3<Lanes>& direction) {
    const V3<Lanes> on_surface = gradient - normal * dot(gradient, normal);
    const V3<Lanes> on_screen = gradient - normal * (dot(gradient, direction) / dot(normal, direction));
    return smaller(sqrt(on_screen.x * on_screen.x + on_screen.y * on_screen.y),
                   sqrt(dot(on_surface, on_surface)) * most_curve_stretch);
}

// In as many digits as it takes.
ZS_INLINE bool covers(const Field& field, const View<double>& view, const CurvePaint& curve, const Ray<double>& ray,
                      const Hit& hit, const RayScratch& scratch) {
    const Jet jet = jet_at(field, view, curve.program, ray, hit.z, scratch);
    const auto value = static_cast<float>(abs(jet.value) / view.pixel_at(hit.z));
    return value < curve.radius * slope_on_screen(jet.gradient.as<float>(), hit.normal, ray.direction.as<float>());
}

// The same for a pack of spots in float, which is enough except in a deep zoom or for a formula that cancels.
class FloatCurves {
public:
    struct Verdict {
        MaskOf<Floats> covered, unsure;
    };

    ZS_INLINE FloatCurves(const View<float>& view, const Studio& studio, const Spot<Floats>& spot)
        : studio_(studio), normal_(spot.normal), pixel_(view.pixel_at(spot.z)) {
        const Ray<Floats> ray = camera_ray(view, spot.x, spot.y);
        direction_ = ray.direction;
        point_ = ray.at(spot.z);
    }

    ZS_INLINE Verdict judge(const Code& code, const CurvePaint& curve, const MaskOf<Floats>& lanes) const {
        constexpr float underflow = 1e-20F;
        constexpr float tolerable_noise = 0.1F;  // As a part of the curve's half width. Its bound is far from tight.
        const Floats zero(0.F);
        const Floats radius = pixel_ * curve.radius;
        const Floats stretch = sqrt(dot(direction_, direction_)) / abs(dot(normal_, direction_));
        const Floats step = radius * 0.5F;
        MaskOf<Floats> near = lanes;
        V3<Floats> rise{zero, zero, zero};
        Floats value = zero;
        Floats noise(underflow);
        // First the whole box that the curve could cover the spot from, with room for what the first order leaves out.
        // Then the spot, and a step either way along each axis.
        ZS_NO_UNROLL
        for (int i = 0; i < 8 && any(near); ++i) {
            const float way = i % 2 == 0 ? 1 : -1;
            const V3<Floats> along = V3f{i / 2 == 1 ? way : 0, i / 2 == 2 ? way : 0, i / 2 == 3 ? way : 0}.as<Floats>();
            const Floats reach = i == 0 ? radius * smaller(stretch, Floats(most_curve_stretch)) * 1.25F : zero;
            const Ball<Floats> g = around(code, code.programs[curve.program], point_ + along * step, reach);
            if (i == 0) near = near & !(abs(g.mid) - g.radius > Floats(underflow));
            if (i == 1) value = g.mid;
            if (i > 0) noise = larger(g.radius, noise);
            if (i > 1) rise = rise + along * g.mid;
        }
        if (!any(near)) return {near, near};
        const Floats limit = slope_on_screen(rise, normal_, direction_);  // Two steps are a radius.
        const MaskOf<Floats> sure = (noise < limit * tolerable_noise) & (limit < Floats(INFINITY));
        return {MaskOf<Floats>(near & sure & (abs(value) < limit)), MaskOf<Floats>(near & !sure)};
    }

private:
    ZS_INLINE Ball<Floats> around(const Code& code, const Program& program, const V3<Floats>& point,
                                  const Floats& reach) const {
        const Floats size = abs(point.x) + abs(point.y) + abs(point.z);
        const float offsets[]{studio_.program_offset.x, studio_.program_offset.y, studio_.program_offset.z};
        Ball<Floats> slots[max_slots];
        ZS_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const V3f& row = studio_.to_program[axis];
            const float scale = sqrt(dot(row, row));
            slots[axis] = {dot(row.as<Floats>(), point) + offsets[axis],
                           (size * 0x1p-22F + reach) * scale + abs(offsets[axis]) * 0x1p-22F};
        }
        return evaluate(code, program, slots);
    }

    const Studio& studio_;
    V3<Floats> point_, direction_, normal_;
    Floats pixel_;
};

// A stroke is drawn as a tube with round ends.
struct StrokeHit {
    double z;  // Infinite if no stroke covers the pixel.
    V3f normal;
    V3f color;
    bool unlit;
};

ZS_INLINE int stroke_bin(const PixelRect& area, int x, int y) {
    return (y - area.y) / stroke_bin_size * divide_up(area.width, stroke_bin_size) + (x - area.x) / stroke_bin_size;
}

ZS_INLINE bool has_strokes(const Viewport& port, const Studio& studio, int x, int y) {
    static_assert(stroke_bin_size % float_lanes == 0, "a pack of pixels lies in one bin");
    const int bin = stroke_bin(port.area, x, y);
    return studio.stroke_bins[bin] < studio.stroke_bins[bin + 1];
}

ZS_INLINE StrokeHit nearest_stroke(const Viewport& port, const Studio& studio, int x, int y) {
    const View<double>& view = port.view;
    StrokeHit nearest{INFINITY, {}, {}, false};
    const int bin = stroke_bin(port.area, x, y);
    for (int i = studio.stroke_bins[bin]; i < studio.stroke_bins[bin + 1]; ++i) {
        const Stroke& stroke = studio.strokes[studio.binned_strokes[i]];
        const V3f run = V3d{stroke.to.x - stroke.from.x, stroke.to.y - stroke.from.y, 0}.as<float>();
        const V3f offset = V3d{x + view.shift_x - stroke.from.x, y + view.shift_y - stroke.from.y, 0}.as<float>();
        const float part = saturated(dot(offset, run) / larger(dot(run, run), 1e-12F));
        const V3f aside = (offset - run * part) * (1 / stroke.radius);
        if (dot(aside, aside) >= 1) continue;

        // Equal parts on screen are not equal parts in depth.
        const double from_weight = (1 - part) * view.pixel_at(stroke.to.z);
        const double to_weight = part * view.pixel_at(stroke.from.z);
        const double axis = (stroke.from.z * from_weight + stroke.to.z * to_weight) / (from_weight + to_weight);
        const float bulge = sqrt(1 - dot(aside, aside));
        // Twice as deep as wide, so that a stroke on a slanted sheet keeps its width.
        const double z = axis - (1 + bulge) * stroke.radius * view.pixel_at(axis);
        if (z < nearest.z) nearest = {z, {aside.x, aside.y, -bulge}, stroke.color, stroke.unlit};
    }
    return nearest;
}

}  // namespace zeroset::ZS_TARGET
