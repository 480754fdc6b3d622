#include "tests/exact/arithmetic.hpp"

#include <algorithm>
#include <map>
#include <span>

namespace zeroset::exact {
namespace {

using Kind = Expression::Kind;

// Each operation returns the index of its node.
class Writer {
public:
    Writer() {
        for (int axis = 0; axis < 3; ++axis) append({Kind::variable, -1, -1, axis, {}});
    }

    int constant(const Rational& value) { return append({Kind::constant, -1, -1, 0, value}); }
    int binary(Kind kind, int left, int right) { return append({kind, left, right, 0, {}}); }
    int times(int left, int right) { return binary(Kind::multiply, left, right); }

    int power(int base, int exponent) {
        if (exponent == 1) return base;
        return remembered(Kind::power, base, exponent, [&] {
            const int half = power(base, exponent / 2);
            return exponent % 2 == 0 ? times(half, half) : times(power(base, exponent - 1), base);
        });
    }

    // T_(a + b) = 2 T_a T_b - T_(a - b).
    int chebyshev(int argument, int order) {
        if (order < 2) return order == 1 ? argument : constant(1);
        return remembered(Kind::chebyshev, argument, order, [&] {
            const int product = times(chebyshev(argument, order / 2), chebyshev(argument, (order + 1) / 2));
            return binary(Kind::subtract, times(constant(2), product), chebyshev(argument, order % 2));
        });
    }

    // `terms` descend, and agree in their powers of the axes before `axis`, which are left out.
    int horner(std::span<const Term> terms, int axis) {
        if (axis == 3) return constant(terms.front().coefficient);
        int sum = -1;
        while (!terms.empty()) {
            const int exponent = terms.front().powers[axis];
            const auto end = std::find_if(terms.begin(), terms.end(),
                                          [&](const Term& term) { return term.powers[axis] != exponent; });
            const int group = horner({terms.begin(), end}, axis + 1);
            terms = {end, terms.end()};
            sum = sum < 0 ? group : binary(Kind::add, sum, group);
            const int drop = exponent - (terms.empty() ? 0 : terms.front().powers[axis]);
            if (drop > 0) sum = times(sum, power(axis, drop));
        }
        return sum;
    }

    Expression finish(int result) {
        if (result + 1 != static_cast<int>(expression_.nodes.size())) times(result, constant(1));
        return std::move(expression_);
    }

private:
    int append(Expression::Node node) {
        expression_.nodes.push_back(std::move(node));
        return static_cast<int>(expression_.nodes.size()) - 1;
    }

    template <class Make>
    int remembered(Kind kind, int operand, int index, Make make) {
        const std::array key{static_cast<int>(kind), operand, index};
        if (const auto found = known_.find(key); found != known_.end()) return found->second;
        const int node = make();
        return known_[key] = node;
    }

    Expression expression_;
    std::map<std::array<int, 3>, int> known_;
};

int rewrite(Writer& writer, const Expression::Node& node, const std::vector<int>& renamed) {
    switch (node.kind) {
        case Kind::variable:
            return node.index;
        case Kind::constant:
            return writer.constant(node.value);
        case Kind::negate:
            return writer.times(writer.constant(-1), renamed[node.left]);
        case Kind::power:
            return writer.power(renamed[node.left], node.index);
        case Kind::chebyshev:
            return writer.chebyshev(renamed[node.left], node.index);
        default:
            return writer.binary(node.kind, renamed[node.left], renamed[node.right]);
    }
}

Expression from_written(const Expression& written) {
    Writer writer;
    std::vector<int> renamed;
    renamed.reserve(written.nodes.size());
    for (const Expression::Node& node : written.nodes) renamed.push_back(rewrite(writer, node, renamed));
    return writer.finish(renamed.back());
}

Expression from_expanded(const Polynomial& expanded) {
    Writer writer;
    const std::vector<Term> terms = expanded.terms();
    return writer.finish(terms.empty() ? writer.constant(0) : writer.horner(terms, 0));
}

}  // namespace

Expression plain_arithmetic(const Form& form) {
    constexpr long horner_nodes_per_term = 3;
    const bool written_is_short =
        form.written && std::ssize(form.written->nodes) <= horner_nodes_per_term * form.expanded.term_count();
    return written_is_short ? from_written(*form.written) : from_expanded(form.expanded);
}

}  // namespace zeroset::exact
