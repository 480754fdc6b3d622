#include "app/viewer/core/document.hpp"

#include <algorithm>
#include <utility>

#include "app/scene/presets.hpp"

namespace zeroset::viewer {
namespace {

template <class Part>
void copy_equations(std::vector<Part>& to, const std::vector<Part>& from) {
    for (std::size_t i = 0; i < to.size(); ++i) to[i].equation = from[i].equation;
}

}  // namespace

bool has_unsaved_changes(const Document& document) {
    const Origin& origin = *document.origin;
    if (!origin.saved) return true;
    if (!origin.path.empty() || document.scene.camera == origin.saved->camera) return document.scene != *origin.saved;
    Scene unturned = document.scene;
    unturned.camera = origin.saved->camera;
    return unturned != *origin.saved;
}

std::string display_name(const Document& document) {
    if (!document.scene.title.empty()) return document.scene.title;
    return document.origin->path.empty() ? "Untitled" : name_of(document.origin->path);
}

void set_equation(Document& document, int surface, std::string text) {
    Scene& scene = document.scene;
    scene.surfaces.at(surface).equation = {std::move(text)};
    const Origin& origin = *document.origin;
    if (surface != 0 || origin.example.empty() || !origin.saved) return;
    if (scene.title == origin.saved->title) scene.title.clear();
    if (scene.description == origin.saved->description) scene.description.clear();
}

void add_surface(Scene& scene) {
    Surface surface = default_surface(static_cast<int>(scene.surfaces.size()));
    surface.equation = {"z"};
    scene.surfaces.push_back(std::move(surface));
}

void remove_surface(Scene& scene, int index) {
    scene.surfaces.erase(scene.surfaces.begin() + index);
    std::erase_if(scene.curves, [index](const Curve& curve) { return curve.surface == index; });
    for (Curve& curve : scene.curves) curve.surface -= curve.surface > index ? 1 : 0;
}

void set_provisional(Scene& scene, std::vector<std::string>& provisional, const std::vector<std::string>& names) {
    const auto among = [](const std::vector<std::string>& list, const std::string& name) {
        return std::find(list.begin(), list.end(), name) != list.end();
    };
    auto& parameters = scene.parameters;
    std::erase_if(parameters, [&](const Parameter& p) { return among(provisional, p.name) && !among(names, p.name); });
    for (const std::string& name : names) {
        const auto named = [&name](const Parameter& parameter) { return parameter.name == name; };
        if (std::none_of(parameters.begin(), parameters.end(), named)) parameters.push_back({.name = name, .value = 1});
    }
    provisional = names;
}

Scene with_formulas_of(Scene scene, const Scene& other) {
    scene.parameters = other.parameters;
    scene.definitions = other.definitions;
    scene.clip.inequalities = other.clip.inequalities;
    if (scene.surfaces.size() == other.surfaces.size() && scene.curves.size() == other.curves.size()) {
        copy_equations(scene.surfaces, other.surfaces);
        for (std::size_t i = 0; i < scene.surfaces.size(); ++i) {
            scene.surfaces[i].inequalities = other.surfaces[i].inequalities;
        }
        copy_equations(scene.curves, other.curves);
    } else {
        scene.surfaces = other.surfaces;
        scene.curves = other.curves;
    }
    return scene;
}

void History::record(const Document& document) {
    if (document == present_) return;
    past_.push_back(std::exchange(present_, document));
    if (past_.size() > most_steps) past_.erase(past_.begin());
    future_.clear();
}

void History::step(Document& document, std::vector<Document>& from, std::vector<Document>& to) {
    record(document);
    if (from.empty()) return;
    to.push_back(std::exchange(present_, std::move(from.back())));
    from.pop_back();
    document = present_;
}

}  // namespace zeroset::viewer
