#pragma once

#include <string>
#include <vector>

#include "app/api/picture.hpp"
#include "app/scene/camera.hpp"

namespace zeroset {

struct Sweep {
    std::string parameter;
    double from = 0;
    double to = 1;
    bool operator==(const Sweep&) const = default;
};

inline constexpr int max_frames = 100000;
inline constexpr int max_frames_per_second = 240;

struct Animation {
    bool turntable = false;  // One full turn about the camera's `up`, through its target.
    std::vector<Sweep> sweeps = {};
    int frames = 120;
    int frames_per_second = 30;
    bool operator==(const Animation&) const = default;
};

// The scene at `time`, from 0 at the first frame to 1 at the last. Sweeps reach their end at the last frame, while
// the turntable stops one frame short of a full turn, so that it loops. Throws InputError for an unknown parameter.
Scene scene_at(const Scene& scene, const Animation& animation, double time);
Scene scene_of_frame(const Scene& scene, const Animation& animation, int frame);  // Counted from 0.

// Throws InputError for a length or a rate out of range, or a last frame that cannot be drawn.
void check_animation(const Scene& scene, const Animation& animation, const std::stop_token& stop = {});

// Throws InputError for a sweep of a parameter that no formula depends on.
void require_used(const Scene& scene, const std::vector<Sweep>& sweeps);

// By its ending, `path` is a film (.mp4 or .gif, through ffmpeg) or names numbered pictures: turn.png gives
// turn-0000.png and so on, turn%02d.png gives turn00.png, and a path with no ending is a folder for 0000.png.
// A film in MP4 has its sides rounded up to even numbers. A GIF of more than 50 frames a second gets fewer frames
// in the same time. Throws like export_picture.
ExportReport export_animation(Renderer& renderer, const Study& study, const Animation& animation,
                              const std::string& path, const PictureOptions& options, const Progress& progress = {});

}  // namespace zeroset
