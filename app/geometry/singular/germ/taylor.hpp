#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "app/geometry/singular/germ/evidence.hpp"

// Truncated power series in x, y and z. An `order` is the highest degree that is kept.
namespace zeroset::geometry::singular {

// Sorted by degree, which is at most 255.
class Monomial {
public:
    Monomial() = default;
    static Monomial of(int axis, int power = 1) { return Monomial{((1U << 24) + (1U << (8 * axis))) * power}; }

    int degree() const { return static_cast<int>(bytes_ >> 24); }
    int power(int axis) const { return static_cast<int>((bytes_ >> (8 * axis)) & 255); }
    Monomial operator*(Monomial other) const { return Monomial{bytes_ + other.bytes_}; }
    Monomial operator/(Monomial divisor) const { return Monomial{bytes_ - divisor.bytes_}; }
    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied 0 for a pointer.
    friend auto operator<=>(const Monomial&, const Monomial&) = default;

private:
    explicit Monomial(std::uint32_t bytes) : bytes_(bytes) {}
    std::uint32_t bytes_ = 0;  // From the highest: the degree, and the powers of z, y and x.
};

using Taylor = std::map<Monomial, Uncertain>;
using Axes = std::vector<int>;

Uncertain coefficient(const Taylor& series, Monomial monomial);
Taylor truncated(const Taylor& series, int order);
Taylor derivative(const Taylor& series, int axis);
std::vector<Magnitude> sizes_by_degree(const Taylor& series);  // The sums of the absolute coefficients.

void add_multiple(Taylor& sum, const Uncertain& factor, const Taylor& series);
Taylor product(const Taylor& a, const Taylor& b, int order, Evidence& evidence);
// With values[axis] for each of the axes. The values hold none of those axes.
Taylor substituted(const Taylor& series, std::span<const int> axes, const Triple<Taylor>& values, int order,
                   Evidence& evidence);

}  // namespace zeroset::geometry::singular
