#pragma once

#include "app/scene/scene.hpp"

// A flat scene is seen from +z, without perspective and with y up.
namespace zeroset {

bool looks_from_above(const Camera& camera);

// It shows the clip region with room for the axes' numbers round it.
Camera camera_above(const Clip& clip);

// The region that has the same place in the picture of `to` as `clip` has in that of `from`. Both look from above.
Clip carried_along(Clip clip, const Camera& from, const Camera& to);

}  // namespace zeroset
