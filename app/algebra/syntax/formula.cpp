#include "app/algebra/formula.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "app/algebra/limits.hpp"
#include "app/algebra/syntax/lexer.hpp"
#include "app/algebra/syntax/parser.hpp"
#include "app/algebra/syntax/transcript.hpp"
#include "app/base/unicode.hpp"

namespace zeroset {
namespace {

using syntax::Source;
using syntax::Token;

SourcePlace place_in(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    return {{},
            1 + static_cast<int>(std::count(before.begin(), before.end(), '\n')),
            1 + static_cast<int>(character_count(line))};
}

// Goes through a formula and the definitions that it needs, without recursion, as their chain may be long.
class Walk {
public:
    Walk(std::string_view text, const Environment& environment) : environment_(environment) { enter(text, {}); }

    // Calls on_name(source, token) for each use of a name, and on_source(source) after the definitions it needs.
    template <class OnName, class OnSource>
    void run(const OnName& on_name, const OnSource& on_source) {
        while (!path_.empty()) {
            const Token* token = path_.back().next_token();
            if (!token) {
                on_source(path_.back().source);
                path_.pop_back();
            } else if (token->kind == Token::Kind::defined || token->kind == Token::Kind::unknown) {
                on_name(path_.back().source, *token);
                const auto definition = environment_.definitions.find(token->text);
                if (definition != environment_.definitions.end() && entered_.insert(token->text).second) {
                    enter(definition->second, definition->first);
                }
            }
        }
    }

    bool has_entered(const std::string& definition) const { return entered_.contains(definition); }

    // "a -> b -> a", for a definition that is being read.
    std::string cycle_through(const std::string& definition) const {
        constexpr long most_shown = 6;
        const auto start = std::find_if(path_.begin(), path_.end(),
                                        [&](const Step& step) { return step.source.definition == definition; });
        std::string text;
        for (auto step = start; step != path_.end() && step - start <= most_shown; ++step) {
            text += (step - start < most_shown ? step->source.definition : "...") + " -> ";
        }
        return text + definition;
    }

private:
    struct Step {
        Source source;
        std::size_t statement = 0;
        std::size_t token = 0;

        const Token* next_token() {
            if (token == source.statements[statement].tokens.size()) {
                if (++statement == source.statements.size()) return nullptr;
                token = 0;
            }
            return &source.statements[statement].tokens[token++];
        }
    };

    void enter(std::string_view text, const std::string& definition) {
        Source source{text, definition, {}};
        if (token_count_ <= max_tokens) source.statements = syntax::read_statements(text, environment_);
        for (const syntax::Statement& statement : source.statements) token_count_ += statement.tokens.size();
        if (token_count_ > max_tokens && !definition.empty())
            source.statements = {{{}, {syntax::too_many_tokens({}), {}}}};
        path_.push_back({std::move(source)});
    }

    const Environment& environment_;
    std::vector<Step> path_;
    std::set<std::string> entered_;
    std::size_t token_count_ = 0;
};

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

class Evaluation {
public:
    Evaluation(std::string_view text, const Environment& environment, const std::stop_token& stop)
        : text_(text), environment_(environment), walk_(text, environment), builder_(stop) {}

    Expression run() {
        walk_.run([this](const Source& source, const Token& token) { prepare_name(source, token); },
                  [this](const Source& source) { evaluate(source); });
        try {
            return builder_.expression(last_.value);
        } catch (const InputError& error) {
            throw FormulaError(error.cause(), text_, {last_.high_degree});
        }
    }

private:
    void prepare_name(const Source& source, const Token& token) {
        if (token.kind != Token::Kind::defined || values_.contains(token.text)) return;
        try {
            if (walk_.has_entered(token.text)) {
                throw InputError("this definition refers to itself: " + walk_.cycle_through(token.text));
            }
            if (!environment_.definitions.contains(token.text)) {
                values_[token.text] = builder_.constant(environment_.parameters.at(token.text));
            }
        } catch (const InputError& error) {
            throw FormulaError(error.cause(), source.text, {token.span, source.definition});
        }
    }

    void evaluate(const Source& source) {
        last_ = syntax::parse(source, values_, builder_);
        values_[source.definition] = last_.value;

        double& written_out = written_out_tokens_[source.definition];
        for (const syntax::Statement& statement : source.statements) {
            for (const Token& token : statement.tokens) {
                const bool is_definition = token.kind == Token::Kind::defined && walk_.has_entered(token.text);
                written_out += is_definition ? written_out_tokens_.at(token.text) : 1;
                if (written_out <= max_written_out_tokens) continue;
                throw FormulaError("the definitions multiply: written out, the formula is longer than 1e24 symbols",
                                   source.text, {token.span, source.definition});
            }
        }
    }

    std::string_view text_;
    const Environment& environment_;
    Walk walk_;
    ExpressionBuilder builder_;
    syntax::NamedValues values_;
    std::map<std::string, double> written_out_tokens_;
    syntax::Parsed last_;
};

}  // namespace

FormulaError::FormulaError(const std::string& cause, std::string_view text, Details details)
    : InputError(cause, place_in(text, details.span.offset)), details_(std::move(details)) {}

Expression parse_formula(std::string_view text, const Environment& environment, const std::stop_token& stop) {
    return Evaluation(text, environment, stop).run();
}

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
