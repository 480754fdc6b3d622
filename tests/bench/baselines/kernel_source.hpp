#pragma once

#include <optional>
#include <string>

#include "app/scene/model.hpp"

namespace zeroset::bench {

// The degree of the one tensor that holds the scene. Nothing if it has several surfaces, or too high a degree.
std::optional<int> tensor_degree(const Model& model);

// CUDA source for the kernels per_ray, lit_per_ray, march and, given a tensor_degree, one_tensor, with the formulas
// compiled in. Its includes start at the repository's root. The kernels ignore the cutting plane and inequalities.
std::string kernel_source(const Scene& scene, const Model& model);

}  // namespace zeroset::bench
