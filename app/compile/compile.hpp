#pragma once

#include <array>

#include "app/algebra/algebraic_surface.hpp"
#include "app/compile/tape.hpp"

namespace zeroset {

// Programs take coordinates that are about 1 on the clip region: formula[i] = center[i] + 2^exponent[i] program[i].
struct ProgramSpace {
    std::array<double, 3> center{};
    std::array<int, 3> exponent{};
};

// Each listing computes a positive multiple of its polynomial, scaled so that double neither overflows nor underflows.
std::optional<Listing> compile_written(const Expression& expression, const ProgramSpace& space);
Listing compile_expanded(const Polynomial& polynomial, const ProgramSpace& space);

struct CompiledForm {
    Listing listing;
    bool is_written = false;  // See Program.
};

// The cheapest way to evaluate it, unless another loses far fewer digits.
CompiledForm compile_form(const Form& form, const ProgramSpace& space);

}  // namespace zeroset
