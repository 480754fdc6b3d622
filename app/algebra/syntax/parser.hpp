#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "app/algebra/expression_builder.hpp"
#include "app/algebra/syntax/statements.hpp"

namespace zeroset::syntax {

using NamedValues = std::map<std::string, ExpressionBuilder::Value, std::less<>>;

// A formula or a definition, ready to be parsed.
struct Source {
    std::string_view text;
    std::string definition;
    std::vector<Statement> statements;
};

struct Parsed {
    ExpressionBuilder::Value value;
    TextSpan high_degree = {};  // Where the written degree first passes max_degree, if it does.
};

// `values` holds every defined name that the source uses. Throws FormulaError or Cancelled.
Parsed parse(const Source& source, const NamedValues& values, ExpressionBuilder& builder);

}  // namespace zeroset::syntax
