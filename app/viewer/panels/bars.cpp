#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/viewer/panels/commands.hpp"
#include "app/viewer/panels/icons.hpp"
#include "app/viewer/panels/report.hpp"

namespace zeroset::viewer {
namespace {

// In the order of Panel.
constexpr std::array<std::pair<const char*, const char*>, 6> tabs{{
    {"Gallery", "Remarkable surfaces to start from"},
    {"Shape", "The clip region, the cutting plane, axes and definitions"},
    {"Look", "Colours, transparency, light and the camera"},
    {"Points", "Singular points and curves"},
    {"Export", "Pictures, animations, meshes and 3D prints"},
    {"Tuning", "How a frame is cut up, and what it costs"},
}};

void menu_command(Interface& ui, const char* name) {
    const Command& entry = command(name);
    if (!list_item(name, false, entry.keys)) return;
    ImGui::CloseCurrentPopup();
    entry.run(ui);
}

bool menu_file(const std::string& path, const std::string& label) {
    const ScopedId id{path.c_str()};
    const bool chosen = list_item(label);
    tooltip(path);
    if (chosen) ImGui::CloseCurrentPopup();
    return chosen;
}

void menu_caption(const char* caption) {
    ImGui::Dummy({0, dp(6)});
    ImGui::Separator();
    ImGui::Dummy({0, dp(6)});
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetStyle().FramePadding.x);
    paragraph(caption);
    ImGui::Dummy({0, dp(2)});
}

void draw_file_menu(Interface& ui) {
    if (button("File", "New, open, save and export; recent files and unsaved work", Emphasis::quiet)) {
        ui.drafts = list_drafts();
        const std::string& own = ui.session.editor.document.origin->draft;
        std::erase_if(ui.drafts, [&own](const DraftEntry& draft) { return draft.path == own; });
        ImGui::OpenPopup("menu");
    }
    ImGui::SetNextWindowPos({last_item_box().min.x, last_item_box().max.y + dp(4)});
    ImGui::SetNextWindowSizeConstraints({dp(320), 0}, {dp(320), ImGui::GetIO().DisplaySize.y - dp(60)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(6), dp(6)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    if (ImGui::BeginPopup("menu")) {
        for (const char* name : {"New", "Open file…", "Paste", "Save", "Save as…", "Export picture…", "Quit"}) {
            menu_command(ui, name);
        }
        if (!ui.session.settings.recent.empty()) menu_caption("Recent files");
        for (const std::string& path : ui.session.settings.recent) {
            if (menu_file(path, name_of(path))) ui.session.editor.open(path);
        }
        if (!ui.drafts.empty()) menu_caption("Unsaved work");
        for (const DraftEntry& draft : ui.drafts) {
            if (menu_file(draft.path, draft.label)) ui.session.editor.open_draft(draft.path);
        }
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar(2);
    ImGui::SameLine();
}

void draw_title(const Interface& ui, float left, float right) {
    const Document& document = ui.session.editor.document;
    const ScopedFont strong{Font::strong};
    const std::string title = fitted(display_name(document), right - left - dp(40));
    const float width = ImGui::CalcTextSize(title.c_str()).x;
    if (right - left < dp(90)) return;
    const float middle = std::max(ui.picture_region.size.width / ui.window.density() / 2, left + dp(16) + width / 2);
    ImGui::SameLine(std::floor(std::min(middle - width / 2, right - width - dp(24))));
    text_line(title);
    const Box box = last_item_box();
    const bool unsaved = has_unsaved_changes(document);
    tooltip(document.origin->path.empty() ? document.scene.description : document.origin->path);
    if (unsaved)
        ImGui::GetWindowDrawList()->AddCircleFilled({box.max.x + dp(9), box.middle().y}, dp(3), palette::muted);
}

void draw_tab(Interface& ui, Panel panel) {
    const auto index = static_cast<std::size_t>(panel);
    const auto& [name, tip] = tabs.at(index);
    if (ImGui::InvisibleButton(name, {shared_width(1), dp(56)})) {
        ui.panel = ui.panel == panel ? std::nullopt : std::optional{panel};
    }
    report_control(name);
    const Box box = last_item_box();
    const bool chosen = ui.panel == panel;
    const ImU32 color = chosen ? palette::accent : ImGui::IsItemHovered() ? palette::text : palette::muted;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    if (chosen) draw.AddRectFilled(box.min, box.max, palette::raised, dp(7));
    draw_icon(panel, {box.middle().x, box.min.y + dp(20)}, dp(10), color);
    tooltip(fmt::format("{}  (Ctrl+{})", tip, index + 1));
    const ScopedFont small{Font::small};
    draw.AddText({box.middle().x - ImGui::CalcTextSize(name).x / 2, box.min.y + dp(35)}, color, name);
}

std::string activity_of(const Session& session) {
    const Refinement& refinement = session.painter.refinement();
    if (session.editor.opening_slowly()) return "Opening…";
    if (session.editor.builder().slow()) return "Working out the formula…";
    if (session.painter.at_rest() || refinement.settled() || refinement.samples() < 2 || session.player.playing())
        return {};
    return fmt::format("Refining {} of {}", refinement.samples(), refinement.sample_count());
}

// Enough digits to tell one pixel from the next.
std::string coordinates_text(const Vec3& point, const View& view) {
    const double span = pixel_span(view.scene.camera, view.size);
    const auto coordinate = [span](double value) {
        if (span > 1e-7 && span < 1e3) {
            return fmt::format("{:.{}f}", value, std::max(0, static_cast<int>(std::ceil(-std::log10(span)))));
        }
        const double digits = std::ceil(std::log10(std::max(std::abs(value), span) / span)) + 1;
        return fmt::format("{:.{}g}", value, static_cast<int>(std::min(digits, 17.0)));
    };
    return fmt::format("x {}    y {}    z {}", coordinate(point.x), coordinate(point.y), coordinate(point.z));
}

void status_item(std::string_view text, ImU32 color = palette::muted, std::string_view tip = {}) {
    if (text.empty()) return;
    text_line(text, color);
    tooltip(tip);
    ImGui::SameLine(0, dp(24));
}

}  // namespace

void draw_top_bar(Interface& ui) {
    const Session& session = ui.session;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(2), dp(7)});
    draw_file_menu(ui);
    for (const auto& [name, enabled] :
         {std::pair{"Undo", session.editor.can_undo()}, {"Redo", session.editor.can_redo()}}) {
        const ScopedEnabled scoped{enabled};
        command_button(ui, name);
        ImGui::SameLine();
    }
    const float left = ImGui::GetCursorPosX();
    const float play_width = button_width("Stop");
    const float right = ImGui::GetWindowWidth() - dp(14) - play_width - button_width("Reset view") -
                        button_width("Help") - button_width("Fullscreen");
    draw_title(ui, left, right);

    ImGui::SameLine(std::max(left, right));
    if (button(session.player.playing() ? "Stop" : "Play", command_tip(command("Play")), Emphasis::quiet, play_width)) {
        command("Play").run(ui);
    }
    for (const char* name : {"Reset view", "Fullscreen", "Help"}) {
        ImGui::SameLine();
        command_button(ui, name);
    }
    ImGui::PopStyleVar();
}

void draw_rail(Interface& ui) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, dp(2)});
    for (std::size_t i = 0; i < tabs.size(); ++i) draw_tab(ui, static_cast<Panel>(i));
    ImGui::PopStyleVar();
}

void draw_status_bar(Interface& ui) {
    const Session& session = ui.session;
    const ScopedFont small{Font::small};
    if (const int unsettled = session.painter.stats().unsettled_pixels; unsettled > 0) {
        status_item(fmt::format("{} unsettled {}", unsettled, unsettled == 1 ? "pixel" : "pixels"), palette::warning,
                    "No precision could decide what these pixels show. Tuning can colour them.");
    }
    const Document& document = session.editor.document;
    const double zoom = view_height(document.home) / view_height(document.scene.camera);
    if (std::abs(zoom - 1) > 0.01) status_item(fmt::format("Zoom {:.3g}×", zoom));
    if (const auto& point = session.hover.point()) status_item(coordinates_text(*point, session.view()), palette::text);
    status_item(activity_of(session));

    const BackendInfo& backend = session.painter.backend();
    const std::string text =
        fmt::format("{} · {} · {}", backend.cuda ? "CUDA" : "CPU", backend.device, ui.pixels.route());
    const float start = ImGui::GetWindowWidth() - dp(16) - ImGui::CalcTextSize(text.c_str()).x;
    ImGui::SetCursorPosX(std::max(start, ImGui::GetCursorPosX()));
    text_line(text, palette::muted);
    tooltip(ui.pixels.reason().empty() ? "The GPU draws straight into the window's pixel buffer."
                                       : "Pictures pass through host memory: " + ui.pixels.reason() + ".");
}

}  // namespace zeroset::viewer
