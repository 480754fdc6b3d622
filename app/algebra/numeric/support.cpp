#include "app/algebra/numeric/support.hpp"

#include <algorithm>

namespace zeroset::numeric {
namespace {

bool comes_before(const Powers& a, const Powers& b) {
    return total_degree(a) != total_degree(b) ? total_degree(a) < total_degree(b) : a > b;
}

// Every term that divides one of `present`, and all up to degree 2.
std::vector<Powers> divisors(const std::vector<Powers>& present) {
    int degree = 2;
    for (const Powers& powers : present) degree = std::max(degree, total_degree(powers));
    std::vector top_z(degree + 2, std::vector(degree + 2, -1));
    for (const Powers& powers : present) top_z[powers[0]][powers[1]] = std::max(top_z[powers[0]][powers[1]], powers[2]);
    for (int i = degree; i >= 0; --i) {
        for (int j = degree; j >= 0; --j) {
            top_z[i][j] = std::max({top_z[i][j], top_z[i + 1][j], top_z[i][j + 1], 2 - i - j});
        }
    }
    std::vector<Powers> all;
    for (int total = 0; total <= degree; ++total) {
        for (int i = total; i >= 0; --i) {
            for (int j = total - i; j >= 0; --j) {
                if (total - i - j <= top_z[i][j]) all.push_back({i, j, total - i - j});
            }
        }
    }
    return all;
}

}  // namespace

Support::Support(const std::vector<Powers>& present) : powers_(divisors(present)) {
    for (int term = 0; term < size(); ++term) {
        const Powers& p = powers_[term];
        if (total_degree(p) == static_cast<int>(shell_starts_.size())) shell_starts_.push_back(term);
        steepness_.push_back(p[0] * p[0] + p[1] * p[1] + p[2] * p[2]);
    }
    for (int axis = 0; axis < 3; ++axis) link_lines(axis);
    in_rows_.reserve(size());
    for (const Line& line : lines_[2]) {
        for (const int term : line) in_rows_.push_back({powers_[term], term});
    }
}

void Support::link_lines(int axis) {
    const int side = degree() + 1;
    std::vector<Line>& lines = lines_[axis];
    lines.resize(side * side);
    std::vector<int> raised(size() + 1, size());
    for (int term = 0; term < size(); ++term) {
        Line& line = lines[powers_[term][(axis + 1) % 3] * side + powers_[term][(axis + 2) % 3]];
        if (!line.empty()) raised[line.back()] = term;
        line.push_back(term);
    }
    std::erase_if(lines, [](const Line& line) { return line.empty(); });
    for (int term = 0; term < size_below(degree()); ++term) {
        const int power = powers_[term][axis];
        const double carry = power == 0 ? 0.5 : 1;
        derivative_[axis].push_back({raised[term], raised[raised[term]], 2 * (power + 1) * carry, carry});
    }
}

int Support::index_of(const Powers& powers) const {
    return static_cast<int>(std::lower_bound(powers_.begin(), powers_.end(), powers, comes_before) - powers_.begin());
}

const Support& Support::without_top_degree() const {
    std::call_once(lower_made_, [&] {
        lower_ = std::make_unique<Support>(std::vector(powers_.begin(), powers_.begin() + size_below(degree())));
    });
    return *lower_;
}

}  // namespace zeroset::numeric
