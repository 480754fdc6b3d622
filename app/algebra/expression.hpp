#pragma once

#include <vector>

#include "app/algebra/rational.hpp"

namespace zeroset {

// A formula as it was written, with its names resolved, its constants folded and equal parts shared.
// Operands come before the nodes that use them, every node is used, and the last one is the result.
struct Expression {
    enum class Kind {
        variable,   // Axis `index`.
        constant,   // `value`.
        add,        // left + right.
        subtract,   // left - right.
        multiply,   // left * right.
        negate,     // -left.
        power,      // left ^ index, for index >= 2.
        chebyshev,  // T_index(left), for index >= 2.
    };
    struct Node {
        Kind kind = Kind::constant;
        int left = -1;
        int right = -1;
        int index = 0;
        Rational value;
        bool rounded = false;       // `value` stands for an irrational number, to irrational_bits.
        bool long_decimal = false;  // `value` comes from a decimal so long that its writer will have rounded it.
    };
    std::vector<Node> nodes;
};

// The part of `expression` whose result is node `root`.
Expression subexpression(const Expression& expression, int root);

}  // namespace zeroset
