#include "app/render/marks.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

#include "app/geometry/singular/description.hpp"
#include "app/render/ruled_axes.hpp"
#include "app/scene/page.hpp"

namespace zeroset {
namespace {

constexpr double bare_line_width = 4;
constexpr double bare_dot_width = 11;
constexpr double axis_width = 1.6;
constexpr double same_place = 1e-4;  // In clip radii.
const Color curve_highlight{1.0, 0.35, 0.55};

// Each stroke runs from (x0, y0) to (x1, y1) in a square from -1 to 1.
using Letter = std::vector<std::array<double, 4>>;
const std::array<Letter, 3> axis_letters{{{{-0.8, -1, 0.8, 1}, {-0.8, 1, 0.8, -1}},
                                          {{-0.8, 1, 0, -0.8}, {0.8, 1, -0.4, -1.7}},
                                          {{-0.75, 1, 0.75, 1}, {0.75, 1, -0.75, -1}, {-0.75, -1, 0.75, -1}}}};

// Arrows through the clip region's centre. Their heads and letters face the camera.
void add_axes(const Scene& scene, std::vector<Mark>& marks) {
    const double radius = scene.clip.radius;
    const Vec3 forward = glm::normalize(scene.camera.target - scene.camera.position);
    const Vec3 right = glm::normalize(glm::cross(forward, scene.camera.up));
    const Vec3 up = glm::cross(right, forward);
    const bool light_background = lightness_of(scene.lighting.background) > 0.5;
    const Color color = light_background ? Color{0.25, 0.27, 0.3} : Color{0.78, 0.8, 0.84};
    const auto line = [&](const Vec3& from, const Vec3& to) { marks.push_back({from, to, color, axis_width}); };
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 along = glm::dmat3{radius}[axis];
        const Vec3 tip = scene.clip.center + 1.02 * along;
        line(scene.clip.center - 1.02 * along, tip);
        const Vec3 aside = glm::cross(along, forward);
        for (const double side : {-0.018, 0.018}) line(tip, tip - 0.055 * along + side * aside);
        const Vec3 label = tip - 0.03 * along + 0.075 * radius * (axis == 2 ? right : up);
        const double size = 0.022 * radius;
        for (const std::array<double, 4>& stroke : axis_letters[axis]) {
            line(label + size * (stroke[0] * right + stroke[1] * up),
                 label + size * (stroke[2] * right + stroke[3] * up));
        }
    }
}

// Joins segments that lie on one line, since the renderer pays for each mark.
void add_segment(const Mark& segment, std::vector<Mark>& marks) {
    if (!marks.empty()) {
        Mark& last = marks.back();
        const Vec3 before = last.to - last.from, after = segment.to - segment.from;
        if (last.to == segment.from && last.color == segment.color && last.width == segment.width &&
            last.in_page_units == segment.in_page_units && last.unlit == segment.unlit &&
            glm::length(glm::cross(before, after)) < 1e-9 * glm::dot(before, after)) {
            last.to = segment.to;
            return;
        }
    }
    marks.push_back(segment);
}

void add_bare_parts(const Scene& scene, const SingularLocus& locus, std::vector<Mark>& marks) {
    // The locus may still be that of an earlier scene, with more surfaces.
    const auto exists = [&](int surface) { return surface < static_cast<int>(scene.surfaces.size()); };
    for (const SingularPoint& point : locus.points) {
        if (!point.bare || !exists(point.surface)) continue;
        marks.push_back({point.position, point.position, scene.surfaces[point.surface].front.color, bare_dot_width});
    }
    for (const SingularCurve& curve : locus.curves) {
        if (!exists(curve.surface)) continue;
        const Color& color = scene.surfaces[curve.surface].front.color;
        for (std::size_t i = 0; i < curve.bare.size(); ++i) {
            if (curve.bare[i]) add_segment({curve.polyline[i], curve.polyline[i + 1], color, bare_line_width}, marks);
        }
    }
}

}  // namespace

std::vector<Mark> scene_marks(const Scene& scene, const SingularLocus& locus) {
    std::vector<Mark> marks;
    if (scene.axes && !has_ruled_axes(scene)) add_axes(scene, marks);
    if (scene.parts_without_area) add_bare_parts(scene, locus, marks);
    return marks;
}

std::vector<MarkedPoint> marked_singular_points(const Scene& scene, const SingularLocus& locus) {
    if (scene.singular_points == Scene::SingularPoints::hidden) return {};
    // Hundreds of large dots would hide the surface.
    const std::size_t count = locus.points.size() + locus.special_points.size();
    const double size = count > 200 ? 8 : count > 50 ? 11 : MarkedPoint{}.size;
    const bool labelled = scene.singular_points == Scene::SingularPoints::labelled;
    std::vector<MarkedPoint> marked;
    const auto add = [&](const Vec3& position, const std::string& label) {
        const auto is_there = [&](const MarkedPoint& own) {
            return glm::distance(own.position, position) < same_place * scene.clip.radius;
        };
        if (std::ranges::none_of(scene.points, is_there))
            marked.push_back({.position = position, .label = labelled ? label : "", .size = size});
    };
    for (const SingularPoint& point : locus.points) add(point.position, label_of(point));
    for (const SpecialPoint& point : locus.special_points) add(point.position, label_of(point));
    return marked;
}

std::string label_of(const SingularPoint& point) {
    return point.type.empty() ? short_name(point) : point.type.substr(0, 1) + "_" + point.type.substr(1);
}

std::string label_of(const SpecialPoint& point) {
    return point.kind == SpecialPoint::Kind::other ? "multiplicity " + std::to_string(point.multiplicity)
                                                   : name_of(point);
}

std::vector<Mark> singular_curve_marks(const SingularLocus& locus) {
    std::vector<Mark> marks;
    for (const SingularCurve& curve : locus.curves) {
        for (std::size_t i = 1; i < curve.polyline.size(); ++i) {
            add_segment({curve.polyline[i - 1], curve.polyline[i], curve_highlight, bare_line_width + 1}, marks);
        }
    }
    return marks;
}

}  // namespace zeroset
