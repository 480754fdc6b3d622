#include "app/geometry/extent/extent.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>

#include "app/geometry/extent/landmarks.hpp"

namespace zeroset {
namespace {

using Landmarks = std::vector<Landmark>;
using Zeros = LandmarkSearch::Zeros;

constexpr double total_work = 2e7;  // Terms evaluated: a few tenths of a second.
constexpr double least_evaluations = 3000;
constexpr int total_starts = 160;
constexpr Wide scale_free_radius = 2;

struct WideBall {
    WideVec center;
    Wide radius;
};

Wide quantile(std::vector<Wide> values, double fraction) {
    const auto at = values.begin() + std::lround(fraction * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

std::vector<Wide> distances(const Landmarks& landmarks, const WideVec& from) {
    std::vector<Wide> result;
    for (const Landmark& landmark : landmarks) result.push_back(glm::distance(landmark.position, from));
    return result;
}

Wide distance_to(const LocalPolynomial& chart, const WideVec& point) {
    return glm::distance(WideVec(chart.center()), point);
}

// Midway between the `trim` and the 1 - `trim` quantile of each coordinate.
WideVec middle(const Landmarks& landmarks, double trim) {
    WideVec result;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<Wide> values;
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
        const Wide near = (landmark.singular ? 300 : 4) * landmark.error;
        const auto same = [&](const Landmark& other) {
            return glm::distance(other.position, landmark.position) <= near;
        };
        if (std::none_of(kept.begin(), kept.end(), same)) kept.push_back(landmark);
    }
    return kept;
}

// Tiny leading terms add sheets far beyond the part that was meant. Keeps a large group with a wide gap around it.
Landmarks main_group(const Landmarks& landmarks) {
    constexpr Wide gap = 50;
    const std::size_t least = std::max<std::size_t>(8, landmarks.size() / 8);
    if (landmarks.size() <= least) return landmarks;
    WideBall densest{{}, std::numeric_limits<Wide>::infinity()};
    for (const Landmark& landmark : landmarks) {
        const Wide radius = quantile(distances(landmarks, landmark.position), 0.125);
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
std::vector<Wide> representative(const std::vector<Wide>& scales) {
    constexpr std::size_t most = 6;
    std::vector<Wide> result;
    for (Wide ratio = 2.5; result.empty() || result.size() > most; ratio *= ratio) {
        result = {scales.empty() ? 1 : scales.front()};
        for (const Wide scale : scales) {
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
          natural_(find_natural_center(f, charts_[0])),
          search_(natural_.rulings, stop),
          work_(total_work * share) {
        if (natural_.point == Vec3{0}) return;
        // Expanding a large polynomial again is slow, and only needed if its terms cancel there.
        const LocalPolynomial::Jet jet = charts_[0].at(natural_.point);
        if (f.degree() <= 16 || std::abs(jet.value) < 0.01L * jet.magnitude) charts_.emplace_back(f, natural_.point);
        // If all happens close to the centre, a search from the origin only finds the outskirts.
        const std::vector<Wide> scales = charts_.back().scales();
        if (!scales.empty() && 4 * scales.back() < glm::length(charts_.back().center())) charts_.erase(charts_.begin());
    }

    std::optional<Extent> find() {
        if (f_.degree() == 1) return Extent{Extent::Kind::plane, {natural_.point, scale_free_radius}};
        if (charts_.back().scales().empty()) return Extent{Extent::Kind::apex, {natural_.point, scale_free_radius}};
        const bool affordable = static_cast<double>(charts_.back().terms().size()) * least_evaluations < work_;
        const Landmarks landmarks = affordable ? collect() : Landmarks{};
        if (landmarks.empty()) return by_spheres();
        return landmarks.size() == 1 ? around_one(landmarks[0]) : around_many(landmarks);
    }

private:
    static Extent sized(const WideBall& ball, bool bounded) {
        return {Extent::Kind::sized, {ball.center, static_cast<double>(ball.radius), bounded}};
    }

    Landmarks collect() {
        std::size_t rounds = 0;
        for (const LocalPolynomial& chart : charts_) rounds += representative(chart.scales()).size();
        const int starts = total_starts / static_cast<int>(std::min<std::size_t>(rounds, 6));
        Landmarks all;
        for (const LocalPolynomial& chart : charts_) {
            for (const Wide scale : representative(chart.scales())) {
                Landmarks found = search_.find(chart, scale, starts, work_ / static_cast<double>(rounds));
                // From afar, a factor that merely comes close to 0 looks like a point. The nearer chart knows better.
                std::erase_if(found, [&](const Landmark& landmark) {
                    const WideVec& p = landmark.position;
                    return landmark.singular && 100 * distance_to(chart_near(p), p) < distance_to(chart, p);
                });
                all.insert(all.end(), found.begin(), found.end());
            }
        }
        return distinct(all);
    }

    const LocalPolynomial& chart_near(const WideVec& point) const {
        return *std::min_element(charts_.begin(), charts_.end(), [&](const auto& a, const auto& b) {
            return distance_to(a, point) < distance_to(b, point);
        });
    }

    int sign_on(const WideBall& ball, Zeros zeros = Zeros::all) {
        return search_.sign_on_sphere(chart_near(ball.center), ball.center, ball.radius, zeros, work_ / 24);
    }

    // The view turns about its centre, which should be the surface's own if that is about as good.
    WideVec preferred_center(WideVec center, Wide tolerance) const {
        for (const WideVec& candidate : {WideVec{0}, WideVec(natural_.point)}) {
            if (glm::distance(candidate, center) <= tolerance) return candidate;
        }
        for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(center[axis] - natural_.point[axis]) < tolerance / 2) center[axis] = natural_.point[axis];
        }
        return center;
    }

    // For polynomials too large for Newton's method, and for sheets that bend nowhere.
    std::optional<Extent> by_spheres() {
        const std::vector<Wide> scales = charts_.back().scales();
        const WideVec center = charts_.back().center();
        Wide outer = 4 * scales.back();
        const int outside = sign_on({center, outer});
        if (outside == 0) {
            Wide radius = scales[scales.size() / 2];
            while (radius < outer && sign_on({center, radius}) != 0)
                radius *= std::max(1.5L, std::cbrt(outer / radius) / 2);
            return sized({center, 1.5L * radius}, false);
        }
        const Wide step = std::max(1.25L, std::pow(2 * outer / scales.front(), 1.0L / 16));
        while (outer > scales.front() / 2 && sign_on({center, outer / step}) == outside) outer /= step;
        if (outer <= scales.front() / 2) return std::nullopt;
        for (Wide finer = std::sqrt(step); finer > 1.05L; finer = std::sqrt(finer)) {
            if (sign_on({center, outer / finer}) == outside) outer /= finer;
        }
        return sized({center, 1.1L * outer}, true);
    }

    // Either a part too small to make out from afar, or a lone singular point, whose size is then where the highest
    // terms take over.
    Extent around_one(const Landmark& landmark, int closer_looks = 2) {
        const WideVec center = Vec3(preferred_center(landmark.position, 300 * landmark.error));
        if (closer_looks > 0 && distance_to(chart_near(center), center) > 0) {
            charts_.emplace_back(f_, center);
            const Landmarks closer = collect();
            if (closer.size() >= 8) return around_many(closer);
            if (!closer.empty()) return around_one(closer[0], closer_looks - 1);
        }
        const std::vector<Wide> scales = chart_near(center).scales();
        return sized({center, scale_free_radius * (scales.empty() ? 1 : scales.back())}, false);
    }

    WideBall around_all(const Landmarks& landmarks) const {
        const WideVec rough = middle(landmarks, 0);
        const WideVec center = preferred_center(rough, 0.05L * quantile(distances(landmarks, rough), 1));
        return {center, quantile(distances(landmarks, center), 1)};
    }

    Extent around_many(const Landmarks& landmarks) {
        if (!natural_.rulings.empty()) return around_bends(landmarks);
        WideBall all = around_all(landmarks);
        const WideBall far{all.center, 6 * all.radius};
        if (sign_on(far) != 0) {
            all.radius *= 1.08L;
            for (int i = 0; i < 9 && sign_on(all) == 0; ++i) all.radius *= 1.2L;
            return sized(all, true);
        }
        // Steiner's surface is bounded but for its bare axes.
        Landmarks smooth = landmarks;
        std::erase_if(smooth, [](const Landmark& landmark) { return landmark.singular; });
        if (smooth.size() >= 12 && sign_on(far, Zeros::crossings) != 0) {
            const WideBall body = around_all(smooth);
            const bool compact = body.radius < 2 * quantile(distances(smooth, body.center), 0.5);
            if (compact) return sized({body.center, 1.3L * body.radius}, false);
        }
        return around_bends(main_group(landmarks));
    }

    Extent around_bends(const Landmarks& landmarks) const {
        const WideVec rough = middle(landmarks, 0.2);
        const Wide spread = quantile(distances(landmarks, rough), 0.7);
        const bool singular_center = std::any_of(landmarks.begin(), landmarks.end(), [&](const Landmark& landmark) {
            return landmark.singular && glm::distance(landmark.position, WideVec(natural_.point)) < spread / 10;
        });
        const WideVec center = preferred_center(rough, singular_center ? 1.5L * spread : spread / 2);
        const std::vector<Wide> away = distances(landmarks, center);
        const Wide most = quantile(away, landmarks.size() < 8 ? 1 : 0.7);
        const Wide typical = landmarks.size() < 8 ? most : std::clamp(1.5L * quantile(away, 0.45), most / 3, most);
        Wide radius = (natural_.rulings.empty() ? 1.5L : 2.2L) * typical;
        for (std::size_t i = 0; i < landmarks.size(); ++i) {
            if (landmarks[i].singular && away[i] < 3 * typical) radius = std::max(radius, 1.2L * away[i]);
        }
        // Landmarks crowd towards a singular point, and so understate the size of the shape around it.
        const LocalPolynomial& chart = chart_near(center);
        for (const Wide scale : chart.scales()) {
            const bool applies = distance_to(chart, center) < radius && scale < 4 * typical;
            if (applies) radius = std::max(radius, std::min(1.5L * scale, 3.5L * typical));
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
