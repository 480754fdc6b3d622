#include "app/geometry/singular/box_search.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

#include "app/geometry/singular/descent.hpp"
#include "app/geometry/singular/local_shape.hpp"

namespace zeroset::geometry::singular {
namespace {

// Three levels halve a box along every axis.
constexpr int large_level = 3 * 5;
constexpr int curve_level = 3 * 8;     // From here on, boxes next to a known curve are dropped.
constexpr int descent_level = 3 * 10;  // Boxes that last this long start Newton's method.
constexpr int deepest_level = 3 * 40;
constexpr int boxes_after_descent = 1500;

// Points across a valley's floor that reach a little beyond the patch, in the frame of its Hessian.
const std::vector<Vec3>& floor_probes(int steep_directions) {
    static const std::vector<Vec3> on_curve{{0, 0, 0}, {0, 0, 1.6}, {0, 0, -1.6}, {0, 0, 0.7}, {0, 0, -0.9}};
    static const std::vector<Vec3> on_sheet{
        {0, 0, 0},   {0, 1.3, 1.3}, {0, -1.3, -1.3}, {0, 1.3, -1.3}, {0, -1.3, 1.3},  {0, 1.6, 0},   {0, -1.6, 0},
        {0, 0, 1.6}, {0, 0, -1.6},  {0, 0.7, 0.4},   {0, -0.4, 0.7}, {0, -0.7, -0.4}, {0, 0.4, -0.7}};
    return steep_directions == 2 ? on_curve : on_sheet;
}

// Whether values keep one sign and stay within a factor of 5. Those of a quadratic with a zero among the probes do not.
class Evenness {
public:
    bool admits(Magnitude value) {
        low_ = std::min(low_.value_or(value), value);
        high_ = std::max(high_.value_or(value), value);
        return (*low_ > 0 && *high_ < 5 * *low_) || (*high_ < 0 && *low_ > 5 * *high_);
    }

private:
    std::optional<Magnitude> low_, high_;
};

}  // namespace

void BoxSearch::search(const Sector& sector) {
    sector_ = sector;
    subdivision_.walk(sector.box, *this);
}

bool BoxSearch::wants(const Patch& patch) {
    const Box& box = patch.box;
    for (const auto& [larger, smaller] : sector_.falling) {
        if (box.center[larger] + box.half[larger] < box.center[smaller] - box.half[smaller]) return false;
    }
    if (patch.level > descent_level && allowance_ <= 0) return false;
    // Expanding costs far more than trying the formula.
    return !(patch.needs_expanding() && surface_.formula_rules_out(box));
}

bool BoxSearch::settles(Patch& patch) {
    const Sieve::Verdict verdict = sieve_.sift(patch, bare_only_);
    if (verdict == Sieve::Verdict::empty) return true;
    if (verdict == Sieve::Verdict::one_critical_point_at_most && settles_lone_critical_point(patch)) return true;
    if (formula_rules_out(patch.box)) return true;
    if (patch.level <= large_level && patch.value_error > patch.variation && surface_.has_rounded_constants()) {
        throw Swamped{};
    }
    if (patch.level >= curve_level && findings_.near_curves().covers(patch.box.center)) return true;
    if (patch.level >= descent_level && findings_.explains(patch.box.center)) return true;
    if (patch.level % 3 == 0 && patch.level >= 9 && valley_misses_zero(patch)) return true;
    if (patch.level == descent_level) {
        allowance_ = boxes_after_descent;
        return settles_by_descent(patch);
    }
    if (patch.level > descent_level && (--allowance_ == 0 || patch.level == deepest_level)) {
        settles_by_descent(patch);
        return true;
    }
    return false;
}

// On some formulas this test does nearly all the work and on others none, so it runs as long as it keeps succeeding.
bool BoxSearch::formula_rules_out(const Box& box) {
    if (--formula_credit_ < 0 && formula_credit_ % 32 != 0) return false;
    if (!surface_.formula_rules_out(box)) return false;
    formula_credit_ = std::clamp(formula_credit_, 0L, 100L) + 5;
    return true;
}

bool BoxSearch::settles_lone_critical_point(const Patch& patch) {
    const Vec3& bends = sieve_.hessian().values;
    if (bare_only_ && (bends[0] * bends[1] < 0 || bends[0] * bends[2] < 0)) return true;
    Vec3 point{0};
    const std::optional<double> value = patch.descend(point, {});
    if (!value || std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) > 1.001) return false;
    if (std::abs(*value) > 4 * patch.value_error + 1e-12 * patch.variation) return true;
    const Sample critical = descend(surface_, patch.to_region(point), {.reach = glm::length(patch.box.half)});
    if (critical.is_singular()) findings_.add_node(critical);
    return critical.is_singular() || critical.sign() != 0;
}

// Near a sheet or curve of near misses, bounds would need boxes as thin as the miss. Probing the floor does not.
bool BoxSearch::valley_misses_zero(const Patch& patch) {
    const std::optional<Directions> valley = sieve_.valley();
    if (!valley) return false;
    const std::vector<Vec3>& probes = floor_probes(valley->count);
    std::vector<Vec3> too_faint;
    Evenness floor;
    for (const Vec3& probe : probes) {
        Vec3 point = valley->frame * probe;
        const std::optional<double> value = patch.descend(point, *valley);
        if (!value) return false;
        if (std::abs(*value) < 16 * patch.value_error) {
            too_faint.push_back(patch.to_region(point));
            if (findings_.near_curves().is_near(too_faint.back(), chord_tolerance)) return false;
        } else if (!floor.admits(*value * patch.unit)) {
            return false;
        }
    }
    std::size_t zeros = 0;
    for (const Vec3& point : too_faint) {
        const Sample sample = descend(surface_, point, {*valley, patch.box.half.x});
        const bool may_be_sheet = valley->count == 1 && patch.level <= large_level + 3;
        if (sample.sign() == 0 && may_be_sheet) {
            ++zeros;
        } else if (sample.sign() == 0 || !floor.admits(sample.value)) {
            return false;
        }
    }
    if (zeros == probes.size()) complete_ = false;
    return zeros == 0 || zeros == probes.size();
}

bool BoxSearch::settles_by_descent(const Patch& patch) {
    const Sample found = descend(surface_, patch.box.center, {.reach = 32 * patch.box.half.x});
    if (!found.is_singular()) return false;
    if (!findings_.explains(found.position) && is_ordinary(surface_, found, 3)) {
        findings_.add_node(found);
        return false;
    }
    findings_.add_degenerate(found, patch.box.center);
    return true;
}

}  // namespace zeroset::geometry::singular
