#include <algorithm>
#include <string>

#include "app/formats/load.hpp"
#include "app/geometry/singular/singular_locus.hpp"
#include "tests/bench/report.hpp"
#include "tests/bench/sections.hpp"
#include "tests/exact/harness.hpp"

namespace zeroset::bench {
namespace {

Scene scene_of(const std::string& formula) {
    Scene scene;
    scene.surfaces.push_back({.equation = {formula}});
    scene.clip.radius = 2;
    return scene;
}

Scene scene_in(const std::string& path) { return load_file(exact::source_path(path + ".toml")).scene; }

void search(const std::string& name, const Scene& scene, bool everywhere = false) {
    const Model model = build_model(scene);
    SingularLocus locus;
    const double ms = median_ms(3, [&] { locus = find_singular_locus(model, scene, {.everywhere = everywhere}); });
    const double bare_ms = median_ms(3, [&] { find_singular_locus(model, scene, {.bare_only = true}); });
    print_row({"`" + name + "`", std::to_string(locus.points.size()),
               std::to_string(std::ranges::count_if(locus.points, &SingularPoint::node)),
               everywhere ? std::to_string(locus.at_infinity.points.size()) : "", std::to_string(locus.curves.size()),
               std::to_string(locus.special_points.size()), locus.complete ? "yes" : "no", figure(ms),
               figure(bare_ms)});
}

}  // namespace

void singular_section(const Bench& /*bench*/) {
    begin_table("Singular points and curves",
                "On all cores. A row that counts points at infinity is a search with `--everywhere`. The last column "
                "is the search for bare parts that a picture makes.",
                {"Surface", "Points", "Nodes", "At infinity", "Curves", "Special points", "Complete", "Milliseconds",
                 "Bare parts alone"});
    for (const std::string name : {"05-togliatti-quintic", "06-barth-sextic", "07-labs-septic", "10-barth-decic"}) {
        search(name, scene_in("scenes/records/" + name), true);
    }
    search("x*y*z = 1", scene_of("x*y*z = 1"), true);
    for (const std::string name :
         {"speed/04-kummer", "speed/16-chmutov", "hard/steiner", "hard/near-miss", "reported/six-planes"}) {
        search(name, scene_in("tests/scenes/" + name));
    }
    for (const std::string formula : {"x^2 - y^2*z", "(x^2 + y^2 - 1)^2 + z^2", "x^2 + y^3 + z^5", "y*z*(x^2 + y - z)",
                                      "(x^2 - y^3)^2 - (z^2 - y^2)^3"}) {
        search(formula, scene_of(formula));
    }
}

}  // namespace zeroset::bench
