#pragma once

namespace zeroset {

// Input past one of these is refused with an InputError. docs/formulas.md lists them for users.
inline constexpr int max_degree = 64;
inline constexpr int max_nesting = 1000;
inline constexpr long max_formula_bytes = 8L << 20;
inline constexpr long max_tokens = 2'000'000;
inline constexpr long max_operations = 1'000'000;       // Distinct operations and constants in one formula.
inline constexpr double max_written_out_tokens = 1e24;  // With every definition replaced by its text.
inline constexpr long max_constant_bits = 1L << 16;     // Of a numerator or a denominator.
inline constexpr long max_coefficient_bits = 1L << 18;  // After expansion.
inline constexpr long max_polynomial_bits = 1L << 30;   // All coefficients of one expansion together.
inline constexpr int max_roots = 6;                     // Different square roots of x, y and z in one formula.
inline constexpr int max_branches = 64;                 // Pieces of one surface, each with a polynomial and conditions.
inline constexpr int max_generators = 16;               // Equations of one curve.
inline constexpr int max_root_polynomial_bits = 2048;   // Degree times bits, where a constant is a polynomial's root.

inline constexpr int irrational_bits = 192;

}  // namespace zeroset
