#include "app/algebra/line_image.hpp"

#include <flint/fmpz.h>
#include <flint/nmod_poly_factor.h>

#include <array>
#include <vector>

namespace zeroset {
namespace {

constexpr ulong prime = (1UL << 61) - 1;
// Any numbers serve that no user's surface is special for.
constexpr std::array<ulong, 3> line_origin{0x0b7e151628aed2a6, 0x043f6a8885a308d3, 0x16a09e667f3bcc90};
constexpr std::array<ulong, 3> line_direction{0x1bb67ae8584caa73, 0x03c6ef372fe94f82, 0x0a54ff53a5f1d36f};

}  // namespace

LineImage::Univariate::Univariate() { nmod_poly_init(value_, prime); }

LineImage::Univariate::Univariate(Univariate&& other) noexcept : Univariate() { nmod_poly_swap(value_, other.value_); }

LineImage::Univariate& LineImage::Univariate::operator=(Univariate&& other) noexcept {
    nmod_poly_swap(value_, other.value_);
    return *this;
}

LineImage::Univariate::~Univariate() { nmod_poly_clear(value_); }

LineImage::LineImage(const Polynomial& polynomial) {
    const int degree = polynomial.degree();
    std::array<std::vector<Univariate>, 3> coordinate_powers;
    for (int axis = 0; axis < 3; ++axis) {
        Univariate coordinate;
        nmod_poly_set_coeff_ui(coordinate.raw(), 0, line_origin[axis]);
        nmod_poly_set_coeff_ui(coordinate.raw(), 1, line_direction[axis]);
        std::vector<Univariate>& powers = coordinate_powers[axis];
        powers.resize(degree + 2);
        nmod_poly_one(powers[0].raw());
        for (int k = 1; k <= degree; ++k) nmod_poly_mul(powers[k].raw(), powers[k - 1].raw(), coordinate.raw());
    }

    Univariate row;  // The terms so far that have the current powers of x and y.
    Univariate scratch;
    for (long term = 0; term < polynomial.term_count(); ++term) {
        const std::array<int, 3> powers = polynomial.powers(term);
        const ulong coefficient = fmpz_fdiv_ui(polynomial.raw()->zpoly->coeffs + term, prime);
        nmod_poly_scalar_mul_nmod(scratch.raw(), coordinate_powers[2][powers[2]].raw(), coefficient);
        nmod_poly_add(row.raw(), row.raw(), scratch.raw());
        if (term + 1 < polynomial.term_count()) {
            const std::array<int, 3> next = polynomial.powers(term + 1);
            if (next[0] == powers[0] && next[1] == powers[1]) continue;
        }
        nmod_poly_mul(scratch.raw(), row.raw(), coordinate_powers[1][powers[1]].raw());
        nmod_poly_mul(row.raw(), scratch.raw(), coordinate_powers[0][powers[0]].raw());
        nmod_poly_add(image_.raw(), image_.raw(), row.raw());
        nmod_poly_zero(row.raw());
    }
    keeps_degree_ = nmod_poly_degree(image_.raw()) == degree;
}

bool LineImage::proves_square_free() const { return keeps_degree_ && nmod_poly_is_squarefree(image_.raw()); }

bool LineImage::proves_coprime_to(const LineImage& other) const {
    if (!keeps_degree_ || !other.keeps_degree_) return false;
    Univariate common;
    nmod_poly_gcd(common.raw(), image_.raw(), other.image_.raw());
    return nmod_poly_degree(common.raw()) == 0;
}

}  // namespace zeroset
