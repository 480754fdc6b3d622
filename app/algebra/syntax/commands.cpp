#include "app/algebra/syntax/commands.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "app/base/text.hpp"

namespace zeroset::syntax {
namespace {

// Names are separated by blanks. A '*' at a name's start or end stands for anything.
constexpr std::pair<Command, std::string_view> plot_commands[] = {
    {Command::implicit_plot,
     "contourplot3d implicit_plot3d implicitplot3d plot3d_implicit fimplicit3 implicit plot plotrot plotrotated "
     "plotrotatedlist plotrotateddirect surfer implicitsurface plot_implicit"},
    {Command::graph_plot, "plot3d wxplot3d fsurf fmesh ezsurf ezmesh explicit"},
    {Command::display, "show display display3d draw draw3d wxdraw wxdraw3d gr3d graphics"},
};

constexpr std::pair<Command, std::string_view> other_commands[] = {
    {Command::povray_object, "quadric cubic quartic poly polynomial isosurface object union merge"},
    {Command::scope, "With Module Block"},
    {Command::cosmetic,
     "axis box camlight clc clear clf close colorbar colormap daspect figure grid hold legend light lighting material "
     "pbaspect rotate3d shading title view xlabel ylabel zlabel "                               // MATLAB
     "print println Print disp load library using Needs local option quit exit size unitsize "  // Anywhere
     "background camera global_settings light_source sky_sphere"},                              // POV-Ray
    {Command::keyword,
     "def return if elif else elseif then for while do function proc end endfunction class switch try splot"},
};

constexpr std::string_view types = "poly ideal number int double float real auto def let var const static inline";

constexpr std::pair<Option, std::string_view> options[] = {
    {Option::levels, "contour contours level levels threshold"},
    {Option::region, "region regionfunction"},
    {Option::limits, "plotrange view"},
    {Option::x_limits, "xrange xlim"},
    {Option::y_limits, "yrange ylim"},
    {Option::z_limits, "zrange zlim"},
    {Option::cosmetic,
     // Colour, light and finish.
     "*color* *colour* *style *styles *alpha *light* *shading *strength *opacity texture* plottheme background "
     "transparency glossiness specular* smooth* normalsfunction gradient palette enhanced3d surface_hide hue cmap "
     "pigment finish material interior* normal no_shadow hollow double_illuminate photons *mode threejs_flat_shading "
     "*pen render "
     // Lines on the surface, and decoration round it.
     "*mesh* *grid* dots line* marker* thickness wired_surface wireframe axes* axis* box* frame* *tick* *tics *label* "
     "*legend* *font* *title caption key name displayname xyplane prolog epilog formattype "
     // The camera and the picture.
     "viewp* viewv* viewa* viewc* viewm* viewer orientation projection zoom azimuth elevation camera* scaling "
     "*ratio proportional_axes sphericalregion rotationaction image* *size dimensions *padding *margins terminal "
     "plot_format "
     "file_name filename online theme backend show displayfunction visible "
     // How finely the other program samples.
     "*points *point *voxel n n1 n2 n3 nx ny nz overlapedges nticks maxrecursion performancegoal workingprecision "
     "accuracy* precisiongoal "
     "method adaptive* *depth gridrefine resolution crossingrefine signchange factor rational outlines evaluated "
     "compiled max_gradient max_trace all_intersections evaluate sturm open inverse on off bounded_by"},
};

bool matches(std::string_view pattern, std::string_view name) {
    const bool any_start = pattern.starts_with('*');
    const bool any_end = pattern.ends_with('*');
    pattern = pattern.substr(any_start ? 1 : 0, pattern.size() - (any_start ? 1 : 0) - (any_end ? 1 : 0));
    if (any_start) return any_end ? name.find(pattern) != std::string_view::npos : name.ends_with(pattern);
    return any_end ? name.starts_with(pattern) : name == pattern;
}

bool lists(std::string_view names, std::string_view name) {
    for (std::size_t at = 0; at < names.size();) {
        const std::size_t end = std::min(names.find(' ', at), names.size());
        if (matches(names.substr(at, end - at), name)) return true;
        at = end + 1;
    }
    return false;
}

template <class Meaning, std::size_t Rows>
Meaning look_up(const std::pair<Meaning, std::string_view> (&table)[Rows], std::string_view name) {
    for (const auto& [meaning, names] : table) {
        if (lists(names, name)) return meaning;
    }
    return Meaning::unknown;
}

}  // namespace

Command find_command(std::string_view name) {
    if (name.size() < 2) return Command::unknown;
    const Command plot = look_up(plot_commands, lower_case(name));
    return plot != Command::unknown ? plot : look_up(other_commands, name);
}

bool is_type(std::string_view name) { return lists(types, name); }

bool draws_when_named(std::string_view command) { return lists("fimplicit3 fsurf fmesh ezsurf ezmesh", command); }

bool is_also_plane_plot(std::string_view command) { return lists("plot Plot plot_implicit contourplot3d", command); }

Option find_option(std::string_view name) {
    // Maple's are lines on the surface, and Mathematica's "Contours" are surfaces.
    return name == "contours" ? Option::cosmetic : look_up(options, lower_case(name));
}

bool is_usual_label(std::string_view word) {
    return lists("f g F G P eq eqn ans fun func expr pol poly surf equation surface",
                 word.substr(0, word.find_last_not_of("0123456789_") + 1));
}

}  // namespace zeroset::syntax
