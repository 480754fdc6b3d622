#pragma once

#include <functional>
#include <initializer_list>
#include <span>

#include "app/base/atomic_file.hpp"

namespace zeroset {

// Starts a NumPy file of format 1.0 with two or more axes, and returns what appends its values, last axis fastest.
// `Real` is float or double. `file` must outlive the result.
template <class Real>
std::function<void(std::span<const Real>)> start_npy(AtomicFile& file, std::initializer_list<int> shape);

}  // namespace zeroset
