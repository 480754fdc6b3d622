#pragma once

#include <array>
#include <optional>
#include <vector>

#include "app/algebra/rational.hpp"
#include "kernels/field/program.hpp"

namespace zeroset {

struct PlainTerm {
    std::array<int, 3> powers;
    double coefficient;
};

// Instructions with their constants in each precision. The `constants` index of an instruction counts from here.
struct Listing {
    std::vector<Instruction> instructions;
    std::vector<double> doubles;
    std::vector<DoubleDouble> double_doubles;
    std::vector<Wide> wides;
    Rational factor = 1;                        // The polynomial is this many times the result.
    std::vector<PlainTerm> charted_terms = {};  // Of the result, if it is worth an Atlas.

    void add_constant(const Rational& value);
    void append(const Listing& other);
    double cost() const;  // In steps of Horner's rule.
};

// A calculation in single assignments. Values are numbered as they are made, after x, y and z, which are 0, 1 and 2.
class Tape {
public:
    // `right` is the operand that comes from a slot; see Op. Operands that `op` lacks are -1.
    int add(Op op, int left, int right, std::vector<Rational> constants = {});
    int add_product(int to, int factor, int other_factor);
    // The accumulator ends with the last value. Gives nothing if there are too few slots.
    std::optional<Listing> schedule() const;

private:
    struct Step {
        Op op;
        int left, right;
        std::vector<Rational> constants;
        int third = -1;
    };
    static constexpr int first_step = 3;
    std::vector<Step> steps_;
};

}  // namespace zeroset
