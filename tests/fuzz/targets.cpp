#include "tests/fuzz/targets.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>

#include "app/algebra/algebraic_surface.hpp"
#include "app/algebra/formula.hpp"
#include "app/algebra/limits.hpp"
#include "app/algebra/reading.hpp"
#include "app/api/open.hpp"
#include "app/formats/load.hpp"
#include "app/formats/save.hpp"
#include "app/formats/toml/updater.hpp"

namespace zeroset {
namespace {

void require(bool promise_kept, const std::string& promise) {
    if (!promise_kept) throw std::logic_error("broken promise: " + promise);
}

void check_surface(const Expression& expression, const AlgebraicSurface& surface) {
    const Polynomial& f = surface.whole.expanded;
    require(f.degree() <= max_degree, "the degree is within the limit");

    // What follows is exact only without rounding, and slow for long polynomials.
    const auto is_awkward = [](const Expression::Node& node) { return node.rounded || node.value.bit_size() > 256; };
    if (f.term_count() > 200 || std::any_of(expression.nodes.begin(), expression.nodes.end(), is_awkward)) return;
    require(expand(parse_formula(to_string(expression))) == f, "printed text reads back");
    const std::array<Rational, 3> point{{{3, 7}, {-5, 11}, {13, 17}}};
    const int sign = f.evaluate(point).sign();
    require(sign == 0 || sign == surface.odd.expanded.evaluate(point).sign(), "f has the sign of its odd part");
}

// Nothing if the input is refused.
std::optional<Scene> open_and_save(std::string_view bytes, const std::string& name) {
    Scene scene;
    try {
        // Framing takes far longer than reading, so only some inputs get it.
        scene = open_scene(load_bytes(bytes, name), {.frame = bytes.size() % 32 == 0}).scene;
    } catch (const InputError&) {
        return std::nullopt;
    }
    const std::string saved = to_toml(scene);
    require(read_toml(saved, "saved.toml").scene == scene, "a saved scene reads back:\n" + saved);
    return scene;
}

}  // namespace

bool fuzz_formula(std::string_view bytes) {
    Environment environment{{{"a", {3, 2}}, {"n", 4}}, {{"r2", "x^2 + y^2 + z^2"}, {"loop", "loop + 1"}}};
    for (const std::string& name : unknown_names(bytes, environment)) {
        require(is_valid_name(name), "an unknown name can be a parameter");
        environment.parameters[name] = 1;
    }
    std::vector<std::pair<Expression, AlgebraicSurface>> pieces;
    try {
        for (const Branch& branch : parse_surface(bytes, environment).branches) {
            pieces.emplace_back(branch.equation, analyse(branch.equation));
        }
    } catch (const FormulaError& error) {
        const TextSpan span = error.span();
        require(!error.definition().empty() || span.offset + span.length <= bytes.size(), "errors lie in the text");
        require(error.unknown_name().empty(), "unknown_names lists every unknown name");
        return false;
    } catch (const InputError&) {
        return false;
    }
    for (const auto& [expression, surface] : pieces) check_surface(expression, surface);
    return true;
}

bool fuzz_toml(std::string_view bytes) {
    std::optional<Scene> scene = open_and_save(bytes, "input.toml");
    if (!scene) return false;
    scene->title += "\"changed\"";
    scene->surfaces.front().equation.text += " + 1";
    scene->lighting.shadows = !scene->lighting.shadows;
    if (const std::optional<std::string> updated = update_toml(bytes, *scene)) {
        const Scene reread = load_bytes(*updated, "updated.toml").scene;
        require(reread.title == scene->title && reread.surfaces == scene->surfaces,
                "an update reads back:\n" + *updated);
    }
    return true;
}

bool fuzz_jsurf(std::string_view bytes) { return open_and_save(bytes, "input.jsurf").has_value(); }

bool fuzz_pic(std::string_view bytes) { return open_and_save(bytes, "input.pic").has_value(); }

}  // namespace zeroset
