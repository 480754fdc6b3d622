#pragma once

#include <optional>
#include <random>
#include <stop_token>
#include <vector>

#include "app/geometry/extent/subject.hpp"

namespace zeroset::geometry {

// A point of the zero set that is singular, or whose normal has a direction drawn at random, or where a condition cuts
// it off. Such points gather where the surface bends, and they include the extremes of every bounded part, whether or
// not it has area.
struct Landmark {
    Vec3 position;
    double error = 0;  // About how far it may be from the zero set.
    bool singular = false;
    bool is_node = false;
    int arrivals = 1;  // How many starts ended here.
};

// No condition is negative there, as far as the landmark's error lets one tell.
bool allows(const std::vector<Charts*>& conditions, const Landmark& landmark);

// Newton's method from random starts. Seeded, and limited by work rather than by time, so the result is repeatable.
class LandmarkSearch {
public:
    LandmarkSearch(std::vector<Vec3> rulings, std::stop_token stop);

    // Starts within a few `scale` of the centre of `f`, and stops early after evaluating `work` terms.
    std::vector<Landmark> find(const LocalPolynomial& f, double scale, int starts, double work);
    // The same for the places where the part's conditions cut it off, from starts near the rim of `around`.
    std::vector<Landmark> find_rims(const Subject::Part& part, const Ball& around, int starts, double work);

    // Whether Newton's method gets much closer still. Far out, a valley of f can be narrow enough to pass for a line.
    bool is_true_zero(const LocalPolynomial& f, const Landmark& landmark);

    enum class Zeros { all, crossings };
    // The sign that `f` seems to keep all over the sphere, or 0 if a zero was found there.
    int sign_on_sphere(const LocalPolynomial& f, const Vec3& center, double radius, Zeros zeros, double work);

    Vec3 random_direction(const std::vector<Vec3>& normal_to);

private:
    double random_fraction();
    LocalPolynomial::ScaledJet evaluate(const LocalPolynomial& f, const Vec3& offset);
    std::optional<Landmark> descend(const LocalPolynomial& f, Vec3 offset, double scale);
    std::optional<Landmark> descend_to_rim(const Subject::Part& part, Vec3 point, double scale);

    std::vector<Vec3> rulings_;
    std::stop_token stop_;
    std::mt19937 random_;
    double work_left_ = 0;
    double finest_ = 1;  // The least scale of the polynomial being searched.
};

}  // namespace zeroset::geometry
