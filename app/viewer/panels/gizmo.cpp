#include <fmt/format.h>

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/report.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

constexpr std::array axis_colors{IM_COL32(232, 106, 100, 255), IM_COL32(120, 196, 110, 255),
                                 IM_COL32(104, 156, 240, 255)};

// One of the six ends of the axes.
struct AxisEnd {
    int axis = 0;
    bool positive = true;
    Vec3 direction{0};
    ImVec2 place = {};
    double nearness = 0;  // 1 if it points at the camera.
    bool lit = false;
};

// Nearest first.
std::array<AxisEnd, 6> axis_ends(const Camera& camera, ImVec2 middle, float reach) {
    const CameraAxes axes = axes_of(camera);
    std::array<AxisEnd, 6> ends;
    for (int i = 0; i < 6; ++i) {
        AxisEnd& end = ends.at(i) = {i % 3, i < 3};
        end.direction[end.axis] = end.positive ? 1 : -1;
        end.place = ImVec2(middle.x + reach * glm::dot(end.direction, axes.right),
                           middle.y - reach * glm::dot(end.direction, axes.up));
        end.nearness = -glm::dot(end.direction, axes.forward);
    }
    std::ranges::stable_sort(ends, std::greater{}, &AxisEnd::nearness);
    return ends;
}

void look_from(Session& session, const Vec3& direction) {
    session.player.stop(session.scene());
    session.player.fly(session.scene(), seen_from(session.scene().camera, direction), clock_seconds());
}

void press_axis_end(Session& session, AxisEnd& end, float radius) {
    const std::string name = fmt::format("View from {}{}", end.positive ? '+' : '-', "xyz"[end.axis]);
    ImGui::SetCursorScreenPos({end.place.x - radius, end.place.y - radius});
    // The end that faces the camera covers its opposite, and so stands in for it.
    if (ImGui::InvisibleButton(name.c_str(), {2 * radius, 2 * radius})) {
        look_from(session, end.nearness > 0.999 ? -end.direction : end.direction);
    }
    report_control(name);
    end.lit = ImGui::IsItemHovered();
    tooltip(name);
}

void draw_axis_end(const AxisEnd& end, ImVec2 middle, float radius) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImU32 color = axis_colors.at(end.axis);
    if (end.positive) {
        const std::string letter(1, "xyz"[end.axis]);
        const ImVec2 size = ImGui::CalcTextSize(letter.c_str());
        draw.AddLine(middle, end.place, color, dp(1.5F));
        draw.AddCircleFilled(end.place, radius, color, 20);
        draw.AddText({end.place.x - size.x / 2, end.place.y - size.y / 2 - 1}, palette::sunken, letter.c_str());
    } else {
        draw.AddCircle(end.place, radius / 2, color, 16, dp(1));
    }
    if (end.lit) draw.AddCircle(end.place, radius, palette::text, 20, dp(1.5F));
}

void draw_z_up_switch(Session& session, float width) {
    bool& on = session.settings.keep_z_up;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, dp(2)});
    const bool pressed = button("z up", on ? "Turning keeps z up. Click to turn freely." : "Keep z up while turning",
                                on ? Emphasis::primary : Emphasis::normal, width);
    ImGui::PopStyleVar();
    if (!pressed) return;
    on = !on;
    if (on) look_from(session, -axes_of(session.scene().camera).forward);
}

}  // namespace

void draw_gizmo(Interface& ui, ImVec2 top_right) {
    const ImVec2 size{dp(72), dp(92)};
    const ImVec2 corner{top_right.x - size.x - dp(4), top_right.y + dp(4)};
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("gizmo", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
    {
        const ScopedFont small{Font::small};
        ImGui::Dummy(size);
        report_control("gizmo");
        const ImVec2 middle{corner.x + size.x / 2, corner.y + size.x / 2};
        const float radius = dp(8);
        auto ends = axis_ends(ui.session.view().scene.camera, middle, size.x / 2 - radius - dp(2));
        for (AxisEnd& end : ends) press_axis_end(ui.session, end, radius);
        std::for_each(ends.rbegin(), ends.rend(), [&](const AxisEnd& end) { draw_axis_end(end, middle, radius); });
        ImGui::SetCursorScreenPos({middle.x - dp(20), corner.y + size.x});
        draw_z_up_switch(ui.session, dp(40));
    }
    ImGui::End();
}

}  // namespace zeroset::viewer
