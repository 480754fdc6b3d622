#pragma once

#include "kernels/light/sky.hpp"
#include "kernels/platform/gather.hpp"
#include "kernels/view/outputs.hpp"

// In:  what each lane's sheet is made of, and the angle at which it is seen.
// Out: the parts of the light that it mirrors, scatters and lets through. For a white sheet they add up to 1.
namespace zeroset::ZS_TARGET {

struct Split {
    Colors mirrored, scattered, passed;
};

struct SubstancePack {
    Colors color;
    Floats reflectance, metallic, slope, opacity, transmission;

    static ZS_INLINE SubstancePack load(const Optics& optics, const Floats& index) {
        const LaneTable<8> table = gather_records<8>(&optics.substances->color.x, to_whole(index));
        return {table.vector(0), table[3], table[4], table[5], table[6], table[7]};
    }

    ZS_INLINE Floats metal() const { return opacity * metallic; }
    ZS_INLINE Floats matte() const { return (opacity - metal()) * (Floats(1.F) - transmission); }
    ZS_INLINE Floats clear() const { return Floats(1.F) - metal() - matte(); }
    ZS_INLINE Floats blur() const { return slope * 2.F; }

    // Fresnel's law is taken as Schlick approximates it.
    ZS_INLINE Split split(const Floats& cosine) const {
        const Floats one(1.F);
        const Floats aslant = one - saturated(cosine);
        const Floats grazing = aslant * aslant * aslant * aslant * aslant;
        const Floats at_edge = larger(saturated(reflectance * 25.F) * (one - sqrt(slope)), reflectance);
        const Floats face = reflectance + (at_edge - reflectance) * grazing;
        // A clear sheet has two faces, with light going to and fro between them.
        const Floats coat = face + (face * 2.F / (one + face) - face) * clear();
        const Floats body = one - coat;
        return {grey(coat * (one - metal())) + mix(color, grey(one), grazing) * metal(), color * (body * matte()),
                (grey(one - opacity) + color * ((opacity - metal()) * transmission)) * body};
    }
};

ZS_INLINE float substance_of(const Hit& hit) {
    if (hit.z == INFINITY || hit.sheet == floor_sheet) return floor_substance;
    if (hit.curve != 0) return paint_substance;
    return static_cast<float>(first_sheet_substance + 2 * hit.sheet + ((hit.sign > 0) != hit.shows_other_side ? 0 : 1));
}

// The same for faces of sheets; see LightSample.
ZS_INLINE Floats substance_of(const Floats& face) {
    return abs(face) * 2.F +
           select(face > Floats(0.F), Floats(first_sheet_substance - 2.F), Floats(first_sheet_substance - 1.F));
}

}  // namespace zeroset::ZS_TARGET
