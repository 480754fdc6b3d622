#pragma once

#include "kernels/field/evaluate.hpp"
#include "kernels/math/taylor.hpp"

// In:  a program, and a point near its zeros.
// Out: the curvatures of the level set there, in view space, with an estimate of how far they are from the surface's.
//
// With n the unit gradient, the shape operator is the Hessian on the plane across n, over the gradient's length. So
// x^2 + y^2 + z^2 - 1 has H = K = 1. Near a singular point the Hessian over that length, M, is large, and a level set
// at a distance d has curvatures that differ by about d M^2. Hence Newton's steps, and more digits where they stall.
namespace zeroset::ZS_TARGET {

// What a number type is rounded to, and what one lane of that is.
template <class Real>
using PlainOf = typename Arithmetic<Real>::Bound;
template <class Real>
using LaneOf = std::conditional_t<std::is_same_v<Real, Floats>, float, double>;

template <class Real>
ZS_INLINE Real from_plain(const PlainOf<Real>& value) {
    if constexpr (std::is_same_v<Real, DoubleDouble>) {
        return {value, 0};
    } else {
        return value;
    }
}

template <class Real>
ZS_INLINE PlainOf<Real> to_plain(const Real& value) {
    if constexpr (std::is_same_v<Real, DoubleDouble>) {
        return value.high;
    } else {
        return value;
    }
}

template <class Real>
ZS_INLINE V3<PlainOf<Real>> to_plain(const V3<Real>& v) {
    return {to_plain(v.x), to_plain(v.y), to_plain(v.z)};
}

template <class Lanes>
struct Curvature {
    Lanes gaussian, mean;
    Lanes gaussian_error, mean_error;  // Not finite where nothing is known.
    Lanes bending;                     // At least the size of each principal curvature.
    V3<Lanes> to_surface;              // Newton's step.
};

// `point` is in the program's coordinates, and has been rounded by up to `slip`. `rows` are Field::to_program's.
template <class Real>
ZS_INLINE Curvature<PlainOf<Real>> curvature_at(const Code& code, const Program& program, const V3<LaneOf<Real>>* rows,
                                                const V3<Real>& point, const PlainOf<Real>& slip) {
    using Lanes = PlainOf<Real>;
    using Lane = LaneOf<Real>;
    constexpr bool in_float = std::is_same_v<Lane, float>;
    const auto number = [](double value) ZS_INLINE_LAMBDA { return Lanes(static_cast<Lane>(value)); };
    const Lanes underflow = number(in_float ? 1e-25 : underflow_loss);
    const Lanes epsilon = number(Arithmetic<Lanes>::epsilon);
    const Lanes zero = number(0);
    const Lanes one = number(1);

    Taylor<Real> slots[max_slots];
    const auto seed = [&](const Real& coordinate, const V3<Lane>& row) ZS_INLINE_LAMBDA {
        const V3<Real> gradient{from_plain<Real>(Lanes(row.x)), from_plain<Real>(Lanes(row.y)),
                                from_plain<Real>(Lanes(row.z))};
        return Taylor<Real>::linear(coordinate, gradient, from_plain<Real>(zero));
    };
    slots[0] = seed(point.x, rows[0]);
    slots[1] = seed(point.y, rows[1]);
    slots[2] = seed(point.z, rows[2]);
    const Taylor<Real> f = evaluate(code, program, slots);

    // Scaled before it is squared, which could underflow.
    const auto size = f.size();
    const Lanes scale = one / size.gradient;
    const V3<Lanes> gradient = to_plain(f.gradient) * scale;
    const Lanes shrink = one / sqrt(dot(gradient, gradient));
    const Lanes per_slope = scale * shrink;
    const V3<Lanes> normal = gradient * shrink;
    const V3<Lanes> pure = to_plain(f.pure) * per_slope;
    const V3<Lanes> mixed = to_plain(f.mixed) * per_slope;
    const auto hessian_times = [&](const V3<Lanes>& v) ZS_INLINE_LAMBDA {
        return pure * v +
               V3<Lanes>{mixed.z * v.y + mixed.y * v.z, mixed.z * v.x + mixed.x * v.z, mixed.y * v.x + mixed.x * v.y};
    };
    const Lanes avoids_x = select(abs(normal.x) > number(0.7), one, zero);
    const V3<Lanes> aside = cross(normal, V3<Lanes>{one - avoids_x, avoids_x, zero});
    const V3<Lanes> u = aside * (one / sqrt(dot(aside, aside)));
    const V3<Lanes> v = cross(normal, u);
    const V3<Lanes> along_u = hessian_times(u);
    const Lanes uu = dot(u, along_u);
    const Lanes uv = dot(v, along_u);
    const Lanes vv = dot(v, hessian_times(v));

    const Lanes height = to_plain(f.value) * per_slope;
    const Lanes distance = abs(height) + (f.error.value + underflow) * per_slope + slip;
    const Lanes most = size.hessian * per_slope * number(2);
    const Lanes tilt = (f.error.gradient + underflow) * per_slope + epsilon * number(4);
    const Lanes rounding = (f.error.hessian + underflow) * per_slope + most * tilt;
    // Where the Hessian happens to be small, the degree stands in for the third derivatives.
    const Lanes drift = distance * (most * most + Lanes(static_cast<Lane>(program.degree - 1)));
    const Lanes error = select(distance * most + tilt < number(0.25), rounding + drift, number(INFINITY));
    const Lanes bending = abs(uu) + abs(vv) + abs(uv) * number(2);
    // A step that follows rounding alone could leap far from a singular point, and settle on the curvature there.
    const Lanes step = select(abs(to_plain(f.value)) > f.error.value, -height, zero);
    return {uu * vv - uv * uv, (uu + vv) * number(0.5), error * (bending + error), error, bending, normal * step};
}

// `point` moved by a step in view space.
template <class Real>
ZS_INLINE V3<Real> moved(const V3<Real>& point, const V3<LaneOf<Real>>* rows, const V3<PlainOf<Real>>& step) {
    const auto along = [&](int axis) ZS_INLINE_LAMBDA {
        return from_plain<Real>(dot(rows[axis].template as<PlainOf<Real>>(), step));
    };
    return point + V3<Real>{along(0), along(1), along(2)};
}

}  // namespace zeroset::ZS_TARGET
