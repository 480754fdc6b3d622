#include "app/render/type/markup.hpp"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "app/base/unicode.hpp"

namespace zeroset {
namespace {

using Symbols = std::vector<Symbol>;
using Text = std::u32string_view;

constexpr int deepest_group = 8;

// clang-format off
// In Unicode's order, from α and from Α.
constexpr std::array<Text, 25> greek_names{
    U"alpha", U"beta", U"gamma", U"delta", U"varepsilon", U"zeta", U"eta", U"theta", U"iota", U"kappa", U"lambda",
    U"mu", U"nu", U"xi", U"omicron", U"pi", U"rho", U"varsigma", U"sigma", U"tau", U"upsilon", U"varphi", U"chi",
    U"psi", U"omega"};

const std::map<Text, char32_t> named_signs{
    {U"epsilon", U'ϵ'}, {U"phi", U'ϕ'}, {U"Phi", U'Φ'}, {U"vartheta", U'ϑ'}, {U"varrho", U'ϱ'}, {U"varpi", U'ϖ'},
    {U"ell", U'ℓ'}, {U"infty", U'∞'}, {U"partial", U'∂'}, {U"nabla", U'∇'}, {U"emptyset", U'∅'}, {U"prime", U'′'},
    {U"pm", U'±'}, {U"mp", U'∓'}, {U"times", U'×'}, {U"cdot", U'·'}, {U"circ", U'∘'}, {U"ast", U'∗'}, {U"star", U'⋆'},
    {U"oplus", U'⊕'}, {U"otimes", U'⊗'}, {U"cap", U'∩'}, {U"cup", U'∪'}, {U"setminus", U'∖'}, {U"vee", U'∨'},
    {U"wedge", U'∧'}, {U"le", U'≤'}, {U"leq", U'≤'}, {U"ge", U'≥'}, {U"geq", U'≥'}, {U"ne", U'≠'}, {U"neq", U'≠'},
    {U"approx", U'≈'}, {U"sim", U'∼'}, {U"cong", U'≅'}, {U"equiv", U'≡'}, {U"in", U'∈'}, {U"notin", U'∉'},
    {U"subset", U'⊂'}, {U"perp", U'⊥'}, {U"to", U'→'}, {U"rightarrow", U'→'}, {U"mapsto", U'↦'}, {U"langle", U'⟨'},
    {U"rangle", U'⟩'}, {U"dots", U'…'}, {U"ldots", U'…'}, {U"cdots", U'⋯'}, {U"quad", U'\u2003'},
    {U",", thin_space}, {U":", thin_space}, {U";", U' '}, {U"|", U'‖'}, {U" ", U' '}, {U"_", U'_'}, {U"^", U'^'}, {U"{", U'{'}, {U"}", U'}'},
    {U"$", U'$'}, {U"%", U'%'}, {U"&", U'&'}, {U"#", U'#'}, {U"\\", U'\\'}};

const std::map<Text, char32_t> named_accents{
    {U"hat", U'ˆ'}, {U"widehat", U'ˆ'}, {U"tilde", U'˜'}, {U"widetilde", U'˜'}, {U"bar", U'¯'}, {U"overline", U'¯'},
    {U"dot", U'˙'}, {U"check", U'ˇ'}, {U"vec", U'→'}};

constexpr std::array<Text, 10> function_names{
    U"sin", U"cos", U"tan", U"exp", U"log", U"ln", U"max", U"min", U"det", U"dim"};
// They only size or space what follows.
constexpr std::array<Text, 6> idle_commands{U"left", U"right", U"big", U"Big", U"displaystyle", U"!"};
// clang-format on

constexpr Text relations = U"=<>≤≥≠≈∼≅≡∈∉⊂→↦";

bool is_latin_letter(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_small_greek(char32_t c) { return (c >= U'α' && c <= U'ω') || Text(U"ϵϕϑϱϖ").find(c) != Text::npos; }
bool is_decimal_digit(char32_t c) { return c >= '0' && c <= '9'; }
// Scripts without capitals, such as Chinese, do not make a word of a letter beside them.
bool is_cased(char32_t c) {
    const auto category = u_charType(static_cast<UChar32>(c));
    return category == U_LOWERCASE_LETTER || category == U_UPPERCASE_LETTER;
}

std::optional<char32_t> named_character(Text name) {
    if (const auto sign = named_signs.find(name); sign != named_signs.end()) return sign->second;
    for (char32_t i = 0; i < greek_names.size() && !name.empty(); ++i) {
        if (name == greek_names[i]) return U'α' + i;
        const bool capital = name[0] + ('a' - 'A') == greek_names[i][0] && name.substr(1) == greek_names[i].substr(1);
        if (capital && name[0] != 'V') return U'Α' + i;
    }
    return std::nullopt;
}

// Unicode had some of these before it had their alphabets, and left holes there.
char32_t in_alphabet(char32_t c, char32_t capital_a, Text early_letters, Text early_codes) {
    if (const std::size_t early = early_letters.find(c); early != Text::npos) return early_codes[early];
    return c >= 'A' && c <= 'Z' ? capital_a + (c - 'A') : c;
}

char32_t in_bold(char32_t c) {
    if (c >= 'a' && c <= 'z') return U'𝐚' + (c - 'a');
    return is_decimal_digit(c) ? U'𝟎' + (c - '0') : in_alphabet(c, U'𝐀', {}, {});
}

// '₁' and '²' are set as scripts of the plain character, as few fonts have them all.
struct ScriptCharacter {
    char32_t plain;
    bool upper;
};

std::optional<ScriptCharacter> as_script(char32_t c) {
    const int kind = u_getIntPropertyValue(static_cast<UChar32>(c), UCHAR_DECOMPOSITION_TYPE);
    if (kind != U_DT_SUB && kind != U_DT_SUPER) return std::nullopt;
    UErrorCode status = U_ZERO_ERROR;
    std::array<UChar, 4> plain{};
    const UNormalizer2* forms = unorm2_getNFKCInstance(&status);
    if (U_FAILURE(status)) return std::nullopt;
    if (unorm2_getRawDecomposition(forms, static_cast<UChar32>(c), plain.data(), plain.size(), &status) != 1)
        return std::nullopt;
    return ScriptCharacter{plain[0], kind == U_DT_SUPER};
}

void append_symbols(Symbols& symbols, const Symbols& more) { symbols.insert(symbols.end(), more.begin(), more.end()); }

// In a formula every letter is a variable, and in words none is. Without dollars, a letter that stands alone is.
enum class Mode { mixed, formula, words };

class MarkupReader {
public:
    MarkupReader(Text text, Mode mode, int depth) : text_(text), mode_(mode), depth_(depth) {}

    Symbols read() {
        while (at_ < text_.size()) {
            if (!read_formula() && !read_script() && !read_command() && !read_group()) read_character();
        }
        return symbols_;
    }

private:
    char32_t peek(std::size_t place) const { return place < text_.size() ? text_[place] : 0; }

    Symbols read_inner(Text text, Mode mode) const { return MarkupReader(text, mode, depth_ + 1).read(); }

    template <class Test>
    std::size_t end_of_run(std::size_t place, Test test) const {
        while (test(peek(place))) ++place;
        return place;
    }

    // The place after the `closer` that matches what opens at `place`.
    std::optional<std::size_t> end_of_pair(std::size_t place, char32_t opener, char32_t closer) const {
        if (peek(place) != opener || depth_ >= deepest_group) return std::nullopt;
        int open = 1;
        for (++place; place < text_.size(); ++place) {
            if (text_[place] == '\\') {
                ++place;
            } else if (text_[place] == closer) {
                if (--open == 0) return place + 1;
            } else if (text_[place] == opener) {
                ++open;
            }
        }
        return std::nullopt;
    }

    struct Argument {
        Text text;
        std::size_t end;
    };

    // A group, a command, a signed number, or a letter; without dollars, a whole word.
    std::optional<Argument> argument_at(std::size_t place) const {
        if (const auto end = end_of_pair(place, '{', '}'))
            return Argument{text_.substr(place + 1, *end - place - 2), *end};
        const char32_t first = peek(place);
        if (depth_ >= deepest_group || first == 0 || Text(U" {}_^$").find(first) != Text::npos) return std::nullopt;
        std::size_t end = place + 1;
        if (first == '\\' || (mode_ != Mode::formula && is_latin_letter(first))) {
            end = end_of_run(end, is_latin_letter);
            if (first == '\\') end = end_of_pair(end, '{', '}').value_or(end);
        } else if (is_decimal_digit(first) || first == '-' || first == U'−') {
            end = end_of_run(end, is_decimal_digit);
        }
        return Argument{text_.substr(place, end - place), end};
    }

    bool read_formula() {
        const auto end = end_of_pair(at_, '$', '$');
        if (!end || *end == at_ + 2) return false;
        append_symbols(symbols_, read_inner(text_.substr(at_ + 1, *end - at_ - 2), Mode::formula));
        at_ = *end;
        return true;
    }

    bool read_group() {
        const auto end = mode_ == Mode::formula ? end_of_pair(at_, '{', '}') : std::nullopt;
        if (!end) return false;
        append_symbols(symbols_, read_inner(text_.substr(at_ + 1, *end - at_ - 2), mode_));
        at_ = *end;
        return true;
    }

    bool read_script() {
        if (symbols_.empty()) return false;
        Symbol& base = symbols_.back();
        if (const auto typed = as_script(peek(at_))) {
            (typed->upper ? base.upper : base.lower).push_back({typed->plain, is_latin_letter(typed->plain)});
            ++at_;
            return true;
        }
        const char32_t mark = peek(at_);
        const auto script = (mark == '_' || mark == '^') && mode_ != Mode::words ? argument_at(at_ + 1) : std::nullopt;
        if (!script) return false;
        // A prime does not come between a letter and its subscript.
        Symbol& owner = mark == '_' && base.code == U'′' && symbols_.size() > 1 ? symbols_.end()[-2] : base;
        append_symbols(mark == '^' ? owner.upper : owner.lower, read_inner(script->text, mode_));
        at_ = script->end;
        return true;
    }

    bool read_command() {
        if (peek(at_) != '\\' || at_ + 1 == text_.size()) return false;
        const std::size_t end = std::max(end_of_run(at_ + 1, is_latin_letter), at_ + 2);
        const Text name = text_.substr(at_ + 1, end - at_ - 1);
        if (const auto code = named_character(name)) {
            add({*code, is_small_greek(*code)});
            // The space that ends a letter's name in "\pi r" is no space.
            at_ = end + (is_cased(*code) && peek(end) == ' ' && is_variable(end + 1) ? 1 : 0);
        } else if (std::ranges::find(idle_commands, name) != idle_commands.end()) {
            at_ = end;
        } else if (!read_command_with_argument(name, end)) {
            const bool known = std::ranges::find(function_names, name) != function_names.end();
            if (!known) add({'\\'});
            for (const char32_t c : name) add({c});
            at_ = end;
            // Or the braces of an unknown command would vanish in a formula.
            const std::size_t braces_end = known ? at_ : end_of_pair(at_, '{', '}').value_or(at_);
            for (; at_ < braces_end; ++at_) add({text_[at_]});
        }
        return true;
    }

    bool read_command_with_argument(Text name, std::size_t end) {
        auto argument = argument_at(peek(end) == ' ' ? end + 1 : end);
        if (!argument) return false;
        const bool upright = name == U"mathrm" || name == U"text" || name == U"operatorname";
        const auto accent = named_accents.find(name);
        const auto denominator = name == U"frac" ? argument_at(argument->end) : std::nullopt;
        const bool other_alphabet = name == U"mathbb" || name == U"mathcal" || name == U"mathbf";
        if (!upright && accent == named_accents.end() && !denominator && !other_alphabet && name != U"sqrt" &&
            name != U"mathit")
            return false;

        Symbols inner = read_inner(argument->text, upright ? Mode::words : Mode::formula);
        if (denominator) {
            add_operand(inner);
            add({'/'});
            add_operand(read_inner(denominator->text, Mode::formula));
            argument = denominator;
        } else if (name == U"sqrt") {
            add({U'√'});
            add_operand(inner);
        } else {
            for (Symbol& symbol : inner) {
                if (accent != named_accents.end()) symbol.accent = accent->second;
                if (name == U"mathbb") symbol.code = in_alphabet(symbol.code, U'𝔸', U"CHNPQRZ", U"ℂℍℕℙℚℝℤ");
                if (name == U"mathcal") symbol.code = in_alphabet(symbol.code, U'𝒜', U"BEFHILMR", U"ℬℰℱℋℐℒℳℛ");
                if (name == U"mathbf") symbol.code = in_bold(symbol.code);
                if (other_alphabet) symbol.italic = false;
            }
            append_symbols(symbols_, inner);
        }
        at_ = argument->end;
        return true;
    }

    // Fractions and roots are set on one line, where more than a number or a letter needs brackets.
    void add_operand(const Symbols& operand) {
        const auto rest = operand.begin() + (operand.size() > 1 && operand[0].code == U'√' ? 1 : 0);
        const bool bare = operand.end() - rest == 1 ||
                          std::all_of(rest, operand.end(), [](const Symbol& s) { return is_decimal_digit(s.code); });
        if (!bare) add({'('});
        append_symbols(symbols_, operand);
        if (!bare) add({')'});
    }

    bool starts_word(std::size_t place) const { return is_cased(peek(place)) && is_cased(peek(place + 1)); }

    bool is_variable(std::size_t place) const {
        const char32_t c = peek(place);
        if (mode_ == Mode::words || (!is_latin_letter(c) && !is_small_greek(c))) return false;
        if (mode_ == Mode::formula) return true;
        const auto joins = [&](char32_t other) { return is_cased(other) && (c < U'Ͱ') == (other < U'Ͱ'); };
        const bool ends_word = peek(place - 1) == '\'' && joins(peek(place - 2)) && joins(peek(place - 3));
        const bool is_article = c == 'a' && peek(place + 1) == ' ' && starts_word(place + 2);
        return !joins(peek(place - 1)) && !joins(peek(place + 1)) && !ends_word && !is_article;
    }

    void read_character() {
        char32_t c = peek(at_);
        const bool follows_variable = !symbols_.empty() && (symbols_.back().italic || symbols_.back().code == U'′');
        const bool is_hyphen = mode_ == Mode::words || (mode_ == Mode::mixed && at_ > 0 && starts_word(at_ + 1));
        if (c == '-' && !is_hyphen) c = U'−';
        if (c == '\'' && (follows_variable || mode_ == Mode::formula)) c = U'′';
        add({c, is_variable(at_)});
        ++at_;
    }

    // A formula has room about its relations, typed or not.
    void add(const Symbol& symbol) {
        const auto is_relation = [](const Symbol& each) { return relations.find(each.code) != Text::npos; };
        if (mode_ == Mode::formula && depth_ == 1 && !symbols_.empty() && symbol.code != ' ' &&
            symbols_.back().code != ' ' && is_relation(symbol) != is_relation(symbols_.back())) {
            symbols_.push_back({' '});
        }
        symbols_.push_back(symbol);
    }

    Text text_;
    Mode mode_;
    int depth_;
    std::size_t at_ = 0;
    Symbols symbols_;
};

}  // namespace

std::vector<Symbol> read_markup(std::string_view text) {
    std::u32string codes;
    int dollars = 0;
    for (std::size_t at = 0; at < text.size();) {
        const auto [code, length] = character_at(text, at);
        at += length;
        // LaTeX's \( and \) are dollars.
        if ((code == '(' || code == ')') && codes.ends_with('\\') && !codes.ends_with(U"\\\\")) {
            codes.back() = '$';
            ++dollars;
            continue;
        }
        dollars += code == '$' && !codes.ends_with('\\') ? 1 : 0;
        codes += code == 0 ? U'\uFFFD' : code < ' ' ? U' ' : code;
    }
    return MarkupReader(codes, dollars >= 2 ? Mode::words : Mode::mixed, 0).read();
}

}  // namespace zeroset
