#pragma once

#include "kernels/platform/gather.hpp"
#include "kernels/view/outputs.hpp"
#include "kernels/view/viewport.hpp"

// Clear sheets are cast a layer at a time. A pixel's Floor says which zeros the layers so far have used.
// Tiles place a zero only to a tenth of a pixel, so they take none within a *gap* of the last one. Zeros that follow
// each other more closely form a *cluster*, whose members are told apart by counting them from its start.
namespace zeroset::ZS_TARGET {

template <class Lanes>
ZS_INLINE Lanes layer_gap(const View<float>& view, const Lanes& z) {
    return view.pixel_at(z) * 0.3F + z * 0x1p-20F;
}

// A face is 1 + a sheet's number, with the sign of f in front of it.
template <class Lanes>
struct Floor {
    Lanes z, face;  // Of the last hit. Its z is infinite if the pixel shows nothing more.
    Lanes cluster_start, first_face;
    Lanes used;  // Of that cluster's zeros.

    // Beneath the first layer.
    static ZS_INLINE Floor none() { return {Lanes(-INFINITY), Lanes(0.F), Lanes(0.F), Lanes(0.F), Lanes(0.F)}; }

    static ZS_INLINE Floor load(const Outputs& out, int x, int y) {
        const auto from = [&](LayerPlane plane) { return load_lanes<Lanes>(out.layer_at(plane, x, y)); };
        return {from(LayerPlane::z), from(LayerPlane::face), from(LayerPlane::cluster_start),
                from(LayerPlane::first_face), from(LayerPlane::used)};
    }

    ZS_INLINE void store(const Outputs& out, int x, int y, const MaskOf<Lanes>& lanes) const {
        store_floats(out.layer_at(LayerPlane::z, x, y), z, lanes);
        store_floats(out.layer_at(LayerPlane::face, x, y), face, lanes);
        store_floats(out.layer_at(LayerPlane::cluster_start, x, y), cluster_start, lanes);
        store_floats(out.layer_at(LayerPlane::first_face, x, y), first_face, lanes);
        store_floats(out.layer_at(LayerPlane::used, x, y), used, lanes);
    }

    ZS_INLINE Floor after(const View<float>& view, const Lanes& hit_z, const Lanes& hit_face) const {
        const Lanes half_gap = layer_gap(view, hit_z) * 0.45F;  // More than a hit's uncertainty.
        const MaskOf<Lanes> apart = hit_z - z > half_gap * 2.F;
        return {hit_z, hit_face, select(apart, hit_z - half_gap, cluster_start), select(apart, hit_face, first_face),
                select(apart, Lanes(1.F), used + 1.F)};
    }
};

}  // namespace zeroset::ZS_TARGET
