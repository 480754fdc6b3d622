#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "app/algebra/line_image.hpp"
#include "app/algebra/rounded_factors.hpp"

namespace zeroset {

inline constexpr int not_written = -1;

struct Factor {
    Factor(Polynomial value, int exponent, bool irrational, int written_as = not_written)
        : polynomial(std::move(value)),
          image(polynomial),
          multiplicity(exponent),
          rounded(irrational),
          node(written_as) {}

    Polynomial polynomial;
    LineImage image;
    int multiplicity;
    bool rounded;  // Its coefficients may stand for irrational numbers.
    int node;      // The node of the formula that has this value.
};

// Nothing if the two polynomials are coprime.
std::optional<CommonFactor> common_factor(const Factor& first, const Factor& second, WorkBudget& budget);

// Keeps a product as powers of square-free factors, no two of which have a factor in common.
class CoprimeFactors {
public:
    explicit CoprimeFactors(WorkBudget& budget) : budget_(budget) {}

    void add(Factor factor);
    // Drops what the factors have in common with a square-free polynomial. False if that is nothing.
    bool remove(const Polynomial& unwanted, bool rounded);
    const std::vector<Factor>& factors() const { return factors_; }

private:
    void add_square_free(Factor factor);

    WorkBudget& budget_;
    std::vector<Factor> factors_;
};

// Over the rational numbers.
std::vector<Power> irreducible_factors(const Polynomial& polynomial);

}  // namespace zeroset
