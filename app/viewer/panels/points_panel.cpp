#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

std::string counted(std::size_t count, const char* thing) {
    return fmt::format("{} {}{}", count == 0 ? "No" : std::to_string(count), thing, count == 1 ? "" : "s");
}

std::string position_text(const Vec3& position, double radius, int digits) {
    const auto tidy = [radius](double value) { return std::abs(value) < 1e-11 * radius ? 0 : value; };
    return fmt::format("{:.{}g},  {:.{}g},  {:.{}g}", tidy(position.x), digits, tidy(position.y), digits,
                       tidy(position.z), digits);
}

void draw_point(Session& session, const SingularPoint& point) {
    const double radius = session.scene().clip.radius;
    const std::string kind = point.node ? "node" : fmt::format("multiplicity {}", point.multiplicity);
    const bool chosen = session.scene().camera.target == point.position;
    if (list_item(position_text(point.position, radius, 4), chosen, kind)) session.fly_to(point.position);
    if (!ImGui::IsItemHovered()) return;
    tooltip(fmt::format("{}\nMultiplicity {}, {}{}.{}\nClick to fly there.", position_text(point.position, radius, 10),
                        point.multiplicity, point.node ? "an ordinary node" : "not an ordinary node",
                        session.scene().surfaces.size() > 1 ? fmt::format(", on surface {}", point.surface + 1) : "",
                        point.bare ? " No sheet passes through it." : ""));
}

void draw_points(Session& session, const std::vector<SingularPoint>& points) {
    heading(counted(points.size(), "singular point"));
    if (points.empty()) return;
    const auto nodes = std::count_if(points.begin(), points.end(), [](const SingularPoint& p) { return p.node; });
    paragraph(counted(nodes, "ordinary node") + " among them. Choose a point to fly to it, then zoom in.");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const ScopedFont small{Font::small};
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(points.size()), ImGui::GetFrameHeight());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const ScopedId id{i};
            draw_point(session, points[i]);
        }
    }
    ImGui::PopStyleVar();
}

void draw_singular_curves(Session& session, const std::vector<SingularCurve>& curves) {
    if (curves.empty()) return;
    heading(counted(curves.size(), "singular curve"));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const ScopedFont small{Font::small};
    for (std::size_t i = 0; i < curves.size(); ++i) {
        const SingularCurve& curve = curves[i];
        const auto bare = static_cast<std::size_t>(std::count(curve.bare.begin(), curve.bare.end(), true));
        const char* kind = bare == 0 ? "" : bare == curve.bare.size() ? "without area" : "partly without area";
        if (list_item(fmt::format("Curve {}", i + 1), false, kind) && !curve.polyline.empty()) {
            session.fly_to(curve.polyline[curve.polyline.size() / 2]);
        }
    }
    ImGui::PopStyleVar();
}

}  // namespace

void draw_points_panel(Interface& ui) {
    Session& session = ui.session;
    heading("Singularities");
    switch_row("Draw parts without area", session.scene().parts_without_area,
               "Points and curves of the surface that no sheet passes through, such as the Whitney umbrella's handle");
    switch_row("Mark singular points", session.inspection.mark_points, "Also in exports");
    switch_row("Mark singular curves", session.inspection.mark_curves, "Also in exports");
    if (!session.singularities.has_everything()) {
        heading("Searching…");
        return;
    }
    const SingularLocus& locus = session.singularities.locus();
    if (!locus.complete) paragraph("The search ran out of time, so this list is incomplete.", palette::warning);
    draw_singular_curves(session, locus.curves);
    draw_points(session, locus.points);
}

}  // namespace zeroset::viewer
