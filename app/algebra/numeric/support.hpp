#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "app/algebra/numeric/powers.hpp"

namespace zeroset::numeric {

// The terms that a polynomial can have after any shift and scaling of the axes, in the power or the Chebyshev basis.
// They are sorted by total degree, so a polynomial of lower degree is a prefix. The first ten are always
// 1; x, y, z; xx, xy, xz, yy, yz, zz.
class Support {
public:
    // The terms that differ only in the power of one axis, by rising power.
    using Line = std::vector<int>;

    // A term of a Chebyshev series' derivative is factor * series[next] + carry * derivative[after_next].
    // Terms that the support lacks have the index size().
    struct Recurrence {
        int next;
        int after_next;
        double factor;
        double carry;
    };

    explicit Support(const std::vector<Powers>& present);

    int size() const { return static_cast<int>(powers_.size()); }
    int degree() const { return total_degree(powers_.back()); }
    int size_below(int degree) const { return shell_starts_[degree]; }
    const Powers& powers(int term) const { return powers_[term]; }
    int index_of(const Powers& powers) const;
    const std::vector<Line>& lines(int axis) const { return lines_[axis]; }  // Sorted by the other two powers.
    const std::vector<IndexedTerm>& in_rows() const { return in_rows_; }     // As jet_of wants them.
    const std::vector<Recurrence>& derivative(int axis) const { return derivative_[axis]; }
    // For each term, the largest sum of the absolute partial derivatives of its Chebyshev polynomial on the cube.
    const std::vector<double>& steepness() const { return steepness_; }
    const Support& without_top_degree() const;

private:
    void link_lines(int axis);

    std::vector<Powers> powers_;
    std::vector<int> shell_starts_;
    std::array<std::vector<Line>, 3> lines_;
    std::array<std::vector<Recurrence>, 3> derivative_;
    std::vector<IndexedTerm> in_rows_;
    std::vector<double> steepness_;
    mutable std::once_flag lower_made_;
    mutable std::unique_ptr<Support> lower_;
};

}  // namespace zeroset::numeric
