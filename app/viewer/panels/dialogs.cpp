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
    } else if (purpose == FileDialog::Purpose::export_animation) {
        session.chores.start_export(export_scene(ui, session.scene()), session.player.animation, path,
                                    export_options(ui));
    } else {
        session.chores.start_mesh(session.player.live_scene(session.scene()), path, mesh_options(ui.exporting.mesh));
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

void draw_help_dialog(Interface& ui, bool escape) {
    if (!ui.help || !begin_dialog("help", {dp(600), dp(660)})) return;
    const bool outside =
        ImGui::IsMouseClicked(0) &&
        !ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    if (draw_help(ui, *ui.help) || escape || outside) ui.help.reset();
    end_dialog(!ui.help);
}

void draw_quit_dialog(Interface& ui, bool escape) {
    if (!begin_dialog("quit", {dp(440), 0})) return;
    heading("An export is still running");
    paragraph("zeroset will quit when it is done.");
    draw_progress_bar(ui.session.chores, shared_width(1));
    if (!QuitSignals::received()) {
        if (button("Keep working", "Do not quit", Emphasis::normal, shared_width(2)) || escape) ui.quitting = false;
        ImGui::SameLine();
    }
    if (button("Quit now", "Drop the export", Emphasis::normal, shared_width(1))) ui.session.chores.cancel();
    end_dialog(!ui.quitting);
}

// An export that fails calls off the quitting.
void close_quit_dialog() {
    if (ImGui::IsPopupOpen("quit") && begin_dialog("quit", {dp(440), 0})) end_dialog(true);
}

}  // namespace

void draw_dialogs(Interface& ui, bool escape) {
    if (ui.quitting) return draw_quit_dialog(ui, escape);
    close_quit_dialog();
    draw_file_dialog(ui, escape);
    draw_help_dialog(ui, escape);
}

}  // namespace zeroset::viewer
