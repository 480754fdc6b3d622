#include "app/algebra/expression.hpp"

namespace zeroset {

Expression subexpression(const Expression& expression, int root) {
    std::vector<bool> needed(root + 1);
    needed[root] = true;
    for (int i = root; i >= 0; --i) {
        if (!needed[i]) continue;
        for (const int operand : {expression.nodes[i].left, expression.nodes[i].right}) {
            if (operand >= 0) needed[operand] = true;
        }
    }

    Expression part;
    std::vector<int> new_position(root + 1);
    for (int i = 0; i <= root; ++i) {
        if (!needed[i]) continue;
        new_position[i] = static_cast<int>(part.nodes.size());
        Expression::Node& node = part.nodes.emplace_back(expression.nodes[i]);
        if (node.left >= 0) node.left = new_position[node.left];
        if (node.right >= 0) node.right = new_position[node.right];
    }
    return part;
}

}  // namespace zeroset
