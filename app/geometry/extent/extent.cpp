#include "app/geometry/extent/extent.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>

#include "app/geometry/extent/landmarks.hpp"
#include "app/geometry/extent/natural_center.hpp"

namespace zeroset {
namespace {

using namespace geometry;
using Landmarks = std::vector<Landmark>;
using Zeros = LandmarkSearch::Zeros;

constexpr double total_work = 2e7;  // Terms evaluated: a few tenths of a second.
constexpr double least_evaluations = 3000;
constexpr int total_starts = 160;
constexpr double scale_free_radius = 2;

struct Sphere {
    Vec3 center;
    double radius;
};

double quantile(std::vector<double> values, double fraction) {
    const auto at = values.begin() + std::lround(fraction * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

std::vector<double> distances(const Landmarks& landmarks, const Vec3& from) {
    std::vector<double> result;
    for (const Landmark& landmark : landmarks) result.push_back(glm::distance(landmark.position, from));
    return result;
}

double distance_to(const LocalPolynomial& chart, const Vec3& point) { return glm::distance(chart.center(), point); }

// Midway between the `trim` and the 1 - `trim` quantile of each coordinate.
Vec3 middle(const Landmarks& landmarks, double trim) {
    Vec3 result;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<double> values;
        for (const Landmark& landmark : landmarks) values.push_back(landmark.position[axis]);
        result[axis] = (quantile(values, trim) + quantile(values, 1 - trim)) / 2;
    }
    return result;
}

// Many starts end at the same singular point, and a search at a large scale sees a small part as one point.
Landmarks distinct(Landmarks landmarks) {
    std::stable_sort(landmarks.begin(), landmarks.end(),
                     [](const auto& a, const auto& b) { return a.error < b.error; });
    Landmarks kept;
    for (const Landmark& landmark : landmarks) {
        const double near = (landmark.singular ? 300 : 4) * landmark.error;
        const auto same = [&](const Landmark& other) {
            return glm::distance(other.position, landmark.position) <= near;
        };
        if (std::none_of(kept.begin(), kept.end(), same)) kept.push_back(landmark);
    }
    return kept;
}

// Tiny leading terms add sheets far beyond the part that was meant. Keeps a large group with a wide gap around it.
Landmarks main_group(const Landmarks& landmarks) {
    constexpr double gap = 50;
    const std::size_t least = std::max<std::size_t>(8, landmarks.size() / 8);
    if (landmarks.size() <= least) return landmarks;
    Sphere densest{{}, std::numeric_limits<double>::infinity()};
    for (const Landmark& landmark : landmarks) {
        const double radius = quantile(distances(landmarks, landmark.position), 0.125);
        if (radius < densest.radius) densest = {landmark.position, radius};
    }
    Landmarks sorted = landmarks;
    const auto distance = [&](const Landmark& landmark) { return glm::distance(landmark.position, densest.center); };
    std::sort(sorted.begin(), sorted.end(), [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
    std::size_t count = least;
    while (count < sorted.size() && distance(sorted[count]) < gap * distance(sorted[count - 1])) ++count;
    sorted.resize(count);
    return sorted;
}

// A few of the scales, spread from the least to a little beyond the greatest.
std::vector<double> representative(const std::vector<double>& scales) {
    constexpr std::size_t most = 6;
    std::vector<double> result;
    for (double ratio = 2.5; result.empty() || result.size() > most; ratio *= ratio) {
        result = {scales.empty() ? 1 : scales.front()};
        for (const double scale : scales) {
            if (scale > ratio * result.back()) result.push_back(scale);
        }
        result.push_back(2 * std::max(result.back(), scales.empty() ? 0 : scales.back()));
    }
    return result;
}

class ExtentFinder {
public:
    ExtentFinder(const Polynomial& f, double share, const std::stop_token& stop)
        : f_(f),
          charts_{{f, Vec3{0}}},
          natural_(find_natural_center(f)),
          search_(natural_.rulings, stop),
          work_(total_work * share) {
        if (natural_.point == Vec3{0}) return;
        // Expanding a large polynomial again is slow, and only needed if its terms cancel there.
        const LocalPolynomial::ScaledJet jet = charts_[0].at(natural_.point);
        if (f.degree() <= 16 || std::abs(jet.value) < 0.01 * jet.magnitude) charts_.emplace_back(f, natural_.point);
        // If all happens close to the centre, a search from the origin only finds the outskirts.
        const std::vector<double>& scales = charts_.back().scales();
        if (!scales.empty() && 4 * scales.back() < glm::length(charts_.back().center())) charts_.erase(charts_.begin());
    }

    std::optional<Extent> find() {
        if (f_.degree() == 1) return Extent{Extent::Kind::plane, {natural_.point, scale_free_radius}};
        if (charts_.back().scales().empty()) return Extent{Extent::Kind::apex, {natural_.point, scale_free_radius}};
        const bool affordable = static_cast<double>(charts_.back().term_count()) * least_evaluations < work_;
        const Landmarks landmarks = affordable ? collect() : Landmarks{};
        if (landmarks.empty()) return by_spheres();
        return landmarks.size() == 1 ? around_one(landmarks[0]) : around_many(landmarks);
    }

private:
    static Extent sized(const Sphere& ball, bool bounded) {
        return {Extent::Kind::sized, {ball.center, ball.radius, bounded}};
    }

    Landmarks collect() {
        std::size_t rounds = 0;
        for (const LocalPolynomial& chart : charts_) rounds += representative(chart.scales()).size();
        const int starts = total_starts / static_cast<int>(std::min<std::size_t>(rounds, 6));
        Landmarks all;
        for (const LocalPolynomial& chart : charts_) {
            for (const double scale : representative(chart.scales())) {
                Landmarks found = search_.find(chart, scale, starts, work_ / static_cast<double>(rounds));
                // From afar, a factor that merely comes close to 0 looks like a point. The nearer chart knows better.
                std::erase_if(found, [&](const Landmark& landmark) {
                    const Vec3& p = landmark.position;
                    return landmark.singular && 100 * distance_to(chart_near(p), p) < distance_to(chart, p);
                });
                all.insert(all.end(), found.begin(), found.end());
            }
        }
        return distinct(all);
    }

    const LocalPolynomial& chart_near(const Vec3& point) const {
        return *std::min_element(charts_.begin(), charts_.end(), [&](const auto& a, const auto& b) {
            return distance_to(a, point) < distance_to(b, point);
        });
    }

    int sign_on(const Sphere& ball, Zeros zeros = Zeros::all) {
        return search_.sign_on_sphere(chart_near(ball.center), ball.center, ball.radius, zeros, work_ / 24);
    }

    // The view turns about its centre, which should be the surface's own if that is about as good.
    Vec3 preferred_center(Vec3 center, double tolerance) const {
        for (const Vec3& candidate : {Vec3{0}, natural_.point}) {
            if (glm::distance(candidate, center) <= tolerance) return candidate;
        }
        for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(center[axis] - natural_.point[axis]) < tolerance / 2) center[axis] = natural_.point[axis];
        }
        return center;
    }

    // For polynomials too large for Newton's method, and for sheets that bend nowhere.
    std::optional<Extent> by_spheres() {
        const std::vector<double>& scales = charts_.back().scales();
        const Vec3 center = charts_.back().center();
        double outer = 4 * scales.back();
        const int outside = sign_on({center, outer});
        if (outside == 0) {
            double radius = scales[scales.size() / 2];
            while (radius < outer && sign_on({center, radius}) != 0)
                radius *= std::max(1.5, std::cbrt(outer / radius) / 2);
            return sized({center, 1.5 * radius}, false);
        }
        const double step = std::max(1.25, std::pow(2 * outer / scales.front(), 1.0 / 16));
        while (outer > scales.front() / 2 && sign_on({center, outer / step}) == outside) outer /= step;
        if (outer <= scales.front() / 2) return std::nullopt;
        for (double finer = std::sqrt(step); finer > 1.05; finer = std::sqrt(finer)) {
            if (sign_on({center, outer / finer}) == outside) outer /= finer;
        }
        return sized({center, 1.1 * outer}, true);
    }

    // Either a part too small to make out from afar, or a lone singular point, whose size is then where the highest
    // terms take over.
    Extent around_one(const Landmark& landmark, int closer_looks = 2) {
        const Vec3 center = preferred_center(landmark.position, 300 * landmark.error);
        if (closer_looks > 0 && distance_to(chart_near(center), center) > 0) {
            charts_.emplace_back(f_, center);
            const Landmarks closer = collect();
            if (closer.size() >= 8) return around_many(closer);
            if (!closer.empty()) return around_one(closer[0], closer_looks - 1);
        }
        const std::vector<double>& scales = chart_near(center).scales();
        return sized({center, scale_free_radius * (scales.empty() ? 1 : scales.back())}, false);
    }

    Sphere around_all(const Landmarks& landmarks) const {
        const Vec3 rough = middle(landmarks, 0);
        const Vec3 center = preferred_center(rough, 0.05 * quantile(distances(landmarks, rough), 1));
        return {center, quantile(distances(landmarks, center), 1)};
    }

    Extent around_many(const Landmarks& landmarks) {
        if (!natural_.rulings.empty()) return around_bends(landmarks);
        Sphere all = around_all(landmarks);
        const Sphere far{all.center, 6 * all.radius};
        if (sign_on(far) != 0) {
            all.radius *= 1.08;
            for (int i = 0; i < 9 && sign_on(all) == 0; ++i) all.radius *= 1.2;
            return sized(all, true);
        }
        // Steiner's surface is bounded but for its bare axes.
        Landmarks smooth = landmarks;
        std::erase_if(smooth, [](const Landmark& landmark) { return landmark.singular; });
        if (smooth.size() >= 12 && sign_on(far, Zeros::crossings) != 0) {
            const Sphere body = around_all(smooth);
            const bool compact = body.radius < 2 * quantile(distances(smooth, body.center), 0.5);
            if (compact) return sized({body.center, 1.3 * body.radius}, false);
        }
        return around_bends(main_group(landmarks));
    }

    Extent around_bends(const Landmarks& landmarks) const {
        const Vec3 rough = middle(landmarks, 0.2);
        const double spread = quantile(distances(landmarks, rough), 0.7);
        const bool singular_center = std::any_of(landmarks.begin(), landmarks.end(), [&](const Landmark& landmark) {
            return landmark.singular && glm::distance(landmark.position, natural_.point) < spread / 10;
        });
        const Vec3 center = preferred_center(rough, singular_center ? 1.5 * spread : spread / 2);
        const std::vector<double> away = distances(landmarks, center);
        const double most = quantile(away, landmarks.size() < 8 ? 1 : 0.7);
        const double typical = landmarks.size() < 8 ? most : std::clamp(1.5 * quantile(away, 0.45), most / 3, most);
        double radius = (natural_.rulings.empty() ? 1.5 : 2.2) * typical;
        for (std::size_t i = 0; i < landmarks.size(); ++i) {
            if (landmarks[i].singular && away[i] < 3 * typical) radius = std::max(radius, 1.2 * away[i]);
        }
        // Landmarks crowd towards a singular point, and so understate the size of the shape around it.
        const LocalPolynomial& chart = chart_near(center);
        for (const double scale : chart.scales()) {
            const bool applies = distance_to(chart, center) < radius && scale < 4 * typical;
            if (applies) radius = std::max(radius, std::min(1.5 * scale, 3.5 * typical));
        }
        return sized({center, radius}, false);
    }

    const Polynomial& f_;
    std::vector<LocalPolynomial> charts_;
    NaturalCenter natural_;
    LandmarkSearch search_;
    double work_;
};

}  // namespace

std::optional<Extent> find_extent(const Polynomial& f, double share, const std::stop_token& stop) {
    return ExtentFinder(f, share, stop).find();
}

}  // namespace zeroset
