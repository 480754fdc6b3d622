#pragma once

#include <optional>

#include "app/api/animation.hpp"

namespace zeroset::viewer {

// Whatever moves by itself: the animation, and the camera's flights. Times are in seconds.
class Player {
public:
    static constexpr double flight_time = 0.6;

    // Moves the camera of `scene` if it is in flight, and forgets sweeps of parameters that it no longer has.
    void update(Scene& scene, double now);
    Scene live_scene(const Scene& scene) const;  // At the last update's moment of the animation.

    void play(double now);
    void fly(Scene& scene, const Camera& to, double now);
    // For a camera that has jumped: the picture eases over to it from `from`, while the scene stays as it is.
    void glide(const Camera& from, double now) { glide_ = Glide{from, now}; }
    Camera glided(const Camera& camera) const;  // As far as the picture has got.
    // Ends the animation and the flight. The camera stays where it has got to, while swept parameters go back to their
    // own values.
    void stop(Scene& scene);

    bool playing() const { return playing_since_.has_value(); }
    bool gliding() const { return glide_.has_value(); }
    bool flying() const { return flight_.has_value(); }

    Animation animation{.turntable = true, .frames = 240};

private:
    struct Flight {
        Camera from;
        Camera to;
        Camera reached;
        double start = 0;
    };
    struct Glide {
        Camera from;
        double start = 0;
        double time = 0;  // From 0 to 1.
    };
    std::optional<Glide> glide_;
    std::optional<double> playing_since_;
    double moment_ = 0;
    std::optional<Flight> flight_;
};

}  // namespace zeroset::viewer
