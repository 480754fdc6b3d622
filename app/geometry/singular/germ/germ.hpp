#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "app/geometry/precise_surface.hpp"

namespace zeroset::geometry::singular {

// What f is like at a critical point, whatever the coordinates. Lengths are in the region's units.
struct Germ {
    enum class OnCurve { other, pinch, triple };

    Vec3 position{0};
    bool singular = true;  // f is 0 there.
    int multiplicity = 2;
    int corank = 0;
    bool isolated = false;           // Shown to be, among complex points too.
    std::optional<int> milnor = {};  // This and the names are left out if rounded constants leave them in doubt.
    std::string type = {};
    std::string real_form = {};
    bool bare = false;  // Known only with the real form.
    OnCurve on_curve = OnCurve::other;
    double radius = 0;      // No other critical point is nearer, but for the curves through it.
    double steadiness = 0;  // About how far along a curve its cross-section stays what it is.
};

// Finds the exact place and the kind of a critical point from a rough place. The two depend on each other: what is
// taken to be 0 there gives equations for a better place, where fewer numbers may be 0. Threads may share a reader.
class GermReader {
public:
    // One look at a point may take `most_work` products of two numbers, each about a microsecond.
    GermReader(const PreciseSurface& surface, const Deadline& deadline, long most_work)
        : surface_(surface), deadline_(deadline), most_work_(most_work) {}

    // Each gives nothing if the place does not settle.
    std::optional<Germ> point(const Vec3& near) const;
    // The plane curve in which a plane across a singular curve meets the surface. A rough one is quicker, and does not
    // tell a faint value of f from 0.
    enum class Care { rough, full };
    std::optional<Germ> section(const Vec3& near, const Vec3& tangent, Care care) const;
    // The most degenerate point of a curve within about `distance`.
    std::optional<Germ> special_point(const Vec3& near, double distance) const;

private:
    struct Plan;
    class Refinement;

    const PreciseSurface& twin() const;

    const PreciseSurface& surface_;
    const Deadline& deadline_;
    long most_work_;
    mutable std::mutex twin_mutex_;
    mutable std::unique_ptr<PreciseSurface> twin_;
};

}  // namespace zeroset::geometry::singular
