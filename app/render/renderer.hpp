#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "app/base/size.hpp"
#include "app/compile/prepare.hpp"
#include "app/scene/model.hpp"
#include "kernels/tuning.hpp"

namespace zeroset {

// A line of constant width on screen, hidden by nearer sheets. With equal ends it is a dot.
struct Mark {
    Vec3 from{0};  // In the scene's coordinates.
    Vec3 to{0};
    Color color{1};
    double width = 3;            // Like a Curve's; see line_width_in_pixels().
    bool in_page_units = false;  // The width is in page units, whatever Scene::scale_lines and line_scale say.
    bool unlit = false;          // Of one flat colour, and not a lit tube.
    bool in_front = false;       // No sheet hides it.
    bool operator==(const Mark&) const = default;
};

struct Rows {
    int first = 0;
    int count = 0;
    bool operator==(const Rows&) const = default;
};

// What a pass spends on shadows and occlusion, if its scene has them.
enum class LightEffort { full, reduced, none };

// Where their rays start and what traces them; see kernels/light/lattice.hpp.
struct LightSampling {
    int stride = 0;              // Pixels from one origin to the next.
    int smoothing = 0;           // The reach of the mean over neighbouring origins, 0 to 2.
    bool exact = false;          // Through the formula, in place of world cells.
    bool smooths_twice = false;  // Only the scattered light of physical shading.
};

// One pass over a picture, or over some of its rows.
struct Frame {
    const Scene& scene;
    const Geometry& geometry;
    Size size;
    // The rows that the Target's buffers hold: a band of a large export. By default, all.
    std::optional<Rows> band = {};
    // The rows to draw now, within the band: a slice of a slow frame. By default, the whole band.
    std::optional<Rows> slice = {};
    // Pass `sample` of `sample_count`. Pass 0 goes through the pixels' centres. Each later pass over the same band
    // is averaged, in linear light, with those before it, and every pass leaves the average so far in the Target.
    int sample = 0;
    int sample_count = 1;
    std::span<const Mark> marks = {};
    // Shown like the scene's own points, but not where they are hidden; see marked_singular_points().
    std::span<const MarkedPoint> singular_points = {};
    bool transparent = false;  // Straight alpha in place of the background.
    bool show_work = false;    // Colour each pixel by the precision it took; see work_legend().
    bool time_stages = false;  // Fill FrameStats::stages, which costs a few microseconds.
    Tuning tuning = {};
    LightEffort light_effort = LightEffort::full;
    std::optional<LightSampling> light_sampling = {};  // By default, the renderer chooses.
    std::stop_token stop = {};                         // Ends the pass early by throwing Cancelled.
};

// Rows run from the top, without padding. Null buffers are not filled.
struct Target {
    std::uint32_t* pixels = nullptr;  // Bytes R, G, B, A. If null, the last pass still makes them in the back end.
    bool pixels_on_device = false;    // `pixels` is CUDA memory, such as a mapped pixel buffer.
    double* depth = nullptr;          // Host memory; distance along each ray, infinity for a miss.
    float* normals = nullptr;         // Host memory; three a pixel, 0 for a miss.
};

struct LegendEntry {
    std::string label;
    Color color;
};
std::vector<LegendEntry> work_legend();

enum class BackendChoice { automatic, cuda, cpu };

struct BackendInfo {
    bool cuda = false;
    std::string device;           // "NVIDIA H100 80GB HBM3", or "2 threads, AVX2".
    std::string fallback_reason;  // Why `automatic` chose the CPU; otherwise empty.
};

// The GPU failed during a pass, and the renderer now draws with the CPU. The passes so far are lost, and so is any CUDA
// memory of the caller's.
struct GpuLost : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Backend;

// Use one renderer from one thread at a time; only objection() may be called while another draws.
class Renderer {
public:
    explicit Renderer(BackendChoice choice);  // Throws std::runtime_error if `cuda` cannot be had.
    Renderer(std::unique_ptr<Backend> backend, bool may_fall_back);
    ~Renderer();

    const BackendInfo& info() const;
    // Why this back end cannot run with `tuning`, or nothing if it can. draw() throws that as an InputError.
    std::optional<std::string> objection(const Tuning& tuning) const;
    // Returns when the Target is filled. Allocates only when a frame needs more than any before it.
    // If the GPU fails, it throws GpuLost; or, where `cuda` was asked for, std::runtime_error, and stays with the GPU.
    FrameStats draw(const Frame& frame, const Target& target);

private:
    struct State;
    std::unique_ptr<State> state_;
};

// The nearest hit on the ray through a point of the picture, in pixels from its top left corner. Runs on the CPU.
std::optional<Vec3> pick(const Scene& scene, const Geometry& geometry, Size size, double x, double y);

}  // namespace zeroset
