#include "app/algebra/node_table.hpp"

#include <flint/fmpz.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "app/algebra/limits.hpp"
#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

using Kind = Expression::Kind;

constexpr double building_seconds = 1.5;
constexpr double lookup_cost = 100;

std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    hash = (hash + value) * 0x9e3779b97f4a7c15;
    return hash ^ (hash >> 32);
}

// The same for a + b and b + a.
std::array<int, 4> identity(const NodeTable::Node& node) {
    const bool swapped = (node.kind == Kind::add || node.kind == Kind::multiply) && node.left > node.right;
    return {static_cast<int>(node.kind), swapped ? node.right : node.left, swapped ? node.left : node.right,
            node.index};
}

}  // namespace

NodeTable::NodeTable(const std::stop_token& stop) : slots_(64), budget_(building_seconds, stop) {
    for (const long value : {0, 1, -1}) intern(Constant(value));
}

template <class Matches>
int NodeTable::find(std::uint32_t hash, const Matches& matches) {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
        budget_.spend(lookup_cost);
        const Slot& slot = slots_[at];
        if (slot.id < 0 || (slot.hash == hash && matches(slot.id))) return slot.id;
    }
}

void NodeTable::occupy(Slot slot) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = slot.hash & mask;
    while (slots_[at].id >= 0) at = (at + 1) & mask;
    slots_[at] = slot;
}

int NodeTable::append(std::uint32_t hash, const Node& node) {
    const int id = static_cast<int>(nodes_.size());
    if (id >= max_operations) {
        throw InputError("the formula has more than " + std::to_string(max_operations) + " operations");
    }
    if (2 * nodes_.size() >= slots_.size()) {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (slot.id >= 0) occupy(slot);
        }
    }
    nodes_.push_back(node);
    occupy({hash, id});
    return id;
}

int NodeTable::intern(const Node& node) {
    const std::array<int, 4> key = identity(node);
    std::uint64_t hash = 1;
    for (const int part : key) hash = mix(hash, part);
    const int known = find(hash, [&](int id) { return identity(nodes_[id]) == key; });
    return known >= 0 ? known : append(hash, node);
}

int NodeTable::intern(const Constant& constant) {
    constexpr ulong modulus = 0x3fffffffffffffc7;
    const fmpq* value = constant.value().raw();
    budget_.spend(gcd_cost(constant.value().bit_size()));
    const std::uint64_t hash =
        mix(mix(0, fmpz_fdiv_ui(fmpq_numref(value), modulus)), fmpz_fdiv_ui(fmpq_denref(value), modulus));
    const int known = find(hash, [&](int id) { return is_constant(id) && this->constant(id) == constant; });
    if (known >= 0) return known;
    const int id = append(hash, {.index = static_cast<int>(constants_.size())});
    constants_.push_back(constant);
    return id;
}

Expression NodeTable::extract(int root) {
    // Operands have lower ids than their users, so a heap yields the nodes in descending order, repeats together.
    std::vector<int> ids;
    for (std::vector<int> heap{root}; !heap.empty();) {
        std::pop_heap(heap.begin(), heap.end());
        const int id = heap.back();
        heap.pop_back();
        if (!ids.empty() && ids.back() == id) continue;
        budget_.spend(lookup_cost);
        ids.push_back(id);
        for (const int operand : {nodes_[id].left, nodes_[id].right}) {
            if (operand < 0) continue;
            heap.push_back(operand);
            std::push_heap(heap.begin(), heap.end());
        }
    }
    std::reverse(ids.begin(), ids.end());

    positions_.resize(nodes_.size());
    for (std::size_t i = 0; i < ids.size(); ++i) positions_[ids[i]] = static_cast<int>(i);
    const auto position = [this](int id) { return id < 0 ? -1 : positions_[id]; };
    Expression expression;
    expression.nodes.reserve(ids.size());
    for (const int id : ids) {
        const Node& node = nodes_[id];
        if (is_constant(id)) {
            expression.nodes.push_back({.value = constant(id).value(),
                                        .rounded = !constant(id).is_exact(),
                                        .long_decimal = constant(id).has_long_decimal()});
        } else {
            expression.nodes.push_back({node.kind, position(node.left), position(node.right), node.index, {}});
        }
    }
    return expression;
}

}  // namespace zeroset
