#pragma once

#include "kernels/light/lattice.hpp"

// What physical shading knows of a scene, in view space and linear light. Light is measured so that a white matte
// sheet shows the irradiance that it gets.
namespace zeroset {

// One side of a sheet: a clear coat over a body, which is metal, or scatters light, or lets it through.
struct alignas(16) Substance {
    V3f color;
    float reflectance;  // Of the coat, seen head on.
    float metallic;
    float slope;  // The spread of its facets' slopes: the square of the roughness.
    float opacity;
    float transmission;
};

// The order of Optics::substances. Each sheet follows with its front and its back.
inline constexpr int floor_substance = 0;
inline constexpr int paint_substance = 1;
inline constexpr int first_sheet_substance = 2;

// Facets that spread less than this mirror a sharp picture.
inline constexpr float least_blurring_slope = 0.02F;

// A glowing rectangle, in the sphere's equal-area map about `axis`.
struct Panel {
    V3f axis, right, up;
    float half_width, half_height;
    V3f color;
};

struct SkyDome {
    V3f up;
    V3f zenith, horizon, ground;
    const Panel* panels;
    int panel_count;
    // The whole of it as a linear function of direction, which is all that a matte sheet can tell.
    V3f mean;
    V3f gradient[3];
};

struct FloorPlane {
    // A catcher shows only how the surface changes its light. It is a disc that fades into the sky, so that a picture
    // has no edge on the page and a mirror no hard horizon.
    enum class Kind { none, catcher, matte };
    Kind kind;
    V3f normal;
    V3f middle;
    float per_squared_radius;  // 0 for a matte floor, which has no end.
};

// A hit on the floor has this in place of a sheet.
inline constexpr int floor_sheet = 255;

inline constexpr int max_bounces = 12;

struct Optics {
    const Substance* substances;
    Lattice mirrored;  // The job's own lattice has the scattered light.
    SkyDome sky;
    FloorPlane floor;
    float least_light;  // Added to the light that a place would get in the open, to make that a safe divisor.
    float knee;         // Of the tone curve, which leaves all below it alone.
    // A path ends at its last bounce, or at its last one off something matte.
    int bounces, matte_bounces;
    // A first pass has too few paths for detail. It takes smoother sheets than `least_sampled_slope` as mirrors, and
    // blurs the sky by an angle at each bounce: a lamp in a mirror in a mirror would be a spark.
    float least_sampled_slope, blur_per_bounce;
    bool has_strong_mirrors;  // Metal or glass.
};

}  // namespace zeroset
