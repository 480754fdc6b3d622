#include "app/compile/surface_points.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/base/cancelled.hpp"
#include "app/compile/geometry.hpp"
#include "kernels/cpu/single_ray.hpp"
#include "kernels/cpu/single_value.hpp"

// Lines that are spread evenly over all places and directions meet each part of a surface in proportion to its area.
namespace zeroset {
namespace {

constexpr int usual_lines = 1200;
constexpr int least_lines = 40;
constexpr double affordable_cost = 2e6;  // Of all lines, as in Field::window_cost.
constexpr double finest_detail = 1e-6;   // In clip radii. The tracer places a zero to a thousandth of this.

// Coordinate `axis` of a sequence that covers the unit cube in four dimensions evenly.
double evenly(int index, int axis) {
    constexpr double root = 1.1673039782614187;  // Of x^5 = x + 1.
    return std::fmod(0.5 + (index + 1) * std::pow(root, -1 - axis), 1.0);
}

// Three unit vectors at right angles, the last of them along a line.
struct LineAxes {
    V3d across, down, along;

    explicit LineAxes(int index) {
        const double height = 2 * evenly(index, 0) - 1;
        const double width = std::sqrt(1 - height * height);
        const double turn = 2 * std::numbers::pi * evenly(index, 1);
        along = {width * std::cos(turn), width * std::sin(turn), height};
        across = {-std::sin(turn), std::cos(turn), 0};
        down = cross(along, across);
    }

    // A point of the unit disc across the line.
    V3d aside(int index) const {
        const double turn = 2 * std::numbers::pi * evenly(index, 2);
        return (across * std::cos(turn) + down * std::sin(turn)) * std::sqrt(evenly(index, 3));
    }
};

class Scatterer {
public:
    Scatterer(const Geometry& geometry, const Field& field, const Clip& clip, int surface, const std::stop_token& stop)
        : geometry_(geometry),
          field_(field),
          clip_(clip),
          stop_(stop),
          reach_(clip.shape == Clip::Shape::box ? glm::length(clip.proportions) : 1) {
        for (int sheet = 0; sheet < field.sheet_count; ++sheet) {
            if (field.sheets[sheet].surface == surface) sheets_.push_back(sheet);
        }
    }

    std::vector<SurfacePoint> run() {
        const int lines = static_cast<int>(std::clamp<double>(affordable_cost / cost(), least_lines, usual_lines));
        const auto lacks = [&](int wanted) { return std::ssize(points_) < wanted; };
        // A whole batch at a time, so that the same lines serve while a slider moves.
        for (int i = 0; i < 4 * lines && (i % lines != 0 || lacks(lines / 2)); ++i) {
            const LineAxes axes(i);
            for (const int sheet : sheets_) cut(sheet, axes, axes.aside(i) * reach_);
        }
        // Those lines miss a surface that is small beside the region, so these are aimed.
        for (int i = 0; i < lines / 2 && lacks(lines / 4); ++i) {
            const LineAxes axes(i);
            const int sheet = sheets_[i % sheets_.size()];
            const V3d start = LineAxes(i + 1).along * (reach_ * evenly(i, 3));
            cut(sheet, axes, descend_on_host(field_, sheet, start));
        }
        return std::move(points_);
    }

private:
    double cost() const {
        double sum = 0;
        for (const int sheet : sheets_) sum += window_cost(field_.program_of(sheet));
        return sum;
    }

    // Adds the zeros on the line through a point, as the one ray of a view along it.
    void cut(int sheet, const LineAxes& axes, const V3d& through) {
        if (stop_.stop_requested()) throw Cancelled();
        const V3d middle = through - axes.along * dot(through, axes.along);
        if (!(dot(middle, middle) < reach_ * reach_)) return;
        const V3d origin = middle - axes.along * reach_;
        Field field = field_;
        field.sheets += sheet;
        field.sheet_count = 1;
        field.to_program.offset = field_.to_program(origin);
        for (V3d& row : field.to_program.row) row = {dot(row, axes.across), dot(row, axes.down), dot(row, axes.along)};
        Viewport port{};
        port.view.pixel = finest_detail;
        port.clip.center = {-dot(middle, axes.across), -dot(middle, axes.down), reach_};
        port.clip.radius = reach_ * (1 + finest_detail);  // A sheet on the boundary is drawn.
        for (int left = field_.program_of(sheet).degree; left > 0; --left) {
            const double z = trace_on_host(field, port, 0, 0).z;
            if (!std::isfinite(z)) return;
            if (const V3d point = origin + axes.along * z; is_shown(point)) points_.push_back({point, sheet});
            port.view.near = z + finest_detail / 10;
        }
    }

    // The tracer has seen to the bounding ball, and to the inequalities that are not linear.
    bool is_shown(const V3d& point) const {
        const Vec3 offset{point.x, point.y, point.z};
        if (clip_.shape == Clip::Shape::box &&
            glm::any(glm::greaterThan(glm::abs(offset), clip_.proportions + finest_detail)))
            return false;
        if (clip_.cut &&
            glm::dot(glm::normalize(clip_.cut->normal), offset) > clip_.cut->offset / clip_.radius + finest_detail)
            return false;
        return std::ranges::all_of(geometry_.linear_inequalities, [&](const Geometry::LinearInequality& side) {
            return dot(side.gradient, field_.to_program(point)) + side.constant >= -finest_detail;
        });
    }

    const Geometry& geometry_;
    const Field& field_;
    const Clip& clip_;
    const std::stop_token& stop_;
    double reach_;  // The radius of a ball that holds the region.
    std::vector<int> sheets_;
    std::vector<SurfacePoint> points_;
};

}  // namespace

std::vector<SurfacePoint> scatter_points(const Geometry& geometry, const Field& field, const Clip& clip, int surface,
                                         const std::stop_token& stop) {
    return Scatterer(geometry, field, clip, surface, stop).run();
}

}  // namespace zeroset
