#include <algorithm>

#include "app/viewer/panels/commands.hpp"

namespace zeroset::viewer {
namespace {

bool begin_dialog(const char* name, ImVec2 size) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    if (!ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(size.x, display.x - dp(24)), std::min(size.y, display.y - dp(24))});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, dp(10));
    const bool open = ImGui::BeginPopupModal(
        name, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    return open;
}

void end_dialog(bool close) {
    if (close) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void use_file(Interface& ui, FileDialog::Purpose purpose, const std::string& path) {
    Session& session = ui.session;
    if (purpose == FileDialog::Purpose::open) {
        session.editor.open(path);
    } else if (purpose == FileDialog::Purpose::save) {
        session.editor.save_as(path);
    } else if (purpose == FileDialog::Purpose::export_picture) {
        const Scene moment = session.player.live_scene(session.scene());
        session.chores.start_export(export_scene(ui, moment), std::nullopt, path, export_options(ui));
    } else {
        session.chores.start_export(export_scene(ui, session.scene()), session.player.animation, path,
                                    export_options(ui));
    }
}

void draw_file_dialog(Interface& ui, bool escape) {
    if (!ui.file_dialog || !begin_dialog("file", {dp(620), dp(500)})) return;
    const FileDialog::Answer answer = ui.file_dialog->draw();
    const bool close = escape || answer != FileDialog::Answer::none;
    end_dialog(close);
    if (answer == FileDialog::Answer::chosen) use_file(ui, ui.file_dialog->purpose(), ui.file_dialog->path());
    if (close) ui.file_dialog.reset();
}

void shortcut_row(const char* keys, const char* description) {
    const ScopedFont small{Font::small};
    text_line(keys, palette::accent);
    ImGui::SameLine(dp(150));
    text_line(description);
}

void draw_shortcuts(Interface& ui, bool escape) {
    if (!ui.show_shortcuts || !begin_dialog("shortcuts", {dp(520), dp(674)})) return;
    heading("Mouse");
    shortcut_row("Drag", "Turn");
    shortcut_row("Right drag", "Pan; so does a drag with Shift");
    shortcut_row("Wheel", "Zoom towards the point under the pointer");
    shortcut_row("Double click", "Make that point the middle");
    shortcut_row("Ctrl+drag", "Slide the cutting plane; with the right button, tilt it");
    if (!ui.session.kiosk) shortcut_row("Drop a file", "Open it");
    heading("Keys");
    for (const Command& entry : all_commands()) {
        if (entry.description && command_available(ui, entry)) shortcut_row(entry.keys, entry.description);
    }
    ImGui::Spacing();
    const bool outside =
        ImGui::IsMouseClicked(0) && !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    ui.show_shortcuts = !(button("Close", {}, Emphasis::normal, shared_width(1)) || escape || outside);
    end_dialog(!ui.show_shortcuts);
}

}  // namespace

void draw_dialogs(Interface& ui, bool escape) {
    draw_file_dialog(ui, escape);
    draw_shortcuts(ui, escape || ui.session.touring());
}

}  // namespace zeroset::viewer
