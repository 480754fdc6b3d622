#include "app/algebra/simple_roots.hpp"

#include <flint/fmpz.h>

#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <vector>

namespace zeroset {
namespace {

using Complex = std::complex<double>;

// Any numbers serve that no user's surface is special for.
constexpr std::array<Complex, 3> complex_origin{{{0.31, -0.17}, {-0.23, 0.11}, {0.13, 0.29}}};
constexpr std::array<Complex, 3> complex_direction{{{0.71, 0.37}, {-0.43, 0.79}, {0.59, -0.61}}};
constexpr double relative_error = 1e-13;  // Of a value, by the sizes of its terms. It covers some 500 roundings.
constexpr int most_rounds = 60;

double modulus(const Complex& value) { return std::sqrt(std::norm(value)); }

struct Value {
    Complex middle;
    double error;
};

// Of a multiple of the polynomial.
Value value_on_line(const Polynomial& polynomial, const std::vector<double>& coefficients, const Complex& t) {
    std::array<std::vector<Complex>, 3> powers;
    for (int axis = 0; axis < 3; ++axis) {
        powers[axis].assign(polynomial.degree() + 1, 1);
        for (std::size_t k = 1; k < powers[axis].size(); ++k)
            powers[axis][k] = powers[axis][k - 1] * (complex_origin[axis] + t * complex_direction[axis]);
    }
    Value sum{0, 0};
    for (long i = 0; i < polynomial.term_count(); ++i) {
        const auto [a, b, c] = polynomial.powers(i);
        const Complex term = powers[0][a] * powers[1][b] * powers[2][c] * coefficients[i];
        sum.middle += term;
        sum.error += relative_error * (std::abs(term.real()) + std::abs(term.imag()));
    }
    return sum;
}

// A polynomial in one variable, with an error that holds for each coefficient.
struct Univariate {
    std::vector<Complex> coefficients;
    double error = 0;

    Value at(const Complex& t) const {
        const double reach = modulus(t);
        Value sum{0, 0};
        for (auto k = coefficients.size(); k-- > 0;)
            sum = {sum.middle * t + coefficients[k], sum.error * reach + error};
        return sum;
    }
};

// By Fourier's transform of its values at the roots of unity.
Univariate along_line(const Polynomial& polynomial) {
    const fmpz_mpoly_struct* whole = polynomial.raw()->zpoly;
    const long bits = std::labs(fmpz_mpoly_max_bits(whole));
    std::vector<double> coefficients;
    for (long i = 0; i < whole->length; ++i) {
        slong exponent = 0;
        const double fraction = fmpz_get_d_2exp(&exponent, whole->coeffs + i);
        coefficients.push_back(std::ldexp(fraction, static_cast<int>(exponent - bits)));
    }
    const int count = polynomial.degree() + 1;
    std::vector<Complex> circle(count);
    for (int i = 0; i < count; ++i) circle[i] = std::polar(1.0, 2 * std::numbers::pi * i / count);
    Univariate result{std::vector<Complex>(count), 1e-300};
    for (int i = 0; i < count; ++i) {
        const Value value = value_on_line(polynomial, coefficients, circle[i]);
        result.error += value.error;
        for (int k = 0; k < count; ++k) result.coefficients[k] += value.middle * std::conj(circle[i * k % count]);
    }
    return result;
}

struct Disc {
    Complex center;
    double radius;
};

// Weierstrass's method. Discs of the degree times its steps hold all roots, and one each if they are disjoint.
std::vector<Disc> root_discs(const Univariate& polynomial) {
    const int degree = static_cast<int>(polynomial.coefficients.size()) - 1;
    const Complex leading = polynomial.coefficients.back();
    std::vector<Disc> discs(degree);
    for (int i = 0; i < degree; ++i) discs[i] = {std::polar(1.0, 0.4 + 2 * std::numbers::pi * i / degree), INFINITY};
    if (!(modulus(leading) > 2 * polynomial.error)) return discs;
    const auto step_of = [&](const Disc& own) {
        Complex divisor = leading;
        for (const Disc& other : discs) divisor *= &other == &own ? 1 : own.center - other.center;
        const Value value = polynomial.at(own.center);
        return Value{value.middle * std::conj(divisor) / std::norm(divisor), value.error / modulus(divisor)};
    };
    bool moves = true;
    for (int round = 0; round < most_rounds && moves; ++round) {
        moves = false;
        for (Disc& disc : discs) {
            const Complex step = step_of(disc).middle;
            disc.center -= step;
            moves = moves || std::norm(step) > 1e-12;
        }
    }
    for (Disc& disc : discs) {
        const Value step = step_of(disc);
        disc.radius =
            2 * degree * (modulus(step.middle) + step.error);  // The leading coefficient may be half as large.
    }
    return discs;
}

}  // namespace

bool proves_simple_roots(std::span<const Polynomial> factors) {
    std::vector<Disc> known;
    for (const Polynomial& factor : factors) {
        for (const Disc& disc : root_discs(along_line(factor))) {
            for (const Disc& other : known) {
                if (!(modulus(disc.center - other.center) > disc.radius + other.radius)) return false;
            }
            known.push_back(disc);
        }
    }
    return true;
}

}  // namespace zeroset
