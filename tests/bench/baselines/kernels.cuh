#pragma once

// The kernels of the rendering baselines. The generated source before this defines `perspective`, `box_clip`,
// `surface_count`, `formula<Surface>(x, y, z)` and, if one tensor can hold the scene, TENSOR_DEGREE.
namespace zeroset::bench {

inline constexpr float far_away = 3e38F;

// A ray, with the distances at which it is inside the clip region.
struct Chord {
    Float3 origin, direction;
    float near, far;
    __forceinline__ bool empty() const { return !(near < far); }
    __forceinline__ Float3 at(float distance) const { return origin + distance * direction; }
};

struct Hit {
    float depth = far_away;
    Float3 normal = {0, 0, 0};
};

__forceinline__ void clip_to_slab(Chord& chord, float origin, float direction, float radius) {
    const float a = (-radius - origin) / direction;
    const float b = (radius - origin) / direction;
    chord.near = fmaxf(chord.near, fminf(a, b));
    chord.far = fminf(chord.far, fmaxf(a, b));
}

__forceinline__ Chord clipped(const Launch& launch, Chord chord) {
    if constexpr (box_clip) {
        clip_to_slab(chord, chord.origin.x, chord.direction.x, launch.radius);
        clip_to_slab(chord, chord.origin.y, chord.direction.y, launch.radius);
        clip_to_slab(chord, chord.origin.z, chord.direction.z, launch.radius);
    } else {
        const float middle = -dot(chord.origin, chord.direction);
        const Float3 closest = chord.at(middle);
        const float half = sqrtf(fmaxf(0, launch.radius * launch.radius - dot(closest, closest)));
        chord.near = fmaxf(0, middle - half);
        chord.far = fminf(chord.far, middle + half);
    }
    return chord;
}

__forceinline__ Chord pixel_chord(const Launch& launch, int column, int row) {
    const Float3 offset =
        0.5F * (2 * column + 1 - launch.width) * launch.across + 0.5F * (2 * row + 1 - launch.height) * launch.down;
    return clipped(launch, perspective ? Chord{launch.eye, unit(launch.forward + offset), 0, far_away}
                                       : Chord{launch.eye + offset, launch.forward, 0, far_away});
}

template <int Surface>
__forceinline__ Hit hit_at(const Chord& chord, float s) {
    if (s > 1) return {};
    const float depth = fmaf(s, chord.far - chord.near, chord.near);
    const Float3 p = chord.at(depth);
    return {depth, unit(formula<Surface>(Dual{p.x, {1, 0, 0}}, Dual{p.y, {0, 1, 0}}, Dual{p.z, {0, 0, 1}}).gradient)};
}

__forceinline__ unsigned to_byte(float linear) { return 255 * __saturatef(sqrtf(linear)) + 0.5F; }

// Two-sided Blinn-Phong under two lights. `hidden` has a bit for each of them, and one above those for the sky.
__forceinline__ unsigned shade(const Launch& launch, Float3 direction, Float3 normal, unsigned hidden) {
    const bool front = dot(normal, direction) < 0;
    const Float3 facing = (front ? 1.0F : -1.0F) * normal;
    float diffuse = hidden >> light_count != 0 ? 0 : 0.1F;
    float highlight = 0;
#pragma unroll
    for (int light = 0; light < light_count; ++light) {
        if ((hidden >> light & 1) != 0) continue;
        diffuse += 0.5F * fmaxf(0, dot(facing, launch.lights[light]));
        highlight += 0.3F * powf(fmaxf(0, dot(facing, unit(launch.lights[light] + -1 * direction))), 60);
    }
    const Float3 color = diffuse * (front ? Float3{0.85F, 0.23F, 0.03F} : Float3{0.03F, 0.21F, 0.57F});
    return to_byte(color.x + highlight) | to_byte(color.y + highlight) << 8 | to_byte(color.z + highlight) << 16;
}

__forceinline__ void write_pixel(const Launch& launch, int column, int row, const Chord& chord, const Hit& hit,
                                 unsigned hidden = 0) {
    constexpr unsigned opaque = 0xff000000;
    constexpr unsigned background = 0x1f1a17;
    const int pixel = row * launch.width + column;
    const bool found = hit.depth < far_away;
    launch.pixels[pixel] = opaque | (found ? shade(launch, chord.direction, hit.normal, hidden) : background);
    if (launch.depth == nullptr) return;
    launch.depth[pixel] = found ? hit.depth : __uint_as_float(0x7f800000);
    launch.normals[3 * pixel] = hit.normal.x;
    launch.normals[3 * pixel + 1] = hit.normal.y;
    launch.normals[3 * pixel + 2] = hit.normal.z;
}

// Expands the formula about the middle of the chord.
struct PerRay {
    template <int Surface>
    static __forceinline__ float root(const Chord& chord) {
        const Float3 middle = chord.at((chord.near + chord.far) / 2);
        const Float3 half = (chord.far - chord.near) / 2 * chord.direction;
        const auto series = formula<Surface>(Series<1>{{middle.x, half.x}}, Series<1>{{middle.y, half.y}},
                                             Series<1>{{middle.z, half.z}});
        Bracket bracket = {};
#pragma unroll 1
        for (int origin = -1; origin <= 0 && !bracket.found; ++origin) {
            bracket = isolate(to_bernstein(series, origin < 0), origin);
        }
        return (refine(series, bracket) + 1) / 2;
    }
};

// Steps to the first change of sign, and bisects there.
struct March {
    static constexpr int steps = 256;
    static constexpr int group = 8;  // Steps between two branches.
    static constexpr int bisections = 10;

    template <int Surface>
    static __forceinline__ float value(Float3 p) {
        return formula<Surface>(p.x, p.y, p.z);
    }

    template <int Surface>
    static __forceinline__ float root(const Chord& chord) {
        const Float3 start = chord.at(chord.near);
        const Float3 step = (chord.far - chord.near) / steps * chord.direction;
        const bool starts_negative = value<Surface>(start) < 0;
        const unsigned unchanged = starts_negative ? (1U << group) - 1 : 0;
        unsigned signs = unchanged;
        int done = 0;
#pragma unroll 1
        for (; done < steps && signs == unchanged; done += group) {
            const Float3 base = start + done * step;
            signs = 0;
#pragma unroll
            for (int i = group; i > 0; --i) {
                signs = __funnelshift_l(__float_as_uint(value<Surface>(base + i * step)), signs, 1);
            }
        }
        if (signs == unchanged) return no_root;

        float low = done - group + __ffs(signs ^ unchanged) - 1;
        float half = 0.5F;
#pragma unroll 1
        for (int i = 0; i < bisections; ++i, half /= 2) {
            if ((value<Surface>(start + (low + half) * step) < 0) == starts_negative) low += half;
        }
        return (low + half) / steps;
    }
};

template <class Method, int Surface = 0>
__forceinline__ Hit nearest_hit(const Chord& chord) {
    if constexpr (Surface == surface_count) {
        return {};
    } else {
        const Hit hit = hit_at<Surface>(chord, Method::template root<Surface>(chord));
        if constexpr (Surface + 1 == surface_count) return hit;
        const Hit other = nearest_hit<Method, Surface + 1>(chord);
        return other.depth < hit.depth ? other : hit;
    }
}

// A point of the unit sphere that differs from pixel to pixel.
__forceinline__ Float3 scattered(int column, int row) {
    const auto fraction = [](float value) { return value - floorf(value); };
    const float z = 2 * fraction(0.7548777F * column + 0.5698403F * row) - 1;
    const float angle = 6.2831853F * fraction(0.3149704F * column + 0.4501736F * row);
    return {sqrtf(1 - z * z) * __cosf(angle), sqrtf(1 - z * z) * __sinf(angle), z};
}

// zeroset's rays of light: one to each lamp that the hit faces, and a short one to the sky. See shade() for the result.
template <class Method>
__forceinline__ unsigned hidden_lights(const Launch& launch, const Chord& camera, const Hit& hit, Float3 scatter) {
    const Float3 facing = (dot(hit.normal, camera.direction) < 0 ? 1.0F : -1.0F) * hit.normal;
    const Float3 origin = camera.at(hit.depth) + 1e-3F * launch.radius * facing;
    unsigned hidden = 0;
#pragma unroll 1
    for (int light = 0; light <= light_count; ++light) {
        const bool is_sky = light == light_count;
        const Float3 direction = unit(is_sky ? facing + scatter : launch.lights[light] + lamp_softness * scatter);
        const Chord ray = clipped(launch, {origin, direction, 0, is_sky ? sky_reach * launch.radius : far_away});
        if (dot(direction, facing) <= 0 || (!ray.empty() && nearest_hit<Method>(ray).depth < far_away))
            hidden |= 1U << light;
    }
    return hidden;
}

template <class Method, bool Lit = false>
__forceinline__ void cast_rays(const Launch& launch) {
    const int column = blockIdx.x * ray_block_width + threadIdx.x;
    const int row = blockIdx.y * ray_block_height + threadIdx.y;
    if (column >= launch.width || row >= launch.height) return;
    const Chord chord = pixel_chord(launch, column, row);
    const Hit hit = chord.empty() ? Hit{} : nearest_hit<Method>(chord);
    const bool casts_light = Lit && hit.depth < far_away;
    write_pixel(launch, column, row, chord, hit,
                casts_light ? hidden_lights<Method>(launch, chord, hit, scattered(column, row)) : 0);
}

extern "C" __global__ void per_ray(const Launch launch) { cast_rays<PerRay>(launch); }
extern "C" __global__ void lit_per_ray(const Launch launch) { cast_rays<PerRay, true>(launch); }
extern "C" __global__ void march(const Launch launch) { cast_rays<March>(launch); }

#ifdef TENSOR_DEGREE
inline constexpr int order = TENSOR_DEGREE + 1;
inline constexpr int texel_layers = (order + 3) / 4;
using SharedProduct = float4[texel_layers * order][tensor_block_side];

__forceinline__ float4 add_scaled(float4 sum, float weight, float4 texel) {
    return {fmaf(weight, texel.x, sum.x), fmaf(weight, texel.y, sum.y), fmaf(weight, texel.z, sum.z),
            fmaf(weight, texel.w, sum.w)};
}

// This thread's share of W = T·N, for the block's columns.
__forceinline__ void multiply_columns(const TensorLaunch& tensor, int width, int column, SharedProduct& product) {
    float basis[order];
#pragma unroll
    for (int i = 0; i < order; ++i) basis[i] = __ldg(tensor.column_basis + i * width + column);
    for (int line = threadIdx.y; line < texel_layers * order; line += tensor_block_side) {
        float4 sum = {0, 0, 0, 0};
#pragma unroll
        for (int i = 0; i < order; ++i) {
            sum = add_scaled(sum, basis[i], tex1Dfetch<float4>(tensor.texture, line * order + i));
        }
        product[line][threadIdx.x] = sum;
    }
}

// One pixel of R = M·W.
__forceinline__ Bernstein<TENSOR_DEGREE> multiply_row(const TensorLaunch& tensor, int height, int row,
                                                      const SharedProduct& product) {
    float4 sums[texel_layers] = {};
#pragma unroll
    for (int j = 0; j < order; ++j) {
        const float weight = __ldg(tensor.row_basis + j * height + row);
#pragma unroll
        for (int layer = 0; layer < texel_layers; ++layer) {
            sums[layer] = add_scaled(sums[layer], weight, product[layer * order + j][threadIdx.x]);
        }
    }
    Bernstein<TENSOR_DEGREE> ray;
#pragma unroll
    for (int k = 0; k < order; ++k) {
        const float4 sum = sums[k / 4];
        ray.b[k] = k % 4 == 0 ? sum.x : k % 4 == 1 ? sum.y : k % 4 == 2 ? sum.z : sum.w;
    }
    return ray;
}

extern "C" __global__ void one_tensor(const Launch launch, const TensorLaunch tensor) {
    __shared__ SharedProduct product;
    // Threads beyond the right edge repeat the last column, so that all reach the barriers.
    const int column = min(static_cast<int>(blockIdx.x * tensor_block_side + threadIdx.x), launch.width - 1);
    const int first_row = blockIdx.y * tensor_block_side * tensor_rows_per_thread + threadIdx.y;
    const int end_row = min(first_row + tensor_block_side * tensor_rows_per_thread, launch.height);

    bool inside = false;
    for (int row = first_row; row < end_row && !inside; row += tensor_block_side) {
        inside = !pixel_chord(launch, column, row).empty();
    }
    if (__syncthreads_or(inside)) multiply_columns(tensor, launch.width, column, product);
    __syncthreads();

#pragma unroll 1
    for (int row = first_row; row < end_row; row += tensor_block_side) {
        const Chord chord = pixel_chord(launch, column, row);
        Hit hit;
        if (!chord.empty()) {
            Bernstein<TENSOR_DEGREE> ray = multiply_row(tensor, launch.height, row, product);
            const float cosine = dot(chord.direction, launch.forward);
            const float scale = 1 / (tensor.far - tensor.near);
            restrict_to(ray, (chord.near * cosine - tensor.near) * scale, (chord.far * cosine - tensor.near) * scale);
            hit = hit_at<0>(chord, refine(ray, isolate(ray, 0)));
        }
        write_pixel(launch, column, row, chord, hit);
    }
}
#endif

}  // namespace zeroset::bench
