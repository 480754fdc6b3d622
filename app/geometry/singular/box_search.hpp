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

// Halves boxes until each is empty, holds one known node, or is small enough to hand to Newton's method.
class BoxSearch final : BoxJudge {
public:
    BoxSearch(const PreciseSurface& surface, const Region& region, const Deadline& deadline, bool bare_only,
              Findings& findings)
        : surface_(surface), subdivision_(surface, region, deadline), bare_only_(bare_only), findings_(findings) {}

    void search(const Sector& sector);
    // False if a whole sheet was singular, as when rounding hides a repeated factor. No list can describe that.
    bool is_complete() const { return complete_; }

private:
    bool wants(const Patch& patch) override;
    bool settles(Patch& patch) override;
    bool formula_rules_out(const Box& box);
    bool settles_lone_critical_point(const Patch& patch);
    bool valley_misses_zero(const Patch& patch);
    bool settles_by_descent(const Patch& patch);

    const PreciseSurface& surface_;
    Subdivision subdivision_;
    bool bare_only_;
    Findings& findings_;
    Sector sector_;
    Sieve sieve_;
    int allowance_ = 0;  // Boxes left for what is inside the current small box.
    long formula_credit_ = 100;
    bool complete_ = true;
};

}  // namespace zeroset::geometry::singular
