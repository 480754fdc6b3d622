#pragma once

#include "kernels/platform/portable.hpp"

// Points and affine maps over any number type, packs of lanes included.
namespace zeroset {

// GLM stays on the host side, and cannot hold packs of lanes.
template <class T>
struct V3 {
    T x, y, z;

    ZS_SHARED friend V3 operator+(const V3& a, const V3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    ZS_SHARED friend V3 operator-(const V3& a, const V3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    ZS_SHARED friend V3 operator*(const V3& a, const V3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    ZS_SHARED friend V3 operator*(const V3& a, const T& k) { return {a.x * k, a.y * k, a.z * k}; }
    ZS_SHARED friend T dot(const V3& a, const V3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    ZS_SHARED friend V3 cross(const V3& a, const V3& b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }

    template <class U>
    ZS_SHARED V3<U> as() const {
        return {U(x), U(y), U(z)};
    }
};

using V3f = V3<float>;
using V3d = V3<double>;

struct Affine {
    V3d row[3];
    V3d offset;

    ZS_SHARED V3d linear(const V3d& v) const { return {dot(row[0], v), dot(row[1], v), dot(row[2], v)}; }
    ZS_SHARED V3d transposed(const V3d& v) const { return row[0] * v.x + row[1] * v.y + row[2] * v.z; }
    ZS_SHARED V3d operator()(const V3d& point) const { return linear(point) + offset; }
};

}  // namespace zeroset
