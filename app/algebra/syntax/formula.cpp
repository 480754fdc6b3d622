#include "app/algebra/formula.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "app/algebra/syntax/transcript.hpp"
#include "app/algebra/syntax/walk.hpp"
#include "app/base/unicode.hpp"

namespace zeroset {
namespace {

using syntax::Source;
using syntax::Token;
using syntax::Walk;

SourcePlace place_in(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    return {{},
            1 + static_cast<int>(std::count(before.begin(), before.end(), '\n')),
            1 + static_cast<int>(character_count(line))};
}

std::vector<std::string> names_of_kind(std::string_view text, const Environment& environment, Token::Kind kind) {
    std::vector<std::string> names;
    std::set<std::string> listed;
    Walk(text, environment)
        .run(
            [&](const Source&, const Token& token) {
                if (token.kind == kind && listed.insert(token.text).second) names.push_back(token.text);
            },
            [](const Source&) {});
    return names;
}

}  // namespace

FormulaError::FormulaError(const std::string& cause, std::string_view text, Details details)
    : InputError(cause, place_in(text, details.span.offset)), details_(std::move(details)) {}

std::vector<std::string> unknown_names(std::string_view text, const Environment& environment) {
    std::vector<std::string> names = names_of_kind(text, environment, Token::Kind::unknown);
    // A new name can change how another word is split, and so bring more of them to light.
    constexpr int most_rounds = 8;
    std::size_t known = 0;
    for (int round = 0; round < most_rounds && known < names.size(); ++round) {
        Environment extended = environment;
        for (const std::string& name : names) extended.parameters[name] = 1;
        known = names.size();
        const std::vector<std::string> more = names_of_kind(text, extended, Token::Kind::unknown);
        names.insert(names.end(), more.begin(), more.end());
    }
    return names;
}

std::vector<std::string> used_names(std::string_view text, const Environment& environment) {
    return names_of_kind(text, environment, Token::Kind::defined);
}

bool is_valid_name(std::string_view name) {
    if (!syntax::greek_name(name).empty()) return true;
    return !name.empty() && !syntax::is_digit(name[0]) && name != "x" && name != "y" && name != "z" &&
           syntax::end_of_run(name, 0, syntax::is_word_character) == name.size();
}

}  // namespace zeroset
