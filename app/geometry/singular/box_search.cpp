#include "app/geometry/singular/box_search.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

#include "app/geometry/singular/descent.hpp"
#include "app/geometry/singular/valley.hpp"

namespace zeroset::geometry::singular {
namespace {

// Three levels halve a box along every axis.
constexpr int valley_level = 3 * 3;
constexpr int large_level = 3 * 5;
constexpr int small_level = 3 * 8;   // From here on, the work is limited.
constexpr int probe_level = 3 * 10;  // Boxes that last this long start Newton's method.
constexpr int deepest_level = 3 * 42;

// Work is counted in boxes, of which these steps take about as long as so many.
constexpr long patch_valley_work = 10;
constexpr long precise_work = 100;
constexpr long germ_work = 600;
constexpr long work_of_turn = 4000;

}  // namespace

Harvest BoxSearch::run(std::vector<Patch>& patches) {
    Subdivision subdivision{space_.surface, space_.region, space_.deadline};
    try {
        for (Patch& patch : patches) subdivision.walk(patch, *this);
    } catch (const OutOfTime&) {
        harvest_.out_of_time = true;
    }
    return std::move(harvest_);
}

bool BoxSearch::wants(const Patch& patch) {
    const Box& box = patch.box;
    for (const auto& [larger, smaller] : sector_.falling) {
        if (box.center[larger] + box.half[larger] < box.center[smaller] - box.half[smaller]) return false;
    }
    if (harvest_.seed || harvest_.suspect || work_ >= work_of_turn) {
        harvest_.left.push_back(patch);
        return false;
    }
    // Expanding costs far more than trying the formula.
    return !(patch.needs_expanding() && (is_cleared(box) || space_.surface.formula_rules_out(box)));
}

bool BoxSearch::settles(Patch& patch) {
    spend(patch, 1);
    const Sieve::Verdict verdict = sieve_.sift(patch, space_.bare_only);
    if (verdict == Sieve::Verdict::empty) return true;
    if (verdict == Sieve::Verdict::one_critical_point_at_most && settles_lone_critical_point(patch)) return true;
    if (is_cleared(patch.box) || formula_rules_out(patch.box)) return true;
    if (patch.level <= large_level && patch.value_error > patch.variation && space_.surface.has_long_decimals()) {
        throw Swamped{};
    }
    // A picture does not need what lies right beside a curve.
    if (space_.bare_only && patch.level >= small_level && findings_.near_curves().covers(patch.box.center)) return true;
    if (patch.level % 3 != 0) return false;
    if (patch.level >= valley_level && settles_valley(patch)) return true;
    if (patch.level >= probe_level && !harvest_.seed && --boxes_until_probe_ < 0) {
        patience_ = probe(patch) ? 4 : 2 * patience_;
        boxes_until_probe_ = patience_;
        if (is_cleared(patch.box)) return true;
    }
    if (patch.level < probe_level || harvest_.seed || (patch.level < deepest_level && !has_had_its_share(patch))) {
        return false;
    }
    harvest_.doubts.push_back(patch.box.center);
    return true;
}

void BoxSearch::spend(const Patch& patch, long work) {
    work_ += work;
    if (patch.level >= probe_level) harvest_.work[place_of(patch.box.center, patch.level / 3)] += work;
}

bool BoxSearch::has_had_its_share(const Patch& patch) const {
    const Place place = place_of(patch.box.center, patch.level / 3);
    return harvest_.work.at(place) > findings_.work_left(place);
}

bool BoxSearch::is_cleared(const Box& box) const {
    const double reach = glm::length(box.half);
    const auto holds = [&](const Ball& ball) { return glm::distance(ball.center, box.center) + reach <= ball.radius; };
    return findings_.cleared().covers(box.center, reach) || std::ranges::any_of(harvest_.cleared, holds);
}

bool BoxSearch::is_well_inside_cleared(const Vec3& point) const {
    const auto holds = [&](const Ball& ball) { return glm::distance(ball.center, point) <= ball.radius / 2; };
    return findings_.cleared().covers_well(point) || std::ranges::any_of(harvest_.cleared, holds);
}

// On some formulas this test does nearly all the work and on others none, so it runs as long as it keeps succeeding.
bool BoxSearch::formula_rules_out(const Box& box) {
    if (--formula_credit_ < 0 && formula_credit_ % 32 != 0) return false;
    if (!space_.surface.formula_rules_out(box)) return false;
    formula_credit_ = std::clamp(formula_credit_, 0L, 100L) + 5;
    return true;
}

bool BoxSearch::settles_lone_critical_point(const Patch& patch) {
    const Vec3& bends = sieve_.hessian().values;
    if (space_.bare_only && (bends[0] * bends[1] < 0 || bends[0] * bends[2] < 0)) return true;
    Vec3 point{0};
    const std::optional<double> value = patch.descend(point, {});
    if (!value || std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) > 1.001) return false;
    if (std::abs(*value) > 4 * patch.value_error + 1e-12 * patch.variation) return true;
    spend(patch, precise_work);
    const Sample critical = descend(space_.surface, patch.to_region(point), {.reach = glm::length(patch.box.half)});
    if (critical.is_singular()) harvest_.nodes.push_back(critical);
    return critical.is_singular() || critical.sign() != 0;
}

bool BoxSearch::settles_valley(Patch& patch) {
    const std::optional<Directions> steep = sieve_.valley();
    if (!steep) return false;
    const Neighbourhoods& curves = findings_.near_curves();
    const bool is_sheet = steep->count == 1;
    const double reach = glm::length(patch.box.half);
    if (is_sheet && curves.is_near(patch.box.center, std::min(reach, Neighbourhoods::widest_query))) return false;
    const Valley valley{space_.surface, patch, *steep};
    const std::optional<Vec3> middle = valley.faint_middle();
    // The floor is one curve, so if a known curve runs along the valley, it is that one.
    if (!is_sheet && middle && curves.is_near(*middle, chord_tolerance)) {
        if (patch.box.half.x > 3 * chord_tolerance) return true;
        spend(patch, precise_work / 5);
        if (valley.is_zero_at(*middle)) return true;
    }
    const long effort = is_sheet ? 4 : 1;
    spend(patch, effort * patch_valley_work);
    Valley::Floor floor = valley.judge_from_patch();
    if (floor == Valley::Floor::faint && patch.is_worn()) {
        patch.expand(space_.surface);
        floor = valley.judge_from_patch();
    }
    if (floor != Valley::Floor::faint) return floor == Valley::Floor::clear;
    spend(patch, effort * precise_work);
    floor = valley.judge_precisely();
    if (floor != Valley::Floor::zero || !middle) return floor == Valley::Floor::clear;
    if (is_sheet) {
        // A whole sheet is singular, as when rounding hides a repeated factor. No list can describe that.
        if (patch.level > large_level + 3) return false;
        harvest_.doubts.push_back(patch.box.center);
        return true;
    }
    if (findings_.is_new(*middle)) {
        const Sample sample = descend(space_.surface, *middle, {*steep, patch.box.half.x});
        if (sample.is_singular()) harvest_.seed = sample;
    }
    return false;
}

// Looks for the singular point that keeps a box from being settled. True if that was not known yet.
bool BoxSearch::probe(const Patch& patch) {
    spend(patch, precise_work);
    const Sample found = descend(space_.surface, patch.box.center, {.reach = 32 * patch.box.half.x});
    if (!found.is_singular()) return false;
    if (findings_.is_new(found.position) && !is_well_inside_cleared(found.position)) {
        harvest_.seed = found;
        return true;
    }
    if (space_.bare_only) {
        harvest_.cleared.push_back({patch.box.center, narrow_halo});
        return true;
    }
    const std::optional<Findings::Foot> foot = findings_.curve_through(found.position);
    return foot && !is_well_inside_cleared(found.position) && clear_beside_curve(patch, found.position, *foot);
}

bool BoxSearch::clear_beside_curve(const Patch& patch, const Vec3& point, const Findings::Foot& foot) {
    constexpr double suspiciously_unsteady = 1.0 / 64;
    spend(patch, germ_work);
    const std::optional<Germ> section = space_.reader.section(point, foot.tangent, GermReader::Care::rough);
    const bool is_usual = section && section->singular && (!foot.milnor || section->milnor == foot.milnor);
    if (!is_usual) return suspect_special_point(patch, point, 1e-6);
    harvest_.cleared.push_back({section->position, section->radius});
    if (section->steadiness < suspiciously_unsteady) {
        suspect_special_point(patch, section->position, 2 * section->steadiness);
    }
    return true;
}

bool BoxSearch::suspect_special_point(const Patch& patch, const Vec3& near, double distance) {
    if (!findings_.is_worth_examining({near, distance})) return false;
    spend(patch, 2 * germ_work);
    harvest_.suspect = {near, distance};
    return true;
}

}  // namespace zeroset::geometry::singular
