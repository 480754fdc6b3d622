#include "app/geometry/extent/survey.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <iterator>
#include <limits>

#include "app/geometry/extent/walker.hpp"

namespace zeroset::geometry {
namespace {

using Landmarks = std::vector<Landmark>;
using Zeros = LandmarkSearch::Zeros;

constexpr double total_work = 1.2e7;  // Terms evaluated: about a tenth of a second.
constexpr double least_evaluations = 2000;
constexpr int total_starts = 400;
constexpr int rim_starts = 64;
constexpr std::size_t few = 8;

double quantile(std::vector<double> values, double fraction) {
    const auto at = values.begin() + std::lround(fraction * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

// Few starts end at the same point of a singular curve, unless it is a special one.
std::vector<Vec3> outstanding_singular_points(const Landmarks& landmarks) {
    const auto is_lone = [](const Landmark& mark) { return mark.singular && !mark.is_node && mark.arrivals == 1; };
    const bool has_curves = std::ranges::count_if(landmarks, is_lone) >= static_cast<long>(few);
    std::vector<Vec3> points;
    for (const Landmark& mark : landmarks) {
        if (mark.is_node || (mark.singular && mark.arrivals >= (has_curves ? 8 : 2))) points.push_back(mark.position);
    }
    return points;
}

// Many starts end at the same singular point, and a search at a large scale sees a small part as one point.
Landmarks distinct(Landmarks landmarks) {
    std::ranges::stable_sort(landmarks, {}, &Landmark::error);
    Landmarks kept;
    for (const Landmark& landmark : landmarks) {
        const double near = (landmark.singular ? 300 : 4) * landmark.error;
        const auto same = std::ranges::find_if(
            kept, [&](const Landmark& other) { return glm::distance(other.position, landmark.position) <= near; });
        if (same == kept.end()) {
            kept.push_back(landmark);
        } else {
            ++same->arrivals;
        }
    }
    return kept;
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

class PartSurvey {
public:
    PartSurvey(const Subject::Part& part, double share, const std::stop_token& stop)
        : part_(part),
          natural_(part.f.natural_center()),
          search_(natural_.rulings, stop),
          stop_(stop),
          work_(total_work * share) {
        charts_ = {&part.f.about(Vec3{0})};
        if (natural_.point == Vec3{0}) return;
        // Expanding a large polynomial again is slow, and only needed if its terms cancel there.
        const LocalPolynomial::ScaledJet jet = charts_[0]->at(natural_.point);
        if (charts_[0]->degree() > 16 && std::abs(jet.value) > 0.01 * jet.magnitude) return;
        charts_.push_back(&part.f.about(natural_.point));
        // If all happens close to the centre, a search from the origin only finds the outskirts.
        const std::vector<double>& scales = charts_.back()->scales();
        if (scales.empty() || 4 * scales.back() < glm::length(natural_.point)) charts_.erase(charts_.begin());
    }

    // Returns false if the part may be unbounded.
    bool add_to(Survey& result) {
        Landmarks landmarks = look_closely();
        const bool runs_off = sheets_run_off(landmarks);
        const bool bounded = !runs_off && add_bound(landmarks, result);
        if (runs_off || (!bounded && part_.conditions.empty() && !sheets_may_end(landmarks))) {
            result.sheets_may_end = false;
        }
        std::erase_if(landmarks, [&](const Landmark& landmark) { return !allows(part_.conditions, landmark); });
        std::ranges::copy(outstanding_singular_points(landmarks), std::back_inserter(result.singular_points));
        result.landmarks.insert(result.landmarks.end(), landmarks.begin(), landmarks.end());
        add_rims(result.landmarks);
        body_ = smooth_positions(landmarks);
        return bounded;
    }

    // Walks inwards from some landmarks, and from all around.
    void add_footholds(Survey& result) {
        constexpr std::size_t from_landmarks = 16;
        const Ball& core = result.core;
        Walker walker(part_, work_ / 2, stop_);
        const auto add_from = [&](const Vec3& start) {
            const std::optional<Vec3> foothold = walker.foothold_from(start, core.center);
            // A sheet that curves round the centre faces it all over, and must not outvote the others.
            const auto is_same = [&](const Vec3& other) {
                const Vec3 a = *foothold - core.center, b = other - core.center;
                return glm::dot(a, b) > 0 && std::abs(glm::length(a) - glm::length(b)) < 0.2 * glm::length(b);
            };
            if (foothold && std::ranges::none_of(result.footholds, is_same)) result.footholds.push_back(*foothold);
        };
        for (std::size_t i = 0; i < body_.size(); i += 1 + body_.size() / from_landmarks) add_from(body_[i]);
        for (int round = 0; round < 10; ++round) {
            for (const double distance : {2, 6, 18}) {
                add_from(core.center + distance * core.radius * search_.random_direction({}));
            }
        }
    }

private:
    // Whether a sheet leads from the outermost landmarks to well beyond them all.
    bool sheets_run_off(const Landmarks& landmarks) {
        std::vector<Vec3> body = smooth_positions(landmarks);
        if (body.empty()) return false;
        Ball beyond = ball_around(positions(landmarks), {});
        beyond.radius *= 3;
        std::ranges::sort(body, {}, [&](const Vec3& point) { return -glm::distance(point, beyond.center); });
        body.resize(few);
        Walker walker(part_, work_ / 4, stop_);
        return std::ranges::any_of(body, [&](const Vec3& p) { return walker.reach_from(p, beyond) >= beyond.radius; });
    }

    bool sheets_may_end(const Landmarks& landmarks) {
        const std::vector<Vec3> body = smooth_positions(landmarks);
        if (body.empty()) return false;
        const Ball ball = ball_around(body, {});
        return sign_on({ball.center, 6 * ball.radius}, Zeros::crossings) != 0;
    }

    // What seems one point from afar may be a small part.
    Landmarks look_closely() {
        const LocalPolynomial& own = *charts_.back();
        if (own.degree() == 1 || static_cast<double>(own.term_count()) * least_evaluations > work_) return {};
        if (own.scales().empty()) return {{.position = own.center(), .singular = true, .arrivals = total_starts}};
        Landmarks landmarks = collect();
        for (int look = 0; look < 2 && landmarks.size() == 1; ++look) {
            const Vec3 place = snapped(landmarks[0].position, {natural_.point, Vec3{0}}, 300 * landmarks[0].error);
            if (part_.f.nearest(place).center() == place) break;
            charts_.push_back(&part_.f.about(place));
            if (Landmarks closer = collect(); !closer.empty()) landmarks = std::move(closer);
        }
        return landmarks;
    }

    Landmarks collect() {
        std::size_t rounds = 0;
        for (const LocalPolynomial* chart : charts_) rounds += representative(chart->scales()).size();
        const int starts = total_starts / static_cast<int>(std::min<std::size_t>(rounds, 6));
        Landmarks all;
        for (const LocalPolynomial* chart : charts_) {
            for (const double scale : representative(chart->scales())) {
                Landmarks found = search_.find(*chart, scale, starts, work_ / static_cast<double>(rounds));
                // From afar, a factor that merely comes close to 0 looks like a point. The nearer chart knows better.
                std::erase_if(found, [&](const Landmark& landmark) {
                    const Vec3& p = landmark.position;
                    return landmark.singular && std::ranges::any_of(charts_, [&](const LocalPolynomial* other) {
                               return 100 * glm::distance(other->center(), p) < glm::distance(chart->center(), p);
                           });
                });
                all.insert(all.end(), found.begin(), found.end());
            }
        }
        all = distinct(all);
        std::erase_if(all, [&](const Landmark& landmark) {
            const bool is_doubtful = landmark.singular && !landmark.is_node && landmark.arrivals < 3;
            // In a chart where the terms cancel, any small value passes for 0.
            return is_doubtful && std::ranges::any_of(charts_, [&](const LocalPolynomial* chart) {
                       return !search_.is_true_zero(*chart, landmark);
                   });
        });
        return all;
    }

    int sign_on(const Ball& ball, Zeros zeros = Zeros::all) {
        return search_.sign_on_sphere(part_.f.nearest(ball.center), ball.center, ball.radius, zeros, work_ / 24);
    }

    bool add_bound(const Landmarks& landmarks, Survey& result) {
        if (!natural_.rulings.empty()) return false;
        if (landmarks.size() < 2) {
            // Nothing, a lone point, or a polynomial too large for Newton's method. Looking will tell.
            const LocalPolynomial& own = *charts_.back();
            const bool is_searched = static_cast<double>(own.term_count()) * least_evaluations <= work_;
            return landmarks.empty() && is_searched && !own.scales().empty() &&
                   sign_on({own.center(), 4 * own.scales().back()}) != 0;
        }
        Ball ball = ball_around(positions(landmarks), {natural_.point, Vec3{0}});
        if (sign_on({ball.center, 6 * ball.radius}) == 0) return false;
        ball.radius *= 1.08;
        for (int i = 0; i < 9 && sign_on(ball) == 0; ++i) ball.radius *= 1.2;
        result.bound = result.bound ? around_both(*result.bound, ball) : ball;
        return true;
    }

    // Starts about each condition's own centre, as far out as its size and its distance from the part suggest.
    void add_rims(Landmarks& landmarks) {
        for (Charts* condition : part_.conditions) {
            const Vec3 center = condition->natural_center().point;
            std::vector<double> scales = condition->about(center).scales();
            if (scales.empty()) scales = charts_.back()->scales();
            if (center != natural_.point) scales.push_back(glm::distance(center, natural_.point));
            std::ranges::sort(scales);
            scales = representative(scales);
            const std::size_t rounds = scales.size() * part_.conditions.size();
            for (const double scale : scales) {
                const int starts = 1 + rim_starts / static_cast<int>(rounds);
                const Landmarks found = search_.find_rims(part_, {center, scale}, starts, work_ / 2 / rounds);
                landmarks.insert(landmarks.end(), found.begin(), found.end());
            }
        }
    }

    const Subject::Part& part_;
    const NaturalCenter& natural_;
    std::vector<const LocalPolynomial*> charts_;  // To search from. The last is the best centred.
    LandmarkSearch search_;
    std::stop_token stop_;
    double work_;
    std::vector<Vec3> body_;
};

// Where the points crowd most, which tells a body from sheets that tiny leading terms add far away.
std::vector<Vec3> crowd_of(std::vector<Vec3> points) {
    const std::size_t stride = 1 + points.size() / 64;
    Ball densest{{}, std::numeric_limits<double>::infinity()};
    for (std::size_t i = 0; i < points.size(); i += stride) {
        if (const double radius = reach(points, points[i], 0.25); radius < densest.radius)
            densest = {points[i], radius};
    }
    std::erase_if(points,
                  [&](const Vec3& point) { return glm::distance(point, densest.center) > 200 * densest.radius; });
    return points;
}

// Singular landmarks may trail along a line, so without smooth ones the coefficients give the size.
Ball core_of(const Subject& subject, const Survey& survey) {
    const std::vector<Vec3> body = smooth_positions(survey.landmarks);
    if (!body.empty()) {
        const std::vector<Vec3> crowd = crowd_of(body);
        const Vec3 rough = middle(crowd, 0.25);
        const Vec3 center = snapped(rough, survey.centers, reach(crowd, rough, 0.5) / 2);
        double radius = 1;  // A mean of several quantiles depends less on chance than the median does.
        for (const double share : {0.3, 0.4, 0.5, 0.6, 0.7}) radius *= std::pow(reach(crowd, center, share), 0.2);
        if (radius > 0) return {center, radius};
    }
    const Vec3 center = survey.singular_points.empty() ? survey.centers[0] : middle(survey.singular_points);
    Ball core{center, 0};
    for (const Subject::Part& part : subject.parts()) {
        const std::vector<double>& scales = part.f.nearest(center).scales();
        if (!scales.empty()) core.radius = std::max(core.radius, scales[(scales.size() - 1) / 2]);
    }
    if (core.radius == 0) core.radius = 1;
    core.center = snapped(center, survey.centers, core.radius / 100);
    return core;
}

}  // namespace

Survey survey(const Subject& subject) {
    Survey result;
    bool bounded = true;
    std::deque<PartSurvey> parts;
    for (const Subject::Part& part : subject.parts()) {
        const double share = 1.0 / static_cast<double>(subject.parts().size());
        bounded = parts.emplace_back(part, share, subject.stop()).add_to(result) && bounded;
        result.centers.push_back(part.f.natural_center().point);
    }
    result.centers.emplace_back(0);
    result.core = core_of(subject, result);
    if (bounded) return result;
    result.bound.reset();
    for (PartSurvey& part : parts) part.add_footholds(result);
    return result;
}

Vec3 middle(const std::vector<Vec3>& points, double trim) {
    Vec3 result;
    std::vector<double> values(points.size());
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::transform(points, values.begin(), [&](const Vec3& point) { return point[axis]; });
        result[axis] = (quantile(values, trim) + quantile(values, 1 - trim)) / 2;
    }
    return result;
}

double reach(const std::vector<Vec3>& points, const Vec3& center, double share) {
    std::vector<double> distances(points.size());
    std::ranges::transform(points, distances.begin(), [&](const Vec3& point) { return glm::distance(point, center); });
    return quantile(std::move(distances), share);
}

Ball ball_around(const std::vector<Vec3>& points, const std::vector<Vec3>& centers) {
    // Ever shorter steps towards the farthest point converge on the least ball's centre.
    Vec3 center = middle(points);
    for (int step = 8; step < 64; ++step) {
        const auto distance = [&](const Vec3& point) { return glm::distance(point, center); };
        center += (*std::ranges::max_element(points, {}, distance) - center) / static_cast<double>(step);
    }
    center = snapped(center, centers, 0.07 * reach(points, center));
    return {center, reach(points, center)};
}

Vec3 snapped(Vec3 point, const std::vector<Vec3>& centers, double tolerance) {
    // The origin, which comes last, is the roundest.
    for (auto center = centers.rbegin(); center != centers.rend(); ++center) {
        if (glm::distance(*center, point) <= tolerance) return *center;
    }
    for (int axis = 0; axis < 3 && !centers.empty(); ++axis) {
        if (std::abs(point[axis] - centers[0][axis]) < tolerance / 2) point[axis] = centers[0][axis];
    }
    return point;
}

std::vector<Vec3> positions(const Landmarks& landmarks) {
    std::vector<Vec3> result(landmarks.size());
    std::ranges::transform(landmarks, result.begin(), &Landmark::position);
    return result;
}

std::vector<Vec3> smooth_positions(Landmarks landmarks) {
    std::erase_if(landmarks, [](const Landmark& landmark) { return landmark.singular; });
    return landmarks.size() < few ? std::vector<Vec3>{} : positions(landmarks);
}

}  // namespace zeroset::geometry
