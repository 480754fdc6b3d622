#pragma once

#include <optional>
#include <random>
#include <stop_token>
#include <vector>

#include "app/geometry/extent/local_polynomial.hpp"

namespace zeroset::geometry {

// A point of the zero set that is singular, or whose normal has a direction drawn at random. Such points gather where
// the surface bends, and they include the extremes of every bounded part, whether or not it has area.
struct Landmark {
    Vec3 position;
    double error = 0;  // About how far it may be from the zero set.
    bool singular = false;
};

// Newton's method from random starts. Seeded, and limited by work rather than by time, so the result is repeatable.
class LandmarkSearch {
public:
    LandmarkSearch(std::vector<Vec3> rulings, std::stop_token stop);

    // Starts within a few `scale` of the centre of `f`, and stops early after evaluating `work` terms.
    std::vector<Landmark> find(const LocalPolynomial& f, double scale, int starts, double work);

    enum class Zeros { all, crossings };
    // The sign that `f` seems to keep all over the sphere, or 0 if a zero was found there.
    int sign_on_sphere(const LocalPolynomial& f, const Vec3& center, double radius, Zeros zeros, double work);

private:
    double random_fraction();
    Vec3 random_direction();
    LocalPolynomial::ScaledJet evaluate(const LocalPolynomial& f, const Vec3& offset);
    std::optional<Landmark> descend(const LocalPolynomial& f, Vec3 offset, double scale);

    std::vector<Vec3> rulings_;
    std::stop_token stop_;
    std::mt19937 random_;
    double work_left_ = 0;
    double finest_ = 1;  // The least scale of the polynomial being searched.
};

}  // namespace zeroset::geometry
