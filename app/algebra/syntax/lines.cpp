#include "app/algebra/syntax/lines.hpp"

#include <algorithm>

#include "app/algebra/syntax/builtins.hpp"
#include "app/algebra/syntax/commands.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;
using Gap = Token::Gap;

constexpr std::size_t longest_target = 200;

// "a, b, c", with or without brackets.
bool is_name_list(Tokens tokens) {
    if (is_bracketed(tokens)) tokens = inside(tokens);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].kind != (i % 2 == 0 ? Kind::word : Kind::comma)) return false;
    }
    return tokens.size() >= 3 && tokens.size() % 2 == 1;
}

// R's "a <- 1", and "a += 1".
bool has_double_sign(Tokens line) {
    if (line.size() < 4 || line[2].gap != Gap::none) return false;
    if (is_at(line, 1, "<")) return line[2].kind == Kind::minus;
    return is_any(line[1], {Kind::plus, Kind::minus, Kind::times, Kind::divide}) && is_at(line, 2, "=");
}

// Also "r" in "rx".
bool uses(const Token& word, std::string_view name) {
    return word.kind == Kind::word && word.text.starts_with(name) &&
           word.text.find_first_not_of("xyz", name.size()) == std::string::npos;
}

class LineScanner {
public:
    LineScanner(Tokens tokens, const IsDefined& is_defined)
        : tokens_(tokens), is_defined_(is_defined), assignment_(as_assignment(tokens, is_defined)) {}

    // The place after the statement, and whether a terminator stands there.
    std::pair<std::size_t, bool> find_end() {
        int depth = 0;
        int procedures = 0;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const bool is_end = depth == 0 && (is_at(tokens_, i, "end") || is_at(tokens_, i, "endfunction"));
            if (depth == 0 && procedures == 0 && i > 0) {
                if (terminates(i)) return {i, true};
                if (is_end ? !is_defined_(tokens_[i].text) : breaks_before(i)) return {i, false};
            }
            if (is_at(tokens_, i, "proc") && is_at(tokens_, i + 1, Kind::open)) ++procedures;
            if (is_end && procedures > 0) --procedures;
            depth += depth_change(tokens_[i]);
            note(i);
        }
        return {tokens_.size(), false};
    }

private:
    void note(std::size_t i) {
        const Token& token = tokens_[i];
        if (token.kind != Kind::word) return;
        has_lambda_ = has_lambda_ || token.text == "lambda";
        if (assignment_ && is_number_ && &token >= assignment_->value.data())
            is_number_ = find_builtin(token.text) != nullptr;
    }

    // Maxima also ends a statement with '$', and Maple with ':'.
    bool terminates(std::size_t i) const {
        const Token& token = tokens_[i];
        if (token.kind == Kind::semicolon) return true;
        if (!ends_operand(tokens_[i - 1])) return false;
        if (token.text == "$" && token.kind == Kind::quote)
            return token.gap == Gap::none && tokens_[0].kind != Kind::quote;
        if (token.kind != Kind::colon || has_lambda_) return false;
        return assignment_ ? assignment_->sign[0].kind == Kind::assign
                           : (is_command(0) || is_at(tokens_, 0, "alias")) && tokens_[i - 1].kind == Kind::close;
    }

    bool is_command(std::size_t i) const {
        return is_at(tokens_, i, Kind::word) && find_command(tokens_[i].text) != Command::unknown &&
               !is_defined_(tokens_[i].text);
    }

    // A line break ends a statement unless an operator or a pair of brackets reaches across it, or the line is wrapped.
    // Even then it does if one of the two lines shows that it is a statement of its own.
    bool breaks_before(std::size_t i) {
        const Token& before = tokens_[i - 1];
        const Token& after = tokens_[i];
        if (after.gap != Gap::line && !after.starts_line) return false;
        if (!ends_operand(before) && before.kind != Kind::colon) return false;
        if (i == 1 && is_at(tokens_, i, "{") && is_command(0)) return false;
        const bool starts_operand = is_any(after, {Kind::number, Kind::word, Kind::open, Kind::at});
        if (after.gap == Gap::line && starts_operand && !(before.kind == Kind::close && after.kind == Kind::open))
            return true;
        if (!starts_operand && !is_any(after, {Kind::minus, Kind::bar})) return false;
        return starts_statement(i) || follows_definition(i);
    }

    bool starts_statement(std::size_t i) const {
        if (is_command(i) || (is_at(tokens_, i + 1, ".") && is_at(tokens_, i + 2, Kind::word))) return true;
        const std::optional<Assignment> next = as_assignment(tokens_.subspan(i), is_defined_);
        // Without a value on its line, "b:" is the end of a statement of Maple's.
        if (next && next->sign[0].kind == Kind::colon) return !next->value.empty() && !next->value[0].starts_line;
        const auto is_comma = [](const Token& token) { return token.kind == Kind::comma; };
        return next && (next->is_certain || next->sign.size() > 1 || std::ranges::any_of(next->target, is_comma));
    }

    bool follows_definition(std::size_t i) {
        if (!assignment_ || &tokens_[i] <= assignment_->value.data()) return false;
        if (is_name_list(assignment_->target)) return true;
        const std::string& name = assignment_->target[0].text;
        if (!is_valid_name(name) || is_defined_(name)) return false;
        const bool may_be_label = is_usual_label(name) || (assignment_->is_certain && tokens_[i].gap != Gap::line);
        if (is_number_ && !may_be_label && tokens_[i].kind != Kind::minus) return true;

        // Whether the next line uses the name, with the lines that an operator joins to it.
        int depth = 0;
        for (searched_ = std::max(searched_, i); searched_ < tokens_.size(); ++searched_) {
            const Token& token = tokens_[searched_];
            const bool starts_anew = searched_ > i && token.starts_line && ends_operand(tokens_[searched_ - 1]) &&
                                     is_any(token, {Kind::number, Kind::word, Kind::open});
            if (depth == 0 && (starts_anew || token.kind == Kind::semicolon)) break;
            if (uses(token, name)) return true;
            depth += depth_change(token);
        }
        return false;
    }

    Tokens tokens_;
    const IsDefined& is_defined_;
    std::optional<Assignment> assignment_;
    std::size_t searched_ = 0;
    bool is_number_ = true;  // The assignment's value so far.
    bool has_lambda_ = false;
};

}  // namespace

bool skip_to_statement(Tokens& rest) {
    std::size_t start = 0;
    for (std::size_t i = 0; i < rest.size(); ++i) {
        if (!is_any(rest[i], {Kind::semicolon, Kind::quote, Kind::comma, Kind::colon, Kind::range})) {
            rest = rest.subspan(start);
            return true;
        }
        if (rest[i].kind == Kind::semicolon) start = i + 1;
    }
    rest = {};
    return false;
}

Line take_line(Tokens& rest, const IsDefined& is_defined) {
    const auto [end, terminated] = LineScanner(rest, is_defined).find_end();
    const Line line{trimmed(rest.first(end)), terminated};
    rest = rest.subspan(terminated ? end + 1 : end);
    return line;
}

std::optional<Assignment> as_assignment(Tokens line, const IsDefined& is_defined) {
    bool has_type = false;
    const bool is_ideal = is_at(line, 0, "ideal");
    while (is_at(line, 0, Kind::word) && is_at(line, 1, Kind::word) && is_type(line[0].text) &&
           !is_defined(line[0].text)) {
        line = line.subspan(1);
        has_type = true;
    }
    const bool starts_with_name = is_at(line, 0, Kind::word);
    if (starts_with_name && has_double_sign(line))
        return Assignment{line.first(1), line.subspan(1, 2), line.subspan(3)};

    const Tokens start = line.first(std::min(line.size(), longest_target));
    std::size_t sign = std::min(find_outside_brackets(start, Kind::equals), find_outside_brackets(start, Kind::assign));
    if (is_at(line, 1, Kind::colon)) sign = 1;
    if (sign == start.size()) return std::nullopt;
    const Tokens target = line.first(sign);
    const bool is_head = starts_with_name && (sign == 1 || is_bracketed(target.subspan(1)));
    if (!is_head && !is_name_list(target)) return std::nullopt;
    return Assignment{target, line.subspan(sign, 1), line.subspan(sign + 1),
                      has_type || line[sign].kind != Kind::equals, has_type && is_ideal};
}

}  // namespace zeroset::syntax
