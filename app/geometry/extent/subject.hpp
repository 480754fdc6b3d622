#pragma once

#include <deque>
#include <map>
#include <optional>
#include <stop_token>
#include <vector>

#include "app/geometry/extent/local_polynomial.hpp"
#include "app/geometry/extent/natural_center.hpp"

// What framing looks at. Everything in this folder is in the formulas' coordinates.
namespace zeroset::geometry {

struct Ball {
    Vec3 center{0};
    double radius = 1;
    bool operator==(const Ball&) const = default;
};

Ball around_both(const Ball& a, const Ball& b);

// One polynomial, expanded about each place where it has been needed.
class Charts {
public:
    explicit Charts(const Polynomial& f) : f_(f), charts_{{f, Vec3{0}}} {}

    const NaturalCenter& natural_center();
    const LocalPolynomial& about(const Vec3& center);
    const LocalPolynomial& nearest(const Vec3& point) const;
    // One whose terms do not cancel much more in `ball` than they must.
    const LocalPolynomial& serving(const Ball& ball);

private:
    const Polynomial& f_;
    std::deque<LocalPolynomial> charts_;
    std::optional<NaturalCenter> natural_center_;
};

// Zero sets, each trimmed by inequalities. The polynomials must outlive it.
class Subject {
public:
    // The zeros of `f` at which no condition is negative.
    struct Part {
        Charts& f;
        std::vector<Charts*> conditions;
        int surface;
    };

    explicit Subject(std::stop_token stop = {}) : stop_(std::move(stop)) {}
    Subject(Subject&&) = default;  // A copy's parts would point into the original.

    // `f` is square-free. A constant adds nothing.
    void add(const Polynomial& f, const std::vector<const Polynomial*>& conditions = {}, int surface = 0);

    const std::vector<Part>& parts() const { return parts_; }
    const std::stop_token& stop() const { return stop_; }

private:
    Charts& charts_of(const Polynomial& f) { return charts_.try_emplace(&f, f).first->second; }

    std::map<const Polynomial*, Charts> charts_;
    std::vector<Part> parts_;
    std::stop_token stop_;
};

}  // namespace zeroset::geometry
