#include "app/geometry/extent/sketch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <tuple>

#include "app/base/cancelled.hpp"

namespace zeroset::geometry {
namespace {

constexpr int stations = 48;  // Where the sign of f is taken along each line.
// Curvatures, in units of the ball's, above which more adds nothing to a picture.
constexpr double tightest_dome = 5;
constexpr double tightest_fold = 3;
constexpr double fold_worth = 0.15;

// A polynomial on the lines along one axis, in the ball's coordinates (u, v, t): first on a plane of fixed u, then on
// a line of fixed v.
class Slicer {
public:
    Slicer(Charts& charts, const Ball& ball, int axis) : axes_{(axis + 1) % 3, (axis + 2) % 3, axis} {
        const LocalPolynomial& chart = charts.serving(ball);
        const int exponent = std::ilogb(ball.radius);
        terms_ = chart.terms_in_unit(exponent);
        degree_ = chart.degree();
        scale_ = std::ldexp(ball.radius, -exponent);
        for (int i = 0; i < 3; ++i) {
            shift_[i] = std::ldexp(ball.center[axes_[i]] - chart.center()[axes_[i]], -exponent);
            for (const auto& term : terms_) highest_[i] = std::max(highest_[i], term.powers[axes_[i]]);
        }
        line_.resize(highest_[2] + 1);
        derivatives_.resize(highest_[2] + 1);
    }

    void set_plane(double u) {
        numeric::fill_with_powers(powers_, shift_[0] + scale_ * u, highest_[0]);
        plane_.assign((highest_[1] + 1) * line_.size(), {});
        for (const auto& [powers, coefficient] : terms_) {
            const Triple<double>& power = powers_[powers[axes_[0]]];
            OnPlane& sum = plane_[powers[axes_[1]] * line_.size() + powers[axes_[2]]];
            sum.value += coefficient * power[0];
            sum.size += std::abs(coefficient * power[0]);
            sum.by_u += coefficient * power[1];
            sum.by_uu += coefficient * power[2];
        }
    }

    void set_line(double v) {
        numeric::fill_with_powers(powers_, shift_[1] + scale_ * v, highest_[1]);
        std::ranges::fill(line_, 0);
        for_each_on_plane([&](int k, const OnPlane& from, const auto& power) { line_[k] += from.value * power[0]; });
        has_derivatives_ = false;
    }

    template <std::size_t Count>
    std::array<double, Count> values(std::array<double, Count> t) const {
        for (double& one : t) one = shift_[2] + scale_ * one;
        std::array<double, Count> sums{};
        for (int k = highest_[2]; k >= 0; --k) {
            const double coefficient = line_[k];
            for (std::size_t i = 0; i < Count; ++i) sums[i] = sums[i] * t[i] + coefficient;
        }
        return sums;
    }

    // By x, y and z again.
    LocalPolynomial::ScaledJet jet(double t) {
        if (!has_derivatives_) find_derivatives();
        t = shift_[2] + scale_ * t;
        OnLine sum;
        double value = 0, by_t = 0, by_tt = 0, by_ut = 0, by_vt = 0;
        for (int k = highest_[2]; k >= 0; --k) {
            const OnLine& next = derivatives_[k];
            by_tt = by_tt * t + 2 * by_t;
            by_t = by_t * t + value;
            value = value * t + line_[k];
            by_ut = by_ut * t + sum.by_u;
            by_vt = by_vt * t + sum.by_v;
            sum = {sum.size * std::abs(t) + next.size, sum.by_u * t + next.by_u,   sum.by_v * t + next.by_v,
                   sum.by_uu * t + next.by_uu,         sum.by_uv * t + next.by_uv, sum.by_vv * t + next.by_vv};
        }
        const Vec3 gradient{sum.by_u, sum.by_v, by_t};
        const glm::dmat3 hessian{sum.by_uu, sum.by_uv, by_ut, sum.by_uv, sum.by_vv, by_vt, by_ut, by_vt, by_tt};
        const double factor = 1 / (sum.size + std::abs(sum.by_u) + std::abs(sum.by_v) + std::abs(by_t));
        LocalPolynomial::ScaledJet result{value * factor, sum.size * factor};
        for (int i = 0; i < 3; ++i) {
            result.gradient[axes_[i]] = gradient[i] * factor * scale_;
            for (int j = 0; j < 3; ++j) result.hessian[axes_[i]][axes_[j]] = hessian[i][j] * factor * scale_ * scale_;
        }
        return result;
    }

private:
    // Coefficients of f and of its derivatives. `size` is that of f with every term made positive.
    struct OnPlane {
        double value = 0, size = 0, by_u = 0, by_uu = 0;
    };
    struct OnLine {
        double size = 0, by_u = 0, by_v = 0, by_uu = 0, by_uv = 0, by_vv = 0;
    };

    template <class Visit>
    void for_each_on_plane(const Visit& visit) const {
        for (int j = 0; j <= highest_[1]; ++j) {
            const Triple<double> power = powers_[j];
            const int last = std::min(highest_[2], degree_ - j);
            for (int k = 0; k <= last; ++k) visit(k, plane_[j * line_.size() + k], power);
        }
    }

    void find_derivatives() {
        std::ranges::fill(derivatives_, OnLine{});
        for_each_on_plane([&](int k, const OnPlane& from, const auto& power) {
            OnLine& sum = derivatives_[k];
            sum.size += from.size * std::abs(power[0]);
            sum.by_u += from.by_u * power[0];
            sum.by_v += from.value * power[1];
            sum.by_uu += from.by_uu * power[0];
            sum.by_uv += from.by_u * power[1];
            sum.by_vv += from.value * power[2];
        });
        has_derivatives_ = true;
    }

    Powers axes_;
    std::vector<LocalPolynomial::RoundedTerm> terms_;
    int degree_;
    Powers highest_{};
    double scale_;  // The terms' coordinates are shift_ + scale_ * (u, v, t).
    Vec3 shift_{0};
    numeric::AxisValues<double> powers_;
    std::vector<OnPlane> plane_;  // By the power of v, then of t.
    std::vector<double> line_;
    std::vector<OnLine> derivatives_;
    bool has_derivatives_ = false;
};

// Between two places where f has opposite signs. Each round divides the bracket in five.
double root_between(const Slicer& f, double low, double high, double at_low, double at_high) {
    for (int round = 0; round < 2; ++round) {
        const double step = (high - low) / 5;
        const std::array places{low + step, low + 2 * step, low + 3 * step, low + 4 * step};
        const std::array values = f.values(places);
        std::size_t i = 0;
        while (i < places.size() && (values[i] < 0) == (at_low < 0)) ++i;
        if (i > 0) std::tie(low, at_low) = std::pair(places[i - 1], values[i - 1]);
        if (i < places.size()) std::tie(high, at_high) = std::pair(places[i], values[i]);
    }
    return low + (high - low) * at_low / (at_low - at_high);
}

double shape_of(const Vec3& normal, const glm::dmat3& hessian) {
    const Vec3 turn = hessian * normal;
    const double along = glm::dot(turn, normal);
    double squares = along * along - 2 * glm::dot(turn, turn);
    for (int i = 0; i < 3; ++i) squares += glm::dot(hessian[i], hessian[i]);
    const double mean = (hessian[0][0] + hessian[1][1] + hessian[2][2] - along) / 2;
    const double spread = std::sqrt(std::max(0.0, squares / 2 - mean * mean));
    const auto levelled_square = [](double k, double tightest) { return k * k / (1 + k * k / (tightest * tightest)); };
    const double dome = levelled_square(mean + spread, tightest_dome) * levelled_square(mean - spread, tightest_dome);
    return std::sqrt(dome) + fold_worth * levelled_square(std::abs(mean) + spread, tightest_fold);
}

// One bundle of lines through one part.
class Bundle {
public:
    Bundle(const Subject::Part& part, int axis, Sketch& sketch)
        : f_(part.f, sketch.ball, axis), surface_(part.surface), axis_(axis), sketch_(sketch) {
        for (Charts* condition : part.conditions) conditions_.emplace_back(*condition, sketch.ball, axis);
    }

    void cast_plane(int row, int lines) {
        // No line lies in a plane of symmetry, and each row is offset anew, lest a thin tube slip between all of them.
        const double u = (row + 0.4713) * sketch_.spacing - 1;
        const double offset = std::fmod(0.2937 + 0.618034 * row, 1.0);
        f_.set_plane(u);
        for (Slicer& condition : conditions_) condition.set_plane(u);
        for (int column = 0; column < lines; ++column) {
            const double v = (column + offset) * sketch_.spacing - 1;
            if (u * u + v * v < 1) cast_line(u, v);
        }
    }

private:
    void cast_line(double u, double v) {
        const double half = std::sqrt(1 - u * u - v * v);
        std::array<double, stations> places{};
        for (int i = 0; i < stations; ++i) places[i] = half * (i * (2.0 / (stations - 1)) - 1);
        f_.set_line(v);
        const std::array values = f_.values(places);
        for (int i = 1; i < stations; ++i) {
            const double before = values[i - 1], here = values[i];
            if ((before < 0) != (here < 0)) {
                add_spot(u, v, root_between(f_, places[i - 1], places[i], before, here));
            } else if (i + 1 < stations && std::abs(here) < std::abs(before) && values[i + 1] / here >= 1) {
                // A thin body may lie between the stations, where a parabola through these three has its vertex.
                const double after = values[i + 1];
                const double t = places[i] + half / (stations - 1) * (before - after) / (before - 2 * here + after);
                const double inside = f_.values(std::array{t})[0];
                if ((inside < 0) == (here < 0)) continue;
                add_spot(u, v, root_between(f_, places[i - 1], t, before, inside), true);
                add_spot(u, v, root_between(f_, t, places[i + 1], inside, after), true);
            }
        }
    }

    void add_spot(double u, double v, double t, bool is_thin = false) {
        // A sheet may lie on a condition's boundary, and then counts.
        const auto forbids = [&](Slicer& condition) {
            condition.set_line(v);
            if (condition.values(std::array{t})[0] >= 0) return false;
            const auto jet = condition.jet(t);
            return jet.value < -1e-4 * glm::length(jet.gradient);
        };
        if (std::ranges::any_of(conditions_, forbids)) return;
        const auto jet = f_.jet(t);
        const double slope = glm::length(jet.gradient);
        if (!(slope > 1e-12 * jet.magnitude)) return;  // The change of sign was rounding's.
        Spot spot{{}, jet.gradient / slope, 0, 0, surface_, is_thin};
        spot.position[(axis_ + 1) % 3] = u;
        spot.position[(axis_ + 2) % 3] = v;
        spot.position[axis_] = t;
        const double crossings = std::abs(spot.normal.x) + std::abs(spot.normal.y) + std::abs(spot.normal.z);
        spot.area = sketch_.spacing * sketch_.spacing / crossings;
        spot.shape = shape_of(spot.normal, jet.hessian * (1 / slope));
        if (std::isfinite(spot.shape + t)) sketch_.spots.push_back(spot);
    }

    Slicer f_;
    std::vector<Slicer> conditions_;
    int surface_;
    int axis_;
    Sketch& sketch_;
};

// Spots in neighbouring cells of a grid hang together.
void find_pieces(Sketch& sketch, int lines) {
    constexpr int empty = -2;
    constexpr int unvisited = -1;
    const int side = lines + 3;
    const auto cell_of = [&](const Spot& spot) {
        const glm::ivec3 cell{(spot.position + 1.0) / sketch.spacing + 1.0};
        return (cell.x * side + cell.y) * side + cell.z;
    };
    std::vector<int> pieces(static_cast<std::size_t>(side) * side * side, empty);
    for (const Spot& spot : sketch.spots) pieces[cell_of(spot)] = unvisited;
    std::vector<int> open;
    const auto visit = [&](int cell) {
        if (pieces[cell] != unvisited) return;
        pieces[cell] = sketch.piece_count;
        open.push_back(cell);
    };
    for (Spot& spot : sketch.spots) {
        visit(cell_of(spot));
        const bool is_new = !open.empty();
        while (!open.empty()) {
            const int cell = open.back();
            open.pop_back();
            for (int x = -1; x <= 1; ++x) {
                for (int y = -1; y <= 1; ++y) {
                    for (int z = -1; z <= 1; ++z) visit(cell + (x * side + y) * side + z);
                }
            }
        }
        sketch.piece_count += is_new;
        spot.piece = pieces[cell_of(spot)];
    }
}

}  // namespace

Sketch draw_sketch(const Subject& subject, const Ball& ball, int lines) {
    Sketch sketch{ball, 2.0 / lines};
    for (const Subject::Part& part : subject.parts()) {
        for (int axis = 0; axis < 3; ++axis) {
            if (subject.stop().stop_requested()) throw Cancelled();
            Bundle bundle(part, axis, sketch);
            for (int row = 0; row < lines; ++row) bundle.cast_plane(row, lines);
        }
    }
    find_pieces(sketch, lines);
    return sketch;
}

bool reaches_rim(const Sketch& sketch) {
    return std::ranges::any_of(sketch.spots, [](const Spot& spot) { return glm::length(spot.position) > 0.92; });
}

}  // namespace zeroset::geometry
