#include "app/render/studio.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <cmath>

#include "app/render/light_plan.hpp"
#include "app/render/optics.hpp"
#include "app/scene/page.hpp"

namespace zeroset {
namespace {

static_assert(max_curves < 128, "Hit::curve has 7 bits");
static_assert(max_lamps == max_lights);
static_assert(max_planes >= max_inequalities + 7);

bool is_blank(const Lighting& lighting) { return lighting.shading == Lighting::Shading::blank; }

// Blank sheets are shaded in the classic way, without lamps.
bool shades_classically(const Lighting& lighting) {
    return lighting.shading == Lighting::Shading::classic || is_blank(lighting);
}

// Rounded first, or an average of passes could round the other way than a single pass.
Color background_of(const Lighting& lighting) {
    return glm::round(255.0 * glm::clamp(lighting.background, 0.0, 1.0)) / 255.0;
}

Finish<float> to_finish(const Material& material, const Lighting& lighting) {
    if (is_blank(lighting)) return {working_color(background_of(lighting), lighting), 1, 0, 0, 1};
    return {body_color(material, lighting), static_cast<float>(material.ambient), static_cast<float>(material.diffuse),
            static_cast<float>(material.specular), static_cast<float>(material.shininess)};
}

Coat coat_of(const Scene& scene, int index) {
    const Surface& surface = surface_at(scene, index);
    return {{to_finish(surface.front, scene.lighting), to_finish(surface.back, scene.lighting)},
            static_cast<float>(1 - surface.opacity),
            static_cast<float>(surface.thickness),
            static_cast<float>(passing_light(surface, scene.lighting))};
}

Lamp to_lamp(const Light& light, const Lighting& lighting, const ViewSpace& space) {
    const V3f color = working_color(light.color, lighting) * static_cast<float>(light.intensity);
    if (lighting.shading == Lighting::Shading::classic) return {space.from_camera(light.position).as<float>(), color};
    const Vec3 towards = light.position == Vec3(0) ? Vec3(0, 0, 1) : glm::normalize(light.position);
    return {V3d{towards.x, -towards.y, -towards.z}.as<float>(), color};
}

bool has_even_sheets(const Geometry& geometry) {
    return std::any_of(geometry.sheets.begin(), geometry.sheets.end(), [](const Sheet& sheet) { return sheet.even; });
}

}  // namespace

const Surface& surface_at(const Scene& scene, int index) {
    static const Surface missing;
    return index < std::ssize(scene.surfaces) ? scene.surfaces[index] : missing;
}

V3f working_color(const Color& color, const Lighting& lighting) {
    const Color working = shades_classically(lighting) ? color : glm::convertSRGBToLinear(color);
    return V3d{working.r, working.g, working.b}.as<float>();
}

V3f body_color(const Material& material, const Lighting& lighting) {
    if (lighting.shading != Lighting::Shading::physical) return working_color(material.color, lighting);
    return to_v3(glm::pow(glm::convertSRGBToLinear(material.color), Color{material.tint})).as<float>();
}

std::uint32_t opaque_pixel(const Color& color) {
    const auto level = [](double value) { return static_cast<std::uint32_t>(std::lround(255 * value)); };
    return level(color.r) | level(color.g) << 8 | level(color.b) << 16 | 255U << 24;
}

bool has_clear_sheets(const Frame& frame) {
    const auto is_clear = [&](const Sheet& sheet) { return coat_of(frame.scene, sheet.surface).passing > 0; };
    return !frame.show_work && std::any_of(frame.geometry.sheets.begin(), frame.geometry.sheets.end(), is_clear);
}

void describe_studio(Studio& studio, const Frame& frame, const ViewSpace& space) {
    const Scene& scene = frame.scene;
    const Lighting& lighting = scene.lighting;
    studio.classic = shades_classically(lighting);
    for (const Light& light : lighting.lights) {
        if (light.intensity != 0 && !is_blank(lighting) && studio.lamp_count < max_lamps)
            studio.lamps[studio.lamp_count++] = to_lamp(light, lighting, space);
    }
    if (!frame.geometry.sheets.empty()) studio.first_coat = coat_of(scene, frame.geometry.sheets.front().surface);
    if (const auto& cue = lighting.depth_cue; cue && cue->bright != cue->dark && !is_blank(lighting)) {
        const double bright = space.from_camera({0, 0, -cue->bright}).z;
        const double dark = space.from_camera({0, 0, -cue->dark}).z;
        studio.cue_scale = static_cast<float>(1 / (bright - dark));
        studio.cue_bias = static_cast<float>(dark / (dark - bright));
    }
    studio.has_eye = lighting.highlight_eye.has_value();
    studio.eye = space.from_camera(lighting.highlight_eye.value_or(Vec3(0))).as<float>();
    if (lighting.flatten_perspective)
        studio.flat_pixel = static_cast<float>(space.view().pixel_at(space.from_scene(scene.camera.target).z));
    const Color background = background_of(lighting);
    studio.background = working_color(background, lighting);
    studio.background_pixel = frame.transparent ? 0 : opaque_pixel(background);

    const Geometry& geometry = frame.geometry;
    const bool varies = has_even_sheets(geometry) || !geometry.curves.empty();
    studio.needs_formulas = varies || !geometry.inequalities.empty();
    studio.has_one_coat = geometry.sheets.size() <= 1 && !varies && geometry.colorings.empty();
    const bool casts_light =
        frame.light_effort != LightEffort::none && !frame.show_work && !is_blank(lighting) && !geometry.sheets.empty();
    studio.physical = lighting.shading == Lighting::Shading::physical && !frame.show_work;
    studio.shadows = casts_light && (lighting.shadows || studio.physical);
    studio.occlusion = casts_light && (lighting.occlusion || studio.physical);
    studio.softness = static_cast<float>(lighting.softness);
    studio.transparent = frame.transparent;
    studio.show_work = frame.show_work;
    studio.sample = frame.sample;
}

void StudioTables::upload(Job& job, const Frame& frame, const ViewSpace& space, Backend& backend) {
    Studio& studio = job.studio;
    const Scene& scene = frame.scene;
    coats_.clear();
    const int surfaces = frame.geometry.sheets.empty() ? 1 : frame.geometry.sheets.back().surface + 1;
    for (int i = 0; i < surfaces; ++i) coats_.push_back(coat_of(scene, i));
    dyes_.fill(frame, coats_);
    curves_.clear();
    for (const Geometry::CurvePart& part : frame.geometry.curves) {
        if (part.curve >= std::ssize(scene.curves)) continue;
        const Curve& curve = scene.curves[part.curve];
        const double width = line_width_in_pixels(scene, frame.size, curve.width);
        curves_.push_back({part.program, curve.surface, part.curve + 1, static_cast<float>(width / 2)});
    }
    curve_colors_.clear();
    for (const Curve& curve : scene.curves) {
        const Color& color = is_blank(scene.lighting) ? scene.lighting.ink_color : curve.color;
        curve_colors_.push_back(working_color(color, scene.lighting));
    }

    packet_.clear();
    const auto pattern = packet_.add(light_pattern(frame.sample, studio.optics.bounces));
    const auto substances = studio.physical ? packet_.add(substances_of(frame, studio)) : Placed<Substance>{};
    const auto panels = studio.physical ? packet_.add(panels_of(scene.lighting)) : Placed<Panel>{};
    const auto curve_colors = packet_.add(curve_colors_);
    const auto coats = packet_.add(coats_);
    const auto dyes = packet_.add(dyes_.dyes);
    const auto dye_steps = packet_.add(dyes_.steps);
    const auto curves = packet_.add(curves_);
    const bool marked = !frame.marks.empty();
    if (marked) bins_.fill(frame, space, job.port.area);
    const auto strokes = marked ? packet_.add(bins_.strokes) : Placed<Stroke>{};
    const auto starts = marked ? packet_.add(bins_.starts) : Placed<int>{};
    const auto members = marked ? packet_.add(bins_.members) : Placed<int>{};

    std::byte* copy = backend.reserve(Buffer::studio, packet_.size());
    backend.upload(copy, packet_.data(), packet_.size());
    studio.coats = coats.in(copy);
    studio.dyes = dyes_.dyes.empty() ? nullptr : dyes.in(copy);
    studio.dye_steps = dye_steps.in(copy);
    studio.curves = curves.in(copy);
    studio.curve_colors = curve_colors.in(copy);
    studio.curve_count = static_cast<int>(curves_.size());
    studio.strokes = strokes.in(copy);
    studio.stroke_bins = marked ? starts.in(copy) : nullptr;
    studio.binned_strokes = members.in(copy);
    studio.optics.substances = substances.in(copy);
    studio.optics.sky.panels = panels.in(copy);
    job.lattice.pattern = pattern.in(copy);
    const Affine& map = job.field.to_program;
    for (int axis = 0; axis < 3; ++axis) studio.to_program[axis] = map.row[axis].as<float>();
    studio.program_offset = map.offset.as<float>();
}

std::vector<LegendEntry> work_legend() {
    const auto entry = [](const std::string& label, int work) {
        const V3f color = work_color(work);
        return LegendEntry{label, {color.x, color.y, color.z}};
    };
    std::vector<LegendEntry> legend{entry("empty, by the cells", 0)};
    for (int degree = 1; degree <= max_working_degree; ++degree)
        legend.push_back(entry("working degree " + std::to_string(degree), degree));
    int work = static_cast<int>(Work::in_brick);
    for (const char* label : {"brick in 53 bits", "ray in 53 bits", "ray in 106 bits", "ray in 384 bits", "unsettled"})
        legend.push_back(entry(label, work++));
    return legend;
}

}  // namespace zeroset
