#include "app/algebra/syntax/parser.hpp"

#include <utility>

#include "app/algebra/limits.hpp"
#include "app/algebra/syntax/builtins.hpp"
#include "app/algebra/syntax/names.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;
using Gap = Token::Gap;
using Value = ExpressionBuilder::Value;

// Recursive descent, but only nesting recurses. Messages are put together in the refuse functions, which keeps the
// frames of the others small.
//
//     equation = sum ["=" sum]            product = factor {("*" | "/" | nothing) factor}
//     sum = product {("+" | "-") product}   factor = {sign} primary ["^" {sign} primary]
class Parser {
public:
    Parser(const Source& source, const NamedValues& values, ExpressionBuilder& builder)
        : source_(source), values_(values), builder_(builder) {}

    Parsed run() {
        Value value;
        for (const Statement& statement : source_.statements) {
            next_ = statement.tokens.data();
            depth_ = statement.removed_brackets;
            try {
                value = equation();
            } catch (const FormulaError&) {
                throw;
            } catch (const InputError& error) {
                refuse(operation_, error.cause());
            }
            locals_[statement.local_name] = value;
        }
        return {value, high_degree_};
    }

private:
    bool accept(Kind kind) {
        if (next_->kind != kind) return false;
        ++next_;
        return true;
    }

    // The builder, for an operation on the tokens from `first` to the last one read, which get the blame if it fails.
    ExpressionBuilder& blaming(const Token* first) {
        operation_ = joined(first->span, next_[-1].span);
        return builder_;
    }

    Value noting_degree(Value value) {
        if (high_degree_.length == 0 && builder_.written_degree(value) > max_degree) high_degree_ = operation_;
        return value;
    }

    Value equation() {
        const Token* first = next_;
        Value value = over(sum());
        if (accept(Kind::equals)) {
            const Value right = sum();
            value = blaming(first).subtract(value, right);
        }
        if (next_->kind != Kind::end) refuse_follower();
        return value;
    }

    Value over(Value numerator) {
        if (!accept(Kind::over)) return numerator;
        const Token* first = next_;
        const Value denominator = sum();
        return blaming(first).divide(numerator, denominator);
    }

    Value sum() {
        Value value = product();
        while (next_->kind == Kind::plus || next_->kind == Kind::minus) {
            const Token* sign = next_++;
            const Value term = product();
            value = sign->kind == Kind::plus ? blaming(sign).add(value, term) : blaming(sign).subtract(value, term);
        }
        return value;
    }

    Value product() {
        const Token* first = next_;
        Value value = factor();
        for (;;) {
            if (accept(Kind::divide)) {
                const Token* divisor_start = next_;
                const Value divisor = factor();
                value = blaming(divisor_start).divide(value, divisor);
                if (next_->gap == Gap::same_word) refuse(next_->span, "ambiguous: write p/(a*b) or (p/a)*b");
            } else if (accept(Kind::times) || starts_juxtaposed_factor()) {
                const Value right = factor();
                value = noting_degree(blaming(first).multiply(value, right));
            } else {
                return value;
            }
        }
    }

    bool starts_operand() const {
        const Kind kind = next_->kind;
        return kind == Kind::number || kind == Kind::variable || kind == Kind::defined || kind == Kind::local ||
               kind == Kind::unknown || kind == Kind::builtin || kind == Kind::open;
    }

    bool starts_juxtaposed_factor() const {
        const Token& before = next_[-1];
        if (next_->kind == Kind::number) {
            // Mathematica prints "3 2^(1/3)". Elsewhere such a number is often an exponent that lost its height.
            const bool spaced = next_->gap >= Gap::space;
            if (before.text != "}" && !(spaced && (before.text == "]" || next_[1].kind == Kind::caret)))
                refuse_number();
        } else if (before.kind == Kind::variable && next_->kind == Kind::open && next_->gap == Gap::none &&
                   next_[1].kind == Kind::number && next_[2].kind == Kind::close) {
            refuse(joined(before.span, next_[2].span),
                   "ambiguous: the coordinates are x, y and z; for a product, write *");
        }
        return starts_operand() || (next_->kind == Kind::bar && !within_bars_);
    }

    bool signs_negate() {
        bool negative = false;
        for (; next_->kind == Kind::plus || next_->kind == Kind::minus; ++next_) {
            if (next_->kind == Kind::minus) negative = !negative;
        }
        return negative;
    }

    Value factor() {
        const bool negative = signs_negate();
        const Token* first = next_;
        Value value = primary();
        if (accept(Kind::caret)) {
            const Value order = signed_primary();
            if (next_->kind == Kind::caret)
                refuse(joined(first->span, next_->span), "ambiguous: write (a^b)^c or a^(b^c)");
            value = noting_degree(blaming(first).power(value, order));
        }
        return negative ? blaming(first).negate(value) : value;
    }

    Value signed_primary() {
        const bool negative = signs_negate();
        const Token* first = next_;
        const Value value = primary();
        return negative ? blaming(first).negate(value) : value;
    }

    Value primary() {
        if (!starts_operand() && next_->kind != Kind::bar) refuse_missing_operand();
        const Token* token = next_++;
        if (token->kind == Kind::open) return bracketed(token, 1).first;
        if (token->kind == Kind::bar) return absolute_value(token);
        if (token->kind == Kind::builtin) return token->builtin->is_constant() ? constant(token) : call(token);
        return leaf(token);
    }

    Value leaf(const Token* token) {
        if (token->kind == Kind::number) return blaming(token).decimal(token->text);
        if (token->kind == Kind::variable) return blaming(token).variable(token->text[0] - 'x');
        if (token->kind == Kind::unknown) refuse_unknown(*token);
        operation_ = token->span;
        return noting_degree((token->kind == Kind::local ? locals_ : values_).at(token->text));
    }

    void descend(const Token* token) {
        if (++depth_ > max_nesting) refuse_nesting(token);
    }

    // One or two sums, up to the bracket that closes `open`.
    std::pair<Value, Value> bracketed(const Token* open, int count) {
        descend(open);
        const bool was_within_bars = std::exchange(within_bars_, false);
        std::pair<Value, Value> values(over(sum()), Value());
        if (count == 2) {
            if (!accept(Kind::comma)) refuse(joined(open->span, next_->span), "this function takes two arguments");
            values.second = sum();
        }
        if (next_->kind != Kind::close || next_->text[0] != closing_bracket(*open)) refuse_unclosed(open);
        ++next_;
        within_bars_ = was_within_bars;
        --depth_;
        return values;
    }

    Value absolute_value(const Token* bar) {
        descend(bar);
        const bool was_within_bars = std::exchange(within_bars_, true);
        const Value value = sum();
        if (!accept(Kind::bar)) refuse_unclosed(bar);
        within_bars_ = was_within_bars;
        --depth_;
        return blaming(bar).apply(Function::abs, value);
    }

    Value constant(const Token* name) { return evaluate(*name->builtin, {}, {}, blaming(name)); }

    // An argument in brackets, or a single number or name without them.
    Value argument(const Token* name) {
        if (next_->kind == Kind::open) return primary();
        descend(name);
        const Value value = primary();
        --depth_;
        return value;
    }

    Value call(const Token* name) {
        const Builtin& builtin = *name->builtin;
        std::pair<Value, Value> values;
        if (builtin.kind == Builtin::Kind::equation) refuse(name->span, "an equation must be the whole formula");
        if (builtin.takes_two_bracketed()) {
            if (next_->kind != Kind::open) refuse(name->span, "this function needs two arguments in brackets");
            values = bracketed(next_++, 2);
        } else if (builtin.kind == Builtin::Kind::latex_fraction ||
                   builtin.kind == Builtin::Kind::chebyshev_subscript) {
            values.first = argument(name);
            values.second = argument(name);
        } else if (builtin.kind == Builtin::Kind::latex_root) {
            values.second = next_->text == "[" ? primary() : blaming(name).constant(2);
            values.first = argument(name);
        } else {
            return call_with_one(name);
        }
        return noting_degree(evaluate(builtin, values.first, values.second, blaming(name)));
    }

    // Also "cos^2(a)" and "cos a".
    Value call_with_one(const Token* name) {
        const Builtin& builtin = *name->builtin;
        const bool has_exponent = accept(Kind::caret);
        if (has_exponent &&
            (next_->kind == Kind::minus || (next_->kind == Kind::open && next_[1].kind == Kind::minus))) {
            refuse(name->span, "ambiguous: for the inverse write asin, acos or atan, for the reciprocal 1/f(a)");
        }
        const Value order = has_exponent ? argument(name) : Value();
        const bool bare = next_->kind != Kind::open;
        const Value given = argument(name);
        const Value value = evaluate(builtin, given, {}, blaming(name));
        const bool may_go_on = next_->kind == Kind::divide || next_->kind == Kind::caret ||
                               (starts_operand() && next_->kind != Kind::variable && next_->kind != Kind::open &&
                                !(next_->builtin && !next_->builtin->is_constant()));
        if (bare && may_go_on && !builtin.is_square_root()) {
            refuse(joined(name->span, next_->span), "ambiguous: put the function's argument in brackets");
        }
        return has_exponent ? builder_.power(value, order) : value;
    }

    [[noreturn]] void refuse(TextSpan span, std::string_view cause) const {
        throw FormulaError(std::string(cause), source_.text, {span, source_.definition});
    }

    [[noreturn]] void refuse_unknown(const Token& name) const {
        std::string cause = unknown_name_cause(name.text);
        if (&name == source_.statements.back().tokens.data() && next_->kind == Kind::equals) {
            cause += "; if it only names the formula, write := after it";
        }
        throw FormulaError(cause, source_.text, {name.span, source_.definition, name.text});
    }

    [[noreturn]] void refuse_nesting(const Token* token) const {
        refuse(token->span, "the formula is nested more than " + std::to_string(max_nesting) + " deep");
    }

    [[noreturn]] void refuse_number() const {
        const TextSpan span = joined(next_[-1].span, next_->span);
        if (next_[-1].kind == Kind::number)
            refuse(span, "two numbers in a row: join them, or write + or * between them");
        const std::string number = next_->text.substr(0, 20);
        refuse(span, "ambiguous: write ^" + number + " for a power or *" + number + " for a product");
    }

    [[noreturn]] void refuse_missing_operand() const {
        if (next_->kind == Kind::invalid) refuse(next_->span, next_->text);
        refuse(next_->span, next_->kind == Kind::end
                                ? "the formula ends too early: a number, a name or a bracket must follow"
                                : "expected a number, a name or an opening bracket");
    }

    [[noreturn]] void refuse_unclosed(const Token* open) const {
        if (next_->kind == Kind::end) refuse(open->span, "this '" + open->text + "' is never closed");
        if (next_->kind == Kind::close)
            refuse(next_->span, "this '" + next_->text + "' does not match '" + open->text + "'");
        if (next_->kind == Kind::equals) refuse(next_->span, "'=' cannot stand within brackets");
        refuse_follower();
    }

    // For a token that cannot follow a complete operand.
    [[noreturn]] void refuse_follower() const {
        const Token& token = *next_;
        if (token.kind == Kind::invalid) refuse(token.span, token.text);
        if (token.kind == Kind::close) refuse(token.span, "this '" + token.text + "' closes no bracket");
        if (token.kind == Kind::equals) refuse(token.span, "a formula has at most one '='");
        if (token.kind == Kind::comma && next_[-1].kind == Kind::number && next_[1].kind == Kind::number) {
            const std::string whole = next_[-1].text.substr(0, 20);
            const std::string rest = next_[1].text.substr(0, 20);
            refuse(joined(next_[-1].span, next_[1].span), "ambiguous: write " + whole + "." + rest +
                                                              " for a decimal, or " + whole + rest +
                                                              " for a whole number");
        }
        refuse(token.span,
               "unexpected '" + std::string(source_.text.substr(token.span.offset, token.span.length)) + "'");
    }

    const Source& source_;
    const NamedValues& values_;
    ExpressionBuilder& builder_;
    NamedValues locals_;
    const Token* next_ = nullptr;
    int depth_ = 0;
    bool within_bars_ = false;
    TextSpan operation_;
    TextSpan high_degree_;
};

}  // namespace

Parsed parse(const Source& source, const NamedValues& values, ExpressionBuilder& builder) {
    return Parser(source, values, builder).run();
}

}  // namespace zeroset::syntax
