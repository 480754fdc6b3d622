#include "app/geometry/singular/valley.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace zeroset::geometry::singular {
namespace {

constexpr double height_accuracy = 1e-7;

// Chebyshev's nodes along the floor's one or two directions.
struct Grid {
    int along;
    int across;

    int size() const { return along * across; }
    static double basis(int degree, int node, int count) {
        return std::cos(degree * std::numbers::pi * (node + 0.5) / count);
    }
    static double place(int node, int count) { return count == 1 ? 0 : basis(1, node, count); }

    // Both are laid out in rows of `along` numbers.
    std::vector<double> coefficients(const std::vector<double>& values) const {
        return transformed(transformed(values, along, 1), across, along);
    }

    std::vector<double> transformed(const std::vector<double>& values, int count, int stride) const {
        std::vector<double> result(values.size());
        for (int degree = 0; degree < count; ++degree) {
            for (int node = 0; node < count; ++node) {
                const double weight = (degree == 0 ? 1.0 : 2.0) / count * basis(degree, node, count);
                for (int line = 0; line < size() / count; ++line) {
                    const int start = stride == 1 ? line * count : line;
                    result[start + degree * stride] += weight * values[start + node * stride];
                }
            }
        }
        return result;
    }
};

// The interpolant's last two degrees stand for all that it lacks.
bool has_no_double_zero(const Grid& grid, const std::vector<double>& values, double noise) {
    const std::vector<double> series = grid.coefficients(values);
    const double slope_along = series[1], slope_across = grid.across > 1 ? series[grid.along] : 0;
    double rest = 0, rest_of_slope = 0, error = 4 * noise;
    for (int term = 1; term < grid.size(); ++term) {
        const int i = term % grid.along, j = term / grid.along;
        const double size = std::abs(series[term]);
        rest += size;
        if (std::max(i, j) >= grid.along - 2) error += size;
        if (i + j > 1) rest_of_slope += size * (i * i * std::abs(slope_along) + j * j * std::abs(slope_across));
    }
    if (std::abs(series[0]) > 1.02 * rest + 2 * error) return true;
    const double slope = std::hypot(slope_along, slope_across);
    return slope * slope > 1.02 * rest_of_slope + slope * grid.along * grid.along * error;
}

double extent_along(const Vec3& direction) {
    return std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z);
}

}  // namespace

Valley::Valley(const PreciseSurface& surface, const Patch& patch, const Directions& steep)
    : surface_(surface), patch_(patch), steep_(steep) {}

std::optional<Vec3> Valley::faint_middle() const {
    Vec3 point{0};
    const std::optional<double> value = patch_.descend(point, steep_);
    if (!value || std::abs(*value) > 16 * patch_.value_error) return std::nullopt;
    return patch_.to_region(point);
}

std::optional<Valley::Height> Valley::precise_height(const Vec3& near_floor) const {
    Directions steep = steep_;
    for (int i = 0; i < steep.count; ++i) steep.frame[i] = glm::normalize(steep.frame[i] * patch_.box.half);
    const Magnitude noise = surface_.rounding_error({near_floor, 0x1p-52 * glm::abs(near_floor)});
    RealPoint point{near_floor.x, near_floor.y, near_floor.z};
    for (int iteration = 0; iteration < 8; ++iteration) {
        const Jet<Real> jet = surface_.jet(point);
        const RealPoint step = newton_step(jet, steep, 1e9).step;
        const Real fall = dot_product(jet.gradient, step) * Real{0.5};
        const auto value = static_cast<Magnitude>(jet.value + fall);
        // What the quadratic model leaves out is of third order in the step.
        const Magnitude left_out = magnitude(fall) * (glm::length(to_vec3(step)) / patch_.box.half.x);
        const Magnitude error = noise + height_accuracy * abs(value);
        if (left_out <= error) return Height{value, 2 * error};
        for (int axis = 0; axis < 3; ++axis) point[axis] += step[axis];
    }
    return std::nullopt;
}

bool Valley::is_zero_at(const Vec3& floor_point) const {
    const std::optional<Height> height = precise_height(floor_point);
    return height && abs(height->value) <= height->error;
}

// `measure` has a point of the floor and the patch's value there. No height above `least_height` errors is faint.
template <class Measure>
Valley::Floor Valley::judge(Measure measure, double least_height) const {
    const Grid grid = steep_.count == 2 ? Grid{9, 1} : Grid{6, 6};
    const Vec3 along = steep_.frame[2] * extent_along(steep_.frame[2]);
    const Vec3 across = steep_.frame[1] * extent_along(steep_.frame[1]);
    std::vector<Height> heights;
    Magnitude highest = 0, error = 0;
    for (int node = 0; node < grid.size(); ++node) {
        Vec3 point =
            Grid::place(node % grid.along, grid.along) * along + Grid::place(node / grid.along, grid.across) * across;
        const std::optional<double> value = patch_.descend(point, steep_);
        const std::optional<Height> height = value ? measure(patch_.to_region(point), *value) : std::nullopt;
        if (!height) return Floor::unknown;
        heights.push_back(*height);
        highest = std::max(highest, abs(height->value));
        error = std::max(error, height->error);
    }
    if (highest > error) {
        std::vector<double> values;
        values.reserve(heights.size());
        for (const Height& height : heights) values.push_back(static_cast<double>(height.value / highest));
        if (has_no_double_zero(grid, values, static_cast<double>(error / highest))) return Floor::clear;
    }
    return highest > least_height * error ? Floor::unknown : Floor::faint;
}

Valley::Floor Valley::judge_from_patch() const {
    const double error = patch_.value_error + extent_along(patch_.slope_error) / 100;
    return judge([&](const Vec3& /*point*/, double value) { return std::optional{Height{value, error}}; }, 300);
}

Valley::Floor Valley::judge_precisely() const {
    const Floor floor = judge([&](const Vec3& point, double /*value*/) { return precise_height(point); }, 1);
    return floor == Floor::faint ? Floor::zero : floor;
}

}  // namespace zeroset::geometry::singular
