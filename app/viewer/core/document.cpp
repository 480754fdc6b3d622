#include "app/viewer/core/document.hpp"

#include <algorithm>
#include <utility>

#include "app/api/camera_control.hpp"
#include "app/api/flat_view.hpp"
#include "app/scene/presets.hpp"

namespace zeroset::viewer {
namespace {

template <class Part>
void copy_equations(std::vector<Part>& to, const std::vector<Part>& from) {
    for (std::size_t i = 0; i < to.size(); ++i) {
        to[i].equation = from[i].equation;
        to[i].hidden = from[i].hidden;
    }
}

// Whether less than a quarter of `before` is left at the two ends of `after`.
bool is_rewrite(const std::string& before, const std::string& after) {
    const auto head = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto tail = std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first -
                      before.rbegin();
    return 4 * (head + tail) < std::ssize(before);
}

// What the user has added stays.
void drop_parts_of(const Scene& example, Scene& scene) {
    for (const Parameter& old : example.parameters) {
        std::erase_if(scene.parameters, [&old](const Parameter& parameter) { return parameter.name == old.name; });
    }
    for (const auto& definition : example.definitions) scene.definitions.erase(definition.first);
    for (const Curve& old : example.curves) std::erase(scene.curves, old);
    for (const FormulaText& old : example.clip.inequalities) std::erase(scene.clip.inequalities, old);
    if (scene.clip.cut == example.clip.cut) scene.clip.cut.reset();
    scene.transform = {};
    // An example may lie on its side, or stand on its head.
    if (!scene.flat) scene.camera = seen_from(scene.camera, Camera{}.position);
}

}  // namespace

bool has_unsaved_changes(const Document& document) {
    const Origin& origin = *document.origin;
    if (!origin.saved) return true;
    if (!origin.path.empty() || document.scene.camera == origin.saved->camera) return document.scene != *origin.saved;
    Scene unturned = document.scene;
    unturned.camera = origin.saved->camera;
    if (unturned.flat) unturned.clip = with_region_of(unturned.clip, origin.saved->clip);
    return unturned != *origin.saved;
}

std::string display_name(const Document& document) {
    if (!document.scene.title.empty()) return document.scene.title;
    return document.origin->path.empty() ? "Untitled" : name_of(document.origin->path);
}

void make_home(Document& document) {
    document.home = document.scene.camera;
    document.home_clip = document.scene.clip;
}

bool frame_follows(const Document& document) {
    const Scene& scene = document.scene;
    return document.following == Following::everything && scene.camera == document.home &&
           scene.clip == with_region_of(scene.clip, document.home_clip);
}

Clip with_region_of(const Clip& clip, Clip other) {
    other.inequalities = clip.inequalities;
    other.cut = clip.cut;
    return other;
}

void set_flat(Document& document, bool flat) {
    Scene& scene = document.scene;
    scene.flat = flat;
    scene.clip = with_region_of(scene.clip, {.shape = flat ? Clip::Shape::box : Clip::Shape::sphere});
    scene.camera = flat ? camera_above(scene.clip) : Camera{};
    make_home(document);
    document.following = Following::everything;
}

void carry_flat_clip(Document& document, const Scene& before) {
    Scene& scene = document.scene;
    if (!scene.flat || !before.flat || scene.clip != before.clip || scene.camera == before.camera) return;
    if (scene.camera == document.home) {
        scene.clip = with_region_of(scene.clip, document.home_clip);
    } else if (looks_from_above(scene.camera) && looks_from_above(before.camera)) {
        scene.clip = carried_along(scene.clip, before.camera, scene.camera);
    }
}

void set_equation(Document& document, int surface, std::string text) {
    Scene& scene = document.scene;
    FormulaText& equation = scene.surfaces.at(surface).equation;
    const bool rewritten = is_rewrite(equation.text, text);
    equation = {std::move(text)};
    const Origin& origin = *document.origin;
    if (origin.example.empty() || !origin.saved || surface >= std::ssize(origin.saved->surfaces)) return;
    if (document.following == Following::edits) document.following = Following::everything;
    if (surface != 0) return;
    if (scene.title == origin.saved->title) scene.title.clear();
    if (scene.description == origin.saved->description) scene.description.clear();
    if (!rewritten || scene.surfaces.size() > 1 || !std::exchange(document.borrowed, false)) return;
    drop_parts_of(*origin.saved, scene);
    make_home(document);
}

void add_surface(Scene& scene, std::string equation) {
    Surface surface = default_surface(static_cast<int>(scene.surfaces.size()));
    surface.equation = {std::move(equation)};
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
    scene.flat = other.flat;
    scene.parameters = other.parameters;
    scene.definitions = other.definitions;
    scene.clip.inequalities = other.clip.inequalities;
    if (scene.surfaces.size() == other.surfaces.size() && scene.curves.size() == other.curves.size()) {
        copy_equations(scene.surfaces, other.surfaces);
        for (std::size_t i = 0; i < scene.surfaces.size(); ++i) {
            scene.surfaces[i].inequalities = other.surfaces[i].inequalities;
            scene.surfaces[i].color_by = other.surfaces[i].color_by;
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
