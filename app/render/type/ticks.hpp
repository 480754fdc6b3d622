#pragma once

#include <string>
#include <vector>

// Round values along a scale, and their text.
namespace zeroset {

struct Tick {
    double value = 0;
    std::string text;  // For typeset(): "−0.5", "1.0" beside it, or "2×10^{−7}".
};

// The multiples in [least, most] of the finest step, of 1, 2 or 5 times a power of ten, that is at least `least_step`.
// None if there would be over a thousand, or if a double could not tell them apart.
std::vector<Tick> round_ticks(double least, double most, double least_step);

double round_step(double least_step);  // That step.

}  // namespace zeroset
