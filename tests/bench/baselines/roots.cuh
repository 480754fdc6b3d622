#pragma once

// The root finder of the per-ray and one-tensor baselines: Bernstein subdivision, then Newton's method, in float.
namespace zeroset::bench {

inline constexpr float no_root = 2;
inline constexpr float root_tolerance = 1e-5F;

template <int Degree>
struct Bernstein {
    float b[Degree + 1];
};

struct Bracket {
    bool found;
    bool starts_negative;
    float low, high;
};

struct Sample {
    float value, slope;
};

// On [-1, 0] or on [0, 1]. Over both at once, the large values at the ends would drown those in the middle.
template <int Degree>
__forceinline__ Bernstein<Degree> to_bernstein(const Series<Degree>& p, bool negative_half) {
    Bernstein<Degree> outward;
    float binomial = 1;
#pragma unroll
    for (int i = 0; i <= Degree; ++i) {
        outward.b[i] = (negative_half && i % 2 == 1 ? -1 / binomial : 1 / binomial) * p.c[i];
        binomial = binomial * (Degree - i) / (i + 1);
    }
#pragma unroll
    for (int level = 1; level <= Degree; ++level) {
#pragma unroll
        for (int i = Degree; i > 0; --i) {
            if (i >= level) outward.b[i] += outward.b[i - 1];
        }
    }
    Bernstein<Degree> result;
#pragma unroll
    for (int i = 0; i <= Degree; ++i) result.b[i] = negative_half ? outward.b[Degree - i] : outward.b[i];
    return result;
}

template <int Degree>
__forceinline__ Sample sample(const Series<Degree>& p, float t) {
    float value = p.c[Degree];
    float slope = 0;
#pragma unroll
    for (int i = Degree - 1; i >= 0; --i) {
        slope = fmaf(slope, t, value);
        value = fmaf(value, t, p.c[i]);
    }
    return {value, slope};
}

// The last two points of de Casteljau's scheme, each by Horner's rule.
template <int Degree>
__forceinline__ Sample sample(const Bernstein<Degree>& p, float s) {
    float left = p.b[0];
    float right = p.b[1];
    float weight = 1;
#pragma unroll
    for (int i = 1; i < Degree; ++i) {
        weight *= s * (static_cast<float>(Degree - i) / static_cast<float>(i));
        left = fmaf(left, 1 - s, weight * p.b[i]);
        right = fmaf(right, 1 - s, weight * p.b[i + 1]);
    }
    return {fmaf(s, right - left, left), Degree * (right - left)};
}

template <int Degree>
__forceinline__ void restrict_to(Bernstein<Degree>& p, float from, float to) {
    const float fraction = from / to;
#pragma unroll
    for (int level = 1; level <= Degree; ++level) {
#pragma unroll
        for (int i = Degree; i > 0; --i) {
            if (i >= level) p.b[i] = fmaf(to, p.b[i] - p.b[i - 1], p.b[i - 1]);
        }
    }
#pragma unroll
    for (int level = 1; level <= Degree; ++level) {
#pragma unroll
        for (int i = 0; i < Degree; ++i) {
            if (i + level <= Degree) p.b[i] = fmaf(fraction, p.b[i + 1] - p.b[i], p.b[i]);
        }
    }
}

// Counts the sign changes of up to 64 steps, at one instruction a number.
class SignChanges {
public:
    __forceinline__ void add(float value) {
        signs_ = __funnelshift_l(__float_as_uint(value), signs_, 1);
        if (++held_ < 32) return;
        earlier_ = count();
        held_ = 1;
    }
    __forceinline__ int count() const {
        return earlier_ + __popc((signs_ ^ (signs_ >> 1)) & ((1U << (held_ - 1)) - 1));
    }

private:
    unsigned signs_ = 0;
    int held_ = 0;
    int earlier_ = 0;
};

template <int Degree>
__forceinline__ int sign_changes(const Bernstein<Degree>& p) {
    SignChanges changes;
#pragma unroll
    for (int i = 0; i <= Degree; ++i) changes.add(p.b[i]);
    return changes.count();
}

// Returns the sign changes before `s`, which is at most 1/2. If there are none, drops that part of `p`.
// Leaving out the factors 1 - s until the end halves de Casteljau's scheme.
template <int Degree>
__forceinline__ int try_to_advance(Bernstein<Degree>& p, float s) {
    const float ratio = s / (1 - s);
    Bernstein<Degree> row = p;
    SignChanges changes;
    changes.add(row.b[0]);
#pragma unroll
    for (int level = 1; level <= Degree; ++level) {
#pragma unroll
        for (int i = 0; i < Degree; ++i) {
            if (i + level <= Degree) row.b[i] = fmaf(ratio, row.b[i + 1], row.b[i]);
        }
        changes.add(row.b[0]);
    }
    if (changes.count() > 0) return changes.count();
    float scale = 1;
#pragma unroll
    for (int i = Degree - 1; i >= 0; --i) {
        scale *= 1 - s;
        p.b[i] = row.b[i] * scale;
    }
    return 0;
}

template <class Function>
__forceinline__ float refine(const Function& function, const Bracket& bracket) {
    if (!bracket.found) return no_root;
    float low = bracket.low;
    float high = bracket.high;
    float s = (low + high) / 2;
#pragma unroll 1
    for (int iteration = 0; iteration < 32; ++iteration) {
        const Sample at = sample(function, s);
        const bool before = (at.value < 0) == bracket.starts_negative;
        low = before ? s : low;
        high = before ? high : s;
        const float newton = s - at.value / at.slope;
        const float next = newton >= low && newton <= high ? newton : (low + high) / 2;
        if (fabsf(next - s) < 2 * root_tolerance) return next;
        s = next;
    }
    return s;
}

// Brackets the first root in [0, 1], and adds `origin` to both ends. It needs no stack: it keeps only what lies beyond
// the stretch found empty, and tries a longer or a shorter stretch next.
template <int Degree>
__forceinline__ Bracket isolate(Bernstein<Degree> rest, float origin) {
    float low = 0;
    float width = 1;
    bool advanced = false;
    int changes = sign_changes(rest);
#pragma unroll 1
    for (int iteration = 0; iteration < 96 && changes > 1 && width > root_tolerance; ++iteration) {
        width /= 2;
        changes = try_to_advance(rest, width / (1 - low));
        const float growth = advanced ? 4 : 2;
        advanced = changes == 0;
        if (!advanced) continue;
        low += width;
        changes = sign_changes(rest);
        width = changes > 1 ? fminf(growth * width, 1 - low) : 1 - low;
    }
    return {changes > 0, rest.b[0] < 0, origin + low, origin + low + width};
}

}  // namespace zeroset::bench
