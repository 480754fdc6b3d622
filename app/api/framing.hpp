#pragma once

#include <optional>
#include <stop_token>

#include "app/api/animation.hpp"
#include "app/api/study.hpp"
#include "app/scene/loaded_scene.hpp"

// Framing chooses the clip region and the camera by looking at sketches of the scene; docs/scenes.md has the rules. The
// result follows from the scene alone. It can take a few tenths of a second, so keep it off the interface thread. It
// uses one thread and no renderer, and throws Cancelled when asked to stop.
namespace zeroset {

// Sets the clip region's centre and radius, and aims the camera from the direction that it has. A region about an
// unbounded surface stays unless another shows clearly more, so the frame can follow a formula without jumping about.
// With no real point, returns false and shows a ball of radius 2 about the origin. The ranges of a pasted plot
// are the region, whatever they show. A flat scene gets a box, and is seen from above.
bool frame_scene(Study& study, const std::stop_token& stop = {});

// The same for a whole animation, so that a surface that grows or moves stays in view. It keeps the direction. With no
// real point, or with the ranges of a plot, changes nothing.
void frame_animation(Study& study, const Animation& animation, const std::stop_token& stop = {});

enum class Direction {
    keep,    // The camera only moves to and fro, and sideways.
    choose,  // It also goes round, if another side shows clearly more than the one that it looks from.
};

// Frames afresh, and only those parts of the clip region and the camera that the source left open.
bool frame_what_is_open(LoadedScene& loaded, const Model& model, Direction direction, const std::stop_token& stop = {});

}  // namespace zeroset
