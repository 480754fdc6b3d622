#pragma once

#include <stop_token>
#include <utility>
#include <vector>

#include "app/algebra/ideal.hpp"
#include "app/scene/model.hpp"

namespace zeroset {

// Takes a scene's parsed formulas to its Model. Call the functions in the order in which they stand here. Each throws
// an InputError without a place, or Cancelled.
class ModelBuilder {
public:
    ModelBuilder(bool flat, std::stop_token stop) : flat_(flat), stop_(std::move(stop)) {}

    void add_surface(Figure figure);
    void add_curve(const Figure& figure);
    void add_inequality(const Alternatives& where, int surface);  // Or -1, for the clip's.

    void share_box() { model_.plot_box = share_one_box(figures_); }
    void analyse_surface(int index);
    void analyse_curve(int index, int surface);
    Model take_model() { return std::move(model_); }

private:
    struct Equation {
        Expression common;
        bool is_of_every_branch;
    };

    Form form_of(const Expression& expression) const { return {expand(expression, stop_), expression}; }

    std::vector<Form> forms_of(const std::vector<Expression>& expressions) const;
    SplitIdeal split(const Branch& branch) const;

    bool flat_;
    std::stop_token stop_;
    std::vector<Figure> figures_;      // Of the surfaces, cut by their inequalities.
    std::vector<Equation> equations_;  // Of the same, before that.
    std::vector<Expression> curves_;
    Model model_;
};

}  // namespace zeroset
