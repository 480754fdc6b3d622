#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/viewer/panels/commands.hpp"
#include "app/viewer/panels/labels_panel.hpp"
#include "app/viewer/panels/report.hpp"

namespace zeroset::viewer {
namespace {

constexpr double zoom_per_click = 1.2;
constexpr float dimming_time = 0.3F;  // Seconds, so that the mistakes on the way to a formula do not flash.

// Moves the plane as far along its normal as the pointer has gone in that direction on screen.
void slide_plane(CuttingPlane& plane, const Scene& scene, Size size, Pixel drag) {
    const CameraAxes axes = axes_of(scene.camera);
    const Pixel along{glm::dot(plane.normal, axes.right), -glm::dot(plane.normal, axes.up)};
    const bool head_on = glm::length(along) < 0.2 * glm::length(plane.normal);
    const double pixels = head_on ? drag.y : glm::dot(drag, glm::normalize(along));
    const double reach = 2 * scene.clip.radius;
    plane.offset = std::clamp(plane.offset + pixels * pixel_span(scene.camera, size), -reach, reach);
}

void follow_drag(Interface& ui) {
    const ImGuiIO& io = ImGui::GetIO();
    const Pixel drag = Pixel{io.MouseDelta.x, io.MouseDelta.y} * static_cast<double>(ui.window.density());
    if (drag == Pixel{0}) return;
    Scene& scene = ui.session.scene();
    const Size size = ui.picture_region.size;
    const bool left = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    ui.session.player.stop(scene);
    if (io.KeyCtrl && scene.clip.cut && left) {
        slide_plane(*scene.clip.cut, scene, size, drag);
    } else if (io.KeyCtrl && scene.clip.cut) {
        scene.clip.cut->normal = dragged_direction(scene.clip.cut->normal, scene.camera, size, drag);
    } else if (left && !io.KeyShift) {
        ui.session.turn(size, drag);
    } else {
        scene.camera = panned(scene.camera, size, drag);
    }
}

void center_on_pointer(Session& session, Pixel pointer) {
    session.player.stop(session.scene());
    Camera camera = session.scene().camera;
    const Vec3 point = zoom_anchor(session.view(), session.singularities.locus(), pointer);
    camera.position += point - camera.target;
    camera.target = point;
    session.player.fly(session.scene(), camera, clock_seconds());
}

void follow_pointer(Interface& ui, const Box& box) {
    const ImGuiIO& io = ImGui::GetIO();
    ui.pointer.reset();
    if (ui.picture_region.size == Size{} || ui.session.view().size == Size{}) return;
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) follow_drag(ui);
    if (!ImGui::IsItemHovered()) return;
    const Pixel pointer =
        Pixel{io.MousePos.x - box.min.x, io.MousePos.y - box.min.y} * double{ui.window.density()} + 0.5;
    ui.pointer = pointer;
    ui.session.notices.attempt([&] {
        // Small steps, so that a fast turn of the wheel gets as close to the limit as a slow one.
        const int steps = static_cast<int>(std::ceil(std::abs(io.MouseWheel)));
        for (int i = 0; i < steps; ++i) ui.session.zoom(std::pow(zoom_per_click, io.MouseWheel / steps), pointer);
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) center_on_pointer(ui.session, pointer);
        follow_placing(ui, pointer);
    });
}

// The circle in which the cutting plane meets the clip ball.
void outline_plane(const Interface& ui, const CuttingPlane& plane, const Box& box) {
    const Scene& scene = ui.session.view().scene;
    const Vec3 normal = glm::normalize(plane.normal);
    const Vec3 u = glm::normalize(glm::cross(normal, std::abs(normal.x) < 0.7 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    const double height = plane.offset / scene.clip.radius;
    const double radius = scene.clip.radius * std::sqrt(std::max(0.0, 1 - height * height));
    const auto corner = [&](int i) -> std::optional<ImVec2> {
        const double angle = i * std::numbers::pi / 48;
        const Vec3 across = u * std::cos(angle) + glm::cross(normal, u) * std::sin(angle);
        const auto place =
            project(scene.camera, ui.picture_region.size, scene.clip.center + normal * plane.offset + across * radius);
        if (!place || glm::length(*place) > 1e5) return std::nullopt;
        return ImVec2(box.min.x + place->x / ui.window.density(), box.min.y + place->y / ui.window.density());
    };
    for (int i = 0; i < 96; i += 2) {
        const auto from = corner(i);
        const auto to = corner(i + 1);
        if (from && to) ImGui::GetWindowDrawList()->AddLine(*from, *to, palette::muted, dp(1));
    }
}

void begin_card(const char* name, ImVec2 place, ImVec2 pivot, float width) {
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, dp(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(14), dp(10)});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(3);
}

void draw_notices(Interface& ui, const Box& box) {
    Notices& notices = ui.session.notices;
    const bool exporting =
        ui.session.chores.running() == Chores::Kind::exporting && ui.panel != Panel::exporting && !ui.quitting;
    if (notices.list().empty() && !exporting) return;
    const ScopedFont small{Font::small};
    float width = exporting ? dp(320) : 0;
    for (const Notice& notice : notices.list()) width = std::max(width, ImGui::CalcTextSize(notice.text.c_str()).x);
    begin_card("notices", {box.middle().x, box.max.y - dp(12)}, {0.5F, 1},
               std::min({width + dp(30), dp(640), box.width() - dp(24)}));
    for (std::size_t i = 0; i < notices.list().size(); ++i) {
        const Notice::Kind kind = notices.list()[i].kind;
        const ImU32 trouble = kind == Notice::Kind::error ? palette::error : palette::warning;
        paragraph(notices.list()[i].text, kind == Notice::Kind::news ? palette::text : trouble);
        tooltip("Click to dismiss  (Esc)");
        if (ImGui::IsItemClicked()) notices.dismiss(i--);
    }
    if (exporting) draw_chore_progress(ui, Chores::Kind::exporting);
    ImGui::End();
}

void dim_while_wrong(Interface& ui, const Box& box) {
    const float step = std::min(ImGui::GetIO().DeltaTime, 0.05F) / dimming_time;
    ui.dimness = ui.session.editor.builder().mistake() ? std::min(1.0F, ui.dimness + step) : 0;
    const Color& background = ui.session.scene().lighting.background;
    const ImVec4 veil(background.r, background.g, background.b, 0.6F * ui.dimness);
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, ImGui::ColorConvertFloat4ToU32(veil));
}

struct Emptiness {
    const char* cause;
    const char* remedy = nullptr;  // The label of a button that frames.
};

Emptiness explain_emptiness(const Session& session) {
    const std::vector<Surface>& surfaces = session.view().scene.surfaces;
    const auto some_are = [&](Whereabouts place) {
        for (int i = 0; i < std::ssize(surfaces); ++i) {
            if (session.scout.whereabouts(i) == place) return true;
        }
        return false;
    };
    if (std::ranges::all_of(surfaces, &Surface::hidden)) return {"Every surface is hidden."};
    if (some_are(Whereabouts::outside)) return {"The surface lies outside the clip region.", "Fit to the surface"};
    if (some_are(Whereabouts::inside)) return {"The camera looks past the surface.", "Fit to the surface"};
    if (some_are(Whereabouts::nowhere)) return {"No real point that satisfies the equation was found."};
    return {"The surface lies elsewhere, or has no real points.", "Fit to the surface"};
}

void draw_emptiness(Interface& ui, const Box& box) {
    const Session& session = ui.session;
    if (!session.nothing_in_view() || session.editor.builder().mistake()) return;
    const auto [cause, remedy] = explain_emptiness(session);
    begin_card("empty", box.middle(), {0.5F, 0.5F}, std::min(dp(300), box.width()));
    heading("Nothing is in view");
    paragraph(cause);
    report_text("empty because", cause);
    const Command& frame = command("Frame");
    if (remedy && button(remedy, session.kiosk ? "" : command_tip(frame), Emphasis::primary, shared_width(1)))
        frame.run(ui);
    ImGui::End();
}

}  // namespace

void draw_picture_panel(Interface& ui) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::InvisibleButton(
        "picture", {std::max(1.0F, room.x), std::max(1.0F, room.y)},
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    report_control("picture");
    const Box box = last_item_box();
    follow_pointer(ui, box);

    const auto& plane = ui.session.view().scene.clip.cut;
    if (plane && (ui.panel == Panel::shape || (ImGui::GetIO().KeyCtrl && ui.pointer))) outline_plane(ui, *plane, box);
    dim_while_wrong(ui, box);
    draw_emptiness(ui, box);
    if (ui.session.kiosk) return;  // Its warnings and errors are for its keeper, on standard error.
    if (!ui.session.scene().flat) draw_gizmo(ui, {box.max.x, box.min.y});
    draw_notices(ui, box);
}

}  // namespace zeroset::viewer
