#include "app/algebra/figure.hpp"

#include <algorithm>
#include <utility>

#include "app/algebra/expression_builder.hpp"

namespace zeroset {
namespace {

Conditions inside(const PlotBox& box) {
    ExpressionBuilder builder;
    Conditions slabs;
    for (int axis = 0; axis < 3; ++axis) {
        const auto above = builder.subtract(builder.variable(axis), builder.constant(box.low[axis]));
        const auto below = builder.subtract(builder.constant(box.high[axis]), builder.variable(axis));
        slabs.push_back(builder.expression(builder.multiply(above, below)));
    }
    return slabs;
}

}  // namespace

std::optional<PlotBox> share_one_box(std::span<Figure> figures) {
    std::optional<PlotBox> all;
    for (const Figure& figure : figures) {
        if (!figure.box) continue;
        if (!all) all = figure.box;
        for (int axis = 0; axis < 3; ++axis) {
            all->low[axis] = std::min(all->low[axis], figure.box->low[axis]);
            all->high[axis] = std::max(all->high[axis], figure.box->high[axis]);
        }
    }
    for (Figure& figure : figures) {
        if (!figure.box || figure.box == all) continue;
        figure.branches = restricted(std::move(figure.branches), {inside(*figure.box)});
    }
    return all;
}

}  // namespace zeroset
