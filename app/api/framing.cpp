#include "app/api/framing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <vector>

#include "app/api/flat_view.hpp"
#include "app/base/text.hpp"
#include "app/geometry/extent/curve_extent.hpp"
#include "app/geometry/extent/extent.hpp"
#include "app/geometry/extent/viewpoint.hpp"
#include "app/scene/pasted.hpp"
#include "app/scene/transform.hpp"

namespace zeroset {
namespace {

using geometry::Ball;

constexpr double margin = 1.04;

// To a decimal with `digits` significant digits of `scale`, so that saved scenes are pleasant to read.
double rounded(double value, double scale, int digits) {
    const int last_digit = static_cast<int>(std::floor(std::log10(scale))) + 1 - digits;
    const double units = std::round(value / std::pow(10.0, last_digit));
    return std::abs(units) < 1e15 ? parse_number(fmt::format("{:.0f}e{}", units, last_digit)).value_or(value) : value;
}

Vec3 rounded(const Vec3& v, double scale, int digits) {
    return {rounded(v.x, scale, digits), rounded(v.y, scale, digits), rounded(v.z, scale, digits)};
}

Ball around_clip(const Clip& clip) {
    return {clip.center, clip.radius * (clip.shape == Clip::Shape::box ? glm::length(clip.proportions) : 1)};
}

void set_clip(Clip& clip, const Ball& ball) {
    clip.center = ball.center;
    clip.radius = ball.radius;
}

// Whether the clip shape and its cut keep the point. The inequalities are the subject's affair.
bool keeps(const Clip& clip, const Vec3& point) {
    const Vec3 offset = point - clip.center;
    if (clip.cut && glm::dot(glm::normalize(clip.cut->normal), offset) > clip.cut->offset) return false;
    if (clip.shape == Clip::Shape::sphere) return glm::length(offset) <= clip.radius;
    return glm::all(glm::lessThanEqual(glm::abs(offset), clip.radius * clip.proportions));
}

bool holds(const Clip& clip, const Ball& ball) {
    const Vec3 offset = glm::abs(ball.center - clip.center);
    if (clip.shape == Clip::Shape::sphere) return glm::length(offset) + ball.radius <= clip.radius;
    return glm::all(glm::lessThanEqual(offset + ball.radius, clip.radius * clip.proportions));
}

Ball recentred(const Ball& ball, const Vec3& center) {
    return {center, ball.radius + glm::distance(center, ball.center)};
}

void aim(Camera& camera, const Ball& ball, const Vec3& backward) {
    const double radius = margin * ball.radius;
    const bool orthographic = camera.projection == Camera::Projection::orthographic;
    const double distance = radius / std::sin(glm::radians(orthographic ? Camera{}.fov : camera.fov) / 2);
    camera.target = ball.center;
    camera.position = rounded(ball.center + distance * backward, distance, 4);
    if (orthographic) camera.height = rounded(2 * radius, radius, 3);
    // Rounding must not turn a steep view into one along `up`.
    if (glm::length(glm::cross(glm::normalize(camera.position - camera.target), glm::normalize(camera.up))) < 1e-3) {
        camera.position = ball.center + distance * backward;
    }
}

Vec3 backward_of(const Camera& camera) { return glm::normalize(camera.position - camera.target); }

geometry::Subject subject_of(const Model& model, const std::stop_token& stop) {
    geometry::Subject subject(stop);
    for (const Piece& piece : model.pieces) {
        std::vector<const Polynomial*> conditions;
        for (const std::vector<Form>* forms : {&model.inequalities, &piece.conditions}) {
            for (const Form& form : *forms) conditions.push_back(&form.expanded);
        }
        subject.add(piece.equation.odd.expanded, conditions, piece.surface);
        subject.add(piece.equation.even.expanded, conditions, piece.surface);
    }
    return subject;
}

// Doubles cannot tell the pixels of a smaller ball apart.
std::optional<Ball> tidied(const Vec3& center, double radius) {
    radius = std::max(radius, 1e-12 * glm::length(center));
    if (!(radius > 1e-90 && radius < 1e80)) return std::nullopt;
    // The margin around a bounded surface is wider than this rounding.
    return Ball{rounded(center, radius, 3) + 0.0, rounded(radius, radius, 3)};
}

std::optional<Ball> ball_for(const std::optional<geometry::CurveExtent>& curves) {
    constexpr double room_for_lines = 1.06;
    if (!curves) return std::nullopt;
    const Ball close = geometry::ball_around(curves->points, {Vec3{0}});
    return tidied(close.center, std::max(room_for_lines * curves->margin * close.radius, curves->least_radius));
}

// The centre and the half edge of a square about a flat scene's curves. Nothing if no real point was found.
std::optional<Ball> square_for(const Scene& scene, const Model& model, const std::optional<Vec3>& wished_center,
                               const std::stop_token& stop) {
    constexpr double room_for_lines = 1.12;
    const std::optional<geometry::CurveExtent> curves = geometry::find_curve_extent(model, scene, stop);
    if (!curves) return std::nullopt;
    const auto half_edge_about = [&](const Vec3& center) {
        double half = 0;
        for (const Vec3& point : curves->points) {
            const Vec3 offset = glm::abs(point - center);
            half = std::max({half, offset.x, offset.y, offset.z});
        }
        return half;
    };
    const Vec3 middle = geometry::middle(curves->points);
    const double close = half_edge_about(middle);
    const double room = std::max(std::max(room_for_lines, curves->margin) * close, curves->least_radius) - close;
    if (!tidied(middle, close + room)) return std::nullopt;
    Vec3 center = rounded(middle, close + room, 2) + 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(center[axis]) < 0.1 * (close + room)) center[axis] = 0;
    }
    center = wished_center.value_or(center);
    const double half = std::max(half_edge_about(center) + room, 1e-12 * glm::length(center));
    return Ball{center, rounded(half, half, 2)};
}

// Returns false if no real point was found.
bool choose_square(Scene& scene, const Model& model, const std::optional<Vec3>& center, const std::stop_token& stop) {
    const std::optional<Ball> square = square_for(scene, model, center, stop);
    set_clip(scene.clip, square.value_or(Ball{center.value_or(Vec3{0}), geometry::scale_free_radius}));
    scene.clip.shape = Clip::Shape::box;
    scene.clip.radius /= std::min(scene.clip.proportions.x, scene.clip.proportions.y);
    return square.has_value();
}

bool frame_flat_scene(LoadedScene& loaded, const Model& model, const std::stop_token& stop) {
    Scene& scene = loaded.scene;
    const std::optional<Vec3> center = loaded.has_center ? std::optional(scene.clip.center) : std::nullopt;
    const bool found = loaded.has_clip || choose_square(scene, model, center, stop);
    if (!loaded.has_shape) scene.clip.shape = Clip::Shape::box;
    Camera above = camera_above(scene.clip);
    above.height = loaded.has_height ? scene.camera.height : rounded(above.height, above.height, 4);
    if (loaded.has_camera && looks_from_above(scene.camera)) {
        scene.camera.height = above.height;
        return found;
    }
    if (loaded.has_target) {
        above.position += scene.camera.target - above.target;
        above.target = scene.camera.target;
    }
    scene.camera = above;
    return found;
}

Vec3 backward_for_curves(const Scene& scene, const Model& model, const Ball& view, const std::stop_token& stop) {
    std::vector<std::vector<Vec3>> lines;
    for (TracedCurve& curve : geometry::sketch_curves(model, scene, stop).pieces) {
        for (std::vector<Vec3>& line : curve.lines) {
            for (Vec3& point : line) point = (point - view.center) / view.radius;
            lines.push_back(std::move(line));
        }
    }
    return geometry::find_viewpoint(lines, backward_of(scene.camera), scene.camera.up);
}

// Asks the geometry, which works in the formulas' coordinates, and answers in the scene's.
class Framer {
public:
    Framer(const Scene& scene, const Model& model, const std::stop_token& stop)
        : transform_(scene.transform),
          inverse_(glm::inverse(transform_.matrix)),
          subject_(subject_of(model, stop)),
          survey_(geometry::survey(subject_)),
          whole_sheets_(to_scene(find_whole(subject_, survey_))),
          whole_(whole_sheets_) {
        const std::optional<geometry::CurveExtent> extent = geometry::find_curve_extent(model, scene, stop);
        curves_ = ball_for(extent);
        if (!extent || !curves_) return;
        const bool is_bounded = extent->is_bounded && (whole_sheets_ || subject_.parts().empty());
        whole_ = is_bounded ? with_curves(whole_sheets_) : std::nullopt;
    }

    // Holds all the sheets and curves, if they are bounded.
    const std::optional<Ball>& whole() const { return whole_; }

    // Nothing if no real point was found.
    std::optional<Ball> best_ball(const geometry::Wishes& wishes = {}) const {
        const std::optional<Vec3>& center = wishes.center;
        const std::optional<Ball> ball = with_curves(whole_sheets_ ? whole_sheets_ : best_for_sheets(wishes));
        return ball && center ? recentred(*ball, *center) : ball;
    }

    // For a camera that is to show `view`.
    Vec3 best_backward(const Ball& view, const Clip& clip, const Camera& camera) const {
        constexpr int lines = 56;
        const Ball ball{to_formulas(view.center), view.radius * greatest_stretch(transform_.matrix)};
        const auto into_view = [&](const Vec3& offset) { return inverse_ * offset / view.radius; };
        const auto is_outside = [&](const Vec3& point) {
            return !(glm::length(point) <= 1) || !keeps(clip, view.center + view.radius * point);
        };
        geometry::Sketch sketch = draw_sketch(subject_, ball, lines);
        sketch.spacing *= greatest_stretch(transform_.matrix) * greatest_stretch(inverse_);
        for (geometry::Spot& spot : sketch.spots) {
            spot.position = into_view(ball.radius * spot.position);
            spot.normal = glm::normalize(spot.normal * transform_.matrix);
        }
        std::erase_if(sketch.spots, [&](const geometry::Spot& spot) { return is_outside(spot.position); });
        std::vector<Vec3> singular_points;
        for (const geometry::Landmark& landmark : survey_.landmarks) {
            if (landmark.singular) singular_points.push_back(into_view(landmark.position - ball.center));
        }
        std::erase_if(singular_points, is_outside);
        return find_viewpoint(sketch, singular_points, backward_of(camera), camera.up);
    }

private:
    std::optional<Ball> best_for_sheets(const geometry::Wishes& wishes) const {
        const auto& [center, present] = wishes;
        geometry::Wishes mapped;
        if (center) mapped.center = to_formulas(*center);
        if (present) mapped.present = {to_formulas(present->center), present->radius / greatest_stretch(inverse_)};
        const std::optional<Ball> found = find_best_ball(subject_, survey_, mapped);
        if (found && found == mapped.present) return present;
        std::optional<Ball> ball = to_scene(found);
        if (ball && center) ball->center = *center;
        return ball;
    }

    std::optional<Ball> with_curves(const std::optional<Ball>& sheets) const {
        if (!sheets || !curves_) return sheets ? sheets : curves_;
        const Ball both = around_both(*sheets, *curves_);
        return both == *sheets ? sheets : tidied(both.center, both.radius);
    }

    Vec3 to_formulas(const Vec3& point) const { return transform_.matrix * point + transform_.offset; }

    std::optional<Ball> to_scene(const std::optional<Ball>& ball) const {
        if (!ball) return std::nullopt;
        return tidied(inverse_ * (ball->center - transform_.offset), ball->radius * greatest_stretch(inverse_));
    }

    Transform transform_;
    glm::dmat3 inverse_;
    geometry::Subject subject_;
    geometry::Survey survey_;
    std::optional<Ball> whole_sheets_;
    std::optional<Ball> curves_;
    std::optional<Ball> whole_;
};

// Returns false if no real point was found.
bool choose_clip(Clip& clip, const Framer& framer, const geometry::Wishes& wishes) {
    const std::optional<Ball> ball = framer.best_ball(wishes);
    set_clip(clip, ball.value_or(Ball{wishes.center.value_or(Vec3{0}), geometry::scale_free_radius}));
    const Vec3& sides = clip.proportions;
    if (framer.whole() && clip.shape == Clip::Shape::box) clip.radius /= std::min({sides.x, sides.y, sides.z});
    return ball.has_value();
}

// A surface that the clip region holds whole, with `least_room` times the room it needs, deserves the picture more than
// the empty space around it.
Ball view_of(const Clip& clip, const Framer& framer, double least_room) {
    const std::optional<Ball>& whole = framer.whole();
    const bool roomy = whole && holds(clip, *whole) && least_room * whole->radius < around_clip(clip).radius;
    return roomy ? *whole : around_clip(clip);
}

}  // namespace

bool frame_scene(Study& study, const std::stop_token& stop) {
    Scene& scene = study.scene;
    const Model& model = study.model(stop);
    const std::optional<PlotBox>& ranges = model.plot_box;
    if (ranges) clip_to(scene, *ranges);
    if (scene.flat) {
        LoadedScene open{.scene = scene, .has_clip = ranges.has_value()};
        const bool found = frame_flat_scene(open, model, stop);
        scene = open.scene;
        return found;
    }
    const Framer framer(scene, model, stop);
    const Ball present{scene.clip.center, scene.clip.radius};
    const bool found = ranges || choose_clip(scene.clip, framer, {.present = present});
    aim(scene.camera, view_of(scene.clip, framer, 1), backward_of(scene.camera));
    return found;
}

void frame_animation(Study& study, const Animation& animation, const std::stop_token& stop) {
    Scene& scene = study.scene;
    if (study.model(stop).plot_box) return;
    Study moment = study;
    std::optional<Ball> whole;
    for (const double time : {0.0, 0.5, 1.0}) {
        moment.scene = scene_at(scene, animation, time);
        const std::optional<Ball> ball = scene.flat ? square_for(moment.scene, moment.model(stop), {}, stop)
                                                    : Framer(moment.scene, moment.model(stop), stop).best_ball();
        if (ball) whole = whole ? around_both(*whole, *ball) : *ball;
    }
    if (!whole) return;
    set_clip(scene.clip, *whole);
    if (scene.flat) {
        scene.camera = camera_above(scene.clip);
    } else {
        aim(scene.camera, around_clip(scene.clip), backward_of(scene.camera));
    }
}

bool frame_what_is_open(LoadedScene& loaded, const Model& model, Direction direction, const std::stop_token& stop) {
    Clip& clip = loaded.scene.clip;
    Camera& camera = loaded.scene.camera;
    const bool needs_height = camera.projection == Camera::Projection::orthographic && !loaded.has_height;
    if (loaded.has_clip && loaded.has_camera && !needs_height && (!loaded.scene.flat || looks_from_above(camera)))
        return true;
    if (loaded.scene.flat) return frame_flat_scene(loaded, model, stop);

    const Framer framer(loaded.scene, model, stop);
    const std::optional<Vec3> center = loaded.has_center ? std::optional(clip.center) : std::nullopt;
    const bool found = loaded.has_clip || choose_clip(clip, framer, {.center = center});
    Ball view = view_of(clip, framer, center ? 2 : 1);
    if (loaded.has_target) view = recentred(view, camera.target);

    Vec3 backward = backward_of(camera);
    if (direction == Direction::choose && !loaded.has_camera) {
        const bool has_only_curves = model.pieces.empty() && !model.curve_pieces.empty();
        backward = has_only_curves ? backward_for_curves(loaded.scene, model, view, stop)
                                   : framer.best_backward(view, clip, camera);
    }
    Camera aimed = camera;
    aim(aimed, view, backward);
    if (needs_height) camera.height = aimed.height;
    if (!loaded.has_camera) {
        camera.position = aimed.position;
        camera.target = aimed.target;
    }
    return found;
}

}  // namespace zeroset
