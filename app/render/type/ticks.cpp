#include "app/render/type/ticks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace zeroset {
namespace {

constexpr double most_ticks = 1000;
constexpr double most_steps_from_zero = 1e14;
constexpr double tick_slack = 1e-9;  // In steps, so that 0.3 is among the ticks up to 0.1 + 0.2, or just short of it.

// digits × 10^exponent. Text is made from this, so it has none of a double's noise.
struct Decimal {
    std::int64_t digits;
    int exponent;

    double value() const {
        const auto whole = static_cast<double>(digits);
        return exponent < 0 ? whole / std::pow(10.0, -exponent) : whole * std::pow(10.0, exponent);
    }
};

Decimal decimal_step(double least_step) {
    const int exponent = static_cast<int>(std::floor(std::log10(least_step)));
    for (const int digits : {1, 2, 5}) {
        if (const Decimal step{digits, exponent}; step.value() >= least_step * (1 - tick_slack)) return step;
    }
    return {1, exponent + 1};
}

std::string positional_text(std::string digits, int exponent) {
    if (exponent >= 0) return digits + std::string(exponent, '0');
    const std::size_t places = -exponent;
    if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
    return digits.insert(digits.size() - places, ".");
}

std::string scientific_text(std::string digits, int exponent) {
    const int power = exponent + static_cast<int>(digits.size()) - 1;
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.size() > 1) digits.insert(1, ".");
    return fmt::format("{}10^{{{}{}}}", digits == "1" ? "" : digits + "×", power < 0 ? "−" : "", std::abs(power));
}

std::string tick_text(const Decimal& number, bool scientific) {
    if (number.digits == 0) return "0";
    const std::string digits = std::to_string(std::abs(number.digits));
    return (number.digits < 0 ? "−" : "") + (scientific ? scientific_text : positional_text)(digits, number.exponent);
}

}  // namespace

double round_step(double least_step) { return decimal_step(least_step).value(); }

std::vector<Tick> round_ticks(double least, double most, double least_step) {
    if (!(least_step > 1e-300 && least_step < 1e300)) return {};
    const Decimal step = decimal_step(least_step);
    const double first = std::ceil(least / step.value() - tick_slack);
    const double last = std::floor(most / step.value() + tick_slack);
    const double farthest = std::max(std::abs(first), std::abs(last));
    if (!(last - first < most_ticks && farthest < most_steps_from_zero)) return {};

    const bool scientific = step.exponent >= 5 || farthest * step.value() < 0.9e-3;
    std::vector<Tick> ticks;
    for (auto count = static_cast<std::int64_t>(first); count <= static_cast<std::int64_t>(last); ++count) {
        const Decimal number{count * step.digits, step.exponent};
        ticks.push_back({number.value(), tick_text(number, scientific)});
    }
    return ticks;
}

}  // namespace zeroset
