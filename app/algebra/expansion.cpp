#include "app/algebra/expansion.hpp"

#include <algorithm>
#include <climits>
#include <random>
#include <utility>

#include "app/algebra/bounded_arithmetic.hpp"
#include "app/algebra/limits.hpp"

namespace zeroset {
namespace {

using Kind = Expression::Kind;

Polynomial chebyshev_of(const Polynomial& argument, int order, WorkBudget& budget) {
    const Polynomial doubled = argument + argument;
    Polynomial previous(Rational(1));
    Polynomial current = argument;
    for (int n = 1; n < order; ++n) {
        previous = bounded_sum(bounded_product(doubled, current, budget), -previous, budget);
        std::swap(previous, current);
    }
    return current;
}

// Multiplies out the nodes in their order, and keeps each value only until its last use.
class Expander {
public:
    Expander(const Expression& expression, WorkBudget& budget)
        : nodes_(expression.nodes), budget_(budget), values_(nodes_.size()), uses_left_(nodes_.size()) {}

    std::vector<Polynomial> run(const std::vector<int>& wanted) {
        for (const int id : wanted) ++uses_left_[id];
        for (const Expression::Node& node : nodes_) {
            if (node.left >= 0) ++uses_left_[node.left];
            if (node.right >= 0) ++uses_left_[node.right];
        }
        for (std::size_t id = 0; id < nodes_.size(); ++id) values_[id] = evaluate(nodes_[id]);

        std::vector<Polynomial> results;
        results.reserve(wanted.size());
        for (const int id : wanted) {
            total(id);
            results.push_back(std::move(take(id).front().polynomial));
        }
        return results;
    }

private:
    struct Part {
        Polynomial polynomial;
        double bits = 0;
    };
    // Parts of falling length, yet to be added up: a sum of n terms then costs n log n instead of n^2.
    using Sum = std::vector<Part>;

    Sum evaluate(const Expression::Node& node) {
        if (node.kind == Kind::add || node.kind == Kind::subtract || node.kind == Kind::negate) return summed(node);
        Sum result;
        result.push_back(held(multiplied(node)));
        if (node.left >= 0) release(node.left);
        if (node.right >= 0) release(node.right);
        return result;
    }

    Polynomial multiplied(const Expression::Node& node) {
        if (node.kind == Kind::variable) return Polynomial::variable(node.index);
        if (node.kind == Kind::constant) return Polynomial(node.value);
        const Polynomial& left = total(node.left);
        if (node.kind == Kind::power) return bounded_power(left, node.index, budget_);
        if (node.kind == Kind::chebyshev) return chebyshev_of(left, node.index, budget_);
        return bounded_product(left, total(node.right), budget_);
    }

    Sum summed(const Expression::Node& node) {
        Sum left = take(node.left);
        Sum right = node.right >= 0 ? take(node.right) : Sum();
        if (node.kind != Kind::add) {
            for (Part& part : node.kind == Kind::negate ? left : right) {
                fmpq_mpoly_neg(part.polynomial.raw(), part.polynomial.raw(), Polynomial::context());
            }
        }
        if (!right.empty() && length(right.front()) > length(left.front())) left.swap(right);
        for (Part& part : right) {
            left.push_back(std::move(part));
            while (left.size() > 1 && length(left[left.size() - 2]) < 2 * length(left.back()) + 1) merge_last(left);
        }
        return left;
    }

    static long length(const Part& part) { return std::max(1L, part.polynomial.term_count()); }

    void merge_last(Sum& sum) {
        Part& before = sum[sum.size() - 2];
        held_bits_ -= before.bits + sum.back().bits;
        before = held(bounded_sum(before.polynomial, sum.back().polynomial, budget_));
        sum.pop_back();
    }

    const Polynomial& total(int id) {
        while (values_[id].size() > 1) merge_last(values_[id]);
        return values_[id].front().polynomial;
    }

    Part held(Polynomial polynomial) {
        const double bits = size_of(polynomial).total_bits();
        held_bits_ += bits;
        if (held_bits_ > 2.0 * max_polynomial_bits) refuse_expansion_size();
        budget_.spend(bits / 64);
        return {std::move(polynomial), bits};
    }

    Sum take(int id) {
        if (--uses_left_[id] == 0) return std::move(values_[id]);
        Sum copy;
        copy.push_back(held(total(id)));
        return copy;
    }

    void release(int id) {
        if (--uses_left_[id] > 0) return;
        held_bits_ -= values_[id].front().bits;
        values_[id] = Sum();
    }

    const std::vector<Expression::Node>& nodes_;
    WorkBudget& budget_;
    std::vector<Sum> values_;
    std::vector<int> uses_left_;
    double held_bits_ = 0;
};

// Moves each rounded constant by about a million times its rounding error.
Expression disturbed(Expression expression) {
    constexpr long least_steps = 1L << 20;
    std::minstd_rand random(1);
    for (Expression::Node& node : expression.nodes) {
        if (!node.rounded) continue;
        const Rational steps(least_steps + static_cast<long>(random() % least_steps));
        node.value = node.value + steps.times_power_of_two(node.value.log2_magnitude() - irrational_bits);
    }
    return expression;
}

// A coefficient that the disturbance changes by more than its own size consists of rounding errors.
void drop_noise(Polynomial& polynomial, const Polynomial& disturbed_polynomial) {
    // Within 2 of log2 |coefficient|, without the cost of reducing its fraction.
    const auto magnitude = [](const Polynomial& p, long term) {
        const fmpq* content = p.raw()->content;
        return static_cast<long>(fmpz_bits(p.raw()->zpoly->coeffs + term) + fmpz_bits(fmpq_numref(content))) -
               static_cast<long>(fmpz_bits(fmpq_denref(content)));
    };
    constexpr long clear_growth_bits = 6;
    std::vector<bool> is_noise(polynomial.term_count());
    long least = LONG_MAX / 2;
    long most = LONG_MIN / 2;
    int degree = -1;
    for (long term = 0, twin = 0; term < polynomial.term_count(); ++term) {
        const std::array<int, 3> powers = polynomial.powers(term);
        while (twin < disturbed_polynomial.term_count() && disturbed_polynomial.powers(twin) > powers) ++twin;
        const long size = magnitude(polynomial, term);
        is_noise[term] = twin < disturbed_polynomial.term_count() && disturbed_polynomial.powers(twin) == powers &&
                         magnitude(disturbed_polynomial, twin) > size + clear_growth_bits;
        if (is_noise[term]) continue;
        least = std::min(least, size);
        most = std::max(most, size);
        degree = std::max(degree, powers[0] + powers[1] + powers[2]);
    }
    if (std::find(is_noise.begin(), is_noise.end(), true) == is_noise.end()) return;

    // A surface far from the origin lives on the cancellation between its terms, rounding errors included.
    constexpr long widest_harmless_range = 64;
    const bool well_scaled = degree < 0 || most - least <= widest_harmless_range;
    std::vector<Term> terms = polynomial.terms();
    for (std::size_t i = 0; i < terms.size(); ++i) {
        if (is_noise[i] && (well_scaled || terms[i].degree() > degree)) terms[i].coefficient = 0;
    }
    polynomial = Polynomial(terms);
}

}  // namespace

std::vector<Polynomial> expand_nodes(const Expression& expression, const std::vector<int>& wanted, WorkBudget& budget) {
    const double spent_before = budget.seconds_spent();
    std::vector<Polynomial> results = Expander(expression, budget).run(wanted);

    constexpr double seconds_worth_repeating = 0.4;
    const bool has_rounding = std::any_of(expression.nodes.begin(), expression.nodes.end(),
                                          [](const Expression::Node& node) { return node.rounded; });
    if (has_rounding && budget.seconds_spent() - spent_before < seconds_worth_repeating) {
        const Expression twin = disturbed(expression);
        const std::vector<Polynomial> twins = Expander(twin, budget).run(wanted);
        for (std::size_t i = 0; i < results.size(); ++i) drop_noise(results[i], twins[i]);
    }
    return results;
}

Polynomial expand_within(const Expression& expression, WorkBudget& budget) {
    return std::move(expand_nodes(expression, {static_cast<int>(expression.nodes.size()) - 1}, budget).front());
}

}  // namespace zeroset
