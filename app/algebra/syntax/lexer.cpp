#include "app/algebra/syntax/lexer.hpp"

#include <algorithm>
#include <initializer_list>
#include <tuple>
#include <utility>

#include "app/algebra/limits.hpp"
#include "app/algebra/syntax/builtins.hpp"
#include "app/algebra/syntax/chatter.hpp"
#include "app/algebra/syntax/transcript.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;
using Gap = Token::Gap;

// clang-format off
constexpr std::pair<std::string_view, Kind> operators[] = {
    {"->", Kind::arrow}, {"|-->", Kind::arrow}, {"=>", Kind::arrow}, {":>", Kind::arrow}, {"|->", Kind::arrow},
    {"<=", Kind::less}, {"<", Kind::less}, {">=", Kind::greater}, {">", Kind::greater}, {"&&", Kind::both},
    {"&", Kind::both}, {"!", Kind::negation}, {"..", Kind::range},
    {"+", Kind::plus}, {"-", Kind::minus}, {"**", Kind::caret}, {"*", Kind::times}, {"^", Kind::caret},
    {"(", Kind::open}, {")", Kind::close}, {"/", Kind::divide}, {"{", Kind::open}, {"}", Kind::close},
    {"[", Kind::open}, {"]", Kind::close}, {"==", Kind::equals}, {"=", Kind::equals}, {":=", Kind::assign},
    {".*", Kind::times}, {"./", Kind::divide}, {".^", Kind::caret}, {",", Kind::comma}, {":", Kind::colon},
    {";", Kind::semicolon}, {"|", Kind::bar}, {"@", Kind::at}, {"$", Kind::quote}, {"\"", Kind::quote},
    {"'", Kind::quote}, {"`", Kind::quote}, {".", Kind::quote}};

constexpr std::tuple<std::string_view, std::string_view, Kind> mathematica_signs[] = {
    {"Equal", "==", Kind::equals}, {"Rule", "->", Kind::arrow}, {"RuleDelayed", ":>", Kind::arrow},
    {"LessEqual", "<=", Kind::less}, {"GreaterEqual", ">=", Kind::greater}, {"And", "&&", Kind::both},
    {"Or", "||", Kind::either}, {"Function", "->", Kind::arrow}, {"Times", "*", Kind::times}};
// clang-format on

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

bool is_line_break(char c) { return c == '\n' || c == '\r'; }
bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Mathematica's \[Alpha] and a backslash that joins two lines do not count.
bool has_latex_command(std::string_view source) {
    for (std::size_t at = source.find('\\'); at != std::string_view::npos && at + 1 < source.size();
         at = source.find('\\', at + 1)) {
        const std::size_t name_end = end_of_run(source, at + 2, is_letter);
        const bool is_character =
            source[at + 1] == '[' && name_end > at + 2 && source.substr(name_end).starts_with(']');
        if (!is_character && !is_line_break(source[at + 1])) return true;
    }
    return false;
}

class Lexer {
public:
    explicit Lexer(std::string_view source)
        : transcript_(source), text_(transcript_.text()), is_latex_(has_latex_command(source)) {}

    Lexed run() {
        tokens_.reserve(std::min<std::size_t>(text_.size(), max_tokens));
        while (at_ < text_.size()) {
            start_ = at_;
            if (tokens_.size() >= max_tokens) return {{too_many_tokens(tokens_.back().span)}};
            if (!skip_blank() && !skip_chatter()) read_token();
        }
        return {std::move(tokens_), std::move(ring_variables_)};
    }

private:
    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    std::string_view rest() const { return text_.substr(at_); }

    bool accept(std::string_view expected) {
        if (!rest().starts_with(expected)) return false;
        at_ += expected.size();
        return true;
    }

    std::string_view take_run(bool (*belongs)(char)) {
        const std::size_t begin = std::exchange(at_, end_of_run(text_, at_, belongs));
        return text_.substr(begin, at_ - begin);
    }

    void emit(Kind kind, std::string_view text = {}) {
        tokens_.push_back({kind, gap_, transcript_.source_span(start_, at_), std::string(text)});
        tokens_.back().starts_line = std::exchange(starts_line_, false);
        gap_ = Gap::none;
        starts_statement_ = kind == Kind::semicolon;
        depth_ += kind == Kind::open ? 1 : kind == Kind::close ? -1 : 0;
    }

    void leave_space() { gap_ = std::max(gap_, Gap::space); }

    bool skip_blank() {
        if (accept("....:") || accept("...") || skip_continuation()) {
            take_run(is_space);
            leave_space();
        } else if (is_space(peek())) {
            // A line that was wrapped within a product is indented, or follows a blank.
            const std::string_view blank = take_run(is_space);
            const bool breaks_line = blank.find_first_of("\r\n") != std::string_view::npos;
            const bool wraps = !is_line_break(blank.back()) || (blank.front() == ' ' && gap_ == Gap::none);
            gap_ = std::max(gap_, breaks_line && (!wraps || starts_assignment()) ? Gap::line : Gap::space);
            starts_statement_ = starts_statement_ || breaks_line;
            starts_line_ = starts_line_ || breaks_line;
        } else if (is_latex_ && (accept("&") || accept("~"))) {
            leave_space();
        }
        return at_ > start_;
    }

    bool skip_continuation() { return accept("\\\r\n") || accept("\\\n"); }

    bool starts_assignment() const {
        const std::size_t name_end = end_of_run(text_, at_, is_word_character);
        const std::string_view after = text_.substr(end_of_run(text_, name_end, is_space));
        return name_end > at_ && (after.starts_with(":=") || (after.starts_with('=') && !after.starts_with("==")));
    }

    void skip_declaration() {
        const std::string_view declaration = rest().substr(0, declaration_length(rest()));
        at_ += declaration.size();
        if (auto variables = ring_variables(declaration); !variables.empty()) ring_variables_ = std::move(variables);
    }

    bool follows(Kind kind) const { return !tokens_.empty() && tokens_.back().kind == kind; }

    // In Mathematica's pure functions: #, #1, #2.
    bool starts_slot() const {
        if (peek() != '#' || is_letter(peek(1))) return false;
        return depth_ > 0 && last_ampersand_ != std::string_view::npos && at_ < last_ampersand_ &&
               (is_digit(peek(1)) || !is_letter(peek(2)));
    }

    bool skip_chatter() {
        if (starts_slot()) return false;
        if (follows(Kind::colon)) at_ += docstring_length(rest());
        if (at_ > start_) return true;
        if (starts_statement_) {
            at_ += prompt_length(rest());
            if (at_ == start_) skip_declaration();
            if (at_ > start_) {
                gap_ = Gap::line;
                return true;
            }
        }
        const std::size_t comment = std::string_view("(/#%-").find(peek()) != std::string_view::npos
                                        ? comment_length(rest(), starts_statement_)
                                        : 0;
        if (comment == std::string_view::npos) {
            at_ += 2;
            emit(Kind::invalid, "this comment is never closed");
            at_ = text_.size();
        } else if (comment > 0) {
            at_ += comment;
            leave_space();
        } else if (is_letter(peek())) {
            at_ += module_prefix_length(rest());
        }
        return at_ > start_;
    }

    void read_token() {
        if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return read_number();
        if (is_word_character(peek())) return read_word();
        if (accept("\\")) return read_command();
        if (starts_slot()) {
            ++at_;
            const std::string_view digits = take_run(is_digit);
            return emit(Kind::word, "#" + std::string(digits.empty() ? "1" : digits));
        }
        if (read_string()) return;
        if (peek() == '%' && is_letter(peek(1))) {
            ++at_;
            return emit(Kind::word, "%" + std::string(take_run(is_letter)));
        }
        for (const auto& [spelling, kind] : operators) {
            if (spelling[0] == peek() && accept(spelling)) return emit(kind, spelling);
        }
        ++at_;
        emit(Kind::invalid, "unexpected " + transcript_.describe_character(start_));
    }

    // Elsewhere, quotation marks may stand round the formula itself.
    bool read_string() {
        if ((peek() != '"' && peek() != '\'') || depth_ == 0) return false;
        if (!follows(Kind::comma) && !follows(Kind::equals) && !follows(Kind::arrow)) return false;
        const std::size_t end = text_.find_first_of(peek() == '"' ? "\"\n" : "'\n", at_ + 1);
        if (end == std::string_view::npos || text_[end] != peek()) return false;
        at_ = end + 1;
        emit(Kind::string, text_.substr(start_ + 1, end - start_ - 1));
        return true;
    }

    // Mathematica and Maple wrap long numbers with a backslash.
    std::string take_digits() {
        std::string digits(take_run(is_digit));
        for (std::size_t end = at_; skip_continuation(); end = at_) {
            take_run(is_space);
            if (!is_digit(peek())) {
                at_ = end;
                break;
            }
            digits += take_run(is_digit);
        }
        return digits;
    }

    void read_number() {
        std::string number = take_digits();
        if (!rest().starts_with("..") && accept(".")) number += "." + take_digits();
        // Mathematica's precision mark.
        if (accept("``") || accept("`")) take_run([](char c) { return is_digit(c) || c == '.'; });

        const std::size_t mark = peek() == 'e' || peek() == 'E' ? 1 : rest().starts_with("*^") ? 2 : 0;
        const std::size_t sign = peek(mark) == '-' || peek(mark) == '+' ? 1 : 0;
        if (mark > 0 && is_digit(peek(mark + sign))) {
            number += peek(mark) == '-' ? "e-" : "e";
            at_ += mark + sign;
            number += take_run(is_digit);
        }
        if (has_floats_ && peek() == 'f' && !is_word_character(peek(1))) ++at_;  // C's "2.0f".
        emit(Kind::number, number);
    }

    // The word within "{word}", or nothing.
    std::string_view take_braced_word() {
        if (peek() != '{') return {};
        const std::size_t end = end_of_run(text_, at_ + 1, is_word_character);
        if (end == at_ + 1 || end == text_.size() || text_[end] != '}') return {};
        const std::size_t begin = std::exchange(at_, end + 1) + 1;
        return text_.substr(begin, end - begin);
    }

    void read_word() {
        std::string word(take_run(is_word_character));
        if (word.ends_with('_')) word += take_braced_word();
        // Maple's plots[implicitplot3d].
        if (word == "plots" && accept("[")) {
            word = take_run(is_word_character);
            accept("]");
        }
        emit(Kind::word, word);
    }

    void emit_with_subscript(std::string word) {
        if (accept("_") || accept(" _")) {
            const std::string_view braced = take_braced_word();
            word += "_" + std::string(braced);
            if (braced.empty() && is_word_character(peek())) word += text_[at_++];
        }
        emit(Kind::word, word);
    }

    void read_command() {
        if (is_letter(peek())) return read_named_command(take_run(is_letter));
        if (peek() == '[' && read_mathematica_character()) return;
        const char c = peek();
        if (at_ < text_.size()) ++at_;
        if (c == '{' || c == '}') return emit(c == '{' ? Kind::open : Kind::close, {&c, 1});
        if (std::string_view("[]()").find(c) != std::string_view::npos) return emit(Kind::quote);
        if (std::string_view(",;:! \\").find(c) == std::string_view::npos)
            return emit(Kind::invalid, "unexpected '\\'");
        if (c == '\\') take_run(is_space);
        leave_space();
    }

    // \[Alpha]
    bool read_mathematica_character() {
        const std::size_t end = end_of_run(text_, at_ + 1, is_letter);
        std::string name(text_.substr(at_ + 1, end - at_ - 1));
        if (!text_.substr(end).starts_with(']')) return false;
        if (name.starts_with("Curly")) name.erase(0, 5);
        if (name.size() < 2 || name[0] > 'Z') return is_greek_name(name) && take_character(end, Kind::word, name);
        for (const auto& [known, spelling, kind] : mathematica_signs) {
            if (known == name) return take_character(end, kind, spelling);
        }
        if (!is_greek_name(name)) return take_character(end, Kind::invalid, "cannot read '" + name.substr(0, 40) + "'");
        name[0] = static_cast<char>(name[0] - 'A' + 'a');
        return take_character(end, Kind::word, name);
    }

    bool take_character(std::size_t close, Kind kind, std::string_view text) {
        at_ = close + 1;
        emit(kind, text);
        return true;
    }

    void read_named_command(std::string_view name) {
        if (is_one_of(name, {"cdot", "times", "ast"})) return emit(Kind::times, "*");
        if (name == "div") return emit(Kind::divide, "/");
        if (is_one_of(name, {"le", "leq", "leqslant", "lt"})) return emit(Kind::less, "<=");
        if (is_one_of(name, {"ge", "geq", "geqslant", "gt"})) return emit(Kind::greater, ">=");
        if (is_one_of(name, {"land", "wedge"})) return emit(Kind::both, "&&");
        if (is_one_of(name, {"lor", "vee"})) return emit(Kind::either, "||");
        if (name == "over") return emit(Kind::over);
        if (name == "mapsto") return emit(Kind::arrow);
        if (name == "coloneqq") return emit(Kind::assign, ":=");
        if (is_one_of(name, {"vert", "lvert", "rvert"})) return emit(Kind::bar, "|");
        if (skip_layout_command(name)) return leave_space();

        if (is_one_of(name, {"mathrm", "mathit", "mathbf", "operatorname", "text", "textit"})) {
            const std::string_view word = take_braced_word();
            if (word.empty()) return leave_space();
            return emit_with_subscript(std::string(word == "e" ? "%e" : word));
        }
        if (name.starts_with("var") && is_greek_name(name.substr(3))) name.remove_prefix(3);
        const std::string command = "\\" + std::string(name);
        if (const Builtin* builtin = find_builtin(command)) {
            emit(Kind::word, command);
            if (builtin->kind == Builtin::Kind::latex_fraction) read_single_digits();
        } else if (is_greek_name(name) || find_builtin(name)) {
            emit_with_subscript(std::string(name));
        } else {
            constexpr std::size_t longest_quote = 40;
            emit(Kind::invalid, "'" + command.substr(0, longest_quote) + "' has no meaning in a polynomial");
        }
    }

    bool skip_layout_command(std::string_view name) {
        if (is_one_of(name, {"begin", "end", "label", "tag", "hspace", "phantom"}) && peek() == '{') {
            at_ = std::min(text_.find('}', at_), text_.size() - 1) + 1;
            return true;
        }
        if (name == "left" || name == "right") {
            accept(".");
            return true;
        }
        return is_one_of(name, {"big", "Big", "bigg", "Bigg", "bigl", "bigr", "Bigl", "Bigr", "biggl", "biggr", "Biggl",
                                "Biggr", "quad", "qquad", "displaystyle", "textstyle", "nonumber", "notag"});
    }

    // \frac12 is a half.
    void read_single_digits() {
        for (int argument = 0; argument < 2; ++argument) {
            take_run(is_space);
            if (!is_digit(peek())) return;
            start_ = at_++;
            emit(Kind::number, text_.substr(start_, 1));
        }
    }

    Transcript transcript_;
    std::string_view text_;
    bool is_latex_;
    bool has_floats_ = text_.find("float ") != std::string_view::npos;
    std::size_t last_ampersand_ = text_.rfind('&');
    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    std::size_t start_ = 0;  // Of the token being read.
    Gap gap_ = Gap::none;
    bool starts_statement_ = true;
    bool starts_line_ = false;
    int depth_ = 0;
    std::vector<std::string> ring_variables_;
};

}  // namespace

Token too_many_tokens(TextSpan span) {
    return {Kind::invalid, Gap::none, span,
            "the formula has more than " + std::to_string(max_tokens) + " numbers, names and signs"};
}

Lexed read_tokens(std::string_view source) {
    if (source.size() > max_formula_bytes) {
        const std::string cause = "the formula is longer than " + std::to_string(max_formula_bytes >> 20) + " MiB";
        return {{{Kind::invalid, Gap::none, {}, cause}}};
    }
    return Lexer(source).run();
}

}  // namespace zeroset::syntax
