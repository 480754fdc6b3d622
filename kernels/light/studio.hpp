#pragma once

#include <cstdint>

#include "kernels/light/optics.hpp"

// How a frame is lit, in view space. Colours are linear for modern shading, and as displayed for classic shading.
namespace zeroset {

template <class T>
struct Finish {
    V3<T> color;
    T ambient, diffuse, specular, shininess;
};

struct Coat {
    Finish<float> sides[2];  // Front and back.
    float clearness;         // 1 - opacity.
    float thickness;
    float passing;  // The part of a lamp's light that gets through.
};

struct Dye;
struct FormulaStep;

struct Lamp {
    V3f place;  // Modern: the unit vector towards it.
    V3f color;
};

inline constexpr int max_lamps = 9;

struct CurvePaint {
    int program;
    int surface;
    int number;    // In the scene, from 1.
    float radius;  // Pixels.
};

// A Mark as the picture sees it: x and y in pixels from the view's axis, and z.
struct Stroke {
    V3d from, to;
    V3f color;
    float radius;
    bool unlit;
};

inline constexpr int stroke_bin_size = 32;  // Pixels a side.

struct Studio {
    bool classic;
    int lamp_count;
    Lamp lamps[max_lamps];
    Coat first_coat;            // That of sheet 0, for shading at once.
    float cue_scale, cue_bias;  // Colours are multiplied by clamp(z cue_scale + cue_bias).
    bool has_eye;
    V3f eye;
    float flat_pixel;  // If above 0: shade as if every pixel had this width, whatever its depth.
    V3f background;
    std::uint32_t background_pixel;

    // The rest is for the lighting pass alone.
    const Coat* coats;
    bool has_one_coat;  // Every hit has first_coat.
    const Dye* dyes;    // For each surface. Null if none has a colour map.
    const FormulaStep* dye_steps;
    const CurvePaint* curves;
    const V3f* curve_colors;
    int curve_count;
    V3f to_program[3];  // Field::to_program in float.
    V3f program_offset;

    const Stroke* strokes;
    const int* stroke_bins;  // Where each bin of the area starts in `binned_strokes`. Null without strokes.
    const int* binned_strokes;
    bool needs_formulas;  // See resolve_hits.hpp.
    bool shadows, occlusion;
    float softness;
    bool transparent;
    bool show_work;
    int sample;
    bool physical;
    Optics optics;
};

// As displayed, for each value of Work.
ZS_SHARED V3f work_color(int work) {
    constexpr std::uint32_t colors[]{0x14161a, 0x1b2f5e, 0x1f447f, 0x245a9e, 0x2a7fb5, 0x2fa3ad, 0x46b97e,
                                     0x93cf4f, 0xcfe06a, 0xf7d23e, 0xf2822c, 0xe0362f, 0xff4fe0};
    const auto channel = [&](int shift) { return static_cast<float>(colors[work] >> shift & 255) / 255; };
    return {channel(16), channel(8), channel(0)};
}

}  // namespace zeroset
