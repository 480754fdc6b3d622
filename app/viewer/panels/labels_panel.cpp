#include "app/viewer/panels/labels_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/scene/page.hpp"
#include "app/viewer/panels/report.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

std::string free_label(const std::vector<MarkedPoint>& points) {
    constexpr std::string_view first_letters = "PQRST";
    for (std::size_t i = 0;; ++i) {
        std::string label = i < first_letters.size() ? std::string(1, first_letters[i])
                                                     : fmt::format("P_{}", i + 1 - first_letters.size());
        if (std::ranges::find(points, label, &MarkedPoint::label) == points.end()) return label;
    }
}

// To a hundredth of a pixel, so that the scene's file does not get 17 digits of a click.
Vec3 rounded_to_view(Vec3 position, const View& view) {
    const double scale = std::pow(10.0, std::ceil(-std::log10(0.01 * pixel_span(view.scene.camera, view.size))));
    for (int axis = 0; axis < 3; ++axis) position[axis] = std::round(position[axis] * scale) / scale + 0.0;
    return position;
}

void draw_axes_rows(Scene& scene) {
    heading("Axes and type");
    if (!scene.flat) {
        if (int kind = scene.ticks  ? 2
                       : scene.axes ? 1
                                    : 0;
            choice_row("Axes", kind, {"None", "Plain", "Ticks"}, "With ticks, they also have numbers")) {
            scene.axes = kind > 0;
            scene.ticks = kind == 2;
        }
    }
    slider_row("Type size", scene.type_size, {12, 80, 0, 200}, "In thousandths of the picture's shorter side");
    row_label("Font", "An installed family, such as DejaVu Sans; then press Enter. Empty for the usual one");
    ImGui::SetNextItemWidth(shared_width(1));
    if (std::string font = scene.font; text_field("Font", font, ImGuiInputTextFlags_EnterReturnsTrue))
        scene.font = font;
    if (bool scaled = scales_lines(scene);
        switch_row("Lines scale with the picture", scaled, "Or curves and axes keep their width in pixels")) {
        scene.scale_lines = scaled;
    }
}

void draw_point_rows(MarkedPoint& point, const Lighting& lighting, bool& remove) {
    row_label("Label", "Unicode, or as in TeX: P_1, \\alpha, x^2");
    ImGui::SetNextItemWidth(shared_width(1) - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
    text_field("Label", point.label);
    ImGui::SameLine();
    remove = remove_button("Remove this point");
    vector_row("Position", point.position, "In the scene's coordinates");
    slider_row("Dot", point.size, {0, 40, 0, 200}, "Its diameter, in thousandths of the picture's shorter side");
    if (Color color = point.color.value_or(text_color(lighting));
        color_row("Colour", color, "Of the dot and its label"))
        point.color = color;
}

void draw_point_list(const std::vector<MarkedPoint>& points, int& chosen) {
    const ScopedFont small{Font::small};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(points.size()), ImGui::GetFrameHeight());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const ScopedId row{i};
            const Vec3& at = points[i].position;
            const std::string name = points[i].label.empty() ? "No label" : points[i].label;
            if (list_item(name, i == chosen, fmt::format("{:.3g},  {:.3g},  {:.3g}", at.x, at.y, at.z))) chosen = i;
        }
    }
    ImGui::PopStyleVar();
}

void draw_own_points(Interface& ui) {
    Scene& scene = ui.session.scene();
    LabelChoices& choices = ui.labels;
    heading("Points");
    report_text("marked points", std::to_string(scene.points.size()));
    if (button("Add at the centre", "Of the view. Then type its position", Emphasis::normal, shared_width(2)))
        choices.chosen = add_point(ui.session, scene.camera.target, "");
    ImGui::SameLine();
    if (button("Add by clicking", "The next click on the picture adds a point. It snaps to a singular one",
               choices.placing ? Emphasis::primary : Emphasis::normal, shared_width(1))) {
        choices.placing = !choices.placing;
    }
    if (choices.placing) paragraph("Click on the picture.");
    if (scene.points.empty()) return;

    choices.chosen = std::clamp(choices.chosen, 0, static_cast<int>(scene.points.size()) - 1);
    bool remove = false;
    {
        const ScopedId id{choices.chosen};
        draw_point_rows(scene.points[choices.chosen], scene.lighting, remove);
    }
    if (remove) scene.points.erase(scene.points.begin() + choices.chosen);
    draw_point_list(scene.points, choices.chosen);
}

}  // namespace

bool draw_labels_page(Interface& ui) {
    int page = ui.labels.shown ? 1 : 0;
    choice_row("Show", page, {"Singular", "Labels"}, "The surface's singular points, or your own points and the axes");
    ui.labels.shown = page == 1;
    if (!ui.labels.shown) return false;
    draw_axes_rows(ui.session.scene());
    draw_own_points(ui);
    return true;
}

void draw_singular_marking(Scene& scene) {
    using Shown = Scene::SingularPoints;
    if (bool marked = scene.singular_points != Shown::hidden;
        switch_row("Mark singular points", marked, "With a dot each, also in exports")) {
        scene.singular_points = marked ? Shown::marked : Shown::hidden;
    }
    if (scene.singular_points == Shown::hidden) return;
    if (bool labelled = scene.singular_points == Shown::labelled;
        switch_row("Label their types", labelled, "Such as A₁"))
        scene.singular_points = labelled ? Shown::labelled : Shown::marked;
}

int add_point(Session& session, const Vec3& position, std::string label) {
    std::vector<MarkedPoint>& points = session.scene().points;
    const auto index = static_cast<int>(std::ranges::find(points, position, &MarkedPoint::position) - points.begin());
    if (index < std::ssize(points)) {
        session.notices.tell("There is a point there already.");
    } else if (index == max_points) {
        session.notices.tell(fmt::format("A scene has at most {} points.", max_points));
    } else {
        points.push_back({position, label.empty() ? free_label(points) : std::move(label)});
    }
    return index;
}

void follow_placing(Interface& ui, Pixel pointer) {
    LabelChoices& choices = ui.labels;
    choices.placing = choices.placing && choices.shown && ui.panel == Panel::points;
    // A drag still turns the view.
    const ImVec2 drag = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left);
    if (!choices.placing || !ImGui::IsMouseReleased(ImGuiMouseButton_Left) || drag.x != 0 || drag.y != 0) return;
    Session& session = ui.session;
    const SingularLocus& locus = session.singularities.locus();
    const Vec3 clicked = zoom_anchor(session.view(), locus, pointer);
    const bool singular = std::ranges::find(locus.points, clicked, &SingularPoint::position) != locus.points.end();
    choices.chosen = add_point(session, singular ? clicked : rounded_to_view(clicked, session.view()), "");
    choices.placing = false;
}

}  // namespace zeroset::viewer
