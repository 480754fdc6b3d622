#include "app/scene/extent.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>

#include "app/scene/landmarks.hpp"

namespace zeroset {
namespace {

using Landmarks = std::vector<Landmark>;

constexpr double total_work = 4e7;  // Terms evaluated: a few tenths of a second.
constexpr int total_starts = 160;
constexpr Wide scale_free_radius = 2;

struct WideBall {
    WideVec center;
    Wide radius;
};

Wide quantile(std::vector<Wide> values, double fraction) {
    const auto at = values.begin() + static_cast<long>(fraction * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

std::vector<Wide> distances(const Landmarks& landmarks, const WideVec& from) {
    std::vector<Wide> result;
    for (const Landmark& landmark : landmarks) result.push_back(glm::distance(landmark.position, from));
    return result;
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

// A few of the scales, spread from the least to the greatest.
std::vector<Wide> representative(const std::vector<Wide>& scales) {
    constexpr std::size_t most = 6;
    std::vector<Wide> result;
    for (Wide ratio = 2.5; result.empty() || result.size() > most; ratio *= ratio) {
        result = {scales.empty() ? 1 : scales.front()};
        for (const Wide scale : scales) {
            if (scale > ratio * result.back()) result.push_back(scale);
        }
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
    }

    std::optional<Extent> find() {
        if (f_.degree() == 1) return Extent{Extent::Kind::plane, {natural_.point, scale_free_radius}};
        if (charts_.back().scales().empty()) return Extent{Extent::Kind::apex, {natural_.point, scale_free_radius}};
        const Landmarks landmarks = distinct(collect());
        if (landmarks.empty()) return std::nullopt;
        if (landmarks.size() == 1) return around_one(landmarks[0]);
        WideBall all{
            preferred_center(middle(landmarks, 0), 0.05L * quantile(distances(landmarks, middle(landmarks, 0)), 1)), 0};
        all.radius = quantile(distances(landmarks, all.center), 1);
        if (!natural_.rulings.empty() || meets({all.center, 6 * all.radius}))
            return around_bends(main_group(landmarks));
        all.radius *= 1.08L;
        for (int i = 0; i < 9 && meets(all); ++i) all.radius *= 1.2L;
        return sized(all, true);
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
                const Landmarks found = search_.find(chart, scale, starts, work_ / static_cast<double>(rounds));
                all.insert(all.end(), found.begin(), found.end());
            }
        }
        return all;
    }

    bool meets(const WideBall& ball) {
        const auto distance = [&](const LocalPolynomial& f) { return glm::distance(WideVec(f.center()), ball.center); };
        const LocalPolynomial& nearest =
            distance(charts_.front()) < distance(charts_.back()) ? charts_.front() : charts_.back();
        return search_.meets_sphere(nearest, ball.center, ball.radius, work_ / 16);
    }

    // The view turns about its centre, which should be the surface's own if that is about as good.
    WideVec preferred_center(const WideVec& center, Wide tolerance) const {
        for (const WideVec& candidate : {WideVec{0}, WideVec(natural_.point)}) {
            if (glm::distance(candidate, center) <= tolerance) return candidate;
        }
        return center;
    }

    // One singular point and no bending elsewhere: its size is where the highest terms take over.
    Extent around_one(const Landmark& landmark) const {
        const WideVec center = preferred_center(landmark.position, 300 * landmark.error);
        const std::vector<Wide> scales = LocalPolynomial(f_, center).scales();
        return sized({center, scale_free_radius * (scales.empty() ? 1 : scales.back())}, false);
    }

    Extent around_bends(const Landmarks& landmarks) const {
        const WideVec rough = middle(landmarks, 0.2);
        const WideVec center = preferred_center(rough, 0.5L * quantile(distances(landmarks, rough), 0.7));
        const std::vector<Wide> away = distances(landmarks, center);
        const Wide typical = quantile(away, landmarks.size() < 8 ? 1 : 0.7);
        Wide radius = (natural_.rulings.empty() ? 1.5L : 2.5L) * typical;
        for (std::size_t i = 0; i < landmarks.size(); ++i) {
            if (landmarks[i].singular && away[i] < 3 * typical) radius = std::max(radius, 1.2L * away[i]);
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
