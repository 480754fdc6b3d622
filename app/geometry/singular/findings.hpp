#pragma once

#include <map>
#include <optional>
#include <vector>

#include "app/geometry/singular/harvest.hpp"
#include "app/geometry/singular/tracer.hpp"

namespace zeroset::geometry::singular {

// A search for bare parts alone does not look this close to a degenerate point or a curve.
inline constexpr double narrow_halo = 1.0 / 128;

Place place_of(const Vec3& point, int depth);

// The singular points and curves of one surface that are known so far.
class Findings {
public:
    explicit Findings(const SearchSpace& space) : space_(space), tracer_(space.surface, space.region, near_curves_) {}

    void add(const Harvest& harvest);
    // Traces the curve through a singular point, or finds that it is isolated and names it.
    void follow(const Sample& seed);
    void examine(const Ball& suspect);  // Looks for a curve's special point there.

    // Also where the cut or an inequality hides them.
    bool may_have_bare_parts() const { return has_bare_parts_; }
    const Neighbourhoods& near_curves() const { return near_curves_; }
    const Neighbourhoods& cleared() const { return cleared_; }
    bool is_new(const Vec3& singular_point) const;  // And near enough to the region to matter.
    bool is_worth_examining(const Ball& suspect) const;
    long work_left(const Place& place) const;

    struct Foot {
        Vec3 tangent;
        std::optional<int> milnor;  // Of the curve's usual cross-section.
    };
    std::optional<Foot> curve_through(const Vec3& point) const;

    void report(int surface, SingularLocus& locus) const;

private:
    struct Point {
        Vec3 position;
        SingularPoint result;
        std::optional<Germ> germ = {};
    };
    struct Curve {
        std::vector<SingularCurve> pieces;
        std::optional<Germ> section;
    };

    void add_point(Point point);
    void add_node(const Sample& node);
    void add_germ(const Germ& germ);
    void add_doubt(const Vec3& point);
    void add_isolated(const Sample& seed, std::optional<Germ> germ, double blur);
    void add_curve(const Trace& trace, const std::optional<Germ>& section);
    std::optional<Germ> usual_section(const Trace& trace) const;
    bool is_special(const Germ& germ) const;  // It lies on a curve, and is worse than the rest of that.
    // It only seems special: the curve is as bad on both sides, so it is not all of the kind that it was taken for.
    bool shows_other_kind(const Germ& germ) const;
    void report(const Point& point, int surface, SingularLocus& locus) const;

    const SearchSpace& space_;
    Neighbourhoods near_points_;
    Neighbourhoods near_curves_;
    Neighbourhoods near_doubts_;
    Neighbourhoods cleared_;
    Tracer tracer_;
    std::vector<Point> points_;
    std::vector<Curve> curves_;
    std::vector<Vec3> doubts_;
    std::vector<Ball> special_balls_;  // Cleared around the curves' special points.
    std::vector<Ball> futile_suspects_;
    std::map<Place, long> work_;
    std::map<Place, long> points_in_cell_;  // At depth 0.
    bool has_bare_parts_ = false;
};

}  // namespace zeroset::geometry::singular
