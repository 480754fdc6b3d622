#pragma once

namespace zeroset {

// Input past one of these is refused with an InputError. docs/formulas.md lists them for users.
inline constexpr int max_degree = 64;
inline constexpr int max_nesting = 1000;
inline constexpr long max_formula_bytes = 8L << 20;
inline constexpr long max_constant_bits = 1L << 16;  // Of a numerator or a denominator.
inline constexpr long max_operations = 1'000'000;    // Distinct operations in one formula.

}  // namespace zeroset
