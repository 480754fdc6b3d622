#pragma once

#include <optional>

#include "app/geometry/patch.hpp"

namespace zeroset::geometry {

// Proofs about the critical points in a patch. Keeps the derivatives of the patch that it saw last.
class Sieve {
public:
    enum class Verdict { empty, one_critical_point_at_most, undecided };

    // With `extrema_only`, a patch without a local extremum is empty too, and the patch records what was ruled out.
    Verdict sift(Patch& patch, bool extrema_only);

    // The rest is for a patch that was not empty. The Hessian is its mean over the patch.
    const Eigensystem& hessian() const { return hessian_; }
    // If f curves strongly along one or two directions throughout the patch and hardly along the others, those
    // directions. All its critical points then lie on the floor of that valley, which is one sheet or curve.
    std::optional<Directions> valley() const;

private:
    // A derivative along a fixed direction, over the patch.
    struct Slope {
        bool has_zero;
        double drift;  // A bound on the sum of its partial derivatives' distances from their means.
    };

    Slope slope_along(const Patch& patch, const Vec3& direction);
    bool may_hold_extremum(Patch& patch);
    int bend_sign(const Patch& patch, int eigenvector);  // 0 unless it is the same throughout.

    Triple<Series> gradient_;
    Series slope_;
    Triple<Series> bends_;
    Eigensystem hessian_{};
    Vec3 drift_{0};  // Along each eigenvector.
};

}  // namespace zeroset::geometry
