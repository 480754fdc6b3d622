#pragma once

#include "app/algebra/numeric/jet.hpp"
#include "app/algebra/numeric/real.hpp"
#include "app/scene/scene.hpp"

// The numbers that all of the geometry computes with.
namespace zeroset::geometry {

using numeric::add_product;
using numeric::Jet;
using numeric::Magnitude;
using numeric::Powers;
using numeric::Real;
using numeric::total_degree;
using numeric::Triple;

using RealPoint = Triple<Real>;

template <class T>
T dot_product(const Triple<T>& a, const Triple<T>& b) {
    T sum{};
    for (int i = 0; i < 3; ++i) add_product(sum, a[i], b[i]);
    return sum;
}

template <class T>
Vec3 to_vec3(const Triple<T>& v) {
    return {static_cast<double>(v[0]), static_cast<double>(v[1]), static_cast<double>(v[2])};
}

}  // namespace zeroset::geometry
