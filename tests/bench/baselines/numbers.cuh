#pragma once

// The types on which a generated formula is evaluated: float, Dual for its gradient, and Series along a ray.
namespace zeroset::bench {

__forceinline__ Float3 operator+(Float3 a, Float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
__forceinline__ Float3 operator*(float s, Float3 a) { return {s * a.x, s * a.y, s * a.z}; }
__forceinline__ float dot(Float3 a, Float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
__forceinline__ Float3 unit(Float3 a) { return rsqrtf(dot(a, a)) * a; }
__forceinline__ float square(float a) { return a * a; }

struct Dual {
    float value;
    Float3 gradient;
};

__forceinline__ Dual operator+(Dual a, Dual b) { return {a.value + b.value, a.gradient + b.gradient}; }
__forceinline__ Dual operator+(Dual a, float b) { return {a.value + b, a.gradient}; }
__forceinline__ Dual operator*(Dual a, float b) { return {a.value * b, b * a.gradient}; }
__forceinline__ Dual operator*(Dual a, Dual b) {
    return {a.value * b.value, a.value * b.gradient + b.value * a.gradient};
}
__forceinline__ Dual square(Dual a) { return {a.value * a.value, 2 * a.value * a.gradient}; }

// A polynomial in one variable. Its degree is part of its type, so every loop unrolls and it stays in registers.
template <int Degree>
struct Series {
    float c[Degree + 1];
};

template <int A, int B>
__forceinline__ auto operator+(const Series<A>& a, const Series<B>& b) {
    if constexpr (A < B) {
        return b + a;
    } else {
        Series<A> sum = a;
#pragma unroll
        for (int i = 0; i <= B; ++i) sum.c[i] += b.c[i];
        return sum;
    }
}

template <int A>
__forceinline__ Series<A> operator+(Series<A> a, float b) {
    a.c[0] += b;
    return a;
}

template <int A>
__forceinline__ Series<A> operator*(Series<A> a, float b) {
#pragma unroll
    for (int i = 0; i <= A; ++i) a.c[i] *= b;
    return a;
}

template <int A, int B>
__forceinline__ Series<A + B> operator*(const Series<A>& a, const Series<B>& b) {
    Series<A + B> product;
#pragma unroll
    for (int i = 0; i <= A; ++i) {
#pragma unroll
        for (int j = 0; j <= B; ++j) {
            const bool first = i == 0 || j == B;
            product.c[i + j] = first ? a.c[i] * b.c[j] : fmaf(a.c[i], b.c[j], product.c[i + j]);
        }
    }
    return product;
}

template <int A>
__forceinline__ Series<2 * A> square(const Series<A>& a) {
    Series<2 * A> product;
#pragma unroll
    for (int i = 0; i <= A; ++i) {
#pragma unroll
        for (int j = i; j <= A; ++j) {
            const float left = i == j ? a.c[i] : 2 * a.c[i];
            const bool first = i == 0 || j == A;
            product.c[i + j] = first ? left * a.c[j] : fmaf(left, a.c[j], product.c[i + j]);
        }
    }
    return product;
}

}  // namespace zeroset::bench
