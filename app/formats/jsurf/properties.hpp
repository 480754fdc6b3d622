#pragma once

#include <map>
#include <string>
#include <string_view>

#include "app/scene/scene.hpp"

namespace zeroset {

// A Java properties file: each key's last value, with its place.
using Properties = std::map<std::string, FormulaText>;
Properties read_properties(std::string_view text, const std::string& name);

}  // namespace zeroset
