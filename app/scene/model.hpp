#pragma once

#include <stop_token>
#include <vector>

#include "app/algebra/algebraic_surface.hpp"
#include "app/scene/scene.hpp"

namespace zeroset {

// What a scene's formulas mean at its parameters' values, in the scene's order. A surface may be a constant,
// as when a slider passes through a value where the polynomial vanishes: it then draws nothing.
struct Model {
    std::vector<AlgebraicSurface> surfaces;
    std::vector<AlgebraicSurface> curves;
    std::vector<Form> inequalities;
};

// Throws InputError or Cancelled. Safe to call from any thread.
Model build_model(const Scene& scene, const std::stop_token& stop = {});

}  // namespace zeroset
