#pragma once

#include "app/base/size.hpp"
#include "app/scene/scene.hpp"

// Lengths on the page. They are given in thousandths of the picture's shorter side, so that a preview predicts the
// print.
namespace zeroset {

double pixels_per_page_unit(Size size);

// Whether the widths of painted curves, axes and parts without area are in page units too, and not in pixels. Unless
// the scene says, they are if it has anything else that is.
bool scales_lines(const Scene& scene);

// The width of such a line, with Scene::line_scale.
double line_width_in_pixels(const Scene& scene, Size size, double width);
// Of a line that is always in page units. Even in a small preview, neither is scaled to less than a pixel.
double page_width_in_pixels(Size size, double width);

// As the eye sees it, roughly, from 0 to 1.
double lightness_of(const Color& color);
// For text, dots and ruled axes: the ink's colour where there is only ink, and else one that stands out.
Color text_color(const Lighting& lighting);

// Makes the scene look the same with `factor` times as many pixels a side. Lengths in page units do so by themselves.
void magnify_pixel_widths(Scene& scene, double factor);

}  // namespace zeroset
