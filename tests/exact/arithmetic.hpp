#pragma once

#include "app/algebra/algebraic_surface.hpp"

namespace zeroset::exact {

// The polynomial with no operations but add, subtract and multiply: as it was written, or as a Horner scheme if that
// is shorter. Some nodes may be unused.
Expression plain_arithmetic(const Form& form);

}  // namespace zeroset::exact
