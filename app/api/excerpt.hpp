#pragma once

#include "app/api/open.hpp"

namespace zeroset {

// For a front that can show only text: the error, and under it the part of `scene`'s formula that it is about, marked.
InputError with_excerpt(const SceneFormulaError& error, const Scene& scene);

// open_scene(), with such errors.
OpenedScene open_with_excerpts(const LoadedScene& loaded, const OpenOptions& options = {});

}  // namespace zeroset
