#include "app/geometry/extent/extent.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <map>

#include "app/geometry/extent/sketch.hpp"

namespace zeroset::geometry {
namespace {

constexpr int sketch_lines = 24;

// A ball's merit is the logarithm of the shape that it shows, plus these. So 0.7 is worth as much as twice the shape.
namespace worth {
constexpr double flatness = 0.5;  // Added to the shape, so that flat sheets have a logarithm.
constexpr double each_surface = 3;
// These go by the share of the survey's points that is inside. A `last_` one is only earned by nearly all of them.
constexpr double singular_points = 1.2;
constexpr double last_singular_point = 0.4;
constexpr double footholds = 1;
constexpr double last_foothold = 1.2;
constexpr double landmarks = 0.4;  // They alone stand for parts too thin for a sketch.
constexpr double own_center = 0.2;
constexpr double present_ball = 0.25;
constexpr double doubled_size = -0.3;  // Or halved, from twice the core's.
constexpr double least_gain = 0.015;   // A step that gains less may owe it to the sketch's coarseness.
}  // namespace worth

// What the rim cuts through is not seen whole, so it counts for less.
double prominence(double distance) { return 1 - glm::smoothstep(0.6, 1.0, distance); }

// A point counts in full up to `full` radii from the centre, and not at all at the rim.
double share_inside(const std::vector<Vec3>& points, const Ball& ball, double full = 0.82) {
    double sum = 0;
    for (const Vec3& point : points)
        sum += 1 - glm::smoothstep(full, 0.95, glm::distance(point, ball.center) / ball.radius);
    return points.empty() ? 0 : sum / static_cast<double>(points.size());
}

bool shows_every_surface(const Subject& subject, const Sketch& sketch) {
    return std::ranges::all_of(subject.parts(), [&](const Subject::Part& part) {
        return std::ranges::count(sketch.spots, part.surface, &Spot::surface) > 0;
    });
}

// How many balls to propose, and how many steps to take from the best. A sketch's cost goes by the degree's square.
std::size_t affordable_sketches(const Subject& subject) {
    int cost = 0;
    for (const Subject::Part& part : subject.parts()) {
        const int degree = part.f.nearest(Vec3{0}).degree();
        cost += (degree + 4) * (degree + 4);
    }
    return std::clamp(24000 / cost, 6, 24);
}

// About the sketch's spots and those of `points` that its ball holds.
Ball fitted(const Sketch& sketch, std::vector<Vec3> points, const Survey& survey, double margin) {
    const Ball& ball = sketch.ball;
    std::erase_if(points, [&](const Vec3& point) { return glm::distance(point, ball.center) > ball.radius; });
    for (const Spot& spot : sketch.spots) points.push_back(ball.center + ball.radius * spot.position);
    const Ball close = ball_around(points, survey.centers);
    return {close.center, margin * close.radius + sketch.spacing * ball.radius / 4};
}

// The point about which every part and every condition is a cone, if there is one. A plane is a cone about each of its
// points.
std::optional<Vec3> common_apex(const Subject& subject) {
    struct Apexes {
        Vec3 point;
        glm::dmat3 across{1};  // Removes the directions in which the apex may slide.
    };
    std::vector<Apexes> all;
    glm::dmat3 stiffness{1e-9};
    double size = 0;
    for (const Subject::Part& part : subject.parts()) {
        std::vector<Charts*> polynomials = part.conditions;
        polynomials.push_back(&part.f);
        for (Charts* polynomial : polynomials) {
            const auto& [point, rulings] = polynomial->natural_center();
            const LocalPolynomial& chart = polynomial->nearest(point);
            if (chart.center() != point || chart.degree() < 1 || !chart.scales().empty()) return std::nullopt;
            Apexes apexes{point};
            for (const Vec3& ruling : rulings) apexes.across -= glm::outerProduct(ruling, ruling);
            stiffness += apexes.across;
            size = std::max(size, glm::length(point));
            all.push_back(apexes);
        }
    }
    // Damped least squares, as the apex may be free to slide for all of them.
    Vec3 apex = all.back().point;
    for (int step = 0; step < 4; ++step) {
        Vec3 pull{0};
        for (const auto& [point, across] : all) pull += across * (point - apex);
        apex += glm::inverse(stiffness) * pull;
    }
    const auto is_met = [&](const Apexes& each) {
        return glm::length(each.across * (each.point - apex)) <= 1e-12 * size;
    };
    return std::ranges::all_of(all, is_met) ? std::optional(apex) : std::nullopt;
}

// Conditions may leave just one side of the apex, as of z = sqrt(x^2 + y^2).
Ball ball_for_cone(const Subject& subject, const Vec3& apex) {
    Vec3 moment{0};
    double area = 0;
    for (const Spot& spot : draw_sketch(subject, {apex, scale_free_radius}, sketch_lines).spots) {
        moment += spot.area * spot.position;
        area += spot.area;
    }
    const Vec3 centroid = apex + (area > 0 ? scale_free_radius / area : 0) * moment;
    return {snapped(centroid, {apex}, 0.2 * scale_free_radius), scale_free_radius};
}

bool has_conditions(const Subject& subject) {
    return std::ranges::any_of(subject.parts(), [](const Subject::Part& part) { return !part.conditions.empty(); });
}

class BallSearch {
public:
    BallSearch(const Subject& subject, const Survey& survey, const Wishes& wishes)
        : subject_(subject), survey_(survey), wishes_(wishes), marks_(smooth_positions(survey.landmarks)) {
        if (marks_.empty()) marks_ = positions(survey.landmarks);
    }

    std::optional<Ball> find() {
        for (const Ball& ball : proposals()) try_ball(ball);
        if (!best_) return std::nullopt;
        climb();
        if (wishes_.present && is_usable(*wishes_.present)) try_ball(*wishes_.present, worth::present_ball);
        const Sketch& sketch = best_->sketch;
        if (sketch.spots.empty() || reaches_rim(sketch) || wishes_.center) return sketch.ball;
        return fitted(sketch, survey_.singular_points, survey_, 1.15);
    }

private:
    struct Candidate {
        Sketch sketch;
        double merit = 0;
        Vec3 heart{0};  // The mean place of its shape.
    };

    std::vector<Vec3> proposed_centers() const {
        if (wishes_.center) return {*wishes_.center};
        std::vector<Vec3> centers = survey_.centers;
        centers.push_back(survey_.core.center);
        if (!survey_.singular_points.empty()) centers.push_back(middle(survey_.singular_points));
        if (!marks_.empty()) centers.push_back(middle(marks_, 0.2));
        if (!survey_.footholds.empty()) centers.push_back(middle(survey_.footholds));
        for (Vec3& center : centers) center = snapped(center, survey_.centers, 0.2 * survey_.core.radius);
        return centers;
    }

    // The likeliest first.
    std::vector<double> proposed_radii(const Vec3& center) const {
        std::vector<double> radii;
        radii.push_back(usual_radius_ + glm::distance(center, survey_.core.center));
        if (!survey_.footholds.empty()) radii.push_back(1.6 * reach(survey_.footholds, center));
        if (!survey_.singular_points.empty()) radii.push_back(1.4 * reach(survey_.singular_points, center));
        if (!marks_.empty()) {
            radii.insert(radii.end(), {2 * reach(marks_, center, 0.15), 1.5 * reach(marks_, center, 0.85)});
        }
        for (const Subject::Part& part : subject_.parts()) {
            const LocalPolynomial& chart = part.f.nearest(center);
            const double distance = glm::distance(chart.center(), center);
            if (chart.scales().empty() && subject_.parts().size() > 1) radii.push_back(2 * distance);
            for (auto scale = chart.scales().rbegin(); scale != chart.scales().rend(); ++scale) {
                if (*scale > distance) radii.push_back(2 * *scale);
            }
        }
        return radii;
    }

    // Takes a radius for each centre in turn, and leaves out balls much like an earlier one.
    std::vector<Ball> proposals() const {
        std::multimap<std::size_t, Ball> by_turn;
        for (const Vec3& center : proposed_centers()) {
            std::size_t turn = 0;
            for (const double radius : proposed_radii(center)) by_turn.emplace(turn++, Ball{center, radius});
        }
        std::vector<Ball> balls;
        for (const auto& [turn, ball] : by_turn) {
            const auto is_alike = [&ball = ball](const Ball& other) {
                return std::abs(std::log(other.radius / ball.radius)) < 0.35 &&
                       glm::distance(other.center, ball.center) < 0.1 * ball.radius;
            };
            if (is_usable(ball) && balls.size() < affordable_sketches(subject_) &&
                std::ranges::none_of(balls, is_alike)) {
                balls.push_back(ball);
            }
        }
        return balls;
    }

    static bool is_usable(const Ball& ball) {
        return ball.radius > 1e-13 * glm::length(ball.center) && ball.radius > 1e-100 && ball.radius < 1e100;
    }

    // Grows, shrinks and moves the best ball for as long as that helps.
    void climb() {
        steps_left_ = static_cast<int>(affordable_sketches(subject_));
        for (const double factor : {1.6, 1.25, 1.1}) {
            if (!keep_resizing(factor)) keep_resizing(1 / factor);
            const Ball ball = best_->sketch.ball;
            const Vec3 heart = snapped(ball.center + ball.radius * best_->heart, survey_.centers, 0.15 * ball.radius);
            if (!wishes_.center && glm::distance(heart, ball.center) > 0.05 * ball.radius) step({heart, ball.radius});
        }
    }

    bool keep_resizing(double factor) {
        bool helped = false;
        while (step({best_->sketch.ball.center, factor * best_->sketch.ball.radius})) helped = true;
        return helped;
    }

    bool step(const Ball& ball) { return steps_left_-- > 0 && is_usable(ball) && try_ball(ball); }

    // True if it is the best so far.
    bool try_ball(const Ball& ball, double bonus = 0) {
        Candidate candidate{draw_sketch(subject_, ball, sketch_lines)};
        if (candidate.sketch.spots.empty() && share_inside(positions(survey_.landmarks), ball) == 0) return false;
        judge_sheets(candidate);
        candidate.merit += merit_of_place(ball) + bonus;
        if (best_ && !(candidate.merit > best_->merit + worth::least_gain)) return false;
        best_ = std::move(candidate);
        return true;
    }

    static void judge_sheets(Candidate& candidate) {
        constexpr double plain_area = 0.15;  // A piece of this size cannot be overlooked.
        std::map<int, double> surface_areas;
        double shape = 0;
        for (const Spot& spot : candidate.sketch.spots) {
            const double area = spot.area * prominence(glm::length(spot.position));
            surface_areas[spot.surface] += area;
            if (spot.is_thin) continue;  // A smaller ball would show its shape better.
            shape += area * spot.shape;
            candidate.heart += area * spot.shape * spot.position;
        }
        candidate.heart /= worth::flatness / 10 + shape;
        candidate.merit = std::log(worth::flatness + shape);
        for (const auto& [surface, area] : surface_areas) {
            candidate.merit += worth::each_surface * std::sqrt(area / (area + plain_area));
        }
    }

    double merit_of_place(const Ball& ball) const {
        const double singular = share_inside(survey_.singular_points, ball, 0.72);
        const bool is_own = std::ranges::count(survey_.centers, ball.center) > 0;
        const double sheets = share_inside(survey_.footholds, ball, 0.65);
        const double doublings = std::log2(ball.radius / usual_radius_);
        return worth::singular_points * singular + worth::last_singular_point * std::pow(singular, 16) +
               worth::footholds * sheets + worth::last_foothold * std::pow(sheets, 16) +
               worth::landmarks * share_inside(marks_, ball) + (is_own ? worth::own_center : 0) +
               worth::doubled_size * std::abs(doublings);
    }

    const Subject& subject_;
    const Survey& survey_;
    Wishes wishes_;
    std::vector<Vec3> marks_;  // The smooth landmarks, if there are enough: singular ones may trail along a line.
    double usual_radius_ = scale_free_radius * survey_.core.radius;
    std::optional<Candidate> best_;
    int steps_left_ = 0;
};

}  // namespace

std::optional<Ball> find_whole(const Subject& subject, const Survey& survey) {
    if (survey.bound && !has_conditions(subject)) return survey.bound;
    const std::vector<Vec3> body = survey.bound ? positions(survey.landmarks) : smooth_positions(survey.landmarks);
    if (body.size() < 2 || !survey.sheets_may_end) return std::nullopt;
    const Ball rough = ball_around(body, survey.centers);
    if (!(rough.radius > 0)) return std::nullopt;
    const Sketch sketch = draw_sketch(subject, {rough.center, 1.5 * rough.radius}, 2 * sketch_lines);
    if (survey.bound) return reaches_rim(sketch) ? survey.bound : fitted(sketch, body, survey, 1.06);
    if (reaches_rim(sketch) || !shows_every_surface(subject, sketch)) return std::nullopt;
    if (reaches_rim(draw_sketch(subject, {rough.center, 4 * rough.radius}, 2 * sketch_lines))) return std::nullopt;
    // Landmarks that the sketch does not bear out lie on something too thin to be worth the room.
    const Ball seen = fitted(sketch, survey.singular_points, survey, 1.12);
    return seen.radius > 0.7 * rough.radius ? std::optional(seen) : std::nullopt;
}

std::optional<Ball> find_best_ball(const Subject& subject, const Survey& survey, const Wishes& wishes) {
    if (subject.parts().empty()) return std::nullopt;
    if (const std::optional<Vec3> apex = common_apex(subject); apex && wishes.center.value_or(*apex) == *apex) {
        return has_conditions(subject) && !wishes.center ? ball_for_cone(subject, *apex)
                                                         : Ball{*apex, scale_free_radius};
    }
    return BallSearch(subject, survey, wishes).find();
}

}  // namespace zeroset::geometry
