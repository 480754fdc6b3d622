#pragma once

#include <array>
#include <memory>
#include <optional>

#include "app/render/frame_timer.hpp"
#include "tests/exact/harness.hpp"

namespace zeroset::bench {

inline constexpr std::array baseline_names{"One tensor", "Per-ray", "March", "cuBLAS product", "Clear"};

struct Measurement {
    FrameTiming timing;                 // Its stages add up to the time in kernels.
    std::optional<exact::Audit> audit;  // Nothing for a baseline that draws no picture.
};

// The other ways to draw one scene on the GPU. Making them compiles their kernels, on any thread.
class Baselines {
public:
    explicit Baselines(const exact::Subject& subject);
    ~Baselines();

    // In the order of baseline_names; nothing for one that cannot hold the scene.
    std::vector<std::optional<Measurement>> measure(const TimingPlan& plan, int judged_pixels) const;
    // The per-ray method, with a ray to each of light_places and one to the sky from every pixel.
    FrameTiming time_lit(const TimingPlan& plan) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace zeroset::bench
