#include "app/formats/pic/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <limits>

#include "app/algebra/limits.hpp"
#include "app/formats/pic/canvas.hpp"
#include "app/formats/pic/lexer.hpp"

namespace zeroset {
namespace pic {
namespace {

using Kind = Token::Kind;
using Type = Value::Type;
using Role = Variable::Role;

constexpr long max_jumps = 1'000'000;
constexpr std::size_t max_variables = 200'000;
constexpr double max_seconds = 2;

// Of this thread's work, so that a busy machine does not get a good script refused.
double processor_seconds() {
    timespec now{};
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0)
        throw std::runtime_error("cannot read the processor's clock");
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

const std::map<std::string_view, Type> type_names{
    {"int", Type::integer}, {"double", Type::real},  {"string", Type::string},
    {"poly", Type::poly},   {"polyxyz", Type::poly}, {"monxyz", Type::poly},
};

// How tightly a binary operator binds, or 0. All of them group from the left, and a sign binds tighter still.
int precedence(std::string_view symbol) {
    if (symbol == "&&" || symbol == "||") return 1;
    if (symbol == "==" || symbol == "!=" || symbol[0] == '<' || symbol[0] == '>') return 2;
    if (symbol == "+" || symbol == "-") return 3;
    if (symbol == "*" || symbol == "/" || symbol == "%") return 4;
    return symbol == "^" ? 5 : 0;
}

// Runs a script straight from its tokens. Errors are thrown without a place, which is then that of `blamed_`.
class Interpreter {
public:
    Interpreter(std::string_view script, const std::string& name, Canvas::Wanted wanted)
        : script_(script),
          index_(script, name),
          tokens_(split_into_tokens(script, index_)),
          variables_(built_in_variables(arithmetic_)),
          canvas_(variables_, arithmetic_, index_, wanted) {}

    Canvas& run() {
        try {
            find_labels();
            while (peek().kind != Kind::end) run_statement();
        } catch (const InputError& error) {
            throw InputError(error.cause(), index_.place(blamed_));
        }
        return canvas_;
    }

private:
    std::string_view text(const Token& token) const { return script_.substr(token.offset, token.length); }
    const Token& peek() const { return tokens_[next_]; }

    const Token& take() {
        blamed_ = peek().offset;
        return peek().kind == Kind::end ? peek() : tokens_[next_++];
    }

    bool accept(std::string_view word) {
        const bool present = text(peek()) == word;
        next_ += present ? 1 : 0;
        return present;
    }

    [[noreturn]] void refuse(const Token& token, std::string_view expected) {
        blamed_ = token.offset;
        const std::string found = token.kind == Kind::end ? "the end of the script" : in_quotes(text(token));
        throw InputError(fmt::format("expected {}, not {}", expected, found));
    }

    void expect(std::string_view word) {
        if (!accept(word)) refuse(peek(), in_quotes(word));
    }

    std::string_view take_name(std::string_view expected) {
        if (peek().kind != Kind::name) refuse(peek(), expected);
        return text(take());
    }

    void find_labels() {
        for (std::size_t i = 1; i < tokens_.size(); ++i) {
            if (text(tokens_[i]) != ":" || tokens_[i - 1].kind != Kind::name) continue;
            blamed_ = tokens_[i - 1].offset;
            if (!labels_.emplace(text(tokens_[i - 1]), i + 1).second) throw InputError("this label is used twice");
        }
    }

    // The clock starts at the first step whose cost is not in step with the script's length.
    void watch_clock() {
        const double now = processor_seconds();
        if (!deadline_) deadline_ = now + max_seconds;
        if (now > *deadline_) throw InputError("the script runs too long; is there an endless loop?");
    }

    Variable& variable(std::string_view name) {
        const auto found = variables_.find(name == "surface_n" ? "surf_nr" : name);
        if (found != variables_.end()) return found->second;
        std::vector<std::string> names;
        for (const auto& entry : variables_) names.push_back(entry.first);
        throw InputError(fmt::format("{} is not declared{}", in_quotes(name), spelling_hint(name, names)));
    }

    Value read_integer(const Token& token) {
        const std::optional<double> exact = parse_number(text(token));
        if (exact && *exact <= std::numeric_limits<int>::max()) return integer(static_cast<int>(*exact));
        canvas_.warn("this int wraps around at 32 bits, as in surf; write it with a point to keep its value",
                     token.offset);
        unsigned wrapped = 0;
        for (const char digit : text(token)) wrapped = 10 * wrapped + (digit - '0');
        return integer(wrapped);
    }

    Value read_call(const Token& name, int depth) {
        std::vector<Value> arguments;
        do {
            arguments.push_back(read_expression(depth));
        } while (arguments.size() < 4 && accept(","));
        expect(")");
        blamed_ = name.offset;
        if (arguments.front().type == Type::poly) watch_clock();
        return arithmetic_.call(text(name), arguments);
    }

    Value read_simple_operand(const Token& token) {
        if (token.kind == Kind::name) return variable(text(token)).value;
        if (token.kind == Kind::integer) return read_integer(token);
        if (token.kind == Kind::real)
            return real(parse_number(text(token)).value_or(std::numeric_limits<double>::infinity()));
        if (token.kind != Kind::string) refuse(token, "a value");
        return {.type = Type::string, .text = std::string(text(token).substr(1, token.length - 2))};
    }

    Value read_operand(int depth) {
        bool negative = false;
        while (text(peek()) == "-" || text(peek()) == "+") negative ^= text(take()) == "-";
        const Token& token = take();
        const bool opens = text(token) == "(" || (token.kind == Kind::name && accept("("));
        if (opens && depth == max_nesting)
            throw InputError(fmt::format("brackets may nest at most {} deep", max_nesting));
        const Value value = !opens                     ? read_simple_operand(token)
                            : token.kind == Kind::name ? read_call(token, depth + 1)
                                                       : read_expression(depth + 1);
        if (text(token) == "(") expect(")");
        return negative ? arithmetic_.negate(value) : value;
    }

    Value read_expression(int depth = 0, int loosest = 1) {
        Value value = read_operand(depth);
        while (peek().kind == Kind::symbol && precedence(text(peek())) >= loosest) {
            const Token& operation = take();
            const Value right = read_expression(depth, precedence(text(operation)) + 1);
            blamed_ = operation.offset;
            if (value.poly.turn != glm::dmat3{1} || right.poly.turn != glm::dmat3{1}) watch_clock();
            value = arithmetic_.combine(text(operation), value, right);
        }
        return value;
    }

    void assign(Variable& target) {
        if (target.role == Role::constant) throw InputError("this is a constant, and cannot be set");
        const std::size_t at = peek().offset;
        const Value value = read_expression();
        blamed_ = at;
        target.value = arithmetic_.convert(value, target.value.type);
        target.assigned_at = at;
        string_bytes_ += value.text.size();
        if (string_bytes_ > 16 * max_file_bytes)
            throw InputError("the script runs too long; is there an endless loop?");
    }

    void declare(Type type) {
        const std::string name(take_name("a name"));
        const auto old = variables_.find(name);
        if (old != variables_.end() && old->second.role != Role::idle)
            throw InputError(in_quotes(name) + " is already declared");
        if (variables_.size() == max_variables) throw InputError("the script declares too many variables");
        Variable& declared = variables_[name] = {{type}, Role::declared};
        if (accept("=")) assign(declared);
    }

    void jump_if(bool condition) {
        const std::string_view name = take_name("a label");
        const auto label = labels_.find(name);
        if (label == labels_.end()) throw InputError("there is no label " + in_quotes(name));
        expect(";");
        if (!condition) return;
        if (++jumps_ > max_jumps)
            throw InputError(fmt::format("the script jumps over {} times; is there an endless loop?", max_jumps));
        watch_clock();
        next_ = label->second;
    }

    bool read_condition() {
        expect("(");
        const bool holds = arithmetic_.convert(read_expression(), Type::integer).number != 0;
        expect(")");
        expect("goto");
        return holds;
    }

    bool run_command(std::string_view name, std::size_t at) {
        if (name == "draw_surface") {
            canvas_.draw_surface(at);
        } else if (name == "draw_curve") {
            canvas_.draw_curve(at);
        } else if (name == "cut_with_plane") {
            canvas_.cut("plane", at);
        } else if (name == "cut_with_surface") {
            for (int i = 1; i <= surface_count; ++i) canvas_.cut(fmt::format("cutsurface{}", i), at);
        } else if (name == "clear_screen" || name == "clear_pixmap") {
            canvas_.clear();
        } else if (name == "dither_surface" || name == "dither_curve") {
            canvas_.warn(fmt::format("{} is ignored: dithered pictures are not drawn", name), at);
        } else if (name == "save_color_image") {
            canvas_.save(at);
        } else if (name == "save_dithered_image") {
            canvas_.save_dithered(at);
        } else if (name == "system") {
            read_expression();
            canvas_.warn("'system' is ignored: a script never runs a command", at);
        } else {
            return name == "set_size";
        }
        watch_clock();
        return true;
    }

    void run_statement() {
        if (accept(";")) return;
        const std::size_t at = peek().offset;
        const std::string_view name = take_name("a statement");
        if (accept(":")) return;
        if (name == "goto" || name == "if") return jump_if(name == "goto" || read_condition());
        if (const auto type = type_names.find(name); type != type_names.end()) {
            declare(type->second);
        } else if (!run_command(name, at)) {
            if (text(peek()) == ";" && !variables_.contains(name))
                throw InputError("surf has no command " + in_quotes(name));
            Variable& target = variable(name);
            expect("=");
            assign(target);
        }
        expect(";");
    }

    std::string_view script_;
    TextIndex index_;
    std::vector<Token> tokens_;
    Arithmetic arithmetic_;
    Variables variables_;
    Canvas canvas_;
    std::map<std::string_view, std::size_t> labels_;
    std::size_t next_ = 0;
    std::size_t blamed_ = 0;
    long jumps_ = 0;
    std::size_t string_bytes_ = 0;
    std::optional<double> deadline_;
};

}  // namespace
}  // namespace pic

LoadedScene read_pic(std::string_view text, const std::string& name) {
    return pic::Interpreter(text, name, pic::Canvas::Wanted::last_picture).run().last_picture();
}

SavedPictures read_saved_pictures(std::string_view text, const std::string& name) {
    return pic::Interpreter(text, name, pic::Canvas::Wanted::saved_pictures).run().saved_pictures();
}

}  // namespace zeroset
