#include "app/scene/model.hpp"

#include <fmt/format.h>

#include <functional>
#include <set>

#include "app/algebra/reading.hpp"
#include "app/base/cancelled.hpp"
#include "app/base/text.hpp"
#include "app/scene/coloring.hpp"
#include "app/scene/model_builder.hpp"
#include "app/scene/parameter.hpp"

namespace zeroset {
namespace {

using Role = FormulaId::Role;

void for_each_formula(const Scene& scene, const std::function<void(const FormulaId&, const FormulaText&)>& visit) {
    for (int i = 0; i < std::ssize(scene.surfaces); ++i) visit({Role::surface, i}, scene.surfaces[i].equation);
    for (int i = 0; i < std::ssize(scene.curves); ++i) visit({Role::curve, i}, scene.curves[i].equation);
    for (int i = 0; i < std::ssize(scene.clip.inequalities); ++i) {
        visit({Role::inequality, i}, scene.clip.inequalities[i]);
    }
    for (int owner = 0; owner < std::ssize(scene.surfaces); ++owner) {
        const std::vector<FormulaText>& own = scene.surfaces[owner].inequalities;
        for (int i = 0; i < std::ssize(own); ++i) visit({Role::inequality, i, {}, owner}, own[i]);
        if (is_colored(scene.surfaces[owner])) visit({Role::coloring, owner}, scene.surfaces[owner].color_by);
    }
}

SceneFormulaError error_in(const FormulaText& formula, const FormulaId& id, TextSpan span, const std::string& cause) {
    return {cause, place_in_file(formula, span.offset), id, span.offset, span.offset + span.length};
}

SceneFormulaError locate(const FormulaError& error, const Scene& scene, const FormulaId& id,
                         const FormulaText& formula) {
    std::string cause = error.cause();
    if (!error.unknown_name().empty() && cause.find("--set") == std::string::npos) {
        cause += fmt::format("; give it a value with --set {}=1", error.unknown_name());
    }
    const auto definition = scene.definitions.find(error.definition());
    if (definition == scene.definitions.end()) return error_in(formula, id, error.span(), cause);
    return error_in(definition->second, {Role::definition, 0, definition->first}, error.span(), cause);
}

bool is_hidden(const Scene& scene, const FormulaId& id) {
    if (id.role == Role::surface) return scene.surfaces[id.index].hidden;
    return id.role == Role::curve && scene.curves[id.index].hidden;
}

void append_new(std::vector<std::string>& list, std::set<std::string>& seen, const std::string& name) {
    if (seen.insert(name).second) list.push_back(name);
}

}  // namespace

SceneFormulaError::SceneFormulaError(const std::string& cause, const SourcePlace& place, FormulaId id,
                                     std::size_t first_byte, std::size_t end_byte)
    : InputError(cause, place), formula(std::move(id)), begin(first_byte), end(end_byte) {}

Environment environment_of(const Scene& scene) {
    Environment environment;
    for (const auto& [name, formula] : scene.definitions) environment.definitions[name] = formula.text;
    declare(environment, scene.parameters);
    return environment;
}

void for_each_blaming(const Scene& scene, const std::function<void(const FormulaId&, const std::string& text)>& work) {
    for_each_formula(scene, [&](const FormulaId& id, const FormulaText& formula) {
        try {
            work(id, formula.text);
        } catch (const FormulaError& error) {
            throw locate(error, scene, id, formula);
        } catch (const InputError& error) {
            throw error_in(formula, id, {0, formula.text.size()}, error.cause());
        }
    });
}

Model build_model(const Scene& scene, const std::stop_token& stop) {
    const Environment environment = environment_of(scene);
    // Every formula is parsed before any is expanded, so that a mistake is reported before heavy work.
    ModelBuilder builder(scene.flat, stop);
    for_each_blaming(scene, [&](const FormulaId& id, const std::string& text) {
        if (id.role == Role::coloring) return static_cast<void>(parse_coloring(text, environment, stop));
        if (id.role == Role::inequality)
            return builder.add_inequality(parse_inequality(text, environment, stop), id.owner);
        Figure figure = parse_surface(text, environment, stop);
        if (is_hidden(scene, id)) figure.branches.clear();
        if (id.role == Role::curve) return builder.add_curve(figure);
        builder.add_surface(std::move(figure));
    });
    builder.share_box();
    for_each_blaming(scene, [&](const FormulaId& id, const std::string&) {
        if (id.role == Role::surface) builder.analyse_surface(id.index);
        if (id.role == Role::curve) builder.analyse_curve(id.index, scene.curves[id.index].surface);
    });
    return builder.take_model();
}

std::vector<std::string> curve_warnings(const Model& model) {
    std::vector<std::string> warnings;
    for (int i = 0; i < std::ssize(model.curves); ++i) {
        if (!model.curves[i].lost_factor) continue;
        warnings.push_back(
            fmt::format("curve[{}] shares a factor with its surface, and would cover that whole sheet; "
                        "only its other factors are drawn",
                        i));
    }
    return warnings;
}

std::optional<std::string> check_listable(const Scene& scene, const Model& model) {
    if (scene.flat || model.curve_pieces.empty()) return std::nullopt;
    const std::string cause = fmt::format(
        "surface[{}] is a space curve, and singular points are listed only for surfaces and for flat curves",
        model.curve_pieces[0].surface);
    if (model.pieces.empty()) throw InputError(cause);
    return cause;
}

NameUse find_names(const Scene& scene, const std::stop_token& stop) {
    const Environment plain = environment_of(scene);
    const Environment for_colors = with_curvatures(plain);
    NameUse names;
    std::set<std::string> seen;
    for_each_formula(scene, [&](const FormulaId& id, const FormulaText& formula) {
        if (stop.stop_requested()) throw Cancelled();
        const Environment& environment = id.role == Role::coloring ? for_colors : plain;
        for (const std::string& name : unknown_names(formula.text, environment)) append_new(names.unknown, seen, name);
        for (const std::string& name : used_names(formula.text, environment)) {
            if (scene.definitions.contains(name)) append_new(names.used_definitions, seen, name);
            if (plain.parameters.contains(name)) append_new(names.used, seen, name);
        }
    });
    return names;
}

void require_nonconstant(const Scene& scene, const Model& model) {
    for (int i = 0; i < std::ssize(model.surfaces); ++i) {
        const int degree = model.surfaces[i].whole.expanded.degree();
        if (degree > 0 || scene.surfaces[i].hidden || has_curve(model, i)) continue;
        const FormulaText& formula = scene.surfaces[i].equation;
        throw error_in(
            formula, {Role::surface, i}, {0, formula.text.size()},
            degree < 0 ? "the equation holds everywhere, so it describes no surface"
                       : "the equation has no solution or does not depend on x, y or z, so it describes no surface");
    }
}

}  // namespace zeroset
