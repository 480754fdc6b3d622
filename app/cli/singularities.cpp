#include <fmt/format.h>

#include <algorithm>

#include "app/api/open.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/cli/source.hpp"
#include "app/cli/terminal.hpp"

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
    return fmt::format("point {}, multiplicity {}, {}{}", coordinates(point.position), point.multiplicity,
                       point.node ? "node" : "not a node", point.bare ? ", on no sheet" : "");
}

std::string describe(const SingularCurve& curve) {
    const Vec3 first = curve.polyline.front();
    const Vec3 last = curve.polyline.back();
    const auto bare = std::count(curve.bare.begin(), curve.bare.end(), true);
    const std::string course = first == last ? "closed curve through " + coordinates(first)
                                             : "curve from " + coordinates(first) + " to " + coordinates(last);
    return course + (bare == 0 ? "" : bare == std::ssize(curve.bare) ? ", on no sheet" : ", partly on no sheet");
}

void print_text(const SingularLocus& locus, bool several_surfaces) {
    const auto nodes = std::count_if(locus.points.begin(), locus.points.end(), [](const auto& p) { return p.node; });
    fmt::print("{} ({}) and {} inside the clip region{}\n", counted(locus.points.size(), "singular point"),
               counted(nodes, "node"), counted(locus.curves.size(), "singular curve"),
               locus.complete ? "" : "; the list is incomplete");
    const auto print = [&](const auto& part) {
        fmt::print("  {}{}\n", several_surfaces ? fmt::format("surface {}: ", part.surface) : "", describe(part));
    };
    std::for_each(locus.points.begin(), locus.points.end(), print);
    std::for_each(locus.curves.begin(), locus.curves.end(), print);
}

}  // namespace

void singularities_command(const Arguments& arguments) {
    const OpenedScene opened = open_surface(only_source(arguments), open_options(arguments));
    const std::chrono::duration<double> budget(arguments.budget_seconds);
    const SingularLocus& locus = opened.locus({.budget = budget});
    if (!locus.complete) tell("warning: the list is incomplete; a larger --budget or a smaller clip region may help");
    if (arguments.json) {
        fmt::print("{}\n", singularities_json(locus));
    } else {
        print_text(locus, opened.scene.surfaces.size() > 1);
    }
}

}  // namespace zeroset
