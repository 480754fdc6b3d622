#include "app/scene/model_builder.hpp"

#include <algorithm>
#include <string>

#include "app/algebra/expression_builder.hpp"
#include "app/scene/pieces.hpp"

namespace zeroset {
namespace {

bool is_curve(const Branch& branch) { return !branch.more_equations.empty(); }

Expression z_coordinate() {
    ExpressionBuilder builder;
    return builder.expression(builder.variable(2));
}

Expression in_plane(const Expression& expression, const std::stop_token& stop) {
    ExpressionBuilder builder(stop);
    return builder.expression(builder.substitute(builder.insert(expression),
                                                 {builder.variable(0), builder.variable(1), builder.constant(0)}));
}

}  // namespace

std::vector<Form> ModelBuilder::forms_of(const std::vector<Expression>& expressions) const {
    std::vector<Form> forms;
    forms.reserve(expressions.size());
    for (const Expression& expression : expressions) forms.push_back(form_of(expression));
    return forms;
}

SplitIdeal ModelBuilder::split(const Branch& branch) const {
    std::vector<Expression> generators{branch.equation};
    generators.insert(generators.end(), branch.more_equations.begin(), branch.more_equations.end());
    if (flat_) {
        for (Expression& generator : generators) generator = in_plane(generator, stop_);
    }
    return generators.size() == 1 ? SplitIdeal{generators[0], {}} : split_ideal(generators, stop_);
}

void ModelBuilder::add_surface(Figure figure) {
    std::vector<Branch> sheets, curves;
    for (Branch& branch : figure.branches) {
        if (!flat_ && !is_curve(branch)) {
            sheets.push_back(std::move(branch));
            continue;
        }
        const auto [common, rest] = split(branch);
        if (!rest.empty()) curves.push_back({rest[0], branch.conditions, branch.poles, {rest.begin() + 1, rest.end()}});
        if (rest.empty() || expand(common, stop_).degree() > 0)
            sheets.push_back({common, branch.conditions, branch.poles});
    }
    equations_.push_back({common_equation(sheets, stop_), sheets.size() == 1});
    figure.branches = std::move(sheets);
    figure.branches.insert(figure.branches.end(), curves.begin(), curves.end());
    if (flat_) {
        std::erase_if(figure.branches, [&](const Branch& each) { return expand(each.equation, stop_).degree() < 1; });
        for (Branch& branch : figure.branches) branch.more_equations.push_back(z_coordinate());
    }
    figures_.push_back(std::move(figure));
}

void ModelBuilder::add_curve(const Figure& figure) {
    if (std::ranges::any_of(figure.branches, [](const Branch& branch) { return !branch.conditions.empty(); })) {
        throw InputError("a curve takes all the zeros of a polynomial; only a surface can be a part of them");
    }
    if (std::ranges::any_of(figure.branches, is_curve)) {
        throw InputError("a curve on a surface has one equation; a curve of several stands as a surface of its own");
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
        if (is_curve(branch)) {
            CurvePiece piece{
                index, {analyse(branch.equation, stop_)}, forms_of(branch.conditions), forms_of(branch.poles)};
            for (const Expression& equation : branch.more_equations)
                piece.equations.push_back(analyse(equation, stop_));
            add_piece(model_, std::move(piece));
        } else {
            add_piece(model_, Piece{index, is_of_every_branch ? whole : analyse(branch.equation, stop_),
                                    forms_of(branch.conditions), forms_of(branch.poles)});
        }
    }
}

void ModelBuilder::analyse_curve(int index, int surface) {
    if (surface < 0 || surface >= std::ssize(model_.surfaces)) throw InputError("its surface does not exist");
    model_.curves.push_back(zeroset::analyse_curve(curves_[index], model_.surfaces[surface], stop_));
}

}  // namespace zeroset
