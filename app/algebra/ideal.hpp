#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "app/algebra/algebraic_surface.hpp"

// The common zeros of several polynomials. These throw InputError past the limits, or Cancelled.
namespace zeroset {

// The zeros of `common`, together with the common zeros of `rest`.
struct SplitIdeal {
    Expression common;             // The generators' common factor: 1 if they have none, and 0 if all are 0.
    std::vector<Expression> rest;  // None, or at least two without a common factor: so curves and points.
};

SplitIdeal split_ideal(const std::vector<Expression>& generators, const std::stop_token& stop = {});

// For equations without a common factor. Where their surfaces touch along a curve, the gradients do not span its
// normal plane. These further equations vanish on all common zeros, and make up for that: they are the square-free
// parts of the curve's shadows along the axes. None if the surfaces do not touch so, or are too large to eliminate.
std::vector<AlgebraicSurface> transverse_equations(const std::vector<AlgebraicSurface>& equations,
                                                   const std::stop_token& stop = {});

}  // namespace zeroset
