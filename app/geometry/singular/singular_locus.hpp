#pragma once

#include <algorithm>
#include <chrono>
#include <stop_token>
#include <vector>

#include "app/scene/model.hpp"

namespace zeroset {

// Positions are in the scene's coordinates.
struct SingularPoint {
    int surface = 0;
    Vec3 position{0};
    int multiplicity = 2;
    bool node = false;  // An ordinary double point.
    bool bare = false;  // No sheet passes through it.
};

struct SingularCurve {
    int surface = 0;
    std::vector<Vec3> polyline;
    std::vector<bool> bare;  // For each segment: no sheet passes through it.

    bool has_bare_part() const { return std::find(bare.begin(), bare.end(), true) != bare.end(); }
};

struct SingularLocus {
    bool complete = true;
    std::vector<SingularPoint> points;
    std::vector<SingularCurve> curves;
};

struct LocusSearch {
    std::chrono::duration<double> budget{20};
    bool bare_only = false;     // Only the parts without area are wanted, which is often far less work.
    std::stop_token stop = {};  // Ends the search by throwing Cancelled.
};

// The real singular locus of each surface's square-free part, inside the clip region.
SingularLocus find_singular_locus(const Model& model, const Scene& scene, const LocusSearch& search = {});

}  // namespace zeroset
