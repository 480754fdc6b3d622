#include "app/render/label_layout.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

namespace zeroset {
namespace {

constexpr int label_directions = 24;
constexpr double solid_cost = 20;  // For each pixel that is covered, where one of a line costs 1.
constexpr double edge_cost = 400;

glm::dvec2 shared_sides(const PageBox& a, const PageBox& b) {
    const glm::dvec2 reach = a.half + b.half - glm::abs(a.middle - b.middle);
    return glm::clamp(reach, glm::dvec2(0), 2.0 * glm::min(a.half, b.half));
}

double shared_area(const PageBox& a, const PageBox& b) {
    const glm::dvec2 sides = shared_sides(a, b);
    return sides.x * sides.y;
}

double covered_area(const PageBox& box, const std::vector<PageBox>& others) {
    double area = 0;
    for (const PageBox& other : others) area += shared_area(box, other);
    return area;
}

std::vector<PageBox> those_near(std::span<const PageBox> candidates, const std::vector<PageBox>& others) {
    glm::dvec2 least(INFINITY), most(-INFINITY);
    for (const PageBox& box : candidates) {
        least = glm::min(least, box.middle - box.half);
        most = glm::max(most, box.middle + box.half);
    }
    const PageBox all{(least + most) / 2.0, (most - least) / 2.0};
    std::vector<PageBox> near;
    std::ranges::copy_if(others, std::back_inserter(near),
                         [&](const PageBox& box) { return shared_area(all, box) > 0; });
    return near;
}

}  // namespace

void LabelLayout::add_line(glm::dvec2 from, glm::dvec2 to, double width) {
    const int pieces = 1 + static_cast<int>(std::min(glm::distance(from, to) / grain_, 1000.0));
    const glm::dvec2 step = (to - from) / static_cast<double>(pieces);
    for (int i = 0; i < pieces; ++i) lines_.push_back({from + step * (i + 0.5), (glm::abs(step) + width) / 2.0});
}

LabelLayout::Choice LabelLayout::choose(std::span<const PageBox> candidates,
                                        const std::function<bool(const PageBox&)>& has_outline) const {
    const std::vector<PageBox> solid = those_near(candidates, solid_);
    const std::vector<PageBox> lines = those_near(candidates, lines_);
    Choice best{candidates.front(), true};
    double least_cost = INFINITY;
    for (const PageBox& box : candidates) {
        const double outside = 4 * box.half.x * box.half.y - shared_area(box, {size_ / 2.0, size_ / 2.0});
        const double crowding = edge_cost * outside + solid_cost * covered_area(box, solid);
        double cost = crowding + covered_area(box, lines);
        if (cost < least_cost && has_outline && has_outline(box)) cost += 2 * box.half.y * grain_;
        if (cost < least_cost) best = {box, crowding > 0};
        least_cost = std::min(least_cost, cost);
        if (cost <= 0) break;
    }
    return best;
}

std::vector<PageBox> places_around(glm::dvec2 point, glm::dvec2 half, double distance) {
    std::vector<PageBox> places;
    for (const double reach : {distance, distance + half.y}) {
        for (int i = 0; i < label_directions; ++i) {
            const int steps = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
            const double angle = std::numbers::pi * (0.25 + 2.0 * steps / label_directions);
            const glm::dvec2 direction{std::cos(angle), -std::sin(angle)};
            // The box turns a corner to the point on the diagonals, and the middle of a side between them.
            const glm::dvec2 lean = direction / std::max(std::abs(direction.x), std::abs(direction.y));
            places.push_back({point + lean * half + direction * reach, half});
        }
    }
    return places;
}

PageBox place_beside(glm::dvec2 point, glm::dvec2 half, glm::dvec2 direction, double distance) {
    return {point + direction * (distance + glm::dot(half, glm::abs(direction))), half};
}

}  // namespace zeroset
