#pragma once

#include "app/geometry/mesh/box_tree.hpp"
#include "app/geometry/mesh/polylines.hpp"
#include "app/geometry/precise_surface.hpp"
#include "app/geometry/workers.hpp"

namespace zeroset::geometry::mesh {

// A surface's singular locus as a graph of points, with a ball around each. No subdivision ends inside the balls, so
// the sheet is cut off at them, and joined to the graph.
class Skeleton {
public:
    struct Joint {
        // A hub is a special point of the curves. Its ball reaches out to where their own balls can keep apart.
        enum class Kind { node, point, curve, hub };
        Vec3 center;
        Kind kind;
        bool bare;  // Its ball ends the subdivision, but no sheet.
        double radius;
        double most_radius;
        double clearance = 0;              // From the bounds.
        std::vector<int> neighbours = {};  // Along curves.
    };

    Skeleton(const SingularLocus& locus, const Space& space, const PreciseSurface& precise, const Level& level,
             Workers& workers);

    const std::vector<Joint>& joints() const { return joints_; }
    bool hides(const Vec3& center, double reach) const;         // This ball lies well inside one of its own.
    bool joins_inside(const Vec3& center, double reach) const;  // It meets one that reaches inside the bounds.
    Reading outside(const Vec3& point) const;                   // Of the balls that end sheets; exact only near them.
    int nearest(const Vec3& point) const;                       // Of the joints that end sheets.
    std::vector<int> path(int from, int to) const;              // With both ends, which are all if no curve joins them.

    bool is_near_curve(const Vec3& point) const;               // It lies in the ball of a curve's joint, or of a hub.
    bool is_near_hub(const Vec3& center, double reach) const;  // It may come to meet one that reaches inside.

    // Grows the balls over nearby cubes that stay undecided: sheets that touch part too slowly to be told apart.
    // `at_any_cost` lets those of different curves grow into each other.
    void swallow(const std::vector<Vec3>& centers, double reach, bool at_any_cost);
    // Once the balls have grown: the joints inside a hub's ball give way to it, and end no sheet any more.
    void gather_into_hubs();

private:
    void add_curves(const std::vector<Polyline>& curves, bool bare, const Field& field);
    std::vector<Vec3> unlisted_special_points(const std::vector<SpecialPoint>& listed, const Level& level) const;
    void add_hubs(const SingularLocus& locus, const Space& space, const Level& level);
    int nearest_hub(const Vec3& point) const;  // By its ball, or -1.
    void index();

    std::vector<Joint> joints_;
    std::vector<int> hubs_;
    BoxTree balls_;
};

}  // namespace zeroset::geometry::mesh
