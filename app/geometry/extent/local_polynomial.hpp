#pragma once

#include <array>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "app/algebra/polynomial.hpp"
#include "app/scene/scene.hpp"

namespace zeroset {

// Its exponent has room for the 64th power of any length that a scene can hold.
using Wide = long double;
using WideVec = glm::vec<3, Wide>;
using WideMatrix = glm::mat<3, 3, Wide>;

// A polynomial expanded exactly about a point and then rounded. Its arguments are offsets from that point.
class LocalPolynomial {
public:
    struct Jet {
        Wide value = 0;
        Wide magnitude = 0;  // The sum of the terms' absolute values, which measures the rounding error.
        WideVec gradient{0};
        WideMatrix hessian{0};
    };
    struct RoundedTerm {
        Wide coefficient;
        std::array<int, 3> powers;
        int degree() const { return powers[0] + powers[1] + powers[2]; }
    };

    LocalPolynomial(const Polynomial& f, const Vec3& center);

    const Vec3& center() const { return center_; }
    int degree() const { return degree_; }
    const std::vector<RoundedTerm>& terms() const { return terms_; }
    Jet at(const WideVec& offset) const;

    // The distances, ascending, at which terms of another degree come to dominate: the slopes of the Newton polygon.
    // Those too small for doubles to resolve at the centre are left out.
    std::vector<Wide> scales() const;

private:
    Vec3 center_;
    int degree_;
    std::vector<RoundedTerm> terms_;
};

struct NaturalCenter {
    Vec3 point{0};
    std::vector<WideVec> rulings;  // Orthonormal directions along which the polynomial does not change.
};

// The point about which the terms just below the highest are least. It moves with the surface, and is the centre of
// any surface that has one. `about_origin` is `f`.
NaturalCenter find_natural_center(const Polynomial& f, const LocalPolynomial& about_origin);

}  // namespace zeroset
