#include "app/algebra/branches/surds.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "app/algebra/expansion.hpp"
#include "app/algebra/limits.hpp"
#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

using Kind = Expression::Kind;

int agreed(int sign, int other) { return sign == other ? sign : 0; }

// As in (x - 1)^2 + y^2.
int sign_as_written(const Expression& expression) {
    std::vector<int> signs;
    for (const Expression::Node& node : expression.nodes) {
        int sign = node.value.sign();
        if (node.kind == Kind::add) sign = agreed(signs[node.left], signs[node.right]);
        if (node.kind == Kind::subtract) sign = agreed(signs[node.left], -signs[node.right]);
        if (node.kind == Kind::multiply) sign = signs[node.left] * signs[node.right];
        if (node.kind == Kind::negate) sign = -signs[node.left];
        if (node.kind == Kind::power) sign = node.index % 2 == 0 ? 1 : signs[node.left];
        signs.push_back(sign);
    }
    return signs.back();
}

// As in x^2 + 4 + z^2 - 1.
int sign_of_terms(const Polynomial& polynomial) {
    const std::vector<Term> terms = polynomial.terms();
    int sign = terms.empty() ? 1 : terms.front().coefficient.sign();
    for (const Term& term : terms) {
        const bool is_square = (term.powers[0] | term.powers[1] | term.powers[2]) % 2 == 0;
        sign = agreed(sign, is_square ? term.coefficient.sign() : 0);
    }
    return sign;
}

bool has_roots(const Surd& a) { return !a.empty() && a.rbegin()->first != 0; }

}  // namespace

void require_few_branches(std::size_t count) {
    if (count <= max_branches) return;
    throw InputError("the roots, absolute values and inequalities lead to more than " + std::to_string(max_branches) +
                     " pieces or conditions");
}

const Form& SurdRing::form(Value value) {
    if (const auto known = forms_.find(value.id); known != forms_.end()) return known->second;
    Expression written = builder_.expression(value);
    Polynomial expanded = expand_within(written, budget_);
    return forms_[value.id] = {std::move(expanded), std::move(written)};
}

Surd SurdRing::sum(Surd a, const Surd& b) {
    for (const auto& [roots, coefficient] : b) a[roots] = builder_.add(a[roots], coefficient);
    return a;
}

Surd SurdRing::product(const Surd& a, const Surd& b) {
    constexpr double term_cost = 300;
    Surd result;
    for (const auto& [left_roots, left] : a) {
        for (const auto& [right_roots, right] : b) {
            budget_.spend(term_cost);
            Surd term{{left_roots ^ right_roots, builder_.multiply(left, right)}};
            for (unsigned squared = left_roots & right_roots; squared != 0; squared &= squared - 1) {
                term = product(term, radicands_[std::countr_zero(squared)]);
            }
            result = sum(std::move(result), term);
        }
    }
    return result;
}

Surd SurdRing::power(const Surd& base, int exponent) {
    if (base.size() == 1 && !has_roots(base)) return {{0, builder_.power(base.at(0), builder_.constant(exponent))}};
    if (exponent < 2) return exponent == 0 ? constant(1) : base;
    const Surd even = power(product(base, base), exponent / 2);
    return exponent % 2 == 0 ? even : product(even, base);
}

Surd SurdRing::square_root(const Surd& radicand) {
    std::size_t root = 0;
    while (root < radicands_.size() && !equal(radicands_[root], radicand)) ++root;
    if (root == max_roots) {
        throw InputError("a formula may have at most " + std::to_string(max_roots) + " different roots of x, y and z");
    }
    if (root == radicands_.size()) radicands_.push_back(radicand);
    return {{1U << root, builder_.constant(1)}};
}

Surd SurdRing::without_zeros(Surd a) {
    std::erase_if(a, [this](const auto& term) { return form(term.second).expanded.degree() < 0; });
    return a;
}

std::optional<Rational> SurdRing::constant_value(const Surd& a) {
    const Surd terms = without_zeros(a);
    if (terms.empty()) return Rational(0);
    if (has_roots(terms) || form(terms.at(0)).expanded.degree() > 0) return std::nullopt;
    return form(terms.at(0)).expanded.evaluate({});
}

int SurdRing::evident_sign(const Surd& a) {
    std::optional<int> all;
    for (const auto& [roots, coefficient] : without_zeros(a)) {
        const auto& [expanded, written] = form(coefficient);
        int sign = sign_of_terms(expanded);
        if (sign == 0 && written) sign = sign_as_written(*written);
        all = agreed(all.value_or(sign), sign);
    }
    return all.value_or(1);
}

SurdRing::Split SurdRing::split(const Surd& a) {
    const unsigned bit = std::bit_floor(a.rbegin()->first);
    Split parts{std::countr_zero(bit), {}, {}};
    for (const auto& [roots, coefficient] : a)
        ((roots & bit) != 0 ? parts.factor : parts.free)[roots & ~bit] = coefficient;
    return parts;
}

Surd SurdRing::norm(const Split& parts) {
    return sum(power(parts.free, 2), negated(product(power(parts.factor, 2), radicands_[parts.root])));
}

SurdRing::Zeros SurdRing::zeros_of(Surd a) {
    Zeros zeros;
    for (a = without_zeros(std::move(a)); has_roots(a); a = without_zeros(std::move(a))) {
        const Split parts = split(a);
        if (constant_value(parts.factor)) zeros.real_roots |= 1U << parts.root;
        if (parts.free.empty()) {
            a = product(parts.factor, radicands_[parts.root]);
            continue;
        }
        const int factor_sign = evident_sign(parts.factor);
        zeros.conditions.push_back(
            negated(product(parts.free, factor_sign == 0 ? parts.factor : constant(factor_sign))));
        // Beside its zeros, the norm is 2 A (A + B s). Where A keeps its sign, the front can stay the front.
        const int free_sign = factor_sign != 0 ? -factor_sign : evident_sign(parts.free);
        a = free_sign < 0 ? negated(norm(parts)) : norm(parts);
    }
    zeros.equation = a[0];
    return zeros;
}

SurdRing::Cases SurdRing::cases_of(const Surd& given) {
    const Surd a = without_zeros(given);
    const int sign = evident_sign(a);
    if (sign > 0) return Cases(1);
    if (sign < 0 && a.contains(0)) {
        const Polynomial& free = form(a.at(0)).expanded;
        if (sign_of_terms(free) < 0 && free.evaluate({}).sign() < 0) return {};
    }
    if (!has_roots(a)) return {{a.at(0)}};

    const Split parts = split(a);
    if (parts.free.empty()) return cases_of(product(parts.factor, radicands_[parts.root]));
    const Surd excess = norm(parts);
    Cases cases = where_not_negative({parts.free, excess});
    const Cases others = where_not_negative({parts.factor, negated(excess)});
    cases.insert(cases.end(), others.begin(), others.end());
    return cases;
}

SurdRing::Cases SurdRing::where_not_negative(const std::vector<Surd>& all) {
    Cases cases(1);
    for (std::size_t i = 0; i < all.size() && !cases.empty(); ++i) cases = in_both(cases, cases_of(all[i]));
    return cases;
}

}  // namespace zeroset
