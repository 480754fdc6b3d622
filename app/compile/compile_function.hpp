#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "app/algebra/algebraic_surface.hpp"
#include "app/algebra/branches/real_function.hpp"
#include "kernels/field/formula.hpp"

namespace zeroset {

// A polynomial is `factor` times its program.
struct ScaledProgram {
    int program;
    double factor;
};

// For a function from parse_coloring(). Each of its polynomials that is no constant goes to `add_program`. Throws an
// InputError without a place if there are too few slots.
std::vector<FormulaStep> compile_function(const RealFunction& function, double clip_radius,
                                          const std::function<ScaledProgram(const Form&)>& add_program,
                                          const std::stop_token& stop = {});

}  // namespace zeroset
