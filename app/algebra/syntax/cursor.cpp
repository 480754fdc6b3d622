#include "app/algebra/syntax/cursor.hpp"

#include "app/algebra/limits.hpp"
#include "app/algebra/syntax/names.hpp"

namespace zeroset::syntax {

using Kind = Token::Kind;

bool Cursor::starts_operand() const {
    return is_any(*next_,
                  {Kind::number, Kind::variable, Kind::defined, Kind::local, Kind::unknown, Kind::builtin, Kind::open});
}

void Cursor::descend(const Token* token) {
    if (++depth_ > max_nesting)
        refuse(token->span, "the formula is nested more than " + std::to_string(max_nesting) + " deep");
}

std::string Cursor::text_of(const Token& token) const {
    constexpr std::size_t longest_quote = 60;
    return token.span.length > longest_quote ? "..."
                                             : std::string(source_.text.substr(token.span.offset, token.span.length));
}

FormulaError Cursor::unknown_name_error(const Token& name) const {
    std::string cause = unknown_name_cause(name.text);
    if (&name == first_ && next_->kind == Kind::equals) cause += "; if it only names the formula, write := after it";
    if (name.text == "e" && next_->kind == Kind::caret) cause += ". zeroset draws algebraic surfaces, so not e^x";
    return {cause, source_.text, {name.span, source_.definition, name.text}};
}

void Cursor::refuse(TextSpan span, std::string_view cause) const {
    throw FormulaError(std::string(cause), source_.text, {span, source_.definition});
}

void Cursor::refuse_name(const Token& name, std::string_view cause) const {
    refuse(name.span, (name.text.empty() ? "this function" : quoted(name)) + std::string(cause));
}

void Cursor::refuse_argument_count(const Token& name, const Statement& function) const {
    refuse_name(name, " takes " + std::to_string(function.parameters) +
                          (function.parameters == 1 ? " argument" : " arguments"));
}

void Cursor::refuse_number() const {
    const TextSpan span = joined(next_[-1].span, next_->span);
    if (next_[-1].kind == Kind::number) refuse(span, "two numbers in a row: join them, or write + or * between them");
    const std::string number = next_->text.substr(0, 20);
    refuse(span, "ambiguous: write ^" + number + " for a power or *" + number + " for a product");
}

void Cursor::refuse_missing_operand() const {
    if (next_->kind == Kind::invalid) refuse(next_->span, next_->text);
    refuse(next_->span, next_->kind == Kind::end
                            ? "the formula ends too early: a number, a name or a bracket must follow"
                            : "expected a number, a name or an opening bracket");
}

void Cursor::refuse_unclosed(const Token* open) const {
    if (next_->kind == Kind::end) refuse(open->span, "this '" + open->text + "' is never closed");
    if (next_->kind == Kind::close)
        refuse(next_->span, "this '" + next_->text + "' does not match '" + open->text + "'");
    if (next_->kind == Kind::equals) refuse(next_->span, "'=' cannot stand within brackets");
    refuse_follower();
}

void Cursor::refuse_follower() const {
    const Token& token = *next_;
    if (token.kind == Kind::invalid) refuse(token.span, token.text);
    if (token.kind == Kind::close) refuse(token.span, "this '" + token.text + "' closes no bracket");
    if (token.kind == Kind::equals) refuse(token.span, "a formula has at most one '='");
    if (token.text == "." && next_[1].kind != Kind::end && next_[1].kind != Kind::number) {
        refuse(joined(token.span, next_[1].span), "cannot read '." + text_of(next_[1]) + "'");
    }
    if (token.kind == Kind::comma && next_[-1].kind == Kind::number && next_[1].kind == Kind::number) {
        const std::string whole = next_[-1].text.substr(0, 20);
        const std::string rest = next_[1].text.substr(0, 20);
        refuse(joined(next_[-1].span, next_[1].span),
               "ambiguous: write " + whole + "." + rest + " for a decimal, or " + whole + rest + " for a whole number");
    }
    refuse(token.span, "unexpected '" + text_of(token) + "'");
}

}  // namespace zeroset::syntax
