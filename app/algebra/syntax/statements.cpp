#include "app/algebra/syntax/statements.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>
#include <utility>

#include "app/algebra/limits.hpp"
#include "app/algebra/syntax/builtins.hpp"
#include "app/algebra/syntax/lexer.hpp"
#include "app/algebra/syntax/names.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;
using Tokens = std::span<Token>;

struct Line {
    Tokens tokens;
    bool terminated = false;  // By a semicolon, as in a program.
};

bool is_any(const Token& token, std::initializer_list<Kind> kinds) {
    return std::find(kinds.begin(), kinds.end(), token.kind) != kinds.end();
}

int depth_change(const Token& token) { return token.kind == Kind::open ? 1 : token.kind == Kind::close ? -1 : 0; }

// A line break ends a statement unless an operator or a pair of brackets reaches across it.
bool breaks_between(const Token& before, const Token& after) {
    return after.gap == Token::Gap::line && is_any(before, {Kind::number, Kind::word, Kind::close, Kind::colon}) &&
           is_any(after, {Kind::number, Kind::word, Kind::open, Kind::at}) &&
           !(before.kind == Kind::close && after.kind == Kind::open);
}

// Drops quotation marks and the punctuation of the sentence around a formula.
Tokens trimmed(Tokens tokens) {
    // Without an opening one, an apostrophe marks a derivative.
    const bool in_apostrophes = !tokens.empty() && tokens.front().text == "'";
    while (!tokens.empty() && tokens.front().kind == Kind::quote && tokens.front().text != ".") {
        tokens = tokens.subspan(1);
    }
    while (!tokens.empty() && is_any(tokens.back(), {Kind::quote, Kind::comma, Kind::colon}) &&
           (in_apostrophes || tokens.back().text != "'")) {
        tokens = tokens.first(tokens.size() - 1);
    }
    return tokens;
}

std::vector<Line> split_lines(Tokens tokens) {
    std::vector<Line> lines;
    std::size_t begin = 0;
    const auto finish = [&](std::size_t end, bool terminated) {
        const Tokens line = trimmed(tokens.subspan(begin, end - begin));
        if (!line.empty()) lines.push_back({line, terminated});
        begin = terminated ? end + 1 : end;
    };
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (depth == 0 && i > begin && breaks_between(tokens[i - 1], tokens[i])) finish(i, false);
        if (depth == 0 && tokens[i].kind == Kind::semicolon) finish(i, true);
        depth += depth_change(tokens[i]);
    }
    finish(tokens.size(), false);
    return lines;
}

// The place of the first token of this kind outside all brackets, or the size.
std::size_t find_outside_brackets(Tokens tokens, Kind kind) {
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (depth == 0 && tokens[i].kind == kind) return i;
        depth += depth_change(tokens[i]);
    }
    return tokens.size();
}

bool is_bracketed(Tokens tokens) {
    return tokens.size() > 2 && tokens.front().kind == Kind::open && tokens.back().kind == Kind::close &&
           tokens.back().text[0] == closing_bracket(tokens.front()) &&
           find_outside_brackets(tokens.subspan(1), Kind::close) == tokens.size() - 2;
}

// What programs and people call a formula. Any other name in front of '=' may be a parameter without a value.
bool is_usual_label(std::string_view word) {
    word = word.substr(0, word.find_last_not_of("0123456789_") + 1);
    const std::initializer_list<std::string_view> labels{"f",    "g",    "F",        "G",      "P",    "eq",
                                                         "eqn",  "ans",  "fun",      "func",   "expr", "pol",
                                                         "poly", "surf", "equation", "surface"};
    return std::find(labels.begin(), labels.end(), word) != labels.end();
}

// Peels what a program wraps around a formula off one statement.
class Unwrapper {
public:
    Unwrapper(const Line& line, Names& names) : tokens_(line.tokens), terminated_(line.terminated), names_(names) {
        const bool is_declaration = is_at(0, Kind::word) && is_at(1, Kind::word) && is_at(2, Kind::equals);
        for (const std::string_view type :
             {"poly", "ideal", "number", "int", "double", "float", "def", "let", "const"}) {
            if (!is_declaration || tokens_[0].text != type || names_.is_defined(type)) continue;
            tokens_[2].kind = Kind::assign;
            tokens_ = tokens_.subspan(1);
            break;
        }
    }

    // For a statement that is not the last: the name in "name = ...", or nothing.
    std::string take_local_name() {
        if (!is_at(0, Kind::word) || !(is_at(1, Kind::equals) || is_at(1, Kind::assign))) return {};
        std::string name = tokens_[0].text;
        if (!is_valid_name(name)) return {};
        tokens_ = tokens_.subspan(2);
        return name;
    }

    void take_label() {
        if (!is_at(0, Kind::word)) return;
        if (is_at(1, Kind::assign) || is_at(1, Kind::colon) || (is_at(1, Kind::equals) && equals_gives_name())) {
            // "z := x^2" is a graph.
            if (is_valid_name(tokens_[0].text) || is_at(1, Kind::colon)) {
                tokens_ = tokens_.subspan(2);
            } else {
                tokens_[1].kind = Kind::equals;
            }
        } else if (is_at(1, Kind::open)) {
            const std::size_t close = end_of_name_list(2);
            const bool is_head =
                is_at(close, Kind::close) && (is_at(close + 1, Kind::equals) || is_at(close + 1, Kind::assign));
            const bool is_function = close > 3 ? !find_builtin(tokens_[0].text) || is_usual_label(tokens_[0].text)
                                               : is_usual_label(tokens_[0].text) && !names_.is_defined(tokens_[0].text);
            if (close > 2 && is_head && is_function) take_head(2, close, close + 2);
        }
    }

    Statement finish(std::string local_name, std::size_t& tokens_left) {
        constexpr int most_wrappers = 8;
        const TextSpan last = tokens_.empty() ? TextSpan() : tokens_.back().span;
        for (int i = 0; i < most_wrappers && (take_lambda() || take_brackets() || take_wrapper()); ++i) {
            tokens_ = trimmed(tokens_);
        }
        tokens_ = trimmed(tokens_);

        Statement statement{std::move(local_name), {}, removed_brackets_};
        statement.tokens.reserve(tokens_.size() + 1);
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            if (tokens_[i].kind == Kind::word) {
                names_.resolve(tokens_.subspan(i), statement.tokens);
            } else {
                statement.tokens.push_back(tokens_[i]);
            }
            if (statement.tokens.size() > tokens_left) {
                statement.tokens = {too_many_tokens(tokens_[i].span)};
                tokens_left = 0;
                break;
            }
        }
        tokens_left -= std::min(tokens_left, statement.tokens.size());
        statement.tokens.push_back({.span = tokens_.empty() ? last : tokens_.back().span});
        return statement;
    }

private:
    bool is_at(std::size_t i, Kind kind) const { return i < tokens_.size() && tokens_[i].kind == kind; }

    // Whether "name = ..." names the formula instead of being its equation.
    bool equals_gives_name() const {
        const std::string& name = tokens_[0].text;
        const Tokens rest = tokens_.subspan(2);
        if (is_at(2, Kind::at) || find_outside_brackets(rest, Kind::arrow) < rest.size()) return true;
        if (tokens_[1].text == "==" || names_.is_defined(name)) return false;
        const auto is_name = [&name](const Token& token) { return token.kind == Kind::word && token.text == name; };
        if (std::any_of(rest.begin(), rest.end(), is_name)) return false;
        if (is_usual_label(name)) return true;
        const bool in_program = terminated_ || find_outside_brackets(rest, Kind::equals) < rest.size();
        return in_program && names_.is_one_unknown_name(tokens_[0]);
    }

    // The end of "a, b, c".
    std::size_t end_of_name_list(std::size_t at) const {
        while (is_at(at, Kind::word) && is_at(at + 1, Kind::comma)) at += 2;
        return is_at(at, Kind::word) ? at + 1 : at;
    }

    // In f(u, v, w), those are the coordinates.
    void take_head(std::size_t list_begin, std::size_t list_end, std::size_t body) {
        std::vector<std::string> arguments;
        for (std::size_t i = list_begin; i < list_end; i += 2) {
            const std::string& word = tokens_[i].text;
            arguments.push_back(word.substr(0, word.size() - (word.ends_with('_') ? 1 : 0)));
        }
        if (arguments.size() <= 3 && std::all_of(arguments.begin(), arguments.end(), is_valid_name)) {
            names_.rename_coordinates(std::move(arguments));
        }
        tokens_ = tokens_.subspan(body);
    }

    // "@(x, y, z)", "lambda x, y, z:" or "(x, y, z) ->".
    bool take_lambda() {
        const bool is_matlab = is_at(0, Kind::at) && is_at(1, Kind::open);
        const std::size_t begin = is_matlab ? 2 : 1;
        const std::size_t end = end_of_name_list(begin);
        const bool is_python = is_at(0, Kind::word) && tokens_[0].text == "lambda" && is_at(end, Kind::colon);
        const bool has_arrow = is_at(0, Kind::open) && is_at(end, Kind::close) && is_at(end + 1, Kind::arrow);
        if (!(is_matlab && is_at(end, Kind::close)) && !is_python && !has_arrow) return false;
        take_head(begin, end, end + (has_arrow ? 2 : 1));
        return true;
    }

    bool take_brackets() {
        if (!is_bracketed(tokens_)) return false;
        tokens_ = tokens_.subspan(1, tokens_.size() - 2);
        ++removed_brackets_;
        if (tokens_.size() > 1 && is_at(1, Kind::open)) take_label();
        return true;
    }

    bool take_wrapper() {
        if (!is_at(0, Kind::word) || names_.is_defined(tokens_[0].text)) return false;
        const Builtin* builtin = find_builtin(tokens_[0].text);
        if (!builtin || !is_bracketed(tokens_.subspan(1))) return false;
        const Tokens inside = tokens_.subspan(2, tokens_.size() - 3);
        const std::size_t comma = find_outside_brackets(inside, Kind::comma);
        if (builtin->kind == Builtin::Kind::first_argument) {
            tokens_ = inside.first(comma);
        } else if (builtin->kind == Builtin::Kind::equation || builtin->kind == Builtin::Kind::identity) {
            if (builtin->kind == Builtin::Kind::equation && comma < inside.size()) inside[comma].kind = Kind::equals;
            tokens_ = inside;
        } else {
            return false;
        }
        ++removed_brackets_;
        return true;
    }

    Tokens tokens_;
    bool terminated_;
    Names& names_;
    int removed_brackets_ = 0;
};

Statement refusal(Token fault) {
    const TextSpan span = fault.span;
    return {{}, {std::move(fault), {.span = span}}};
}

}  // namespace

std::vector<Statement> read_statements(std::string_view text, const Environment& environment) {
    std::vector<Token> tokens = read_tokens(text);
    const std::vector<Line> lines = split_lines(tokens);
    if (lines.empty()) return {refusal({.kind = Kind::invalid, .text = "the formula is empty"})};

    Names names(environment);
    std::vector<Statement> statements;
    std::size_t tokens_left = max_tokens;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        Unwrapper unwrapper(lines[i], names);
        std::string local_name;
        if (i + 1 == lines.size()) {
            unwrapper.take_label();
        } else if (local_name = unwrapper.take_local_name(); local_name.empty()) {
            statements.push_back(refusal({.kind = Kind::invalid,
                                          .span = lines[i + 1].tokens.front().span,
                                          .text = "a second formula starts here: join it to the first with + or *, "
                                                  "or give it a surface of its own"}));
            break;
        }
        statements.push_back(unwrapper.finish(local_name, tokens_left));
        if (tokens_left == 0 && i + 1 < lines.size()) return {refusal(too_many_tokens(lines[i].tokens.back().span))};
        if (!local_name.empty()) names.add_local(local_name);
    }
    return statements;
}

}  // namespace zeroset::syntax
