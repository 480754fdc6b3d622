#include "app/algebra/syntax/parser.hpp"

#include <tuple>
#include <type_traits>
#include <utility>

#include "app/algebra/limits.hpp"
#include "app/algebra/syntax/builtins.hpp"
#include "app/algebra/syntax/coordinates.hpp"
#include "app/algebra/syntax/cursor.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;
using Gap = Token::Gap;
using Value = Quantity;

// Recursive descent, but only nesting and calls recurse. A function's statements are parsed anew for each call.
//
//     equation = either ["=" sum]                     sum = product {("+" | "-") product}
//     either = both {"or" both}                       product = factor {("*" | "/" | nothing) factor}
//     both = comparison {"and" comparison}            factor = {sign} primary ["^" {sign} primary]
//     comparison = {"not"} sum {("<" | ">") sum}
class Parser : Cursor {
public:
    Parser(const Source& source, const NamedValues& values, QuantityBuilder& builder)
        : Cursor(source),
          statements_(source.script.statements),
          values_(values),
          builder_(builder),
          locals_(statements_.size()) {}

    Parsed run(const std::vector<int>& wanted) {
        try {
            // In order, so that a long chain of definitions is no deep recursion.
            for (const int index : statements_needed_for(wanted, source_.script)) {
                if (statements_[index].owner < 0 && statements_[index].parameters < 0) local(index);
            }
        } catch (const FormulaError&) {
            throw;
        } catch (const InputError& error) {
            if (parsed_.unknown_fourth) throw FormulaError(*parsed_.unknown_fourth);
            refuse(operation_, error.cause());
        }
        for (const int index : wanted) parsed_.values.push_back(local(index));
        return std::move(parsed_);
    }

private:
    struct Local {
        std::optional<Value> value;
        bool is_being_read = false;
    };

    // The builder, for an operation on the tokens from `first` to the last one read, which get the blame if it fails.
    QuantityBuilder& blaming(const Token* first) {
        operation_ = joined(first->span, next_[-1].span);
        return builder_;
    }

    Value noting_degree(Value value) {
        const bool is_high = builder_.polynomials().written_degree(value.polynomial) > max_degree;
        if (parsed_.high_degree.length == 0 && is_high) parsed_.high_degree = operation_;
        return value;
    }

    void count_tokens(std::size_t count, TextSpan where) {
        tokens_read_ += count;
        if (tokens_read_ > 2 * max_tokens) refuse(where, "the functions call each other too often");
    }

    Value local(int index) {
        if (const std::optional<Value>& known = locals_[index].value) return *known;
        const Statement& statement = statements_[index];
        count_tokens(statement.tokens.size(), statement.tokens[0].span);
        const auto outside = std::tuple(first_, next_, depth_, within_bars_, has_compared_);
        first_ = next_ = statement.tokens.data();
        depth_ += statement.removed_brackets;
        within_bars_ = has_compared_ = false;
        const Value value = equation();
        std::tie(first_, next_, depth_, within_bars_, has_compared_) = outside;
        locals_[index].value = value;
        return value;
    }

    Value named_local(const Token* name) {
        const Statement& statement = statements_[name->local];
        const bool is_function = statement.parameters >= 0;
        if (is_function && next_->kind != Kind::open) refuse_argument_count(*name, statement);
        const std::vector<Value> given = is_function ? arguments(next_++) : std::vector<Value>{};
        if (const std::optional<Value>& known = locals_[name->local].value; known && !is_function) return *known;
        if (std::exchange(locals_[name->local].is_being_read, true)) refuse_name(*name, " refers to itself");
        descend(name);
        if (is_function) enter(*name, given);
        const Value value = local(name->local);
        --depth_;
        locals_[name->local].is_being_read = false;
        return value;
    }

    void enter(const Token& name, const std::vector<Value>& given) {
        const Statement& function = statements_[name.local];
        if (std::ssize(given) < function.required || std::ssize(given) > function.parameters)
            refuse_argument_count(name, function);
        count_tokens(function.end - name.local, name.span);
        for (int i = name.local; i < function.end; ++i) locals_[i].value.reset();
        for (std::size_t i = 0; i < given.size(); ++i) locals_[name.local + 1 + i].value = given[i];
        for (int i = name.local + 1 + function.parameters; i < function.end; ++i) {
            const Statement& own = statements_[i];
            if (own.owner == name.local && own.parameters < 0 && !own.tokens.empty()) local(i);
        }
    }

    Value equation() {
        Value value = either();
        if (accept(Kind::equals)) {
            const Value right = sum();
            value = blaming(first_).subtract(value, right);
        }
        if (next_->kind != Kind::end) refuse_follower();
        return value;
    }

    // After a condition, '|' and "||" do not start an absolute value.
    Value either() {
        const Token* first = next_;
        Value value = both();
        while (accept(Kind::either) || (value.is_condition && accept(Kind::bar))) {
            if (next_[-1].kind == Kind::bar && next_->gap == Gap::none) accept(Kind::bar);
            const Value other = both();
            value = blaming(first).either(value, other);
        }
        return value;
    }

    Value both() {
        const Token* first = next_;
        Value value = comparison();
        while (accept(Kind::both)) {
            const Value other = comparison();
            value = blaming(first).both(value, other);
        }
        return value;
    }

    Value comparison() {
        const Token* first = next_;
        bool negated = false;
        while (accept(Kind::negation)) negated = !negated;
        Value left = over(sum());
        Value value = left;
        for (bool is_first = true; next_->kind == Kind::less || next_->kind == Kind::greater; is_first = false) {
            const bool is_less = next_++->kind == Kind::less;
            has_compared_ = true;
            const Value right = sum();
            const Value link = is_less ? blaming(first).at_least(right, left) : blaming(first).at_least(left, right);
            value = is_first ? link : builder_.both(value, link);
            left = right;
        }
        return negated ? blaming(first).complement(value) : value;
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
            if (value.is_condition && next_->kind == Kind::bar) return value;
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

    bool is_coordinate(const Token& token) const {
        return token.kind == Kind::variable || (token.kind == Kind::local && statements_[token.local].is_parameter);
    }

    bool starts_juxtaposed_factor() const {
        const Token& before = next_[-1];
        if (next_->kind == Kind::number) {
            // Mathematica prints "3 2^(1/3)". Elsewhere such a number is often an exponent that lost its height.
            const bool spaced = next_->gap >= Gap::space;
            if (before.text != "}" && !(spaced && (before.text == "]" || next_[1].kind == Kind::caret)))
                refuse_number();
        } else if (is_coordinate(before) && next_->kind == Kind::open && next_->gap == Gap::none &&
                   next_[1].kind == Kind::number && next_[2].kind == Kind::close) {
            refuse(joined(before.span, next_[2].span),
                   "ambiguous: the coordinates are x, y and z; for a product, write *");
        }
        if (next_->kind != Kind::bar) return starts_operand();
        const bool is_or = has_compared_ && next_[1].kind == Kind::bar && next_[1].gap == Gap::none;
        return !within_bars_ && !is_or;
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
        if (token->kind == Kind::open) return bracketed(token, [this] { return either(); });
        if (token->kind == Kind::bar) return absolute_value(token);
        if (token->kind == Kind::builtin) return token->builtin->is_constant() ? constant(token) : call(token);
        return leaf(token);
    }

    Value leaf(const Token* token) {
        if (token->kind == Kind::number) return {blaming(token).polynomials().decimal(token->text)};
        if (token->kind == Kind::variable) return blaming(token).variable(token->text[0] - 'x');
        if (token->kind == Kind::unknown) return fourth_coordinate(*token);
        const Value value = token->kind == Kind::local ? named_local(token) : values_.at(token->text);
        operation_ = token->span;
        return noting_degree(value);
    }

    Value fourth_coordinate(const Token& name) {
        if (!names_fourth_coordinate(name.text, source_.script.fourth_coordinate)) {
            // A value would not help if the rest cannot be read.
            for (const Token* later = next_; later->kind != Kind::end; ++later) {
                if (later->kind == Kind::invalid) refuse(later->span, later->text);
            }
            throw unknown_name_error(name);
        }
        if (!parsed_.unknown_fourth) parsed_.unknown_fourth = unknown_name_error(name);
        return builder_.w();
    }

    // Reads up to the bracket that closes `open`.
    template <class Read>
    std::invoke_result_t<Read> bracketed(const Token* open, const Read& read) {
        descend(open);
        const bool was_within_bars = std::exchange(within_bars_, false);
        auto inside = read();
        if (next_->kind != Kind::close || next_->text[0] != closing_bracket(*open)) refuse_unclosed(open);
        ++next_;
        within_bars_ = was_within_bars;
        --depth_;
        return inside;
    }

    std::vector<Value> arguments(const Token* open) {
        return bracketed(open, [this] {
            std::vector<Value> values;
            if (next_->kind != Kind::close) values.push_back(either());
            while (accept(Kind::comma)) values.push_back(either());
            return values;
        });
    }

    std::vector<Value> listed_arguments(const Token* open) {
        return bracketed(open, [this] { return next_->kind == Kind::open ? arguments(next_++) : std::vector{sum()}; });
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

    Value constant(const Token* name) { return evaluate(*name->builtin, {}, blaming(name)); }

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
        std::vector<Value> values;
        if (builtin.kind == Builtin::Kind::equation) refuse(name->span, "an equation must be the whole formula");
        if (builtin.takes_two_bracketed() || builtin.takes_list()) {
            if (next_->kind != Kind::open) refuse(name->span, "this function needs two arguments in brackets");
            values = builtin.kind == Builtin::Kind::norm ? listed_arguments(next_++) : arguments(next_++);
            if (builtin.takes_list() ? values.empty() : values.size() != 2) {
                refuse(joined(name->span, next_[-1].span), "this function takes two arguments");
            }
        } else if (builtin.kind == Builtin::Kind::latex_fraction ||
                   builtin.kind == Builtin::Kind::chebyshev_subscript) {
            values = {argument(name), argument(name)};
        } else if (builtin.kind == Builtin::Kind::latex_root) {
            const Value order = next_->text == "[" ? primary() : blaming(name).constant(2);
            const bool bare = next_->kind != Kind::open;
            values = {argument(name), order};
            if (bare) require_clear_end(name, values[0]);
        } else {
            return call_with_one(name);
        }
        return noting_degree(evaluate(builtin, values, blaming(name)));
    }

    // Whether "√x²" and "√xy" reach past the x is anyone's guess.
    void require_clear_end(const Token* name, Value argument) const {
        if (builder_.is_constant(argument) || (next_->kind != Kind::caret && !starts_operand())) return;
        refuse(joined(name->span, next_->span), "ambiguous: put the function's argument in brackets");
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
        const Value value = evaluate(builtin, {&given, 1}, blaming(name));
        if (bare) require_clear_end(name, given);
        const bool may_go_on = next_->kind == Kind::divide || next_->kind == Kind::caret ||
                               (starts_operand() && !is_coordinate(*next_) && next_->kind != Kind::open &&
                                !(next_->builtin && !next_->builtin->is_constant()));
        if (bare && may_go_on && !builtin.is_square_root()) {
            refuse(joined(name->span, next_->span), "ambiguous: put the function's argument in brackets");
        }
        return has_exponent ? builder_.power(value, order) : value;
    }

    const std::vector<Statement>& statements_;
    const NamedValues& values_;
    QuantityBuilder& builder_;
    std::vector<Local> locals_;
    bool within_bars_ = false;
    bool has_compared_ = false;
    std::size_t tokens_read_ = 0;
    TextSpan operation_;
    Parsed parsed_;
};

}  // namespace

Parsed parse(const Source& source, const std::vector<int>& wanted, const NamedValues& values,
             QuantityBuilder& builder) {
    return Parser(source, values, builder).run(wanted);
}

}  // namespace zeroset::syntax
