#include "app/geometry/extent/viewpoint.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <limits>
#include <tuple>

namespace zeroset::geometry {
namespace {

constexpr double camera_distance = 4;  // In radii, as for the default field of view.

// What the step from one pixel to its neighbour tells of the shape. A smooth bend tells up to about 1.
namespace contrast {
constexpr double none = 0.0125;
constexpr double contour = 2.8;  // A sheet turns away, against the background.
constexpr double free_edge = 1;  // It ends there, as at a cusp.
constexpr double crease = 1.6;   // Two sheets meet.
constexpr double overlap = 0.8;  // One passes in front of another.
constexpr double rim_overlap = 0.5;
constexpr double lost_at_rim = 0.6;  // The middle of the ball matters most.
}  // namespace contrast

// A view's merit is the logarithm of the contrast in its picture, plus these.
namespace view_worth {
constexpr double area = 0.15;            // Times the logarithm of the pixels covered,
constexpr double broad_area = 0.8;       // or this for what is known by its broad side.
constexpr double doubled_facings = 0.3;  // A flat sheet has one facing.
constexpr double doubled_pieces = 0.5;
constexpr double doubled_surfaces = 1;
constexpr double both_sides = 0.3;
constexpr double singular_points = 0.3;    // In proportion to the share of them that is not hidden.
constexpr double unshortened_lines = 0.5;  // Curves alone have this and the next in place of all the above.
constexpr double spread_of_lines = 0.15;
constexpr double usual_direction = 0.12;
constexpr double least_lead = 0.02;  // Settles near ties, as between mirror images, for the earlier.
}  // namespace view_worth

struct Elevation {
    double degrees;
    double worth;  // People expect to look down a little on things.
};
constexpr std::array<Elevation, 4> elevations{{{24, 0}, {10, -0.04}, {50, -0.16}, {-22, -0.25}}};
// None looks along an axis or a diagonal, where symmetric parts would hide one another.
constexpr std::array azimuths{35.6, 57.0, 15.0, 75.0};

// How many of these are plainly there: 1 if one has it all, and their number if all are equal.
double effective_count(const std::vector<double>& amounts) {
    double sum = 0, roots = 0;
    for (const double amount : amounts) {
        sum += amount;
        roots += std::sqrt(amount);
    }
    return sum > 0 ? roots * roots / sum : 1;
}

// Whether all of it faces about the same way, so that from some sides it is a mere sliver.
bool is_nearly_flat(const Sketch& sketch) {
    Vec3 facing{0};
    double area = 0;
    for (const Spot& spot : sketch.spots) {
        facing += spot.area * spot.normal;
        area += spot.area;
    }
    return glm::length(facing) > 0.9 * area;
}

// The nearest spot in each pixel. Pixels are wider than the spots' spacing, so that sheets have no holes.
class Thumbnail {
public:
    Thumbnail(const Sketch& sketch, const Vec3& direction, const Vec3& up)
        : sketch_(sketch), pixel_size_(1.45 * sketch.spacing), side_(static_cast<int>(2.1 / pixel_size_) + 3) {
        const Vec3 right = glm::normalize(glm::cross(up, direction));
        axes_ = {right, glm::cross(direction, right), direction};
        pixels_.resize(static_cast<std::size_t>(side_) * side_);
        for (const Spot& spot : sketch.spots) {
            const Vec3 seen = spot.position * axes_;
            Pixel& pixel = pixels_[index_of(seen)];
            if (seen.z > pixel.nearness) pixel = {seen.z, &spot};
        }
    }

    double merit(const std::vector<Vec3>& singular_points, bool needs_breadth) const {
        std::vector<double> pieces(sketch_.piece_count), surfaces, sides(2), facings(facing_count);
        double total = 1e-3;
        for (int i = side_; i + side_ < std::ssize(pixels_); ++i) {
            const Spot* spot = pixels_[i].spot;
            if (spot == nullptr) continue;
            const double weight = 1 - contrast::lost_at_rim * glm::smoothstep(0.5, 1.0, glm::length(spot->position));
            for (const int next : {i - 1, i + 1, i - side_, i + side_}) {
                total += weight * (contrast::none + contrast_between(*spot, pixels_[next].spot));
            }
            pieces[spot->piece] += 1;
            if (spot->surface >= std::ssize(surfaces)) surfaces.resize(spot->surface + 1);
            surfaces[spot->surface] += 1;
            sides[shows_front(*spot)] += 1;
            facings[facing_of(*spot)] += 1;
        }
        const auto is_seen = [&](const Vec3& point) {
            const Vec3 seen = point * axes_;
            return pixels_[index_of(seen)].nearness < seen.z + 4 * pixel_size_;
        };
        const auto seen = static_cast<double>(std::ranges::count_if(singular_points, is_seen));
        return std::log(total) +
               (needs_breadth ? view_worth::broad_area : view_worth::area) * std::log(1 + sides[0] + sides[1]) +
               view_worth::doubled_facings * std::log2(effective_count(facings)) +
               view_worth::doubled_pieces * std::log2(effective_count(pieces)) +
               view_worth::doubled_surfaces * std::log2(effective_count(surfaces)) +
               view_worth::both_sides * (effective_count(sides) - 1) +
               view_worth::singular_points * seen /
                   static_cast<double>(std::max<std::size_t>(1, singular_points.size()));
    }

private:
    struct Pixel {
        double nearness = -std::numeric_limits<double>::infinity();
        const Spot* spot = nullptr;
    };

    int index_of(const Vec3& seen) const {
        const double zoom = camera_distance / ((camera_distance - seen.z) * pixel_size_);
        return static_cast<int>(side_ / 2.0 + zoom * seen.y) * side_ + static_cast<int>(side_ / 2.0 + zoom * seen.x);
    }

    double cosine_to_camera(const Spot& spot) const {
        return glm::dot(spot.normal, glm::normalize(camera_distance * axes_[2] - spot.position));
    }
    bool shows_front(const Spot& spot) const { return cosine_to_camera(spot) > 0; }
    bool is_at_rim(const Spot& spot) const { return glm::length(spot.position) > 1 - 1.5 * pixel_size_; }

    // The side that shows, and the normal with each coordinate rounded to one of five values.
    static constexpr int facing_count = 2 * 5 * 5 * 5;
    int facing_of(const Spot& spot) const {
        const glm::ivec3 rounded{1.6 * (spot.normal * axes_) + 2.5};
        return shows_front(spot) + 2 * (rounded.x + 5 * (rounded.y + 5 * rounded.z));
    }

    double contrast_between(const Spot& a, const Spot* b) const {
        if (b == nullptr) {
            const double frontal = glm::smoothstep(0.25, 0.6, std::abs(cosine_to_camera(a)));
            // A flat sheet does not turn away. It is merely seen edge on.
            const double contour = contrast::contour * glm::smoothstep(0.0, 0.05, a.shape);
            return is_at_rim(a) ? 0 : glm::mix(contour, contrast::free_edge, frontal);
        }
        if (std::abs(glm::dot(a.normal, b->position - a.position)) > 2 * pixel_size_) {
            return is_at_rim(a) || is_at_rim(*b) ? contrast::rim_overlap : contrast::overlap;
        }
        const double turn = glm::distance(a.normal, b->normal);
        // The power favours bends that are spread out over those that are seen edge on.
        return turn > 0.6 || shows_front(a) != shows_front(*b) ? contrast::crease : std::pow(turn, 0.8);
    }

    const Sketch& sketch_;
    double pixel_size_;
    int side_;
    glm::dmat3 axes_{1};  // Right, up, and towards the camera.
    std::vector<Pixel> pixels_;
};

template <class Merit>
Vec3 best_direction(const Vec3& usual, const Vec3& up, Merit merit_of) {
    const Vec3 zenith = glm::normalize(up);
    const Vec3 north = glm::normalize(glm::cross(zenith, std::abs(zenith.x) < 0.9 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    const Vec3 east = glm::cross(north, zenith);

    Vec3 best = glm::normalize(usual);
    double best_merit = merit_of(best) + view_worth::usual_direction;
    for (const Elevation& elevation : elevations) {
        for (const double quarter : {0, -90, 90, 180}) {
            for (const double azimuth : azimuths) {
                const double round = glm::radians(azimuth + quarter);
                const double rise = glm::radians(elevation.degrees);
                const Vec3 direction =
                    std::cos(rise) * (std::cos(round) * east + std::sin(round) * north) + std::sin(rise) * zenith;
                const double merit = merit_of(direction) + elevation.worth;
                if (merit > best_merit + view_worth::least_lead)
                    std::tie(best, best_merit) = std::pair(direction, merit);
            }
        }
    }
    return best;
}

// The means, along the lines, of how little they are foreshortened and of how widely they spread.
double merit_of_lines(const std::vector<std::vector<Vec3>>& lines, const Vec3& direction) {
    constexpr double blur = 0.01;  // Keeps the logarithms finite.
    double length = 0, squareness = 0;
    Vec3 sum{0};
    glm::dmat3 moments{0};
    for (const std::vector<Vec3>& line : lines) {
        for (std::size_t i = 1; i < line.size(); ++i) {
            const double step = glm::distance(line[i - 1], line[i]);
            if (!(step > 0)) continue;
            const Vec3 across = glm::cross((line[i] - line[i - 1]) / step, direction);
            const Vec3 seen = glm::cross((line[i] + line[i - 1]) / 2.0, direction);
            length += step;
            squareness += step * std::log(glm::dot(across, across) + blur);
            sum += step * seen;
            moments += step * glm::outerProduct(seen, seen);
        }
    }
    if (!(length > 0)) return 0;
    // The spread has rank 2, and this gives it the eigenvalue 1 along the view.
    const glm::dmat3 spread =
        moments / length - glm::outerProduct(sum, sum) / (length * length) + glm::outerProduct(direction, direction);
    return view_worth::unshortened_lines * squareness / length +
           view_worth::spread_of_lines * std::log(glm::determinant(spread) + blur * blur);
}

}  // namespace

Vec3 find_viewpoint(const Sketch& sketch, const std::vector<Vec3>& singular_points, const Vec3& usual, const Vec3& up) {
    const bool needs_breadth = !reaches_rim(sketch) || is_nearly_flat(sketch);
    return best_direction(usual, up, [&](const Vec3& direction) {
        return Thumbnail(sketch, direction, glm::normalize(up)).merit(singular_points, needs_breadth);
    });
}

Vec3 find_viewpoint(const std::vector<std::vector<Vec3>>& lines, const Vec3& usual, const Vec3& up) {
    return best_direction(usual, up, [&](const Vec3& direction) { return merit_of_lines(lines, direction); });
}

}  // namespace zeroset::geometry
