#include "app/scene/pieces.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace zeroset {
namespace {

long count_conditions(const Model& model) {
    std::vector<const Polynomial*> distinct;
    for (const Piece& piece : model.pieces) {
        for (const Form& condition : piece.conditions) {
            const auto is_same = [&](const Polynomial* other) { return *other == condition.expanded; };
            if (std::ranges::none_of(distinct, is_same)) distinct.push_back(&condition.expanded);
        }
    }
    const auto is_curved = [](const Form& form) { return form.expanded.degree() > 1; };
    return std::ssize(distinct) + std::ranges::count_if(model.inequalities, is_curved);
}

}  // namespace

void add_piece(Model& model, Piece piece) {
    const auto is_constant = [](const Form& form) { return form.expanded.degree() < 1; };
    for (const Form& condition : piece.conditions) {
        if (is_constant(condition) && condition.expanded.evaluate({}).sign() < 0) return;
    }
    std::erase_if(piece.conditions, is_constant);
    model.pieces.push_back(std::move(piece));
    if (model.pieces.size() > max_pieces) {
        throw InputError("the scene's surfaces have more than " + std::to_string(max_pieces) + " pieces");
    }
    if (count_conditions(model) > max_conditions) {
        throw InputError("the scene's surfaces have more than " + std::to_string(max_conditions) +
                         " different inequalities and conditions");
    }
}

bool is_drawn_whole(const Model& model, int surface) {
    if (std::ranges::count(model.pieces, surface, &Piece::surface) != 1) return false;
    const Piece& piece = *std::ranges::find(model.pieces, surface, &Piece::surface);
    return piece.conditions.empty() && piece.poles.empty() &&
           piece.equation.whole.expanded == model.surfaces[surface].whole.expanded;
}

std::vector<Form> all_conditions(const Model& model, const Piece& piece) {
    std::vector<Form> all = model.inequalities;
    all.insert(all.end(), piece.conditions.begin(), piece.conditions.end());
    return all;
}

}  // namespace zeroset
