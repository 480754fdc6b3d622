#pragma once

#include <cstddef>
#include <map>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "app/algebra/expression.hpp"
#include "app/base/input_error.hpp"

// Text to Expression and back. docs/formulas.md describes what is read. Everything here is safe on any thread.
namespace zeroset {

// The names that a formula may use. They win over built-in ones.
struct Environment {
    std::map<std::string, Rational, std::less<>> parameters;
    std::map<std::string, std::string, std::less<>> definitions;  // Name to formula.
};

// A stretch of a text, in bytes.
struct TextSpan {
    std::size_t offset = 0;
    std::size_t length = 0;
    bool operator==(const TextSpan&) const = default;
};

// place() is the line and column, in characters, within the text at fault. It has no file.
class FormulaError : public InputError {
public:
    struct Details {
        TextSpan span;
        std::string definition = {};    // The definition whose text `span` lies in; empty for the formula itself.
        std::string unknown_name = {};  // Set if the cause is a name without a value.
    };
    FormulaError(const std::string& cause, std::string_view text, Details details);

    TextSpan span() const { return details_.span; }
    const std::string& definition() const { return details_.definition; }
    const std::string& unknown_name() const { return details_.unknown_name; }

private:
    Details details_;
};

// Left side minus right side. Throws FormulaError or Cancelled. The result may be a constant.
Expression parse_formula(std::string_view text, const Environment& environment = {}, const std::stop_token& stop = {});

// The names without a value in `text` and in the definitions that it uses, in order of first use. With these as
// parameters, no name is unknown. Does no arithmetic, and never throws on bad text: it lists what it can.
std::vector<std::string> unknown_names(std::string_view text, const Environment& environment = {});

// The parameters and definitions that `text` uses, directly or through definitions. Never throws on bad text.
std::vector<std::string> used_names(std::string_view text, const Environment& environment);

// Whether a parameter or definition may have this name: one Greek letter, or letters, digits and '_' with no digit
// first, but not x, y or z.
bool is_valid_name(std::string_view name);

// In the plain syntax. Rational constants are exact and irrational ones have `digits` significant digits, so the
// default reads back as the same surface. Where shared parts would make the text huge, this gives the expansion.
std::string to_string(const Expression& expression, int digits = 60);

}  // namespace zeroset
