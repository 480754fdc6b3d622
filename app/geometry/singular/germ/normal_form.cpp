#include "app/geometry/singular/germ/normal_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace zeroset::geometry::singular {
namespace {

// In two variables, the cubic terms have two independent derivatives unless they are a cube, which has one.
bool has_cubic_other_than_cube(const Splitting& splitting, const LocalAlgebra& algebra) {
    return splitting.flat.size() == 2 && algebra.size(2) == 1;
}

char sign_of(bool positive) { return positive ? '+' : '-'; }

// a s^3 + b s^2 t + c s t^2 + d t^3, for the axes s and t.
struct BinaryCubic {
    BinaryCubic(const Taylor& series, int first, int second) : s(first), t(second) {
        const auto term = [&](int power) {
            return coefficient(series, Monomial::of(s, 3 - power) * Monomial::of(t, power));
        };
        a = term(0), b = term(1), c = term(2), d = term(3);
    }

    // The coefficients of s^2, s t and t^2 in its Hessian, which a repeated factor divides twice.
    Triple<Uncertain> hessian() const {
        return {b * b - Uncertain{3} * a * c, b * c - Uncertain{9} * a * d, c * c - Uncertain{3} * b * d};
    }

    int s, t;
    Uncertain a, b, c, d;
};

// The coefficient of t^order along the curve s = path(t).
Uncertain along(const Taylor& series, const BinaryCubic& cubic, const Taylor& path, int order, Evidence& evidence) {
    Triple<Taylor> values;
    values[cubic.s] = path;
    const Taylor restricted = substituted(truncated(series, order), std::array{cubic.s}, values, order, evidence);
    return coefficient(restricted, Monomial::of(cubic.t, order));
}

// The sign in x^2 + y^2 z +- z^(k-1).
bool sign_of_d(const Splitting& splitting, int k, Evidence& evidence) {
    BinaryCubic cubic{splitting.rest, splitting.flat[0], splitting.flat[1]};
    Triple<Uncertain> hessian = cubic.hessian();
    if (k == 4) return (hessian[1] * hessian[1] - Uncertain{4} * hessian[0] * hessian[2]).is_positive();
    if (hessian[0].size() < hessian[2].size()) {
        cubic = {splitting.rest, cubic.t, cubic.s};
        hessian = cubic.hessian();
    }
    // The curve y = 0 sets out along the repeated line, and the derivative across it is 0.
    const Uncertain slope = -hessian[1] * (hessian[0] + hessian[0]).inverse();
    const Uncertain bend = Uncertain{3} * cubic.a * slope + cubic.b;  // The coefficient of y^2 z.
    const Taylor across = derivative(splitting.rest, cubic.s);
    Taylor path{{Monomial::of(cubic.t), slope}};
    for (int degree = 2; 2 * degree < k - 1; ++degree) {
        const Uncertain left = along(across, cubic, path, degree + 1, evidence);
        path[Monomial::of(cubic.t, degree)] = -left * (bend + bend).inverse();
    }
    const bool last = along(splitting.rest, cubic, path, k - 1, evidence).is_positive();
    return last == (k % 2 == 0 ? bend.is_positive() : splitting.definite_sign > 0);
}

// The sign in x^2 + y^3 +- z^4.
bool sign_of_e6(const Splitting& splitting, Evidence& evidence) {
    BinaryCubic cubic{splitting.rest, splitting.flat[0], splitting.flat[1]};
    if (cubic.a.size() < cubic.d.size()) cubic = {splitting.rest, cubic.t, cubic.s};
    const Taylor line{{Monomial::of(cubic.t), -cubic.b * (Uncertain{3} * cubic.a).inverse()}};
    return along(splitting.rest, cubic, line, 4, evidence).is_positive() == (splitting.definite_sign > 0);
}

RealForm real_form_of_a(const Splitting& splitting, int k) {
    const bool definite = splitting.definite_sign != 0;
    if (k == 1) return {fmt::format("x^2 + y^2 {} z^2", sign_of(definite)), definite};
    const bool last = coefficient(splitting.rest, Monomial::of(splitting.flat[0], k + 1)).is_positive();
    const bool plus = !definite || k % 2 == 0 || last == (splitting.definite_sign > 0);
    return {fmt::format("x^2 {} y^2 {} z^{}", sign_of(definite), sign_of(plus), k + 1), definite && plus && k % 2 == 1};
}

Taylor hessian_determinant(const Taylor& cubic, Evidence& evidence) {
    const auto entry = [&](int i, int j) { return derivative(derivative(cubic, i), j % 3); };
    Taylor sum;
    for (int j = 0; j < 3; ++j) {
        Taylor cofactor = product(entry(1, j + 1), entry(2, j + 2), 2, evidence);
        add_multiple(cofactor, Uncertain{-1}, product(entry(1, j + 2), entry(2, j + 1), 2, evidence));
        add_multiple(sum, Uncertain{1}, product(entry(0, j), cofactor, 3, evidence));
    }
    return sum;
}

}  // namespace

std::string simple_type(const Splitting& splitting, const LocalAlgebra& algebra) {
    if (!algebra.finite) return {};
    const int milnor = algebra.milnor();
    if (splitting.flat.size() < 2) return fmt::format("A{}", milnor);
    if (has_cubic_other_than_cube(splitting, algebra)) return fmt::format("D{}", milnor);
    const bool is_cube = splitting.flat.size() == 2 && algebra.size(2) == 2;
    return is_cube && milnor <= 8 ? fmt::format("E{}", milnor) : std::string{};
}

RealForm real_form(const Splitting& splitting, const LocalAlgebra& algebra, Evidence& evidence) {
    const int k = algebra.milnor();
    if (splitting.flat.size() < 2) return real_form_of_a(splitting, k);
    if (has_cubic_other_than_cube(splitting, algebra)) {
        return {fmt::format("x^2 + y^2*z {} z^{}", sign_of(sign_of_d(splitting, k, evidence)), k - 1)};
    }
    if (k == 6) return {fmt::format("x^2 + y^3 {} z^4", sign_of(sign_of_e6(splitting, evidence)))};
    return {k == 7 ? "x^2 + y^3 + y*z^3" : "x^2 + y^3 + z^5"};
}

bool is_pinch_point(const Splitting& splitting, const LocalAlgebra& algebra) {
    return !algebra.finite && has_cubic_other_than_cube(splitting, algebra);
}

// It has the algebra of x y z, and its cubic terms are three independent planes: a multiple of their own Hessian.
bool is_ordinary_triple_point(const Splitting& splitting, const LocalAlgebra& algebra, Evidence& evidence) {
    const auto is_three = [](int size) { return size == 3; };
    if (algebra.finite || !std::all_of(algebra.sizes.begin() + 1, algebra.sizes.end(), is_three)) return false;
    Taylor cubic = splitting.rest;
    std::erase_if(cubic, [](const auto& term) { return term.first.degree() != 3; });
    if (cubic.empty()) return false;
    const auto& [monomial, largest] =
        *std::ranges::max_element(cubic, {}, [](const auto& term) { return term.second.size(); });
    Taylor difference = hessian_determinant(cubic, evidence);
    const Uncertain ratio = coefficient(difference, monomial) * largest.inverse();
    add_multiple(difference, -ratio, cubic);
    return !ratio.may_be_zero() &&
           std::ranges::all_of(difference, [](const auto& term) { return term.second.may_be_zero(); });
}

}  // namespace zeroset::geometry::singular
