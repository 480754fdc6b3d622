#pragma once

#include <memory>
#include <stop_token>

#include "app/scene/model.hpp"

namespace zeroset {

// A model's polynomials as programs for the kernels, centred on the clip region.
struct Geometry;

// Exact algebra, so keep it off the interface thread. The result stays right for any camera, clip shape, transform
// and lighting; prepare it again when the model changes, or the clip region moves far or changes size a lot. Only the
// range of a colour map follows the whole of the clip region, and the transform.
std::shared_ptr<const Geometry> prepare_geometry(const Model& model, const Scene& scene,
                                                 const std::stop_token& stop = {});

}  // namespace zeroset
