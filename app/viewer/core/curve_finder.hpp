#pragma once

#include <optional>

#include "app/api/study.hpp"
#include "app/viewer/core/worker.hpp"

namespace zeroset::viewer {

// Keeps the traced curves in step with the scene, in the background. The last ones stay until new ones are ready.
class CurveFinder {
public:
    explicit CurveFinder(const Wake& wake) : worker_{wake} {}
    // `built` holds the model of `scene`. Returns whether new curves have come that are incomplete.
    bool follow(const Study& built, const Scene& scene);

    bool busy() const { return worker_.busy(); }
    const TracedCurves& curves() const { return curves_; }

private:
    std::optional<Scene> sought_;  // By the running search, or else by the last one. Nothing once that is unwanted.
    TracedCurves curves_;
    Worker worker_;
};

}  // namespace zeroset::viewer
