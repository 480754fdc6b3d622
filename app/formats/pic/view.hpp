#pragma once

#include <vector>

#include "app/formats/pic/variables.hpp"
#include "app/scene/loaded_scene.hpp"

// surf's variables as the parts of a scene, in surf's view space. Mistakes throw an InputError without a place.
namespace zeroset::pic {

Size picture_size(const Variables& variables);
Transform view_to_surface(const Variables& variables);
Camera camera_of(const Variables& variables, const Clip& clip);
Lighting lighting_of(const Variables& variables, const Camera& camera);
Color color_of(const Variables& variables, const std::string& name);
Surface look_of(const Variables& variables, int surface_number);

// The polynomial of surface space that gives a point's z in view space, less `from`.
Value height_above(const Variables& variables, double from, Arithmetic& arithmetic);

struct ClipRegion {
    Clip ball;
    std::vector<Poly> inequalities = {};
};
ClipRegion clip_of(const Variables& variables, Arithmetic& arithmetic);

}  // namespace zeroset::pic
