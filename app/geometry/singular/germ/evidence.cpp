#include "app/geometry/singular/germ/evidence.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

#include "app/geometry/newton.hpp"

namespace zeroset::geometry::singular {

void Evidence::spend(long work) {
    work_left_ -= work;
    if (work_left_ < 0) throw TooMuchWork{};
    deadline_->check();
}

void Evidence::take_as_zero(const Uncertain& number) {
    consistent_ = consistent_ && number.may_be_zero();
    const Real shortfall = number.is_rounding_error() ? Real{} : -number.value();
    const Real twin_change = number.change(Uncertain::twin);
    RealPoint slope;
    for (int axis = 0; axis < 3; ++axis) slope[axis] = number.change(Uncertain::first_move + axis);
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) add_product(normal_matrix_[i][j], slope[i], slope[j]);
        add_product(pull_[i], slope[i], shortfall);
        add_product(twin_pull_[i], slope[i], twin_change);
    }
}

void Evidence::take_as_not_zero(const Uncertain& number) {
    constexpr double clear_margin = 16;
    const Magnitude spread = number.spread();
    narrow_ = narrow_ || number.size() < clear_margin * spread;
    if (spread > 0) steadiness_ = std::min(steadiness_, number.size() / spread);
}

Evidence::Correction Evidence::correction(int fixed_axis, double damping) const {
    const auto solved = [&](RealPoint right) {
        Triple<RealPoint> matrix = normal_matrix_;
        const Real trace = matrix[0][0] + matrix[1][1] + matrix[2][2];
        for (int i = 0; i < 3; ++i) {
            add_product(matrix[i][i], trace, Real{damping});
            if (fixed_axis >= 0) matrix[i][fixed_axis] = matrix[fixed_axis][i] = Real{};
        }
        if (fixed_axis >= 0) right[fixed_axis] = Real{};
        solve_in_place(matrix, right, 3);
        return right;
    };
    return {solved(pull_), glm::length(to_vec3(solved(twin_pull_)))};
}

}  // namespace zeroset::geometry::singular
