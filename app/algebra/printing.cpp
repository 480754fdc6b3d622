#include <algorithm>
#include <string>
#include <vector>

#include "app/algebra/algebraic_surface.hpp"
#include "app/algebra/formula.hpp"
#include "app/algebra/limits.hpp"

namespace zeroset {
namespace {

using Kind = Expression::Kind;

// How tightly a piece of text holds together.
enum class Binding { sum, signed_product, product, power, atom };

class Printer {
public:
    Printer(const Expression& expression, int digits) : nodes_(expression.nodes), numbers_(nodes_.size()) {
        for (std::size_t id = 0; id < nodes_.size(); ++id) {
            const Expression::Node& node = nodes_[id];
            if (node.kind != Kind::constant) continue;
            numbers_[id] = node.rounded ? node.value.to_decimal(digits) : node.value.to_shortest_string();
        }
    }

    // Whether the text, in which shared parts repeat, is short and shallow enough to be read back.
    bool fits() const {
        std::vector<double> length(nodes_.size());
        std::vector<int> depth(nodes_.size());
        for (std::size_t id = 0; id < nodes_.size(); ++id) {
            for (const Piece& piece : pieces({.node = static_cast<int>(id)})) {
                length[id] += static_cast<double>(piece.text.size());
                if (piece.node < 0) continue;
                const bool bracketed = binding(piece.node) < piece.least;
                length[id] += length[piece.node] + (bracketed ? 2 : 0);
                depth[id] = std::max(depth[id], depth[piece.node] + (bracketed || nodes_[id].kind == Kind::chebyshev));
            }
        }
        return length.back() <= max_formula_bytes / 2.0 && depth.back() <= max_nesting;
    }

    // With a stack of its own, as a sum is as deep as it is long.
    std::string text() const {
        std::string result;
        for (std::vector<Piece> pending{{.node = static_cast<int>(nodes_.size()) - 1}}; !pending.empty();) {
            const Piece piece = std::move(pending.back());
            pending.pop_back();
            if (piece.node < 0) {
                append(result, piece.text);
            } else {
                const std::vector<Piece> parts = pieces(piece);
                pending.insert(pending.end(), parts.rbegin(), parts.rend());
            }
        }
        return result;
    }

private:
    // Text, or a node that needs brackets if it binds less than `least`.
    struct Piece {
        std::string text = {};
        int node = -1;
        Binding least = Binding::sum;
    };

    static Piece operand(int node, Binding least) { return {.node = node, .least = least}; }

    // Writes "a - 2*x" for "a + -2*x".
    static void append(std::string& result, const std::string& text) {
        const bool after_plus = result.ends_with(" + ");
        if (text.starts_with('-') && (after_plus || result.ends_with(" - "))) {
            result[result.size() - 2] = after_plus ? '-' : '+';
            result.append(text, 1);
        } else {
            result += text;
        }
    }

    Binding binding(int id) const {
        const Expression::Node& node = nodes_[id];
        if (node.kind == Kind::add || node.kind == Kind::subtract) return Binding::sum;
        if (node.kind == Kind::negate || node.value.sign() < 0) return Binding::signed_product;
        if (node.kind == Kind::multiply) {
            return nodes_[node.left].value.sign() < 0 ? Binding::signed_product : Binding::product;
        }
        if (node.kind == Kind::power) return Binding::power;
        return numbers_[id].find('/') == std::string::npos ? Binding::atom : Binding::product;
    }

    std::vector<Piece> pieces(const Piece& piece) const {
        if (binding(piece.node) < piece.least) return {{"("}, operand(piece.node, Binding::sum), {")"}};
        const Expression::Node& node = nodes_[piece.node];
        switch (node.kind) {
            case Kind::variable:
                return {{std::string(1, "xyz"[node.index])}};
            case Kind::add:
                return {operand(node.left, Binding::sum), {" + "}, operand(node.right, Binding::sum)};
            case Kind::subtract:
                return {operand(node.left, Binding::sum), {" - "}, operand(node.right, Binding::signed_product)};
            case Kind::multiply:
                return {operand(node.left, Binding::signed_product), {"*"}, operand(node.right, Binding::product)};
            case Kind::negate:
                return {{"-"}, operand(node.left, Binding::product)};
            case Kind::power:
                return {operand(node.left, Binding::atom), {"^" + std::to_string(node.index)}};
            case Kind::chebyshev:
                return {{"chebyshev(" + std::to_string(node.index) + ", "}, operand(node.left, Binding::sum), {")"}};
            case Kind::constant:
                break;
        }
        return {{numbers_[piece.node]}};
    }

    const std::vector<Expression::Node>& nodes_;
    std::vector<std::string> numbers_;
};

}  // namespace

std::string to_string(const Expression& expression, int digits) {
    const Printer printer(expression, digits);
    if (printer.fits()) return printer.text();
    const bool rounded = std::any_of(expression.nodes.begin(), expression.nodes.end(),
                                     [](const Expression::Node& node) { return node.rounded; });
    return expand(expression).to_string(rounded ? digits : Polynomial::all_digits);
}

}  // namespace zeroset
