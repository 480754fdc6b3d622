#pragma once

#include "app/geometry/singular/germ/taylor.hpp"

namespace zeroset::geometry::singular {

// The splitting lemma: in suitable coordinates, f is a quadratic form in some variables plus a series in the others.
struct Splitting {
    Axes steep;  // Their part of the Hessian is invertible.
    Axes flat;
    Taylor rest;            // f where its derivatives along the steep axes are 0.
    int definite_sign = 0;  // The quadratic form's sign, or 0 if it takes both.
    Magnitude balance = 1;  // About its weakest eigenvalue over its strongest.
};

// Takes as many of f's `axes` for steep as it can with at least this balance.
Splitting split(const Taylor& f, const Axes& axes, double least_balance, int order, Evidence& evidence);

}  // namespace zeroset::geometry::singular
