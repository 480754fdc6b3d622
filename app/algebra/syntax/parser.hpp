#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/algebra/branches/quantity.hpp"
#include "app/algebra/syntax/script.hpp"

namespace zeroset::syntax {

using NamedValues = std::map<std::string, Quantity, std::less<>>;

// A formula or a definition, ready to be parsed.
struct Source {
    std::string_view text;
    std::string definition;
    Script script;
};

struct Parsed {
    std::vector<Quantity> values;
    TextSpan high_degree = {};  // Where the written degree first passes max_degree, if it does.
    // For the first use of the fourth coordinate without a value, in case the formula is not homogeneous.
    std::optional<FormulaError> unknown_fourth = {};
};

// The values of these statements. `values` holds every defined name that the source uses. Throws FormulaError or
// Cancelled.
Parsed parse(const Source& source, const std::vector<int>& wanted, const NamedValues& values, QuantityBuilder& builder);

}  // namespace zeroset::syntax
