#pragma once

#include <optional>
#include <stop_token>

#include "app/geometry/extent/extent.hpp"
#include "app/scene/loaded_scene.hpp"
#include "app/scene/model.hpp"

namespace zeroset {

// A ball, in the scene's coordinates, that holds all of a bounded zero set, or the place where an unbounded one
// bends or is singular. Nothing if no real point was found. Takes milliseconds, and never much over a second.
std::optional<Ball> find_interesting_ball(const Model& model, const Transform& transform = {},
                                          const std::stop_token& stop = {});

// Moves the camera so that the clip region just fills the view. Keeps its direction, projection and field of view.
void aim_camera_at_clip(Scene& scene);

// Sets the clip region's centre and radius, and aims the camera. With no real point, returns false and shows a ball
// of radius 2 about the origin.
bool frame_scene(Scene& scene, const Model& model, const std::stop_token& stop = {});

// The same, for only those parts of the clip region and the camera that the source left open.
bool frame_what_is_open(LoadedScene& loaded, const Model& model, const std::stop_token& stop = {});

}  // namespace zeroset
