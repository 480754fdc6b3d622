#include <fmt/format.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "app/geometry/singular/description.hpp"
#include "app/render/marks.hpp"
#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/labels_panel.hpp"
#include "app/viewer/panels/report.hpp"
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

// Draws only the rows that are in view.
template <class Part, class Row>
void draw_list(const char* id, const std::vector<Part>& parts, Row draw_row) {
    const ScopedId list{id};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const ScopedFont small{Font::small};
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(parts.size()), ImGui::GetFrameHeight());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const ScopedId row{i};
            draw_row(parts[i]);
        }
    }
    ImGui::PopStyleVar();
}

// The lists of the finite parts, or of those at infinity, where no camera can go.
class PartLists {
public:
    PartLists(Session& session, bool at_infinity) : session_(session), at_infinity_(at_infinity) {}

    void draw(const SingularParts& parts) const {
        const ScopedId id{at_infinity_ ? "at infinity" : "finite"};
        if (!parts.curves.empty()) count("singular curve", parts.curves.size());
        draw_list("curves", parts.curves, [&](const SingularCurve& curve) { draw_curve(curve); });
        if (!parts.special_points.empty()) count("special point", parts.special_points.size());
        draw_list("special", parts.special_points, [&](const SpecialPoint& point) {
            draw_place(point.position, point.kind == SpecialPoint::Kind::other ? "" : name_of(point),
                       name_of(point) + on_surface(point.surface), label_of(point));
        });
        if (!parts.unsettled.empty()) count("unsettled place", parts.unsettled.size());
        draw_list("unsettled", parts.unsettled,
                  [&](const Vec3& place) { draw_place(place, "", "something may be missing near here"); });
        count("singular point", parts.points.size());
        if (!parts.points.empty()) {
            paragraph(
                counted(std::ranges::count_if(parts.points, &SingularPoint::node), "ordinary node") + " among them. " +
                (at_infinity_ ? "Each is given by its direction." : "Choose a point to fly to it, then zoom in."));
        }
        draw_list("points", parts.points, [&](const SingularPoint& point) {
            draw_place(point.position, short_name(point), description(point) + on_surface(point.surface),
                       label_of(point));
        });
    }

private:
    void count(const char* thing, std::size_t number) const {
        const std::string where = at_infinity_ ? " at infinity" : "";
        heading(counted(number, thing) + where);
        report_text(thing + ("s" + where), std::to_string(number));
    }

    std::string on_surface(int surface) const {
        return session_.scene().surfaces.size() > 1 ? fmt::format(", on surface {}", surface + 1) : "";
    }

    void draw_curve(const SingularCurve& curve) const {
        const bool all_bare = std::find(curve.bare.begin(), curve.bare.end(), false) == curve.bare.end();
        const char* area = !curve.has_bare_part() ? "" : all_bare ? "without area" : "partly without area";
        if (list_item(name_of(curve), false, area) && !curve.polyline.empty()) {
            visit(curve.polyline[curve.polyline.size() / 2]);
        }
    }

    void draw_place(const Vec3& position, const std::string& kind, const std::string& details,
                    const std::string& label = {}) const {
        const double scale = at_infinity_ ? 1 : session_.scene().clip.radius;
        const bool chosen = !at_infinity_ && session_.scene().camera.target == position;
        if (list_item(position_text(position, scale, 4), chosen, kind)) visit(position);
        if (!ImGui::IsItemHovered()) return;
        if (!at_infinity_ && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) add_point(session_, position, label);
        tooltip(fmt::format("{}\n{}{}", position_text(position, scale, 10), details,
                            at_infinity_ ? "" : "\nClick to fly there. Right-click to give it a label of its own."));
    }

    // Beyond the clip region nothing would show, so that grows.
    void visit(const Vec3& position) const {
        if (at_infinity_) return;
        Clip& clip = session_.scene().clip;
        const Vec3 offset = glm::abs(position - clip.center), in_box = offset / clip.proportions;
        const double reach =
            clip.shape == Clip::Shape::box ? std::max({in_box.x, in_box.y, in_box.z}) : glm::length(offset);
        if (reach > 1.001 * clip.radius) clip.radius = round_number_above(1.2 * reach);
        session_.fly_to(position);
    }

    Session& session_;
    bool at_infinity_;
};

}  // namespace

void draw_points_panel(Interface& ui) {
    Session& session = ui.session;
    if (draw_labels_page(ui)) return;
    heading("Singularities");
    switch_row("Draw parts without area", session.scene().parts_without_area,
               "Points and curves of the surface that no sheet passes through, such as the Whitney umbrella's handle");
    draw_singular_marking(session.scene());
    switch_row("Mark singular curves", session.inspection.mark_curves, "Also in exports");
    switch_row("Search everywhere", session.inspection.list_everywhere,
               "All of real projective space. Choosing a point beyond the clip region enlarges the region");
    const LocusFinder& finder = session.singularities;
    const bool everywhere = session.inspection.list_everywhere;
    if (!(everywhere ? finder.has_everywhere() : finder.has_everything())) {
        heading("Searching…");
        return;
    }
    const SingularLocus& locus = everywhere ? finder.projective_locus() : finder.locus();
    paragraph(everywhere ? "In all of real projective space." : "In " + description(session.scene().clip) + ".");
    const auto& built = session.editor.builder().built();
    if (built && !built->study.scene.flat && !built->study.model().curve_pieces.empty()) {
        paragraph("The singular points of a space curve are not listed.", palette::warning);
        if (built->study.model().pieces.empty()) return;
    }
    if (!locus.complete) paragraph("This list is incomplete, as " + why_incomplete(locus) + ".", palette::warning);
    if (locus.allows_for_rounding) paragraph("Long decimals were taken as rounded, so a near miss may be listed.");
    PartLists{session, false}.draw(locus);
    if (everywhere) PartLists{session, true}.draw(locus.at_infinity);
}

}  // namespace zeroset::viewer
