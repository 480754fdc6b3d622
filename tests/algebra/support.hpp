#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <string>
#include <string_view>

#include "app/algebra/algebraic_surface.hpp"
#include "app/algebra/formula.hpp"

namespace zeroset {

inline void PrintTo(const Rational& value, std::ostream* out) { *out << value.to_string(); }
inline void PrintTo(const Polynomial& polynomial, std::ostream* out) { *out << polynomial.to_string(); }

inline Polynomial polynomial_of(std::string_view text, const Environment& environment = {}) {
    return expand(parse_formula(text, environment));
}

// Read by FLINT, so that an expectation owes nothing to our parser.
inline Polynomial reference(const std::string& text) {
    const char* variables[] = {"x", "y", "z"};
    Polynomial result;
    EXPECT_EQ(fmpq_mpoly_set_str_pretty(result.raw(), text.c_str(), variables, Polynomial::context()), 0) << text;
    return result;
}

// The cause with which the text is refused, or "accepted".
inline std::string refusal_of(std::string_view text, const Environment& environment = {}) {
    try {
        analyse(parse_formula(text, environment));
    } catch (const InputError& error) {
        return error.cause();
    }
    return "accepted";
}

inline std::string repeated(std::string_view text, int count) {
    std::string result;
    for (int i = 0; i < count; ++i) result += text;
    return result;
}

}  // namespace zeroset
