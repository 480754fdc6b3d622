#include "app/scene/page.hpp"

#include <algorithm>

#include "app/scene/coloring.hpp"

namespace zeroset {

double pixels_per_page_unit(Size size) { return std::min(size.width, size.height) / 1000.0; }

bool scales_lines(const Scene& scene) {
    const Lighting& lighting = scene.lighting;
    return scene.scale_lines.value_or(lighting.ink || lighting.shading == Lighting::Shading::physical || scene.ticks ||
                                      scene.flat || !scene.points.empty() ||
                                      scene.singular_points != Scene::SingularPoints::hidden ||
                                      std::ranges::any_of(scene.surfaces, is_colored));
}

double line_width_in_pixels(const Scene& scene, Size size, double width) {
    return scales_lines(scene) ? page_width_in_pixels(size, width * scene.line_scale) : width * scene.line_scale;
}

double page_width_in_pixels(Size size, double width) {
    return std::max(width * pixels_per_page_unit(size), std::min(width, 1.0));
}

double lightness_of(const Color& color) { return 0.3 * color.r + 0.6 * color.g + 0.1 * color.b; }

Color text_color(const Lighting& lighting) {
    if (lighting.shading == Lighting::Shading::blank) return lighting.ink_color;
    return Color(lightness_of(lighting.background) > 0.5 ? 0 : 1);
}

void magnify_pixel_widths(Scene& scene, double factor) {
    if (!scales_lines(scene)) scene.line_scale *= factor;
}

}  // namespace zeroset
