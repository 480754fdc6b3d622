#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "app/scene/model.hpp"

namespace zeroset {

// Positions are in the scene's coordinates. What could not be settled is left empty.
struct SingularPoint {
    int surface = 0;
    Vec3 position{0};
    int multiplicity = 2;
    bool node = false;               // An ordinary double point.
    bool bare = false;               // No sheet passes through it.
    std::optional<int> corank = {};  // Of the Hessian.
    std::optional<int> milnor = {};
    std::string type = {};       // "A1", "D4" or "E8". Empty also for a point that is not simple.
    std::string real_form = {};  // The type's normal form with the point's signs, such as "x^2 + y^2 - z^4".
};

struct SingularCurve {
    int surface = 0;
    std::vector<Vec3> polyline;
    std::vector<bool> bare;  // For each segment: no sheet passes through it.
    // Of the plane curve that a plane across it cuts from the surface: "A1" for a double curve, "A2" for a cuspidal
    // edge.
    std::string type = {};
    std::optional<int> multiplicity = {};

    bool has_bare_part() const { return std::find(bare.begin(), bare.end(), true) != bare.end(); }
};

// Where the surface is more singular than along the rest of a curve.
struct SpecialPoint {
    enum class Kind { pinch, triple, other };
    int surface = 0;
    Vec3 position{0};
    Kind kind = Kind::other;
    int multiplicity = 2;
};

struct SingularParts {
    std::vector<SingularPoint> points;
    std::vector<SingularCurve> curves;
    std::vector<SpecialPoint> special_points;
    std::vector<Vec3> unsettled;  // Places near which something may be missing or misjudged.
};

struct SingularLocus : SingularParts {
    bool complete = true;  // The search ended in time, and left nothing unsettled.
    bool out_of_time = false;
    bool allows_for_rounding = false;  // Long decimals were taken as rounded, so a near miss may be listed.
    bool everywhere = false;
    SingularParts at_infinity;  // With unit directions for positions.
};

struct LocusSearch {
    std::chrono::duration<double> budget{20};
    bool bare_only = false;     // Only the parts without area are wanted, which is often far less work.
    bool everywhere = false;    // All of real projective space, in place of the clip region.
    std::stop_token stop = {};  // Ends the search by throwing Cancelled.
};

// The real singular locus of each surface's square-free part. It uses all cores, and does not depend on their number.
SingularLocus find_singular_locus(const Model& model, const Scene& scene, const LocusSearch& search = {});

}  // namespace zeroset
