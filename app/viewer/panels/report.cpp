#include "app/viewer/panels/report.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "app/scene/parameter.hpp"
#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

const char* report_path() {
    static const char* const path = std::getenv("ZEROSET_VIEWER_REPORT");
    return path;
}

std::string controls;  // Of this frame.
std::string last_document;
std::string written;

std::string direction_text(const Vec3& v) { return fmt::format("{:.3f} {:.3f} {:.3f}", v.x, v.y, v.z); }

std::string document_lines(const Interface& ui) {
    const Editor& editor = ui.session.editor;
    const Scene& scene = editor.document.scene;
    std::string text = fmt::format("title: {}\nunsaved: {}\nzoom: {:.6g}\n", one_line(display_name(editor.document)),
                                   has_unsaved_changes(editor.document),
                                   view_height(editor.document.home) / view_height(scene.camera));
    for (const Surface& surface : scene.surfaces) text += "formula: " + one_line(surface.equation.text) + "\n";
    for (const Parameter& p : scene.parameters) text += fmt::format("parameter {}: {}\n", p.name, value_text(p));
    for (const Mistake& mistake : editor.builder().mistakes()) text += "mistake: " + one_line(mistake.cause) + "\n";
    text += fmt::format("drafted: {}\nradius: {}\nfollowing: {}\nseen from: {}\nup: {}\n",
                        editor.document.origin->drafted == scene, scene.clip.radius, frame_follows(editor.document),
                        direction_text(-axes_of(scene.camera).forward), direction_text(scene.camera.up));
    if (const auto& built = editor.builder().built()) {
        const SurfaceSummary& summary = built->summaries[0];
        text += fmt::format("degree: {}\nunderstood: {}\n", summary.degree, legible(one_line(summary.understood)));
    }
    return text;
}

std::string picture_lines(const Interface& ui, bool steady) {
    const Session& session = ui.session;
    const bool waiting = !steady || session.singularities.busy() || session.scout.busy();
    const Tuning& tuning = session.inspection.tuning;
    const Size size = session.painter.drawn_size();
    std::string text =
        fmt::format("settled: {}\npresenting: {}\npictures: {}\nsize: {}x{}\nblock: {}x{}\nempty: {}\nsearches: {}\n",
                    !waiting && !session.busy() && !session.gallery.busy(), ui.pixels.route(),
                    session.painter.pictures_shown(), size.width, size.height, tuning.block_width, tuning.block_height,
                    session.nothing_in_view(), session.singularities.searches());
    if (const auto& point = session.hover.point())
        text += fmt::format("hover: {} {} {}\n", point->x, point->y, point->z);
    for (const Notice& notice : session.notices.list()) text += "notice: " + one_line(notice.text) + "\n";
    return text;
}

}  // namespace

void report_control(std::string_view name) {
    if (!report_path() || !ImGui::IsItemVisible()) return;
    const Box box = last_item_box();
    controls += fmt::format("control {}: {:.0f} {:.0f} {:.0f} {:.0f}\n", one_line(name), box.min.x, box.min.y,
                            box.width(), box.height());
}

void report_text(std::string_view key, std::string_view text) {
    if (report_path()) controls += fmt::format("{}: {}\n", key, one_line(text));
}

void write_report(const Interface& ui, bool window_changed) {
    if (!report_path()) return;
    // The controls were laid out before the session's update, so what that has changed does not show yet.
    const std::string document = document_lines(ui);
    const bool document_changed = std::exchange(last_document, document) != document;
    const bool steady = !window_changed && !document_changed && !ui.window.has_queued_input();
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    std::string text = fmt::format("version: 1\nsteady: {}\nvisible: {}\nwindow: {:.0f}x{:.0f}\n{}{}{}", steady,
                                   ui.window.framebuffer() != Size{}, size.x, size.y, picture_lines(ui, steady),
                                   document, std::exchange(controls, {}));
    if (text == written) return;
    // Whole or not at all, but without waiting for the disk, which would slow every frame.
    const std::string temporary = std::string{report_path()} + ".new";
    std::FILE* file = std::fopen(temporary.c_str(), "w");
    const bool complete = file && std::fputs(text.c_str(), file) >= 0;
    if (!file || std::fclose(file) != 0 || !complete || std::rename(temporary.c_str(), report_path()) != 0) {
        throw std::runtime_error{fmt::format("cannot write the report {}", report_path())};
    }
    written = std::move(text);
}

}  // namespace zeroset::viewer
