#include "app/geometry/curves/knots.hpp"

#include <algorithm>

#include "app/geometry/curves/point_grid.hpp"

namespace zeroset::geometry::curves {
namespace {

class KnotSearch {
public:
    KnotSearch(const PreciseSystem& system, const Sweep& sweep, const Grain& grain, Knots& knots)
        : system_(system),
          leaves_(sweep.leaves),
          grain_(grain),
          knots_(knots),
          neighbours_(2 * grain.leaf, leaves_),
          hubs_(grain.hub()),
          beads_(grain.spacing()) {}

    void find_hubs() {
        const double stride = 2 * grain_.hub();
        PointGrid tried(stride);
        for (const Vec3& leaf : leaves_) {
            if (tried.covers(leaf)) continue;
            tried.add(leaf);
            const std::optional<Vec3> hub = system_.find_singular_zero(leaf, grain_.leaf, 2 * stride);
            if (!hub || hubs_.covers(*hub)) continue;
            knots_.hubs.push_back(*hub);
            hubs_.add(*hub);
            tried.add(*hub);
        }
    }

    void find_beads() {
        PointGrid taken(grain_.leaf / 2);
        for (const Vec3& leaf : leaves_) {
            if (hubs_.covers(leaf) || beads_.covers(leaf)) continue;
            const std::optional<Vec3> bead = system_.find_zero(leaf, grain_.leaf, 2 * grain_.leaf);
            if (!bead || !is_in_leaf(*bead) || taken.covers(*bead) || hubs_.covers(*bead)) continue;
            add_bead(*bead);
            taken.add(*bead);
        }
    }

    // A cluster of leaves in which no point was found is searched again, with far smaller boxes.
    void settle_the_rest() {
        std::vector<bool> seen(leaves_.size());
        for (int first = 0; first < std::ssize(leaves_); ++first) {
            if (seen[first]) continue;
            seen[first] = true;
            std::vector<int> cluster{first};
            for (std::size_t i = 0; i < cluster.size(); ++i) {
                for (const int next : neighbours_.near(leaves_[cluster[i]])) {
                    if (!seen[next]) cluster.push_back(next);
                    seen[next] = true;
                }
            }
            const auto has_point = [&](int leaf) {
                return hubs_.covers(leaves_[leaf]) || beads_.covers(leaves_[leaf]);
            };
            if (std::ranges::any_of(cluster, has_point)) continue;
            for (const int leaf : cluster) {
                if (!has_point(leaf)) look_closer(leaves_[leaf]);
            }
        }
    }

private:
    // Elsewhere, the arcs have it already.
    bool is_in_leaf(const Vec3& point) const {
        return std::ranges::any_of(neighbours_.near(point), [&](int leaf) {
            return glm::all(glm::lessThanEqual(glm::abs(point - leaves_[leaf]), Vec3{0.501 * grain_.leaf}));
        });
    }

    void add_bead(const Vec3& point) {
        knots_.beads.push_back(point);
        beads_.add(point);
    }

    void look_closer(const Vec3& leaf) {
        // Boxes any smaller would have centres that doubles cannot hold.
        constexpr double finest = 0x1p-40;
        Sweep closer;
        sweep_box(system_, {leaf, Vec3{grain_.leaf / 2}}, {finest}, {.leaves = 0, .arcs = 0, .boxes = 20'000}, closer);
        std::optional<Vec3> point;
        if (!closer.arcs.empty()) point = closer.arcs[0][0];
        if (!closer.leaves.empty()) point = system_.find_zero(closer.leaves[0], finest, grain_.leaf);
        if (point) {
            add_bead(*point);
        } else if (closer.end != Sweep::End::finished) {
            knots_.unsettled.push_back(leaf);
        }
    }

    const PreciseSystem& system_;
    const std::vector<Vec3>& leaves_;
    Grain grain_;
    Knots& knots_;
    PointGrid neighbours_;
    PointGrid hubs_;
    PointGrid beads_;
};

}  // namespace

void find_knots(const PreciseSystem& system, const Sweep& sweep, const Grain& grain, Knots& knots) {
    KnotSearch search{system, sweep, grain, knots};
    search.find_hubs();
    search.find_beads();
    search.settle_the_rest();
}

}  // namespace zeroset::geometry::curves
