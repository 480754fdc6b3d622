#pragma once

#include <flint/nmod_poly.h>

#include "app/algebra/polynomial.hpp"

namespace zeroset {

// A polynomial along one fixed line, modulo a prime. A repeated or common factor survives in images that keep their
// degree, so these prove cheaply that there is none. False means "not proved".
class LineImage {
public:
    explicit LineImage(const Polynomial& polynomial);

    bool proves_square_free() const;
    bool proves_coprime_to(const LineImage& other) const;

private:
    class Univariate {
    public:
        Univariate();
        Univariate(Univariate&& other) noexcept;
        Univariate& operator=(Univariate&& other) noexcept;
        ~Univariate();

        nmod_poly_struct* raw() { return value_; }
        const nmod_poly_struct* raw() const { return value_; }

    private:
        nmod_poly_t value_;
    };

    Univariate image_;
    bool keeps_degree_ = false;
};

}  // namespace zeroset
