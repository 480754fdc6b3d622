#include "app/geometry/singular/findings.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include "app/geometry/singular/descent.hpp"
#include "app/geometry/singular/local_shape.hpp"
#include "app/geometry/singular/one_kind.hpp"

namespace zeroset::geometry::singular {
namespace {

constexpr double wide_halo = 1.0 / 64;

// Around a very flat point, f stays within the tolerance for long decimals for some way, which traces like a short
// curve. Real algebraic curves have no loose ends.
constexpr double longest_blur = 0.125;

long count_at(const std::map<Place, long>& counts, const Place& place) {
    const auto found = counts.find(place);
    return found == counts.end() ? 0 : found->second;
}

// f changes sign around a point of odd multiplicity, and across a cusp.
bool may_be_bare(const Germ& germ) {
    return germ.multiplicity % 2 == 0 && !(germ.corank == 1 && germ.milnor && *germ.milnor % 2 == 0);
}

SpecialPoint::Kind special_kind(const Germ& germ) {
    if (germ.on_curve == Germ::OnCurve::pinch) return SpecialPoint::Kind::pinch;
    return germ.on_curve == Germ::OnCurve::triple ? SpecialPoint::Kind::triple : SpecialPoint::Kind::other;
}

}  // namespace

Place place_of(const Vec3& point, int depth) {
    const glm::ivec3 cell = glm::round(point * 32.0);
    return {{cell.x, cell.y, cell.z}, depth};
}

void Findings::add(const Harvest& harvest) {
    for (const Sample& node : harvest.nodes) add_node(node);
    for (const Ball& ball : harvest.cleared) cleared_.add(ball.center, ball.center, ball.radius);
    for (const Vec3& doubt : harvest.doubts) add_doubt(doubt);
    for (const auto& [place, work] : harvest.work) work_[place] += work;
}

// A place gets more work for each point that it has yielded, and less once the list is incomplete anyway.
long Findings::work_left(const Place& place) const {
    const long share = doubts_.empty() ? 100'000 : 5'000;
    return share + 5'000 * count_at(points_in_cell_, {place.cell, 0}) - count_at(work_, place);
}

bool Findings::is_new(const Vec3& singular_point) const {
    return space_.region.may_meet({singular_point, Vec3{wide_halo}}) && !cleared_.covers(singular_point) &&
           !near_curves_.is_near(singular_point, chord_tolerance);
}

// A known special point unsettles its curves far around. A further one shows later, as the search comes closer to it
// and the suspect's radius shrinks.
bool Findings::is_worth_examining(const Ball& suspect) const {
    const auto explains = [&](const Ball& known) {
        return glm::distance(known.center, suspect.center) < std::max(8 * suspect.radius, known.radius / 2);
    };
    const auto is_alike = [&](const Ball& earlier) {
        const double reach = std::min(256 * earlier.radius, 1.0 / 16);
        return earlier.radius < 4 * suspect.radius && glm::distance(earlier.center, suspect.center) < reach;
    };
    return std::ranges::none_of(special_balls_, explains) && std::ranges::none_of(futile_suspects_, is_alike);
}

std::optional<Findings::Foot> Findings::curve_through(const Vec3& point) const {
    const Neighbourhoods::Entry* segment = near_curves_.nearest(point, chord_tolerance);
    if (segment == nullptr) return std::nullopt;
    const std::optional<Germ>& section = curves_[segment->owner].section;
    return Foot{segment->to - segment->from, section ? section->milnor : std::nullopt};
}

void Findings::add_point(Point point) {
    const double precision = point.germ ? std::min(point.germ->radius / 4, 1e-6) : 0;
    if (near_points_.covers(point.position)) return;
    near_points_.add(point.position, point.position, std::max(precision, 1e-13));
    ++points_in_cell_[place_of(point.position, 0)];
    has_bare_parts_ = has_bare_parts_ || point.result.bare;
    points_.push_back(std::move(point));
}

void Findings::add_node(const Sample& node) {
    const Vec3 values = eigensystem(node.hessian).values;
    // The weakest eigenvalue's sign is lost in double.
    if (!(std::abs(values[2]) > 1e-13)) return add_isolated(node, space_.reader.point(node.position), 0);
    const bool definite = values[0] * values[1] > 0 && values[0] * values[2] > 0;
    add_point({node.position,
               {.node = true,
                .bare = definite,
                .corank = 0,
                .milnor = 1,
                .type = "A1",
                .real_form = definite ? "x^2 + y^2 + z^2" : "x^2 + y^2 - z^2"}});
}

void Findings::add_germ(const Germ& germ) {
    if (near_points_.covers(germ.position)) return;
    const bool is_named = !germ.real_form.empty();
    const bool may_be_alone = germ.isolated || !near_curves_.is_near(germ.position, chord_tolerance);
    const auto looks_bare = [&] { return is_bare(space_.surface, space_.surface.sample(germ.position), {}); };
    add_point({germ.position,
               {.multiplicity = germ.multiplicity,
                .node = germ.corank == 0,
                .bare = is_named ? germ.bare : may_be_alone && may_be_bare(germ) && looks_bare(),
                .corank = germ.corank,
                .milnor = germ.milnor,
                .type = germ.type,
                .real_form = germ.real_form},
               germ});
}

void Findings::add_doubt(const Vec3& point) {
    if (near_doubts_.covers(point)) return;
    near_doubts_.add(point, point, 1.0 / 16);
    doubts_.push_back(point);
}

void Findings::add_isolated(const Sample& seed, std::optional<Germ> germ, double blur) {
    Sample point = seed;
    if (!germ) {
        const Sample best = descend(space_.surface, seed.position, {.reach = longest_blur, .thorough = true});
        if (best.is_singular()) point = best;
        if (point.position != seed.position) germ = space_.reader.point(point.position);
    }
    if (germ) {
        if (germ->singular) add_germ(*germ);
        const double least = space_.bare_only ? narrow_halo + blur : space_.surface.has_long_decimals() ? 2 * blur : 0;
        cleared_.add(germ->position, germ->position, std::max(germ->radius, least));
        return;
    }
    if (!cleared_.covers(point.position)) {
        const int order = multiplicity(space_.surface, point);
        add_point(
            {point.position, {.multiplicity = order, .bare = order % 2 == 0 && is_bare(space_.surface, point, {})}});
    }
    cleared_.add(point.position, point.position, narrow_halo + blur);
    if (!space_.bare_only) add_doubt(point.position);
}

// The simplest of a few, as any one may lie at a special point.
std::optional<Germ> Findings::usual_section(const Trace& trace) const {
    std::optional<Germ> usual;
    for (const double share : {0.37, 0.81, 0.13}) {
        const auto i = static_cast<std::size_t>(share * static_cast<double>(trace.vertices.size() - 1));
        const Vec3& from = trace.vertices[i].position;
        auto section = space_.reader.section(from, trace.vertices[i + 1].position - from, GermReader::Care::full);
        if (!section) continue;
        if (!section->singular || section->milnor == 1) return section;
        if (!usual || (section->milnor && (!usual->milnor || section->milnor < usual->milnor))) usual = section;
    }
    return usual;
}

void Findings::follow(const Sample& seed) {
    if (!is_new(seed.position)) return;
    Trace trace = tracer_.trace(seed);
    cut_to_one_kind(trace, seed.position, space_.reader);
    double extent = 0;
    for (const Sample& vertex : trace.vertices)
        extent = std::max(extent, glm::distance(vertex.position, seed.position));
    if (trace.vertices.size() == 1) return add_isolated(seed, space_.reader.point(seed.position), 0);
    if (trace.loose && space_.surface.has_rounded_constants()) {
        const std::optional<Germ> germ = space_.reader.point(seed.position);
        const bool is_blur = space_.surface.has_long_decimals() && extent < longest_blur;
        if (is_blur || (germ && germ->isolated)) return add_isolated(seed, germ, extent);
    }
    // The tracer also follows the floor of a valley where f is merely very faint.
    const std::optional<Germ> section = usual_section(trace);
    if (section ? section->singular : !trace.loose) return add_curve(trace, section);
    add_isolated(seed, space_.reader.point(seed.position), section ? 0 : extent);
}

bool Findings::is_special(const Germ& germ) const {
    const Neighbourhoods::Entry* segment = near_curves_.nearest(germ.position, chord_tolerance);
    if (segment == nullptr) return false;
    const auto is_worse_than = [&](const Neighbourhoods::Entry* curve) {
        if (curve == nullptr) return false;
        const std::optional<Germ>& usual = curves_[curve->owner].section;
        return usual && (germ.multiplicity > usual->multiplicity || germ.corank > usual->corank + 1);
    };
    // Where a cuspidal edge crosses a double curve, only the latter shows a jump.
    return is_worse_than(segment) || is_worse_than(near_curves_.crossing(germ.position, chord_tolerance, *segment));
}

bool Findings::shows_other_kind(const Germ& germ) const {
    constexpr double step = 1.0 / 1024;
    if (germ.on_curve != Germ::OnCurve::other || !is_special(germ)) return false;
    const Neighbourhoods::Entry* segment = near_curves_.nearest(germ.position, chord_tolerance);
    if (near_curves_.crossing(germ.position, chord_tolerance, *segment) != nullptr) return false;
    const Vec3 along = glm::normalize(segment->to - segment->from);
    return std::ranges::all_of(std::array{-step, step}, [&](double offset) {
        const auto beside = space_.reader.section(germ.position + offset * along, along, GermReader::Care::rough);
        return beside && beside->singular && beside->multiplicity == germ.multiplicity &&
               beside->corank + 1 == germ.corank;
    });
}

void Findings::examine(const Ball& suspect) {
    if (!is_worth_examining(suspect)) return;
    const std::optional<Germ> germ = space_.reader.special_point(suspect.center, suspect.radius);
    if (germ && germ->singular && shows_other_kind(*germ)) {
        add_doubt(germ->position);
    } else if (germ && germ->singular) {
        const bool is_on_curve = !germ->isolated && near_curves_.is_near(germ->position, chord_tolerance);
        if (!is_on_curve || is_special(*germ)) add_germ(*germ);
        cleared_.add(germ->position, germ->position, germ->radius);
        if (is_special(*germ)) return special_balls_.push_back({germ->position, germ->radius});
    }
    futile_suspects_.push_back(suspect);
}

void Findings::add_curve(const Trace& trace, const std::optional<Germ>& section) {
    const std::vector<Sample>& vertices = trace.vertices;
    Curve curve{tracer_.pieces(trace, !section || may_be_bare(*section)), section};
    const double halo = section && section->milnor == 1 ? narrow_halo : wide_halo;
    for (std::size_t i = 1; i < vertices.size(); ++i) {
        near_curves_.add(vertices[i - 1].position, vertices[i].position, halo, static_cast<int>(curves_.size()));
    }
    for (SingularCurve& piece : curve.pieces) {
        has_bare_parts_ = has_bare_parts_ || piece.has_bare_part();
        if (!section) continue;
        piece.type = section->type;
        piece.multiplicity = section->multiplicity;
    }
    has_bare_parts_ = has_bare_parts_ || space_.region.is_trimmed();
    curves_.push_back(std::move(curve));
}

void Findings::report(const Point& point, int surface, SingularLocus& locus) const {
    if (!space_.region.contains(point.position)) return;
    const Vec3 position = space_.region.to_scene(point.position);
    const bool is_isolated = point.result.node || (point.germ && point.germ->isolated);
    if (!is_isolated && near_curves_.is_near(point.position, chord_tolerance)) {
        if (point.germ && !space_.bare_only && is_special(*point.germ)) {
            locus.special_points.push_back({surface, position, special_kind(*point.germ), point.germ->multiplicity});
        }
        return;
    }
    if (space_.bare_only && !point.result.bare) return;
    SingularPoint& result = locus.points.emplace_back(point.result);
    result.surface = surface;
    result.position = position;
    // It may lie on a curve that is too small to trace.
    if (!is_isolated && point.germ && !space_.bare_only && (point.germ->corank < 2 || point.germ->radius < 1e-3)) {
        locus.unsettled.push_back(position);
    }
}

void Findings::report(int surface, SingularLocus& locus) const {
    for (const Point& point : points_) report(point, surface, locus);
    for (const Curve& curve : curves_) {
        for (const SingularCurve& piece : curve.pieces) {
            if (space_.bare_only && !piece.has_bare_part()) continue;
            locus.curves.push_back(piece);
            locus.curves.back().surface = surface;
        }
    }
    for (const Vec3& doubt : doubts_) locus.unsettled.push_back(space_.region.to_scene(doubt));
    locus.complete = locus.complete && locus.unsettled.empty();
}

}  // namespace zeroset::geometry::singular
