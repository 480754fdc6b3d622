#pragma once

#include <array>

#include "app/scene/key.hpp"
#include "app/scene/presets.hpp"

// Every key of a scene file, in the order in which files are written. Reading, writing, updating, validating and the
// suggestions for unknown keys all follow these rows. What several keys must satisfy together is in validate.cpp.
namespace zeroset {

namespace rules {

// Squares and cubes of lengths between these stay within double's range.
inline constexpr double least_length = 1e-100;
inline constexpr double most_length = 1e100;

constexpr Rule range(double least, double most) { return {Rule::Kind::range, least, most}; }

inline constexpr Rule coordinate = range(-most_length, most_length);
inline constexpr Rule fraction = range(0, 1);
inline constexpr Rule factor = range(0, 1e6);
inline constexpr Rule line_width = range(0, 1000);
inline constexpr Rule page_length = range(0, 200);  // In thousandths of the picture's shorter side.
inline constexpr Rule color{Rule::Kind::color, 0, 1};
inline constexpr Rule length{Rule::Kind::length, least_length, most_length};
inline constexpr Rule proportion{Rule::Kind::length, 1e-9, 1};
inline constexpr Rule direction{Rule::Kind::direction, -most_length, most_length};
inline constexpr Rule view_angle{Rule::Kind::view_angle, least_length, 180};

}  // namespace rules

constexpr bool is_orthographic(const Camera& camera) { return camera.projection == Camera::Projection::orthographic; }
constexpr bool has_even_sky(const Lighting& lighting) { return lighting.environment.even.has_value(); }

// clang-format off
template <> inline constexpr std::array words_of<Clip::Shape>{"sphere", "box"};
template <> inline constexpr std::array words_of<Camera::Projection>{"perspective", "orthographic"};
template <> inline constexpr std::array words_of<Lighting::Shading>{"modern", "classic", "physical", "blank"};
template <> inline constexpr std::array words_of<Sky::Name>{"studio", "softbox", "daylight", "sunset", "night"};
template <> inline constexpr std::array words_of<ColorMap>{"auto", "ocean", "ember", "grey", "balance", "spectrum"};
template <> inline constexpr std::array words_of<Scene::SingularPoints>{"hidden", "marked", "labelled"};

template <> inline constexpr std::tuple keys_of<Parameter>{
    Key("value", &Parameter::value).required(),  // As text, it also gives Parameter::exact.
    Key("min", &Parameter::min),
    Key("max", &Parameter::max),
    Key("integer", &Parameter::integer),
};

template <> inline constexpr std::tuple keys_of<Material>{
    Key("color", &Material::color, rules::color),
    Key("ambient", &Material::ambient, rules::factor),
    Key("diffuse", &Material::diffuse, rules::factor),
    Key("specular", &Material::specular, rules::factor),
    Key("shininess", &Material::shininess, rules::factor),
    Key("metallic", &Material::metallic, rules::fraction),
    Key("roughness", &Material::roughness, rules::fraction),
    Key("tint", &Material::tint, rules::factor),
};

template <> inline constexpr std::tuple keys_of<Surface>{
    Key("equation", &Surface::equation).required(),
    Key("inequalities", &Surface::inequalities).at_most(max_inequalities, "inequalities"),
    PresetKey<MaterialPreset>{"material", material_presets},
    SideKeys{},
    Key("opacity", &Surface::opacity, rules::fraction),
    Key("thickness", &Surface::thickness, rules::factor),
    Key("transmission", &Surface::transmission, rules::fraction),
    Key("color_by", &Surface::color_by),
    Key("color_map", &Surface::color_map),
    Key("color_min", &Surface::color_min, rules::coordinate),
    Key("color_max", &Surface::color_max, rules::coordinate),
    Key("legend", &Surface::legend),
    Key("width", &Surface::width, rules::page_length),
    Key("hidden", &Surface::hidden),
};

template <> inline constexpr std::tuple keys_of<MarkedPoint>{
    Key("position", &MarkedPoint::position, rules::coordinate).required(),
    Key("label", &MarkedPoint::label),
    Key("color", &MarkedPoint::color, rules::color),
    Key("size", &MarkedPoint::size, rules::page_length),
};

template <> inline constexpr std::tuple keys_of<Curve>{
    Key("equation", &Curve::equation).required(),
    Key("surface", &Curve::surface),
    Key("color", &Curve::color, rules::color),
    Key("width", &Curve::width, rules::line_width),
    Key("hidden", &Curve::hidden),
};

template <> inline constexpr std::tuple keys_of<Transform>{
    Key("matrix", &Transform::matrix, rules::coordinate),
    Key("offset", &Transform::offset, rules::coordinate),
};

template <> inline constexpr std::tuple keys_of<CuttingPlane>{
    Key("normal", &CuttingPlane::normal, rules::direction).always_written(),
    Key("offset", &CuttingPlane::offset, rules::coordinate).always_written(),
};

template <> inline constexpr std::tuple keys_of<Clip>{
    Key("shape", &Clip::shape).framed_unless(&LoadedScene::has_shape),
    Key("center", &Clip::center, rules::coordinate).framed_unless(&LoadedScene::has_center),
    Key("radius", &Clip::radius, rules::length).framed_unless(&LoadedScene::has_clip).always_written(),
    Key("proportions", &Clip::proportions, rules::proportion),
    Key("inequalities", &Clip::inequalities).at_most(max_inequalities, "inequalities"),
    Key("cut", &Clip::cut),
};

template <> inline constexpr std::tuple keys_of<Camera>{
    Key("position", &Camera::position).framed_unless(&LoadedScene::has_camera).always_written(),
    Key("target", &Camera::target, rules::coordinate).framed_unless(&LoadedScene::has_target),
    Key("up", &Camera::up, rules::direction),
    Key("projection", &Camera::projection),
    Key("fov", &Camera::fov, rules::view_angle),
    Key("height", &Camera::height, rules::length).framed_unless(&LoadedScene::has_height).written_if(is_orthographic),
    Key("fit_shorter_side", &Camera::fit_shorter_side),
    Key("centers_on_edge", &Camera::centers_on_edge),
};

template <> inline constexpr std::tuple keys_of<Light>{
    Key("position", &Light::position, rules::coordinate).always_written(),
    Key("color", &Light::color, rules::color),
    Key("intensity", &Light::intensity, rules::factor).always_written(),
};

template <> inline constexpr std::tuple keys_of<DepthCue>{
    Key("bright", &DepthCue::bright).always_written(),
    Key("dark", &DepthCue::dark).always_written(),
};

template <> inline constexpr std::tuple keys_of<Lighting>{
    PresetKey<LightingPreset>{"preset", lighting_presets},
    Key("shading", &Lighting::shading),
    Key("environment", &Lighting::environment, rules::color),  // As a colour, it also gives the background.
    Key("background", &Lighting::background, rules::color).written_if(has_even_sky),
    Key("shadows", &Lighting::shadows),
    Key("softness", &Lighting::softness, rules::range(0, 1.5)),
    Key("occlusion", &Lighting::occlusion),
    Key("lights", &Lighting::lights).at_most(max_lights, "lights"),
    Key("depth_cue", &Lighting::depth_cue),
    Key("highlight_eye", &Lighting::highlight_eye, rules::coordinate),
    Key("flatten_perspective", &Lighting::flatten_perspective),
    Key("exposure", &Lighting::exposure, rules::range(-10, 10)),
    Key("floor", &Lighting::floor),
    Key("floor_height", &Lighting::floor_height, rules::coordinate),
    Key("floor_color", &Lighting::floor_color, rules::color),
    Key("ink", &Lighting::ink),
    Key("hidden_lines", &Lighting::hidden_lines),
    Key("ink_width", &Lighting::ink_width, rules::range(0, 20)),
    Key("ink_color", &Lighting::ink_color, rules::color),
};

template <> inline constexpr std::tuple keys_of<Scene>{
    Key("title", &Scene::title),
    Key("description", &Scene::description),
    SizeKey{"size"},
    Key("axes", &Scene::axes),
    Key("parts_without_area", &Scene::parts_without_area),
    Key("line_scale", &Scene::line_scale, rules::line_width),
    Key("scale_lines", &Scene::scale_lines),
    Key("ticks", &Scene::ticks),
    Key("flat", &Scene::flat),
    Key("singular_points", &Scene::singular_points),
    Key("type_size", &Scene::type_size, rules::page_length),
    Key("font", &Scene::font),
    Key("parameters", &Scene::parameters).section(),
    Key("define", &Scene::definitions).section(),
    Key("surface", &Scene::surfaces).section().required().at_most(max_surfaces, "surfaces"),
    Key("curve", &Scene::curves).section().at_most(max_curves, "curves"),
    Key("point", &Scene::points).section().at_most(max_points, "points"),
    Key("transform", &Scene::transform).section(),
    Key("clip", &Scene::clip).section(),
    Key("camera", &Scene::camera).section(),
    Key("lighting", &Scene::lighting).section(),
};
// clang-format on

// What element `index` of a list is before any of its keys is read.
template <class Element>
Element default_element([[maybe_unused]] std::size_t index) {
    if constexpr (std::is_same_v<Element, Surface>) {
        return default_surface(static_cast<int>(index));
    } else {
        return {};
    }
}

}  // namespace zeroset
