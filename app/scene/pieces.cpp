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

// False if one of them holds nowhere.
bool drop_constant_conditions(std::vector<Form>& conditions) {
    const auto is_constant = [](const Form& form) { return form.expanded.degree() < 1; };
    for (const Form& condition : conditions) {
        if (is_constant(condition) && condition.expanded.evaluate({}).sign() < 0) return false;
    }
    std::erase_if(conditions, is_constant);
    return true;
}

void require_few_pieces(const Model& model) {
    if (model.pieces.size() + model.curve_pieces.size() > max_pieces) {
        throw InputError("the scene's surfaces have more than " + std::to_string(max_pieces) + " pieces");
    }
}

std::vector<Form> after_inequalities(const Model& model, const std::vector<Form>& conditions) {
    std::vector<Form> all = model.inequalities;
    all.insert(all.end(), conditions.begin(), conditions.end());
    return all;
}

}  // namespace

void add_piece(Model& model, CurvePiece piece) {
    if (!drop_constant_conditions(piece.conditions)) return;
    model.curve_pieces.push_back(std::move(piece));
    require_few_pieces(model);
}

void add_piece(Model& model, Piece piece) {
    if (!drop_constant_conditions(piece.conditions)) return;
    model.pieces.push_back(std::move(piece));
    require_few_pieces(model);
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
    return after_inequalities(model, piece.conditions);
}

std::vector<Form> all_conditions(const Model& model, const CurvePiece& piece) {
    return after_inequalities(model, piece.conditions);
}

bool has_curve(const Model& model, int surface) {
    return std::ranges::count(model.curve_pieces, surface, &CurvePiece::surface) > 0;
}

}  // namespace zeroset
