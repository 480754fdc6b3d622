#include <algorithm>

#include "app/geometry/singular/singular_locus.hpp"
#include "tests/bench/report.hpp"
#include "tests/bench/sections.hpp"
#include "tests/exact/harness.hpp"

namespace zeroset::bench {
namespace {

void search(const std::string& name, const exact::Subject& subject) {
    SingularLocus locus;
    const double ms = median_ms(3, [&] { locus = find_singular_locus(subject.model(), subject.scene); });
    const auto nodes =
        std::count_if(locus.points.begin(), locus.points.end(), [](const SingularPoint& point) { return point.node; });
    print_row({"`" + name + "`", std::to_string(locus.points.size()), std::to_string(nodes),
               std::to_string(locus.curves.size()), locus.complete ? "yes" : "no", figure(ms)});
}

}  // namespace

void singular_section(const Bench& /*bench*/) {
    begin_table("Singular points and curves", "The whole search, on one CPU thread.",
                {"Surface", "Points", "Nodes", "Curves", "Complete", "Milliseconds"});
    for (const std::string name : {"speed/04-kummer", "speed/06-barth-sextic", "speed/10-barth-decic",
                                   "speed/16-chmutov", "hard/steiner", "hard/near-miss"}) {
        search(name, exact::Subject::from_file(name + ".toml"));
    }
    for (const std::string formula : {"x^2 - y^2*z", "x^2 + y^2 + z^2", "(x^2 + y^2 - 1)^2 + z^2", "x^2 + y^3 + z^4"}) {
        Scene scene;
        scene.surfaces.push_back({.equation = {formula}});
        search(formula, exact::Subject{scene});
    }
}

}  // namespace zeroset::bench
