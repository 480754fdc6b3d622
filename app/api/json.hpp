#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/geometry/singular/singular_locus.hpp"
#include "app/render/autotune.hpp"
#include "app/render/frame_timer.hpp"

// What --json prints. It is in one file because the library is slow to compile.
namespace zeroset {

struct BenchResult {
    std::string scene;
    TimingPlan plan;
    FrameTiming timing;
    std::optional<TuningSweep> sweep;
};

std::string check_json(const Scene& scene, const Model& model);
std::string bench_json(const std::vector<BenchResult>& results, const BackendInfo& backend);
std::string singularities_json(const SingularLocus& locus, const Clip& clip);

}  // namespace zeroset
