#include <algorithm>
#include <map>

#include "app/compile/compile.hpp"

namespace zeroset {
namespace {

// factor times a value of the tape, plus offset. Sums and constant factors are gathered here exactly, so moving the
// origin cancels no digits. A constant has no value on the tape.
struct Pending {
    int value = -1;
    Rational factor;
    Rational offset;
};

Pending constant(const Rational& value) { return {-1, 0, value}; }

Pending scaled(const Pending& a, const Rational& by) {
    return by.sign() == 0 ? constant(0) : Pending{a.value, a.factor * by, a.offset * by};
}

long floor_log2(const Rational& value) {
    return static_cast<long>(fmpz_bits(fmpq_numref(value.raw()))) -
           static_cast<long>(fmpz_bits(fmpq_denref(value.raw())));
}

class WrittenCompiler {
public:
    explicit WrittenCompiler(const ProgramSpace& space) : space_(space) {}

    std::optional<Listing> compile(const Expression& expression) {
        for (const Expression::Node& node : expression.nodes) nodes_.push_back(lower(node));
        if (nodes_.back().value < 0) return std::nullopt;
        const Pending result = emit(Op::affine, nodes_.back().value, -1, nodes_.back().factor, nodes_.back().offset);
        std::optional<Listing> listing = tape_.schedule();
        if (listing) listing->factor = result.factor;
        return listing;
    }

private:
    Pending lower(const Expression::Node& node) {
        switch (node.kind) {
            case Expression::Kind::variable:
                return {node.index, Rational(1).times_power_of_two(space_.exponent[node.index]),
                        Rational::from_double(space_.center[node.index])};
            case Expression::Kind::constant:
                return constant(node.value);
            case Expression::Kind::add:
                return sum(nodes_[node.left], nodes_[node.right]);
            case Expression::Kind::subtract:
                return sum(nodes_[node.left], scaled(nodes_[node.right], -1));
            case Expression::Kind::multiply:
                return product(nodes_[node.left], nodes_[node.right]);
            case Expression::Kind::negate:
                return scaled(nodes_[node.left], -1);
            case Expression::Kind::power:
                return power(node.left, node.index);
            case Expression::Kind::chebyshev:
                return chebyshev(node.left, node.index);
        }
        return {};
    }

    // An instruction with two constants, scaled so that the larger is about 1.
    Pending emit(Op op, int left, int right, const Rational& first, const Rational& second) {
        const long size = second.sign() == 0 ? floor_log2(first) : std::max(floor_log2(first), floor_log2(second));
        return {tape_.add(op, left, right, {first.times_power_of_two(-size), second.times_power_of_two(-size)}),
                Rational(1).times_power_of_two(size), 0};
    }

    Pending sum(const Pending& a, const Pending& b) {
        Pending result;
        if (a.value < 0 || b.value < 0 || a.value == b.value) {
            result.factor = a.factor + b.factor;
            result.value = result.factor.sign() == 0 ? -1 : std::max(a.value, b.value);
        } else {
            result = emit(Op::combine, a.value, b.value, a.factor, b.factor);
        }
        result.offset = a.offset + b.offset;
        return result;
    }

    Pending without_offset(const Pending& a) {
        return a.offset.sign() == 0 ? a : emit(Op::affine, a.value, -1, a.factor, a.offset);
    }

    Pending product(const Pending& a, const Pending& b) {
        if (a.value < 0) return scaled(b, a.offset);
        if (b.value < 0) return scaled(a, b.offset);
        if (a.value == b.value && a.factor == b.factor && a.offset == b.offset) {
            if (a.offset.sign() == 0) return {tape_.add(Op::square, a.value, -1), a.factor * a.factor, 0};
            const Pending square = emit(Op::affine_square, a.value, -1, a.factor, a.offset);
            return scaled(square, square.factor);
        }
        if (a.offset.sign() == 0 && b.offset.sign() == 0)
            return {tape_.add(Op::multiply, a.value, b.value), a.factor * b.factor, 0};
        const bool swap = b.offset.sign() == 0;
        const Pending left = without_offset(swap ? b : a);
        const Pending& right = swap ? a : b;
        return scaled(emit(Op::multiply_affine, left.value, right.value, right.factor, right.offset), left.factor);
    }

    Pending power(int base, int n) {
        if (n == 1) return nodes_[base];
        if (const auto known = powers_.find({base, n}); known != powers_.end()) return known->second;
        const Pending part = power(base, n % 2 == 0 ? n / 2 : n - 1);
        return powers_[{base, n}] = product(part, n % 2 == 0 ? part : nodes_[base]);
    }

    // T_(a+b) = 2 T_a T_b - T_(a-b), which takes few steps and is stable.
    Pending chebyshev(int argument, int n) {
        if (n < 2) return n == 0 ? constant(1) : nodes_[argument];
        if (const auto known = chebyshevs_.find({argument, n}); known != chebyshevs_.end()) return known->second;
        const Pending lower_half = chebyshev(argument, n / 2);
        const Pending both = product(lower_half, chebyshev(argument, n - n / 2));
        return chebyshevs_[{argument, n}] = sum(scaled(both, 2), scaled(chebyshev(argument, n % 2), -1));
    }

    const ProgramSpace& space_;
    Tape tape_;
    std::vector<Pending> nodes_;
    std::map<std::pair<int, int>, Pending> powers_;
    std::map<std::pair<int, int>, Pending> chebyshevs_;
};

}  // namespace

std::optional<Listing> compile_written(const Expression& expression, const ProgramSpace& space) {
    return WrittenCompiler(space).compile(expression);
}

}  // namespace zeroset
