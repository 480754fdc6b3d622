#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/algebra/formula.hpp"
#include "app/scene/scene.hpp"

// A parameter's exact value. Sliders move `value` alone, and so leave `exact` behind.
namespace zeroset {

// Sets `value` and `exact` from a number or a constant formula, which may use the environment's names.
// A slider's range grows to hold the value. Throws InputError, and then changes nothing.
void assign(Parameter& parameter, std::string_view text, const Environment& environment = {});

// Whether `exact` still stands for `value`.
bool has_exact_text(const Parameter& parameter);

// What assign() reads back as the same number.
std::string value_text(const Parameter& parameter);

// Gives each parameter's name its exact value. The environment holds the scene's definitions already.
void declare(Environment& environment, const std::vector<Parameter>& parameters);

}  // namespace zeroset
