#pragma once

#include "kernels/math/double_double.hpp"

namespace zeroset::numeric {

// The kernels' double-double arithmetic, as a number that the host's templates can use.
struct Doubled {
    DoubleDouble parts;

    Doubled(double high = 0, double low = 0) : parts{high, low} {}
    Doubled(const DoubleDouble& value) : parts(value) {}
    explicit operator double() const { return parts.high; }

    friend Doubled operator+(const Doubled& a, const Doubled& b) { return a.parts + b.parts; }
    friend Doubled operator-(const Doubled& a, const Doubled& b) { return a.parts - b.parts; }
    friend Doubled operator*(const Doubled& a, const Doubled& b) { return a.parts * b.parts; }
    friend void add_product(Doubled& sum, const Doubled& a, const Doubled& b) { sum = sum + a * b; }
};

}  // namespace zeroset::numeric
