#pragma once

#include <string>
#include <string_view>

#include "app/algebra/syntax/parser.hpp"

namespace zeroset::syntax {

// The parser's place among the tokens, and what it says when it cannot go on. With the messages put together here,
// the frames of its recursion stay small.
class Cursor {
protected:
    explicit Cursor(const Source& source) : source_(source) {}

    bool accept(Token::Kind kind) {
        if (next_->kind != kind) return false;
        ++next_;
        return true;
    }
    bool starts_operand() const;
    void descend(const Token* token);

    FormulaError unknown_name_error(const Token& name) const;
    [[noreturn]] void refuse(TextSpan span, std::string_view cause) const;
    [[noreturn]] void refuse_name(const Token& name, std::string_view cause) const;  // The cause follows the name.
    [[noreturn]] void refuse_argument_count(const Token& name, const Statement& function) const;
    [[noreturn]] void refuse_number() const;
    [[noreturn]] void refuse_missing_operand() const;
    [[noreturn]] void refuse_unclosed(const Token* open) const;
    [[noreturn]] void refuse_follower() const;  // For a token that cannot follow a complete operand.

    std::string text_of(const Token& token) const;

    const Source& source_;
    const Token* first_ = nullptr;  // Of the statement.
    const Token* next_ = nullptr;
    int depth_ = 0;
};

}  // namespace zeroset::syntax
