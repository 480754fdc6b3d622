#include <fmt/format.h>

#include <algorithm>

#include "app/api/json.hpp"
#include "app/api/open.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/source.hpp"
#include "app/cli/terminal.hpp"
#include "app/geometry/singular/description.hpp"

namespace zeroset {
namespace {

std::string counted(std::size_t count, const char* noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string coordinates(Vec3 point) {
    point += 0.0;  // -0 becomes 0.
    return fmt::format("({:.12g}, {:.12g}, {:.12g})", point.x, point.y, point.z);
}

std::string describe(const SingularPoint& point) {
    return fmt::format("point {}, {}", coordinates(point.position), description(point));
}

std::string describe(const SpecialPoint& point) { return name_of(point) + " " + coordinates(point.position); }

std::string describe(const SingularCurve& curve) {
    const Vec3 first = curve.polyline.front();
    const Vec3 last = curve.polyline.back();
    const auto bare = std::count(curve.bare.begin(), curve.bare.end(), true);
    const std::string course =
        first == last ? fmt::format("closed {} through {}", name_of(curve), coordinates(first))
                      : fmt::format("{} from {} to {}", name_of(curve), coordinates(first), coordinates(last));
    return course + (bare == 0 ? "" : bare == std::ssize(curve.bare) ? ", on no sheet" : ", partly on no sheet");
}

void print_parts(const SingularParts& parts, const std::string& where, bool several_surfaces) {
    const auto nodes = std::ranges::count_if(parts.points, &SingularPoint::node);
    fmt::print("{} ({}) and {} {}\n", counted(parts.points.size(), "singular point"), counted(nodes, "node"),
               counted(parts.curves.size(), "singular curve"), where);
    const auto print = [&](const auto& part) {
        fmt::print("  {}{}\n", several_surfaces ? fmt::format("surface {}: ", part.surface) : "", describe(part));
    };
    std::ranges::for_each(parts.points, print);
    std::ranges::for_each(parts.curves, print);
    std::ranges::for_each(parts.special_points, print);
    constexpr std::size_t most_places = 10;
    for (std::size_t i = 0; i < std::min(parts.unsettled.size(), most_places); ++i) {
        fmt::print("  unsettled near {}\n", coordinates(parts.unsettled[i]));
    }
}

void print_text(const SingularLocus& locus, const Scene& scene) {
    const bool several_surfaces = scene.surfaces.size() > 1;
    const std::string caveat = locus.complete ? "" : "; the list is incomplete";
    if (locus.everywhere) {
        print_parts(locus, "in all of affine space" + caveat, several_surfaces);
        print_parts(locus.at_infinity, "at infinity, given by directions" + caveat, several_surfaces);
    } else {
        print_parts(locus, "inside the clip region" + caveat, several_surfaces);
        fmt::print("The clip region is {}.{}\n", description(scene.clip),
                   scene.flat ? "" : " --everywhere searches beyond it.");
    }
    if (locus.allows_for_rounding) {
        fmt::print("Long decimals were taken as rounded: a near miss within that rounding counts as singular.\n");
    }
}

}  // namespace

void singularities_command(const Arguments& arguments) {
    const OpenedScene opened = open_surface(only_source(arguments), open_options(arguments));
    if (const auto warning = check_listable(opened.scene, opened.model())) tell("warning: " + *warning);
    const std::chrono::duration<double> budget(arguments.budget_seconds);
    const SingularLocus& locus = opened.locus({.budget = budget, .everywhere = arguments.everywhere});
    if (!locus.complete) {
        tell(fmt::format("warning: the list is incomplete, as {}; {}a smaller clip region may help",
                         why_incomplete(locus), locus.out_of_time ? "a larger --budget or " : ""));
    }
    if (arguments.json) {
        fmt::print("{}\n", singularities_json(locus, opened.scene.clip));
    } else {
        print_text(locus, opened.scene);
    }
}

}  // namespace zeroset
