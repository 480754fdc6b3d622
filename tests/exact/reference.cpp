#include "tests/exact/reference.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

#include "tests/exact/real_roots.hpp"

namespace zeroset::exact {
namespace {

constexpr double promised_pixels = 0.08;  // By docs/method.md.
constexpr int bits_below_pixel = 26;
constexpr int bits_below_grid = 8;

Wide least_stretch(const glm::mat<3, 3, Wide>& matrix) {
    const auto rows = glm::transpose(matrix);
    Wide least = 1;
    for (int i = 0; i < 3; ++i) {
        for (const Wide length : {glm::length(matrix[i]), glm::length(rows[i])}) {
            if (length > 0) least = std::min(least, length);
        }
    }
    return least;
}

long longest(const std::array<Integer, 3>& integers) {
    return std::max({integers[0].bits(), integers[1].bits(), integers[2].bits()});
}

}  // namespace

Reference::Reference(const Scene& scene, const Model& model, Size size)
    : size_{size},
      view_{scene.camera, size},
      clip_{scene.clip},
      matrix_{scene.transform.matrix},
      offset_{scene.transform.offset},
      least_distance_{std::min(glm::distance(scene.camera.position, scene.camera.target), scene.clip.radius) / 1024},
      least_stretch_{least_stretch(matrix_)} {
    for (const Piece& piece : model.pieces) {
        if (piece.equation.whole.expanded.degree() < 1) continue;
        TrimmedSurface& surface = surfaces_.emplace_back(TrimmedSurface{LineRestriction{piece.equation.whole}, {}});
        for (const Form& condition : all_conditions(model, piece)) surface.conditions.emplace_back(condition);
    }
}

double Reference::depth_tolerance(double depth) const {
    return promised_pixels * static_cast<double>(view_.pixel_width(depth));
}

// In the formulas' coordinates, on a grid no finer than it has to be, since the cost grows with the integers' length.
Line Reference::chord(const Ray& ray, const Span& span) const {
    const Wide detail = std::min<Wide>(view_.pixel_width(std::max(span.near, least_distance_)), clip_.radius);
    const int exponent = std::max(0, bits_below_pixel - std::ilogb(detail * least_stretch_));
    const WideVector start = matrix_ * (ray.origin + span.near * ray.direction) + offset_;
    const WideVector step = matrix_ * ((span.far - span.near) * ray.direction);
    Line line;
    line.exponent = exponent;
    for (int axis = 0; axis < 3; ++axis) {
        line.start[axis] = Integer::near(std::ldexp(start[axis], exponent));
        line.step[axis] = Integer::near(std::ldexp(step[axis], exponent));
    }
    return line;
}

bool Reference::TrimmedSurface::allows(const Line& point) const {
    return std::all_of(conditions.begin(), conditions.end(), [&](const LineRestriction& inequality) {
        return inequality.along(point, 1).coefficient(0).sign() >= 0;
    });
}

std::optional<Vec3> Reference::normal_at(const LineRestriction& surface, Line point) const {
    std::array<Integer, 3> slopes;
    for (int axis = 0; axis < 3; ++axis) {
        point.step = {};
        point.step[axis] = Integer{1};
        slopes[axis] = surface.along(point, 2).coefficient(1);
    }
    const long bits = longest(slopes);
    const WideVector gradient = WideVector{slopes[0].scaled(-bits), slopes[1].scaled(-bits), slopes[2].scaled(-bits)};
    const WideVector in_scene = glm::transpose(matrix_) * gradient;
    if (in_scene == WideVector{0}) return std::nullopt;
    return Vec3{glm::normalize(in_scene)};
}

Hit Reference::cast(double x, double y) const {
    const Ray ray = view_.ray(x, y);
    const std::optional<Span> span = clip_ray(ray, clip_);
    if (!span) return {};
    const Line line = chord(ray, *span);

    Hit hit;
    for (const TrimmedSurface& trimmed : surfaces_) {
        const LineRestriction& surface = trimmed.equation;
        const auto wanted = [&](const Dyadic& place) { return trimmed.allows(line.at(place)); };
        const std::optional<Root> root =
            first_root(surface.along(line, surface.degree() + 1), longest(line.step) + bits_below_grid, wanted);
        if (!root) continue;
        const auto depth = static_cast<double>(span->near + root->place.approximate() * (span->far - span->near));
        if (depth < hit.depth) hit = {depth, normal_at(surface, line.at(root->place)), root->repeated};
    }
    return hit;
}

}  // namespace zeroset::exact
