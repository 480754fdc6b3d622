#pragma once

#include <deque>

#include "app/geometry/singular/findings.hpp"
#include "app/geometry/singular/sieve.hpp"

namespace zeroset::singular {

// Thrown when the tolerance for rounded constants exceeds f itself on a large box, so that all of it would be singular.
struct Swamped : std::exception {};

struct Sector {
    Box box;
    std::vector<std::pair<int, int>> falling = {};  // Only where the first coordinate is at least the second.
};

// Halves boxes until each is empty, holds one known node, or is small enough to hand to Newton's method.
class Subdivision {
public:
    Subdivision(const PreciseSurface& surface, const Region& region, const Deadline& deadline, bool bare_only,
                Findings& findings)
        : surface_(surface), region_(region), deadline_(deadline), bare_only_(bare_only), findings_(findings) {}

    void search(const Sector& sector);
    // False if a whole sheet was singular, as when rounding hides a repeated factor. No list can describe that.
    bool is_complete() const { return complete_; }

private:
    void visit(Patch& patch);
    bool is_wanted(const Box& box) const;
    bool settles(Patch& patch);
    bool formula_rules_out(const Box& box);
    bool settles_lone_critical_point(const Patch& patch);
    bool valley_misses_zero(const Patch& patch);
    bool settles_by_descent(const Patch& patch);

    const PreciseSurface& surface_;
    const Region& region_;
    const Deadline& deadline_;
    bool bare_only_;
    Findings& findings_;
    Sector sector_;
    Sieve sieve_;
    std::deque<std::array<Patch, 2>> halves_;  // By level, so that their memory is used again.
    int allowance_ = 0;                        // Boxes left for what is inside the current small box.
    long formula_credit_ = 100;
    bool complete_ = true;
};

}  // namespace zeroset::singular
