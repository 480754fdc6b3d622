#pragma once

// What the host and the baselines' kernels share. NVRTC has no standard library, so this includes nothing.
namespace zeroset::bench {

struct Float3 {
    float x, y, z;
};

inline constexpr int light_count = 2;
inline constexpr Float3 light_places[light_count]{{-0.48F, 0.6F, 0.64F}, {0.8F, 0, 0.6F}};  // As Light::position.
inline constexpr float lamp_softness = 0.12F;                                               // As Lighting::softness.
inline constexpr float sky_reach = 0.6F;                                                    // Clip radii.

// Points are relative to the clip region's centre.
struct Launch {
    int width, height;
    Float3 eye, forward;
    Float3 across, down;  // From one pixel to the next.
    float radius;
    Float3 lights[light_count];
    unsigned* pixels;
    double* depth;  // If null, neither it nor the normals are written.
    float* normals;
};

struct TensorLaunch {
    unsigned long long texture;  // Of float4; texel ((k / 4) n + j) n + i holds T[j][i][k], for n = degree + 1.
    const float* row_basis;      // M, at [j * height + row].
    const float* column_basis;   // N, at [i * width + column].
    float near, far;             // The frustum's ends along `forward`.
};

// A warp covers 8x4 pixels, whose rays take nearly the same branches.
inline constexpr int ray_block_width = 8;
inline constexpr int ray_block_height = 32;

// A block draws several rows a thread, to spread the cost of W = T·N.
inline constexpr int tensor_block_side = 16;
inline constexpr int tensor_rows_per_thread = 4;
inline constexpr int max_tensor_degree = 24;  // Above it, W does not fit shared memory.

}  // namespace zeroset::bench
