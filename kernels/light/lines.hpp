#pragma once

#include "kernels/light/studio.hpp"
#include "kernels/view/camera_hit.hpp"

// Lines of constant width on screen: curves painted on a surface, and strokes in space.
// In:  a pixel, or its hit.
// Out: the line that covers it, if any.
namespace zeroset::ZS_TARGET {

// The last curve that covers a hit, or null. To first order, a curve is where its polynomial's tangent plane meets
// the surface's.
ZS_INLINE const CurvePaint* curve_at(const Field& field, const View<double>& view, const Studio& studio,
                                     const Ray<double>& ray, const Hit& hit, const RayScratch& scratch) {
    const V3f direction = ray.direction.as<float>();
    for (int i = studio.curve_count - 1; i >= 0; --i) {
        const CurvePaint& curve = studio.curves[i];
        if (curve.surface != field.sheets[hit.sheet].surface) continue;
        const Jet jet = jet_at(field, view, curve.program, ray, hit.z, scratch);
        const auto value = static_cast<float>(abs(jet.value) / view.pixel_at(hit.z));
        const V3f gradient = jet.gradient.as<float>();
        const V3f on_surface = gradient - hit.normal * dot(gradient, hit.normal);
        const V3f on_screen = gradient - hit.normal * (dot(gradient, direction) / dot(hit.normal, direction));
        // At an outline all distances on screen shrink to 0, so the distance in space has a limit too.
        const float slope =
            smaller(sqrt(on_screen.x * on_screen.x + on_screen.y * on_screen.y), 4 * sqrt(dot(on_surface, on_surface)));
        if (value < curve.radius * slope) return &curve;
    }
    return nullptr;
}

// A stroke is drawn as a tube with round ends.
struct StrokeHit {
    double z;  // Infinite if no stroke covers the pixel.
    V3f normal;
    V3f color;
};

ZS_INLINE StrokeHit nearest_stroke(const Viewport& port, const Studio& studio, int x, int y) {
    const View<double>& view = port.view;
    StrokeHit nearest{INFINITY, {}, {}};
    if (studio.stroke_bins == nullptr) return nearest;
    const int bin = (y - port.area.y) / stroke_bin_size * divide_up(port.area.width, stroke_bin_size) +
                    (x - port.area.x) / stroke_bin_size;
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
        if (z < nearest.z) nearest = {z, {aside.x, aside.y, -bulge}, stroke.color};
    }
    return nearest;
}

}  // namespace zeroset::ZS_TARGET
