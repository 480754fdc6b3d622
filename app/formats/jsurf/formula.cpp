#include "app/formats/jsurf/formula.hpp"

#include <algorithm>
#include <cctype>
#include <utility>
#include <vector>

#include "app/algebra/limits.hpp"
#include "app/base/text.hpp"

namespace zeroset {
namespace {

bool in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.'; }

// A name, a number, or else one character.
std::string_view first_token(std::string_view text) {
    const auto word_end = [&](std::size_t from) -> std::size_t {
        return std::find_if_not(text.begin() + from, text.end(), in_word) - text.begin();
    };
    std::size_t end = std::max<std::size_t>(word_end(0), 1);
    const bool number = text[0] == '.' || (text[0] >= '0' && text[0] <= '9');
    const bool before_sign = end < text.size() && (text[end] == '+' || text[end] == '-');
    if (number && before_sign && (text[end - 1] == 'e' || text[end - 1] == 'E')) end = word_end(end + 1);
    return text.substr(0, end);
}

struct Bracket {
    bool of_neg = false;
    std::size_t exponent_start = 0;  // Within a power, where its latest exponent begins; otherwise 0.
    std::size_t open_exponents = 0;
};

}  // namespace

std::string to_plain_syntax(std::string_view formula) {
    std::string result;
    std::vector<Bracket> brackets(1);
    const auto end_power = [&] {
        result.append(brackets.back().open_exponents, ')');
        brackets.back() = {brackets.back().of_neg};
    };
    for (bool after_neg = false; !formula.empty() && brackets.size() <= max_nesting;) {
        const std::string_view token = first_token(formula);
        formula.remove_prefix(token.size());
        Bracket& bracket = brackets.back();
        if (token == "neg" && trimmed(formula.substr(0, 100)).starts_with('(')) {
            result += "(-";
            after_neg = true;
            continue;
        }
        if (token == "^") {
            if (bracket.exponent_start != 0) result.insert(bracket.exponent_start, 1, '(');
            bracket.open_exponents += bracket.exponent_start != 0 ? 1 : 0;
            bracket.exponent_start = result.size() + 1;
        } else if (token == "(") {
            brackets.push_back({std::exchange(after_neg, false)});
        } else if (token.size() == 1 && std::string_view("+-*/)").find(token[0]) != std::string::npos) {
            end_power();
        }
        if (token == ")" && brackets.size() > 1) {
            if (bracket.of_neg) result += ')';
            brackets.pop_back();
        }
        result += token;
    }
    end_power();
    return result.append(formula);
}

}  // namespace zeroset
