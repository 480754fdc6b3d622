#pragma once

#include <imgui.h>

#include <map>
#include <optional>
#include <string>

#include "app/scene/slider_range.hpp"
#include "app/viewer/core/drafts.hpp"
#include "app/viewer/core/session.hpp"
#include "app/viewer/panels/file_dialog.hpp"
#include "app/viewer/window/pixel_buffer.hpp"
#include "app/viewer/window/window.hpp"

namespace zeroset::viewer {

enum class Panel { gallery, shape, look, points, exporting, tuning };

// Each form's numbers are kept while another is chosen.
struct MeshChoices {
    enum class Form { sheet, wall, solid };
    Form form = Form::sheet;
    double wall = 1.5;
    MeshOptions::Side side = MeshOptions::Side::positive;
    MeshOptions options = {};  // All but the wall and the solid.
};

struct ExportChoices {
    PictureOptions picture{.size = {1920, 1080}, .samples = 32};
    bool scale_lines = false;  // With the picture, so that they look as they do in the window.
    bool window_shape = true;  // The height follows from the width and the window.
    bool shows_mesh = false;
    MeshChoices mesh = {};
};

struct LabelChoices {
    bool shown = false;    // In the Points panel, in place of the singularities.
    bool placing = false;  // A click on the picture adds a point.
    int chosen = 0;        // The point whose rows show.
};

// All that the kiosk's interface holds of a visitor.
struct Visit {
    int number = 0;                          // As Session::visits() counts.
    bool typing = false;                     // The keypad shows in place of the gallery.
    std::size_t cursor = std::string::npos;  // In the first surface's formula.
    std::string reading = {};                // The description on show, which may be scrolled.
};

enum class HelpPage { formulas, controls };

// What the panels share: the session that they edit, and the state of the interface itself.
struct Interface {
    Session& session;
    Window& window;
    const PixelBuffer& pixels;

    std::optional<Panel> panel = Panel::gallery;  // Nothing while the side is folded away.
    Panel last_panel = Panel::gallery;
    int surface = 0;                      // Whose row was last chosen, and whose material is being edited.
    std::optional<FormulaId> focus = {};  // The row that gets the keyboard next.
    bool pasting = false;                 // In this frame.
    std::optional<HelpPage> help = {};
    bool quitting = false;  // Once the running export has ended.
    float dimness = 0;      // Of the picture, from 0 to 1.
    Visit visit = {};
    std::optional<FileDialog> file_dialog = {};
    std::vector<DraftEntry> drafts = {};  // As they were when the menu opened.
    std::string new_name = {};            // Of a definition, while it is typed.
    LabelChoices labels = {};
    ExportChoices exporting = {};
    std::map<std::string, SliderRange> slider_ranges = {};  // Of parameters that bring none.
    const Origin* slider_ranges_of = nullptr;
    std::map<std::size_t, Texture> thumbnails = {};
    std::size_t noted_entries = 0;   // Of the gallery, whose characters the fonts know of.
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
void draw_color_panel(Interface& ui);  // A part of the one before.
void draw_points_panel(Interface& ui);
void draw_export_panel(Interface& ui);
void draw_mesh_export(Interface& ui);
void draw_tuning_panel(Interface& ui);
void draw_autotune_buttons(Interface& ui);
void draw_dialogs(Interface& ui, bool escape);
bool draw_help(Interface& ui, HelpPage& page);  // Returns whether it is done with.
void draw_keypad(Interface& ui);

// These make windows of their own.
void draw_kiosk(Interface& ui, const Input& input);
void draw_gizmo(Interface& ui, ImVec2 top_right);

// What one part borrows from another.
int slider_count(Interface& ui);
bool has_slider(const Interface& ui, const Parameter& parameter);  // Only while some formula names it.
void set_value(Parameter& parameter, double value);
float formula_panel_height(const Interface& ui, ImVec2 room);  // In the room that it shares with the picture.
ImVec2 formula_panel_padding();
void type_with_keyboard(Interface& ui, const Input& input);  // In a kiosk that has one.
void draw_timings(Interface& ui, Tuning& tuning);
SliderRange slider_range(Interface& ui, const Parameter& parameter);
void draw_progress_bar(const Chores& chores, float width);
bool draw_chore_progress(Interface& ui, Chores::Kind kind);  // Returns whether that chore is running.
Scene export_scene(const Interface& ui, Scene scene);
PictureOptions export_options(const Interface& ui);
MeshOptions mesh_options(const MeshChoices& choices);

}  // namespace zeroset::viewer
