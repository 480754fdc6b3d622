#include <array>

#include "app/api/mesh.hpp"
#include "app/base/paths.hpp"
#include "app/viewer/panels/commands.hpp"
#include "app/viewer/panels/report.hpp"

namespace zeroset::viewer {
namespace {

void draw_body_choices(MeshChoices& choices) {
    MeshOptions& options = choices.options;
    slider_row("Size", options.size, {10, 300, least_body_size, most_body_size}, "The longest side, in millimetres");
    const Span thickness{0.4, 10, 1e-6, most_body_size};
    if (choices.form == MeshChoices::Form::wall) {
        slider_row("Thickness", choices.wall, thickness, "Of the wall, in millimetres");
    } else {
        int side = static_cast<int>(choices.side);
        choice_row("Side", side, {"f > 0", "f < 0"}, "The side of the surface that is filled");
        choices.side = static_cast<MeshOptions::Side>(side);
        slider_row("Strut", options.strut, thickness, "The thinnest neck, as at a node, in millimetres");
    }
    switch_row("Fill cavities", options.fill, "Sealed cavities would trap resin, powder or supports");
}

void draw_last_mesh(const Chores::ExportedMesh& mesh) {
    heading(one_line(name_of(mesh.path)));
    paragraph(mesh.summary, palette::text);
    report_text("mesh", mesh.summary);
    for (const std::string& warning : mesh.warnings) paragraph(warning, palette::warning);
}

}  // namespace

MeshOptions mesh_options(const MeshChoices& choices) {
    MeshOptions options = choices.options;
    if (choices.form == MeshChoices::Form::wall) options.wall = choices.wall;
    if (choices.form == MeshChoices::Form::solid) options.solid = choices.side;
    options.fill = options.fill && options.is_body();
    return options;
}

void draw_mesh_export(Interface& ui) {
    MeshChoices& choices = ui.exporting.mesh;
    int form = static_cast<int>(choices.form);
    choice_row("Form", form, {"Sheet", "Wall", "Solid"}, {});
    choices.form = static_cast<MeshChoices::Form>(form);
    constexpr std::array meanings{"The surface itself, for Blender and the web. It has no thickness to print.",
                                  "The surface made thick, for a 3D printer.",
                                  "One side filled, with struts through its nodes, for a 3D printer."};
    paragraph(meanings.at(form));
    const bool is_body = choices.form != MeshChoices::Form::sheet;
    if (is_body) draw_body_choices(choices);
    slider_row("Tolerance", choices.options.tolerance,
               {1e-5, 1e-2, least_mesh_tolerance, most_mesh_tolerance, false, true},
               "How far a triangle may be from the surface, in clip radii");

    const Chores& chores = ui.session.chores;
    if (draw_chore_progress(ui, Chores::Kind::exporting)) return;
    {
        const ScopedEnabled enabled{chores.running() == Chores::Kind::none};
        const char* formats = is_body ? "As STL, 3MF, OBJ, PLY or GLB" : "As GLB, OBJ or PLY";
        if (button("Export mesh…", formats, Emphasis::primary, shared_width(1))) {
            ask_for_file(ui, is_body ? FileDialog::Purpose::export_body : FileDialog::Purpose::export_sheet);
        }
    }
    if (const auto& mesh = chores.last_mesh()) draw_last_mesh(*mesh);
}

}  // namespace zeroset::viewer
