#pragma once

#include <optional>
#include <random>
#include <stop_token>
#include <vector>

#include "app/geometry/extent/local_polynomial.hpp"

namespace zeroset {

// A point of the zero set that is singular, or whose normal has a direction drawn at random. Such points gather where
// the surface bends, and they include the extremes of every bounded part, whether or not it has area.
struct Landmark {
    WideVec position;
    Wide error = 0;  // About how far it may be from the zero set.
    bool singular = false;
};

// Newton's method from random starts. Seeded, and limited by work rather than by time, so the result is repeatable.
class LandmarkSearch {
public:
    LandmarkSearch(std::vector<WideVec> rulings, std::stop_token stop);

    // Starts within a few `scale` of the centre of `f`, and stops early after evaluating `work` terms.
    std::vector<Landmark> find(const LocalPolynomial& f, Wide scale, int starts, double work);

    enum class Zeros { all, crossings };
    // The sign that `f` seems to keep all over the sphere, or 0 if a zero was found there.
    int sign_on_sphere(const LocalPolynomial& f, const WideVec& center, Wide radius, Zeros zeros, double work);

private:
    Wide random_fraction();
    WideVec random_direction();
    LocalPolynomial::Jet evaluate(const LocalPolynomial& f, const WideVec& offset);
    std::optional<Landmark> descend(const LocalPolynomial& f, WideVec offset, Wide scale);

    std::vector<WideVec> rulings_;
    std::stop_token stop_;
    std::mt19937 random_;
    double work_left_ = 0;
    Wide finest_ = 1;  // The least scale of the polynomial being searched.
};

}  // namespace zeroset
