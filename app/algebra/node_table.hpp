#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "app/algebra/constant.hpp"
#include "app/algebra/expression.hpp"
#include "app/algebra/work_budget.hpp"

namespace zeroset {

// ExpressionBuilder's store: holds each distinct node once, and charges for it.
class NodeTable {
public:
    struct Node {
        Expression::Kind kind = Expression::Kind::constant;
        int left = -1;
        int right = -1;
        int index = 0;  // As in Expression::Node; for a constant, its place in the table of constants.
        int degree = 0;
    };
    static constexpr int zero = 0;
    static constexpr int one = 1;
    static constexpr int minus_one = 2;

    explicit NodeTable(const std::stop_token& stop);

    int intern(const Node& node);
    int intern(const Constant& constant);

    Node node(int id) const { return nodes_[id]; }
    bool is_constant(int id) const { return nodes_[id].kind == Expression::Kind::constant; }
    const Constant& constant(int id) const { return constants_[nodes_[id].index]; }

    Expression extract(int root);
    WorkBudget& budget() { return budget_; }

private:
    struct Slot {
        std::uint32_t hash = 0;
        int id = -1;
    };

    template <class Matches>
    int find(std::uint32_t hash, const Matches& matches);
    int append(std::uint32_t hash, const Node& node);
    void occupy(Slot slot);

    std::vector<Node> nodes_;
    std::vector<Constant> constants_;
    std::vector<Slot> slots_;     // Open addressing: std::unordered_map took a quarter of a long formula's parse.
    std::vector<int> positions_;  // Scratch space of extract().
    WorkBudget budget_;
};

}  // namespace zeroset
