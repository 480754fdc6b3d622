#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "app/algebra/formula.hpp"
#include "app/viewer/panels/formula_box.hpp"
#include "app/viewer/panels/interface.hpp"

namespace zeroset::viewer {
namespace {

using Role = FormulaId::Role;

void draw_clip(Interface& ui) {
    const Document& document = ui.session.editor.document;
    Clip& clip = ui.session.scene().clip;
    heading("Clip region");
    if (int shape = static_cast<int>(clip.shape);
        choice_row("Region", shape, {"Ball", "Box"}, "Only the part of the surface inside it is drawn")) {
        clip.shape = static_cast<Clip::Shape>(shape);
    }
    const double usual = view_height(document.home) / 2;
    slider_row("Radius", clip.radius, {usual / 8, usual * 8, 1e-100, 1e100, false, true},
               "For a box, half its longest edge");
    if (Vec3 sides = clip.proportions;
        clip.shape == Clip::Shape::box && vector_row("Sides", sides, "The box's half edges, as parts of the radius")) {
        clip.proportions = glm::clamp(sides, 1e-3, 1.0);
    }
    vector_row("Centre", clip.center, "The middle of the region");
}

void draw_own_curves(Interface& ui) {
    Editor& editor = ui.session.editor;
    Scene& scene = editor.document.scene;
    if (bool flat = scene.flat; switch_row("Flat", flat, "Draw each equation as a curve in the plane z = 0")) {
        set_flat(editor.document, flat);
    }
    const auto& built = editor.builder().built();
    if (built && ui.surface < std::ssize(scene.surfaces) && has_curve(built->study.model(), ui.surface)) {
        slider_row("Curve width", scene.surfaces[ui.surface].width, {1, 20, 0, 200},
                   "Of the chosen equation's lines, in thousandths of the picture's shorter side");
    }
}

void draw_cutting_plane(Scene& scene) {
    std::optional<CuttingPlane>& cut = scene.clip.cut;
    const Vec3 facing = -axes_of(scene.camera).forward;
    if (bool on = cut.has_value();
        switch_row("Cutting plane", on, "Cut the surface open. Ctrl+drag moves the plane.")) {
        cut = on ? std::optional{CuttingPlane{.normal = {std::copysign(1.0, facing.x), 0, 0}}} : std::nullopt;
    }
    if (!cut) return;
    const double reach = scene.clip.radius * (scene.clip.shape == Clip::Shape::box ? std::sqrt(3.0) : 1);
    slider_row("Offset", cut->offset, {-reach, reach, -unbounded, unbounded}, "From the centre of the clip region");
    if (Vec3 normal = cut->normal;
        vector_row("Normal", normal, "Points to the side that is removed") && normal != Vec3{0}) {
        cut->normal = normal;
    }
    row_label("", {});
    const float width = shared_width(5);
    for (int axis = 0; axis < 3; ++axis) {
        if (button(std::string(1, static_cast<char>('x' + axis)).c_str(),
                   "Cut across this axis; again for the other side", Emphasis::normal, width)) {
            Vec3 normal{0};
            normal[axis] = std::copysign(1.0, facing[axis]);
            if (normal == cut->normal) normal[axis] = -normal[axis];
            cut->normal = normal;
        }
        ImGui::SameLine();
    }
    if (button("Facing", "Cut parallel to the screen", Emphasis::normal, shared_width(1))) cut->normal = facing;
}

// A formula with a button that removes it. Returns whether that was pressed.
bool removable_formula(const Interface& ui, const char* label, FormulaText& formula, const FormulaId& id) {
    const float width = shared_width(1) - ImGui::GetFrameHeight() - dp(4);
    const Mistake* mistake = mistake_in(ui.session.editor.builder(), id);
    if (std::string text = formula.text; formula_box(label, text, mistake, {width, 0})) formula = {std::move(text)};
    ImGui::SameLine(0, dp(4));
    return remove_button("Remove");
}

// Those of one surface, or with an `owner` of -1 those of the clip region.
void draw_inequalities(Interface& ui, int owner) {
    Scene& scene = ui.session.scene();
    std::vector<FormulaText>& inequalities = owner < 0 ? scene.clip.inequalities : scene.surfaces[owner].inequalities;
    const ScopedId scope{owner < 0 ? "inequalities" : "own inequalities"};
    const std::string surface = "surface " + std::to_string(owner + 1);
    if (!inequalities.empty()) paragraph(owner < 0 ? "Only where:" : "Of " + surface + ", only where:");
    for (int i = 0; i < static_cast<int>(inequalities.size()); ++i) {
        const ScopedId id{i};
        if (removable_formula(ui, "inequality", inequalities[i], {Role::inequality, i, {}, owner})) {
            inequalities.erase(inequalities.begin() + i--);
        }
    }
    if (owner >= 0 && scene.surfaces.size() == 1) return;
    const ScopedEnabled room{inequalities.size() < max_inequalities};
    const std::string label = owner < 0 ? "Add an inequality" : "Add one for " + surface;
    if (button(label.c_str(), "Keep only the part where a formula is at least 0")) inequalities.push_back({"-z"});
}

void draw_new_definition(Interface& ui) {
    Document& document = ui.session.editor.document;
    Scene& scene = document.scene;
    if (button("Add a definition", "Give a name to a formula, for use in the others")) ImGui::OpenPopup("name");
    ImGui::SetNextWindowSize({dp(240), 0});
    if (!ImGui::BeginPopup("name")) return;
    paragraph("Its name, then Enter");
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    std::string& name = ui.new_name;
    const bool entered = text_field("definition name", name, ImGuiInputTextFlags_EnterReturnsTrue);
    const bool usable = is_valid_name(name) && !scene.definitions.contains(name);
    if (!usable && !name.empty()) paragraph("That name is taken, or is not a name.", palette::error);
    if (entered && usable) {
        std::erase_if(scene.parameters, [&name](const Parameter& parameter) { return parameter.name == name; });
        std::erase(document.provisional, name);
        scene.definitions[name] = {"1"};
        name.clear();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void draw_definitions(Interface& ui) {
    auto& definitions = ui.session.scene().definitions;
    heading("Definitions");
    for (auto at = definitions.begin(); at != definitions.end();) {
        const std::string& name = at->first;
        ImGui::PushID(name.c_str());
        ImGui::AlignTextToFramePadding();
        text_line(fitted(name, dp(80)) + " =", palette::muted);
        ImGui::SameLine(0, dp(6));
        ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), dp(64)));
        const bool remove = removable_formula(ui, "definition", at->second, {Role::definition, 0, name});
        ImGui::PopID();
        at = remove ? definitions.erase(at) : std::next(at);
    }
    draw_new_definition(ui);
}

void draw_about(Scene& scene) {
    heading("About");
    row_label("Title", "Saved with the scene");
    ImGui::SetNextItemWidth(-FLT_MIN);
    text_field("title", scene.title);
    row_label("Description", "A line or two on what is remarkable about it");
    ImGui::SetNextItemWidth(-FLT_MIN);
    text_field("description", scene.description);
    if (!scene.description.empty()) paragraph(scene.description);
}

}  // namespace

void draw_shape_panel(Interface& ui) {
    Scene& scene = ui.session.scene();
    const ScopedId document{static_cast<const void*>(ui.session.editor.document.origin.get())};
    draw_clip(ui);
    draw_cutting_plane(scene);
    switch_row("Axes", scene.axes, "Show the x, y and z axes");
    draw_own_curves(ui);
    draw_inequalities(ui, -1);
    if (ui.surface < std::ssize(scene.surfaces)) draw_inequalities(ui, ui.surface);
    draw_definitions(ui);
    draw_about(scene);
}

}  // namespace zeroset::viewer
