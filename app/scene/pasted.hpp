#pragma once

#include "app/algebra/figure.hpp"
#include "app/scene/scene.hpp"

// What a pasted formula asks of the scene round it.
namespace zeroset {

// Adds a surface in the next pair of colours, or one for each that the formula lists.
void add_listed_surfaces(Scene& scene, FormulaText formula);

// If the formula of this surface lists several, it keeps the first, and the others are added after the scene's last.
// Past max_surfaces, they stay the pieces of one.
void separate_listed_surfaces(Scene& scene, int index);

// Makes the clip region that box. Its inequalities and its cut stay. Throws InputError past the limits on lengths.
void clip_to(Scene& scene, const PlotBox& box);

}  // namespace zeroset
