#pragma once

#include <map>
#include <optional>
#include <string>

#include "app/viewer/core/drafts.hpp"
#include "app/viewer/core/session.hpp"
#include "app/viewer/panels/file_dialog.hpp"
#include "app/viewer/window/pixel_buffer.hpp"
#include "app/viewer/window/window.hpp"

namespace zeroset::viewer {

enum class Panel { gallery, shape, look, points, exporting, tuning };

struct ExportChoices {
    PictureOptions picture{.size = {1920, 1080}, .samples = 32};
    bool scale_lines = false;  // With the picture, so that they look as they do in the window.
    bool window_shape = true;  // The height follows from the width and the window.
};

struct SliderRange {
    double least = 0;
    double most = 1;
};

// What the panels share: the session that they edit, and the state of the interface itself.
struct Interface {
    Session& session;
    Window& window;
    const PixelBuffer& pixels;

    std::optional<Panel> panel = Panel::gallery;  // Nothing while the side is folded away.
    Panel last_panel = Panel::gallery;
    int surface = 0;  // Whose formula and material are being edited.
    bool focus_formula = false;
    bool pasting = false;  // In this frame.
    bool show_shortcuts = false;
    std::optional<FileDialog> file_dialog = {};
    std::vector<DraftEntry> drafts = {};  // As they were when the menu opened.
    std::string new_name = {};            // Of a definition, while it is typed.
    ExportChoices exporting = {};
    std::map<std::string, SliderRange> slider_ranges = {};  // Of parameters that bring none.
    const Origin* slider_ranges_of = nullptr;
    std::map<std::size_t, Texture> thumbnails = {};
    std::string gallery_shows = {};  // The example that was last scrolled to.
    double best_time_shown = 0;      // Of the heat map that was last scrolled to.
    Region picture_region = {};
    std::optional<Pixel> pointer = {};  // Over the picture, in its pixels.
};

// Lays out one frame of Dear ImGui, which edits the session's values.
Situation draw_interface(Interface& ui, const Input& input);

// The parts of the window. Each fills the current window of Dear ImGui.
void draw_top_bar(Interface& ui);
void draw_rail(Interface& ui);
void draw_status_bar(Interface& ui);
void draw_picture_panel(Interface& ui);
void draw_formula_panel(Interface& ui);
void draw_parameters_panel(Interface& ui);
void draw_gallery_panel(Interface& ui);
void draw_caption(Interface& ui);
void draw_shape_panel(Interface& ui);
void draw_look_panel(Interface& ui);
void draw_points_panel(Interface& ui);
void draw_export_panel(Interface& ui);
void draw_tuning_panel(Interface& ui);
void draw_dialogs(Interface& ui, bool escape);

// What one part borrows from another.
int slider_count(Interface& ui);
SliderRange slider_range(Interface& ui, const Parameter& parameter);
void draw_surface_chooser(Interface& ui);
bool draw_chore_progress(Interface& ui, Chores::Kind kind);  // Returns whether that chore is running.
Scene export_scene(const Interface& ui, Scene scene);
PictureOptions export_options(const Interface& ui);
bool panel_available(const Interface& ui, Panel panel);

}  // namespace zeroset::viewer
