#pragma once

#include "app/viewer/panels/interface.hpp"

// The second page of the Points panel: the scene's own points, its axes and its type.
namespace zeroset::viewer {

bool draw_labels_page(Interface& ui);  // With the choice of page. Returns false if the other one is chosen.
void draw_singular_marking(Scene& scene);

// Gives an empty label the next free letter. A point that is there already is left as it is. Returns its index.
int add_point(Session& session, const Vec3& position, std::string label);
void follow_placing(Interface& ui, Pixel pointer);  // While the pointer is over the picture.

}  // namespace zeroset::viewer
