#pragma once

#include <cmath>
#include <vector>

#include "app/algebra/numeric/jet.hpp"
#include "app/algebra/numeric/support.hpp"

// Chebyshev series in three variables, each from -1 to 1.
namespace zeroset::numeric {

// Chebyshev coefficients in the order of a Support, followed by one 0.
using Series = std::vector<double>;

// Restricts a series to each half of an axis, stretched to run from -1 to 1 again. `lower` and `upper` come in as
// copies of `series`.
void halve(const Support& support, const Series& series, int axis, Series& lower, Series& upper);

void differentiate(const Support& support, const Series& of, int axis, Series& derivative);

// For jet_of. The degree is at least 1.
void fill_with_chebyshev(AxisValues<double>& values, double u, int degree);

// Adds up size_of(term) from `first` up to `end`, in four lanes so that it vectorises.
template <class Size>
double sum_terms(long first, long end, Size size_of) {
    double a = 0, b = 0, c = 0, d = 0;
    for (; first + 4 <= end; first += 4) {
        a += size_of(first);
        b += size_of(first + 1);
        c += size_of(first + 2);
        d += size_of(first + 3);
    }
    for (; first < end; ++first) a += size_of(first);
    return a + b + c + d;
}

inline double absolute_sum(const Series& series, int first, int end) {
    return sum_terms(first, end, [data = series.data()](long term) { return std::abs(data[term]); });
}

}  // namespace zeroset::numeric
