#include "app/viewer/core/player.hpp"

#include <algorithm>
#include <cmath>

#include "app/api/camera_control.hpp"

namespace zeroset::viewer {
namespace {

Animation applicable_part(Animation animation, const Scene& scene) {
    std::erase_if(animation.sweeps, [&scene](const Sweep& sweep) {
        return std::none_of(scene.parameters.begin(), scene.parameters.end(),
                            [&sweep](const Parameter& parameter) { return parameter.name == sweep.parameter; });
    });
    return animation;
}

}  // namespace

void Player::update(Scene& scene, double now) {
    animation = applicable_part(animation, scene);
    if (!animation.turntable && animation.sweeps.empty()) playing_since_.reset();
    if (playing_since_)
        moment_ = std::fmod((now - *playing_since_) * animation.frames_per_second / animation.frames, 1);

    if (glide_) glide_->time = (now - glide_->start) / flight_time;
    if (glide_ && glide_->time >= 1) glide_.reset();

    if (flight_ && scene.camera != flight_->reached) flight_.reset();  // Something else has taken the camera.
    if (!flight_) return;
    const double time = (now - flight_->start) / flight_time;
    scene.camera = flight_->reached = camera_between(flight_->from, flight_->to, time);
    if (time >= 1) flight_.reset();
}

Scene Player::live_scene(const Scene& scene) const {
    return playing() ? scene_at(scene, applicable_part(animation, scene), moment_) : scene;
}

Camera Player::glided(const Camera& camera) const {
    return glide_ ? camera_between(glide_->from, camera, glide_->time) : camera;
}

void Player::play(double now) {
    if (animation.sweeps.empty()) animation.turntable = true;
    playing_since_ = now;
    moment_ = 0;
}

void Player::fly(Scene& scene, const Camera& to, double now) {
    stop(scene);
    if (scene.camera != to) flight_ = Flight{scene.camera, to, scene.camera, now};
}

void Player::stop(Scene& scene) {
    if (playing()) scene.camera = live_scene(scene).camera;
    playing_since_.reset();
    flight_.reset();
}

}  // namespace zeroset::viewer
