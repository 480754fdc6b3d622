#pragma once

#include <utility>
#include <vector>

#include "app/geometry/sieve.hpp"
#include "app/geometry/singular/findings.hpp"
#include "app/geometry/subdivision.hpp"

namespace zeroset::geometry::singular {

// Thrown when the tolerance for rounded constants exceeds f itself on a large box, so that all of it would be singular.
struct Swamped : std::exception {};

struct Sector {
    Box box;
    std::vector<std::pair<int, int>> falling = {};  // Only where the first coordinate is at least the second.
};

// One thread's turn. Halves boxes until each is empty, holds one node, or lies where a known point or curve leaves room
// for nothing else. A box that it gives up is recorded as a doubt.
class BoxSearch final : BoxJudge {
public:
    BoxSearch(const SearchSpace& space, const Sector& sector, const Findings& findings)
        : space_(space), sector_(sector), findings_(findings) {}

    Harvest run(std::vector<Patch>& patches);

private:
    bool wants(const Patch& patch) override;
    bool settles(Patch& patch) override;
    void spend(const Patch& patch, long work);
    bool is_cleared(const Box& box) const;
    bool has_had_its_share(const Patch& patch) const;
    bool formula_rules_out(const Box& box);
    bool settles_lone_critical_point(const Patch& patch);
    bool settles_valley(Patch& patch);
    bool probe(const Patch& patch);
    bool clear_beside_curve(const Patch& patch, const Vec3& point, const Findings::Foot& foot);
    bool suspect_special_point(const Patch& patch, const Vec3& near, double distance);
    bool is_well_inside_cleared(const Vec3& point) const;

    const SearchSpace& space_;
    const Sector& sector_;
    const Findings& findings_;
    Harvest harvest_;
    Sieve sieve_;
    long work_ = 0;
    long formula_credit_ = 100;
    int boxes_until_probe_ = 0;
    int patience_ = 8;  // Doubles with each probe that finds nothing new.
};

}  // namespace zeroset::geometry::singular
