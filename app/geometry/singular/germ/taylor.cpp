#include "app/geometry/singular/germ/taylor.hpp"

#include <algorithm>
#include <iterator>

namespace zeroset::geometry::singular {

Uncertain coefficient(const Taylor& series, Monomial monomial) {
    const auto found = series.find(monomial);
    return found == series.end() ? Uncertain{} : found->second;
}

Taylor truncated(const Taylor& series, int order) {
    return {series.begin(),
            std::ranges::find_if(series, [&](const auto& term) { return term.first.degree() > order; })};
}

Taylor derivative(const Taylor& series, int axis) {
    Taylor result;
    for (const auto& [monomial, number] : series) {
        const int power = monomial.power(axis);
        if (power > 0) result.emplace_hint(result.end(), monomial / Monomial::of(axis), number * Uncertain(power));
    }
    return result;
}

std::vector<Magnitude> sizes_by_degree(const Taylor& series) {
    std::vector<Magnitude> sizes(series.empty() ? 0 : series.rbegin()->first.degree() + 1);
    for (const auto& [monomial, number] : series) sizes[monomial.degree()] += number.size();
    return sizes;
}

void add_multiple(Taylor& sum, const Uncertain& factor, const Taylor& series) {
    for (const auto& [monomial, number] : series) add_product(sum[monomial], factor, number);
}

Taylor product(const Taylor& a, const Taylor& b, int order, Evidence& evidence) {
    Taylor result;
    long work = 0;
    for (const auto& [first, factor] : a) {
        for (const auto& [second, number] : b) {
            if (first.degree() + second.degree() > order) break;
            add_product(result[first * second], factor, number);
            ++work;
        }
    }
    evidence.spend(work);
    return result;
}

Taylor substituted(const Taylor& series, std::span<const int> axes, const Triple<Taylor>& values, int order,
                   Evidence& evidence) {
    if (axes.empty()) return truncated(series, order);
    const int axis = axes.front();
    std::vector<Taylor> by_power;
    for (const auto& [monomial, number] : series) {
        const int power = monomial.power(axis);
        if (power >= std::ssize(by_power)) by_power.resize(power + 1);
        by_power[power].emplace(monomial / Monomial::of(axis, power), number);
    }
    Taylor sum;
    for (auto part = by_power.rbegin(); part != by_power.rend(); ++part) {
        sum = product(sum, values[axis], order, evidence);
        for (const auto& [monomial, number] : substituted(*part, axes.subspan(1), values, order, evidence)) {
            sum[monomial] += number;
        }
    }
    return sum;
}

}  // namespace zeroset::geometry::singular
