#include "app/algebra/numeric/magnitude.hpp"

#include <utility>

namespace zeroset::numeric {

Magnitude Magnitude::on_other_page(double digits, long page) {
    if (!std::isfinite(digits)) return {digits, 0};
    for (; std::abs(digits) >= page_end; ++page) digits /= page_factor;
    for (; std::abs(digits) < 1 / page_end; --page) digits *= page_factor;
    return {digits, page};
}

Magnitude Magnitude::sum_across_pages(Magnitude a, Magnitude b) {
    if (a.page_ < b.page_) std::swap(a, b);
    if (a.digits_ == 0 || !std::isfinite(b.digits_)) return b;
    if (a.page_ > b.page_ + 1) return a;
    return on_page(a.digits_ + b.digits_ / page_factor, a.page_);
}

Magnitude root(Magnitude a, int degree) {
    const long exponent = a.page_ * Magnitude::page_bits;
    const double rest = std::exp2(static_cast<double>(exponent % degree) / degree);
    return ldexp(Magnitude{std::pow(a.digits_, 1.0 / degree) * rest}, exponent / degree);
}

Magnitude power(Magnitude base, int exponent) {
    Magnitude result = 1;
    for (; exponent > 0; exponent /= 2, base *= base) {
        if (exponent % 2 == 1) result *= base;
    }
    return result;
}

}  // namespace zeroset::numeric
