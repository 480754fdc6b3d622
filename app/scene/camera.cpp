#include "app/scene/camera.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

namespace zeroset {

Camera turned(const Camera& camera, double angle) {
    if (angle == 0) return camera;  // To the last bit.
    Camera result = camera;
    result.position =
        camera.target + glm::angleAxis(angle, glm::normalize(camera.up)) * (camera.position - camera.target);
    return result;
}

}  // namespace zeroset
