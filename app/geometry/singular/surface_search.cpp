#include "app/geometry/singular/surface_search.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "app/algebra/limits.hpp"
#include "app/geometry/singular/box_search.hpp"
#include "app/geometry/workers.hpp"

namespace zeroset::geometry::singular {
namespace {

// A little larger than the region and off its centre, so that planes of symmetry are not where boxes meet.
const Box whole_cube{{0x1.73p-7, 0x1.19p-6, -0x1.85p-8}, Vec3{0x1.08p0}};

// A part of the cube whose images cover the region, under the symmetries that f and the region share.
Sector fundamental_sector(const PreciseSurface& surface, const Region& region) {
    Sector sector{whole_cube};
    if (!region.has_cubic_symmetry()) return sector;
    for (int axis = 0; axis < 3; ++axis) {
        if (!surface.is_mirror_symmetric(axis)) continue;
        sector.box.half[axis] /= 2;
        sector.box.center[axis] = 0.5 + sector.box.center[axis] / 4;
    }
    if (surface.is_unchanged_by({1, 0, 2})) sector.falling.emplace_back(0, 1);
    if (surface.is_unchanged_by({2, 1, 0})) sector.falling.emplace_back(0, 2);
    if (surface.is_unchanged_by({0, 2, 1})) sector.falling.emplace_back(1, 2);
    if (sector.falling.empty() && surface.is_unchanged_by({1, 2, 0})) sector.falling = {{0, 1}, {0, 2}};
    return sector;
}

using Task = std::vector<Patch>;

// What a task has left, smallest box first, as new tasks. The small boxes lie close together and stay with one thread,
// so that what it learns of a place is not worked out twice.
void hand_out(std::vector<Patch> left, std::vector<Task>& stack) {
    for (int large = 0; large < 4 && left.size() > 1; ++large) {
        stack.emplace_back().push_back(std::move(left.back()));
        left.pop_back();
    }
    if (!left.empty()) stack.push_back(std::move(left));
}

// In each round, the threads do a fixed amount of work on each of some tasks, and only read the findings. Their
// harvests are then added in the tasks' order. So the result does not depend on which thread was the quicker.
void search_in_rounds(const SearchSpace& space, const Sector& sector, Findings& findings) {
    constexpr std::size_t tasks_in_round = 256;
    std::vector<Task> stack{Task(1)};
    stack[0][0].box = sector.box;
    stack[0][0].expand(space.surface);
    std::optional<Workers> workers;
    while (!stack.empty()) {
        std::vector<Harvest> harvests(std::min(stack.size(), tasks_in_round));
        const std::size_t first = stack.size() - harvests.size();
        const auto work = [&](int i) { harvests[i] = BoxSearch{space, sector, findings}.run(stack[first + i]); };
        if (harvests.size() == 1) {
            work(0);
        } else {
            if (!workers) workers.emplace(space.deadline.stop);
            workers->for_each(harvests.size(), 1, work);
        }
        stack.resize(first);
        for (const Harvest& harvest : harvests) findings.add(harvest);
        for (Harvest& harvest : harvests) {
            if (harvest.out_of_time) throw OutOfTime{};
            if (harvest.seed) findings.follow(*harvest.seed);
            if (harvest.suspect) findings.examine(*harvest.suspect);
            hand_out(std::move(harvest.left), stack);
        }
    }
}

void search(const SurfaceSearch& how, const Polynomial& polynomial, WrittenForm written, SingularLocus& locus) {
    const PreciseSurface surface{polynomial, std::move(written), how.region, how.deadline};
    const GermReader reader{surface, how.deadline, how.bare_only ? 30'000 : 1'000'000};
    const SearchSpace space{surface, how.region, how.deadline, reader, how.bare_only};
    Findings findings{space};
    try {
        // Most surfaces have no bare parts, and most famous ones are symmetric: a part of the cube shows it.
        const Sector first = how.bare_only ? fundamental_sector(surface, how.region) : Sector{whole_cube};
        search_in_rounds(space, first, findings);
        const bool was_part = first.box.half != whole_cube.half || !first.falling.empty();
        if (was_part && findings.may_have_bare_parts()) search_in_rounds(space, {whole_cube}, findings);
    } catch (const OutOfTime&) {
        locus.complete = false;
        locus.out_of_time = true;
    }
    locus.allows_for_rounding = locus.allows_for_rounding || surface.has_long_decimals();
    findings.report(how.index, locus);
}

void search_whole(const SurfaceSearch& how, const AlgebraicSurface& surface, SingularLocus& locus) {
    const Polynomial square_free = surface.odd.expanded * surface.even.expanded;
    if (square_free.degree() < 2) return;
    if (how.region.is_degenerate() || square_free.degree() > max_degree) {
        locus.complete = false;
        return;
    }
    for (const double tolerance : {constant_tolerance, 0.0}) {
        try {
            return search(how, square_free, {surface, tolerance}, locus);
        } catch (const Swamped&) {
            continue;
        } catch (const OutOfTime&) {
            locus.out_of_time = true;
            break;
        }
    }
    locus.complete = false;
}

// Where no factor has a bare part, their product has none, and the curves where they cross need no tracing.
bool may_have_bare_parts(const SurfaceSearch& how, const AlgebraicSurface& surface) {
    const std::vector<AlgebraicSurface> factors = components(surface, how.deadline.stop);
    if (factors.size() < 2) return true;
    return std::ranges::any_of(factors, [&](const AlgebraicSurface& factor) {
        SingularLocus own;
        search_whole(how, factor, own);
        return !own.complete || !own.points.empty() || !own.curves.empty();
    });
}

}  // namespace

void SurfaceSearch::run(const AlgebraicSurface& surface, SingularLocus& locus) const {
    if (!bare_only || may_have_bare_parts(*this, surface)) search_whole(*this, surface, locus);
}

}  // namespace zeroset::geometry::singular
