#pragma once

#include "app/scene/model.hpp"

namespace zeroset {

// For a front that can show only text: the error, and under it the part of `scene`'s formula that it is about, marked.
InputError with_excerpt(const SceneFormulaError& error, const Scene& scene);

}  // namespace zeroset
