#pragma once

#include <array>

namespace zeroset::numeric {

using Powers = std::array<int, 3>;  // Of x, y and z.

inline int total_degree(const Powers& powers) { return powers[0] + powers[1] + powers[2]; }

struct IndexedTerm {
    Powers powers;
    int index;  // Of its coefficient.
};

}  // namespace zeroset::numeric
