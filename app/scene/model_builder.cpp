#include "app/scene/model_builder.hpp"

#include <algorithm>
#include <string>

#include "app/scene/pieces.hpp"

namespace zeroset {

void ModelBuilder::add_surface(Figure figure) {
    equations_.push_back({common_equation(figure.branches, stop_), figure.branches.size() == 1});
    figures_.push_back(std::move(figure));
}

void ModelBuilder::add_curve(const Figure& figure) {
    if (std::ranges::any_of(figure.branches, [](const Branch& branch) { return !branch.conditions.empty(); })) {
        throw InputError("a curve takes all the zeros of a polynomial; only a surface can be a part of them");
    }
    curves_.push_back(common_equation(figure.branches, stop_));
}

void ModelBuilder::add_inequality(const Alternatives& where, int surface) {
    if (surface < 0 && where.size() == 1) {
        for (const Expression& condition : where.front()) model_.inequalities.push_back(form_of(condition));
        if (model_.inequalities.size() <= max_inequalities) return;
        throw InputError("the clip's inequalities hold more than " + std::to_string(max_inequalities) + " comparisons");
    }
    for (int i = 0; i < std::ssize(figures_); ++i) {
        if (surface < 0 || surface == i) figures_[i].branches = restricted(std::move(figures_[i].branches), where);
    }
}

void ModelBuilder::analyse_surface(int index) {
    const auto& [common, is_of_every_branch] = equations_[index];
    const AlgebraicSurface& whole = model_.surfaces.emplace_back(analyse(common, stop_));
    for (const Branch& branch : figures_[index].branches) {
        Piece piece{index, is_of_every_branch ? whole : analyse(branch.equation, stop_)};
        for (const Expression& condition : branch.conditions) piece.conditions.push_back(form_of(condition));
        for (const Expression& pole : branch.poles) piece.poles.push_back(form_of(pole));
        add_piece(model_, std::move(piece));
    }
}

void ModelBuilder::analyse_curve(int index, int surface) {
    if (surface < 0 || surface >= std::ssize(model_.surfaces)) throw InputError("its surface does not exist");
    model_.curves.push_back(zeroset::analyse_curve(curves_[index], model_.surfaces[surface], stop_));
}

}  // namespace zeroset
