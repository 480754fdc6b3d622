#include "app/formats/pic/variables.hpp"

#include <algorithm>
#include <array>

namespace zeroset::pic {
namespace {

using Role = Variable::Role;
using Type = Value::Type;

// Gives each of the names, which blanks separate, the same value.
void define(Variables& variables, std::string_view names, const Value& value, Role role = Role::setting) {
    while (!names.empty()) {
        const std::string_view name = names.substr(0, names.find(' '));
        variables[std::string(name)] = {value, role};
        names.remove_prefix(std::min(names.size(), name.size() + 1));
    }
}

void define_color(Variables& variables, const std::string& name, int red, int green, int blue) {
    define(variables, name + "_red", integer(red));
    define(variables, name + "_green", integer(green));
    define(variables, name + "_blue", integer(blue));
}

void define_constants(Variables& variables, Arithmetic& arithmetic) {
    const std::vector<std::vector<const char*>> enumerations{
        {"yes", "no"},
        {"parallel", "central"},
        {"translate", "rotate", "scale"},
        {"xAxis", "yAxis", "zAxis"},
        {"sphere", "tetrahedron", "cube", "octahedron", "dodecahedron", "icosahedron", "cylinder", "user", "none"},
    };
    for (const auto& names : enumerations) {
        for (int i = 0; i < std::ssize(names); ++i) define(variables, names[i], integer(i), Role::constant);
    }
    const std::array lights{"ambient_light", "diffuse_light", "reflected_light", "transmitted_light"};
    for (int i = 0; i < std::ssize(lights); ++i) define(variables, lights[i], integer(1 << i), Role::constant);
    for (int axis = 0; axis < 3; ++axis) {
        define(variables, std::string(1, "xyz"[axis]), arithmetic.coordinate(axis), Role::constant);
    }
}

void define_view(Variables& variables) {
    define(variables, "width height", integer(200));
    define(variables, "origin_x origin_y origin_z rot_x rot_y rot_z center_x center_y center_z stereo_eye", real(0));
    define(variables, "scale_x scale_y scale_z normalize_factor", real(1));
    define(variables, "first", integer(translate));
    define(variables, "second", integer(rotate));
    define(variables, "third", integer(scale));
    define(variables, "perspective", integer(parallel));
    define(variables, "spec_z", real(25));
    define(variables, "clip", integer(sphere));
    define(variables, "radius clip_front", real(10));
    define(variables, "clip_back", real(-10));
    for (int i = 1; i <= clip_surface_count; ++i) define(variables, numbered("clip_surface", i), {Type::poly});
}

void define_lighting(Variables& variables) {
    define_color(variables, "background", 0, 0, 0);
    define(variables, "do_background depth_cueing normalize_brightness", integer(yes));
    define(variables, "illumination", integer(ambient_light + diffuse_light + reflected_light));
    define(variables, "depth", real(-14));
    for (int i = 0; i < light_count; ++i) {
        const std::string light = "light" + std::to_string(i + 1);
        const int row = i / 3;
        define(variables, light + "_x", real(100 * (i % 3 - 1)));
        define(variables, light + "_y", real(100 * (1 - row)));
        define(variables, light + "_z", real(100));
        define(variables, light + "_vol", integer(std::array{50, 0, 70, 0, 0, 0, 0, 30, 0}[i]));
        define_color(variables, light, 255, 255, 255);
    }
}

void define_surfaces(Variables& variables) {
    const std::map<std::string, int> material{{"ambient", 25},     {"diffuse", 60},    {"reflected", 70},
                                              {"transmitted", 50}, {"smoothness", 20}, {"transparence", 80},
                                              {"thickness", 10}};
    for (int i = 1; i <= surface_count; ++i) {
        define(variables, numbered("surface", i) + " cutsurface" + std::to_string(i), {Type::poly});
        define_color(variables, numbered("surface", i), 123, 104, 238);
        define_color(variables, numbered("inside", i), 230, 180, 30);
        for (const auto& [name, value] : material) define(variables, numbered(name, i), integer(value));
    }
    define(variables, "plane curve", {Type::poly});
    define_color(variables, "curve", 255, 255, 255);
    define(variables, "curve_width", real(3));
    define(variables, "surf_nr", integer(1));
}

// Root finders, output files, dithering and the like, with the constants that they take.
void define_idle(Variables& variables) {
    define(variables, "filename", {Type::string}, Role::idle);
    define(variables, "color_file_format", integer(sun), Role::idle);
    const std::array formats{"xwd", "sun", "ppm", "jpg", "png"};
    for (int i = 0; i < std::ssize(formats); ++i) define(variables, formats[i], integer(i), Role::idle);
    define(variables,
           "background epsilon curve_gamma antialiasing_threshold antialiasing_radius stereo_z stereo_red stereo_green "
           "stereo_blue dither_steps weight alpha gamma cut_distance upper_left_x upper_left_y lower_right_x "
           "lower_right_y z_value point_1_x point_1_y point_1_z point_2_x point_2_y point_2_z point_3_x point_3_y "
           "point_3_z",
           real(1), Role::idle);
    define(variables,
           "iterations antialiasing root_finder d_chain_bisection d_chain_regula_falsi d_chain_pegasus "
           "d_chain_anderson_bjoerck d_chain_newton bezier_all_roots optimize_colors dither_colors "
           "black white gradient gradient_red gradient_green gradient_blue dithering_method floyd_steinberg_filter "
           "jarvis_judis_ninke_filter stucki_filter clustered_dot_ordered_dither dispersed_dot_ordered_dither "
           "dot_diffusion smooth_dot_diffusion serpentine_raster random_weights barons one_baron two_baron "
           "pattern_size pattern_4x4 pattern_8x8 pattern_16x16 enhance_edges tone_scale_adjustment "
           "gamma_correction pixel_size resolution color_resolution res_75dpi res_100dpi res_150dpi res_300dpi "
           "res_600dpi res_1200dpi color_file_colormap Netscape Optimized TrueColor "
           "dither_file_format postscript encapsulated xbm tiff bm2font pgm pbm pdf pdf_color "
           "postscript_color encapsulatedpostscript_color cut_input keyboard pointer cut_modus plane_xy "
           "plane_three_points",
           integer(1), Role::idle);
}

}  // namespace

Variables built_in_variables(Arithmetic& arithmetic) {
    Variables variables;
    define_constants(variables, arithmetic);
    define_view(variables);
    define_lighting(variables);
    define_surfaces(variables);
    define_idle(variables);
    return variables;
}

std::string numbered(const std::string& name, int number) { return number == 1 ? name : name + std::to_string(number); }

}  // namespace zeroset::pic
