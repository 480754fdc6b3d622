#pragma once

#include <stop_token>

#include "app/api/animation.hpp"
#include "app/api/study.hpp"
#include "app/scene/loaded_scene.hpp"

namespace zeroset {

// Sets the clip region to a ball that holds all of a bounded zero set, or the place where an unbounded one bends or is
// singular, and aims the camera. With no real point, returns false and shows a ball of radius 2 about the origin.
// Takes milliseconds, and never much over a second.
bool frame_scene(Study& study, const std::stop_token& stop = {});

// The same for a whole animation, so that a surface that grows or moves stays in view. With no real point, changes
// nothing.
void frame_animation(Study& study, const Animation& animation, const std::stop_token& stop = {});

// As frame_scene, for only those parts of the clip region and the camera that the source left open.
bool frame_what_is_open(LoadedScene& loaded, const Model& model, const std::stop_token& stop = {});

}  // namespace zeroset
