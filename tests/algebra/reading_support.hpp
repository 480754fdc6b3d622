#pragma once

#include <initializer_list>

#include "app/algebra/reading.hpp"
#include "tests/algebra/support.hpp"

namespace zeroset {

// "p | c | d; q" for the branch p = 0 where c >= 0 and d >= 0, and the branch q = 0. Or the cause of the refusal.
inline std::string surface_of(std::string_view text, const Environment& environment = {}) {
    try {
        std::string all;
        for (const Branch& branch : parse_surface(text, environment).branches) {
            all += (all.empty() ? "" : "; ") + expand(branch.equation).to_string(6);
            for (const Expression& condition : branch.conditions) all += " | " + expand(condition).to_string(6);
        }
        return all;
    } catch (const FormulaError& error) {
        return "refused: " + error.cause();
    }
}

struct Example {
    std::string typed;
    std::string result;
};

inline void expect_surfaces(std::initializer_list<Example> examples, const Environment& environment = {}) {
    for (const auto& [typed, surface] : examples) EXPECT_EQ(surface_of(typed, environment), surface) << typed;
}

// Each result is a part of the message.
inline void expect_refused(std::initializer_list<Example> examples) {
    for (const auto& [typed, says] : examples) {
        const std::string result = surface_of(typed);
        EXPECT_TRUE(result.starts_with("refused: ") && result.find(says) != std::string::npos)
            << typed.substr(0, 200) << " gave: " << result;
    }
}

}  // namespace zeroset
