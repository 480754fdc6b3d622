#pragma once

#include "app/scene/scene.hpp"

namespace zeroset {

// Other programs move the surface in front of a fixed camera, which an importer first writes as a Transform. If that
// only turns, shifts and scales evenly, this moves the camera, lights and clip ball instead: the same picture, in the
// formulas' own coordinates.
void absorb_transform(Scene& scene);

// The largest factor by which `matrix` lengthens a vector, or a little more.
double greatest_stretch(const glm::dmat3& matrix);

// Whether `matrix` keeps shapes, to the precision of numbers that were once floats.
bool keeps_shapes(const glm::dmat3& matrix);

}  // namespace zeroset
