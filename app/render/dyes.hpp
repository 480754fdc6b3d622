#pragma once

#include <vector>

#include "app/render/renderer.hpp"
#include "kernels/light/dye.hpp"
#include "kernels/light/studio.hpp"

namespace zeroset {

// The colour maps of a frame, for Studio::dyes and Studio::dye_steps. Both are empty if it has none.
struct DyeTables {
    std::vector<Dye> dyes;
    std::vector<FormulaStep> steps;

    // `coats` has one for each surface. Light that bounces off a coloured one gets the colour of its median value.
    void fill(const Frame& frame, std::vector<Coat>& coats);
};

}  // namespace zeroset
