#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "kernels/platform/vector3.hpp"

#ifndef __CUDACC__
#include <xsimd/xsimd.hpp>
#endif

// Floats and Doubles are one number in a CUDA thread and a pack of lanes on the CPU. Comparing them gives masks. Each
// function here takes either, so that code written with them serves both back ends.
namespace zeroset::ZS_TARGET {

using std::abs;
using std::sqrt;

template <class T>
concept Scalar = std::is_arithmetic_v<T>;

template <Scalar T>
ZS_INLINE T select(bool mask, T yes, T no) {
    return mask ? yes : no;
}
ZS_INLINE bool any(bool mask) { return mask; }
ZS_INLINE bool all(bool mask) { return mask; }
ZS_INLINE int smaller(int a, int b) { return a < b ? a : b; }
ZS_INLINE int larger(int a, int b) { return a > b ? a : b; }

template <Scalar T>
ZS_INLINE T lane(T value, int /*index*/) {
    return value;
}
template <Scalar T, class Stored>
ZS_INLINE void store_lanes(Stored* to, T value) {
    *to = static_cast<Stored>(value);
}
template <class Visit>
ZS_INLINE void for_each_lane(bool mask, Visit visit) {
    if (mask) visit(0);
}

ZS_INLINE std::uint32_t bits_of(float value) { return __builtin_bit_cast(std::uint32_t, value); }

#ifdef __CUDACC__

using Floats = float;
using Words = std::uint32_t;

ZS_INLINE Words select_words(bool mask, Words yes, Words no) { return mask ? yes : no; }
ZS_INLINE void store_words(std::uint32_t* to, Words value, bool mask) {
    if (mask) *to = value;
}

ZS_INLINE float smaller(float a, float b) { return fminf(a, b); }
ZS_INLINE float larger(float a, float b) { return fmaxf(a, b); }
ZS_INLINE double smaller(double a, double b) { return a < b ? a : b; }
ZS_INLINE double larger(double a, double b) { return a > b ? a : b; }
ZS_INLINE float saturated(float x) { return __saturatef(x); }
ZS_INLINE float inverse_sqrt(float x) { return rsqrtf(x); }
ZS_INLINE float power(float base, float exponent) { return __powf(base, exponent); }
ZS_INLINE float fast_cos(float angle) { return __cosf(angle); }
ZS_INLINE float fast_sin(float angle) { return __sinf(angle); }
ZS_INLINE float lane_numbers() { return 0; }

// What is read after this is read anew, and not kept in registers from earlier on.
ZS_INLINE void forget_loads() { __syncwarp(__activemask()); }

#ifdef ZS_THREAD_POINTS
// A thread that takes several points at a time spreads the cost of decoding a program.
struct alignas(16) Doubles {
    double lanes[ZS_THREAD_POINTS];

    Doubles() = default;
    ZS_INLINE Doubles(double value) {
        for (double& lane : lanes) lane = value;
    }
    static ZS_INLINE Doubles load_unaligned(const double* from) { return *reinterpret_cast<const Doubles*>(from); }

    template <class Operation>
    static ZS_INLINE Doubles each(Doubles a, const Doubles& b, Operation operation) {
        for (int i = 0; i < ZS_THREAD_POINTS; ++i) a.lanes[i] = operation(a.lanes[i], b.lanes[i]);
        return a;
    }
    ZS_INLINE friend Doubles operator+(const Doubles& a, const Doubles& b) {
        return each(a, b, [](double x, double y) { return x + y; });
    }
    ZS_INLINE friend Doubles operator-(const Doubles& a, const Doubles& b) {
        return each(a, b, [](double x, double y) { return x - y; });
    }
    ZS_INLINE friend Doubles operator*(const Doubles& a, const Doubles& b) {
        return each(a, b, [](double x, double y) { return x * y; });
    }
    ZS_INLINE friend Doubles larger(const Doubles& a, const Doubles& b) {
        return each(a, b, [](double x, double y) { return x > y ? x : y; });
    }
    ZS_INLINE friend Doubles abs(const Doubles& a) {
        return each(a, a, [](double x, double) { return std::abs(x); });
    }
    ZS_INLINE friend double lane(const Doubles& pack, int index) { return pack.lanes[index]; }
    ZS_INLINE friend void store_lanes(double* to, const Doubles& pack) { *reinterpret_cast<Doubles*>(to) = pack; }
    ZS_INLINE Doubles& operator+=(const Doubles& b) { return *this = *this + b; }
};
#else
using Doubles = double;
#endif

#else

using Floats = xsimd::batch<float>;
using Doubles = xsimd::batch<double>;
using Words = xsimd::batch<std::uint32_t>;
// xsimd's abs, all, any, select and sqrt are found through their arguments. Naming them here would also bring in its
// scalar overloads, which collide with ours.

template <class T>
ZS_INLINE T smaller(const T& a, const T& b) {
    return select(a < b, a, b);
}
template <class T>
ZS_INLINE T larger(const T& a, const T& b) {
    return select(a > b, a, b);
}
template <class T>
ZS_INLINE T saturated(const T& x) {
    return smaller(larger(x, T(0)), T(1));
}
template <class T>
ZS_INLINE T inverse_sqrt(const T& x) {
    return T(1) / sqrt(x);
}

ZS_INLINE void forget_loads() {}
ZS_INLINE float fast_cos(float angle) { return std::cos(angle); }
ZS_INLINE float fast_sin(float angle) { return std::sin(angle); }
ZS_INLINE float power(float base, float exponent) { return std::pow(base, exponent); }
ZS_INLINE Floats power(const Floats& base, const Floats& exponent) {
    // The floors keep both functions on their fast paths.
    return xsimd::exp2(larger(exponent * xsimd::log2(larger(base, Floats(1e-20F))), Floats(-60.F)));
}

template <class T>
ZS_INLINE T lane(const xsimd::batch<T>& pack, int index) {
    T value;  // Reads one lane where the pack lies in memory, which get() would first copy.
    std::memcpy(&value, reinterpret_cast<const char*>(&pack) + index * sizeof(T), sizeof(T));
    return value;
}
template <class T, class Stored>
ZS_INLINE void store_lanes(Stored* to, const xsimd::batch<T>& pack) {
    T lanes[xsimd::batch<T>::size];
    pack.store_unaligned(lanes);
    for (const T value : lanes) *to++ = static_cast<Stored>(value);
}
template <class Visit>
ZS_INLINE void for_each_lane(const xsimd::batch_bool<float>& mask, Visit visit) {
    if (!any(mask)) return;
    float chosen[Floats::size];
    store_lanes(chosen, select(mask, Floats(1.F), Floats(0.F)));
    for (int index = 0; index < static_cast<int>(Floats::size); ++index) {
        if (chosen[index] != 0) visit(index);
    }
}
ZS_INLINE Words bits_of(const Floats& pack) { return __builtin_bit_cast(Words, pack); }
ZS_INLINE Words select_words(const xsimd::batch_bool<float>& mask, const Words& yes, const Words& no) {
    return bits_of(select(mask, __builtin_bit_cast(Floats, yes), __builtin_bit_cast(Floats, no)));
}
ZS_INLINE void store_words(std::uint32_t* to, const Words& pack, const xsimd::batch_bool<float>& mask) {
    if (all(mask)) return pack.store_unaligned(to);
    for_each_lane(mask, [&](int index) { to[index] = lane(pack, index); });
}
ZS_INLINE Floats lane_numbers() {
    static constexpr float numbers[]{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return Floats::load_unaligned(numbers);
}

#endif

inline constexpr int float_lanes = sizeof(Floats) / 4;
inline constexpr int double_lanes = sizeof(Doubles) / 8;

template <class Lanes>
using MaskOf = decltype(Lanes() < Lanes());

template <class Lanes, class T>
ZS_INLINE Lanes load_lanes(const T* from) {
    if constexpr (Scalar<Lanes>) {
        return *from;
    } else {
        return Lanes::load_unaligned(from);
    }
}

template <class Lanes>
ZS_INLINE Lanes sign_of(const Lanes& value) {
    return select(value < Lanes(0.F), Lanes(-1.F), Lanes(1.F));
}

template <class Lanes>
ZS_INLINE V3<Lanes> unit(const V3<Lanes>& v) {
    return v * inverse_sqrt(dot(v, v));
}
ZS_INLINE V3d unit(const V3d& v) { return v * (1 / sqrt(dot(v, v))); }

}  // namespace zeroset::ZS_TARGET
