#include "app/algebra/syntax/script.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "app/algebra/limits.hpp"
#include "app/algebra/syntax/names.hpp"
#include "app/algebra/syntax/plots.hpp"
#include "app/algebra/syntax/root_calls.hpp"
#include "app/algebra/syntax/substitutions.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;

// A script's structure, before its words have a meaning.
struct Outline {
    Outline(std::string_view text, const Environment& environment) : lexed(read_tokens(text)) {
        join_indices(lexed.tokens);
        substitutions = take_substitutions(lexed);
        define_substitutions(substitutions, environment, definitions);
        StatementReader reader(definitions, environment);
        const std::vector<StatementReader::Shown> shown = reader.read_script(lexed.tokens);
        coordinates = infer_coordinates(lexed, definitions, environment);
        drawn = read_plots(shown, reader, coordinates);
        require_no_other_values(substitutions, coordinates, definitions);
    }

    Lexed lexed;
    std::vector<Substitution> substitutions;
    Definitions definitions;
    Coordinates coordinates;
    std::vector<Drawn> drawn;
};

// Resolves the words of just those definitions that the surfaces need. The others may be anything, such as colours.
class Resolver {
public:
    Resolver(Outline& outline, const Environment& environment)
        : definitions_(outline.definitions),
          coordinates_(outline.coordinates),
          environment_(environment),
          script_{{}, std::move(outline.drawn), coordinates_.fourth} {}

    Script run() {
        for (Drawn& drawn : script_.drawn) {
            need_value(drawn.equation);
            for (int& equation : drawn.more_equations) need_value(equation);
            for (int& condition : drawn.conditions) need_value(condition);
            for (int& end : drawn.box) need_value(end);
        }
        script_.statements.resize(definitions_.size());
        while (!needed_.empty()) {
            const int index = needed_.back();
            needed_.pop_back();
            if (script_.statements[index].tokens.empty()) resolve(index);
        }
        return std::move(script_);
    }

private:
    // A function gives way to its value at the coordinates.
    void need_value(int& index) {
        if (const Definition& definition = definitions_[index]; definition.is_function()) {
            const Tokens call = definitions_.reference(index, span_of(definition.body));
            index = definitions_.add({.name = {}, .body = call, .place = definition.outside});
        }
        needed_.push_back(index);
    }

    void resolve(int index) {
        const Definition& definition = definitions_[index];
        Statement& statement = script_.statements[index];
        statement = {{},
                     definition.removed_brackets,
                     definition.owner,
                     definition.is_parameter,
                     definition.parameters,
                     0,
                     definition.end};
        for (int i = 1; i <= definition.parameters; ++i) {
            if (definitions_[index + i].body.empty()) statement.required = i;
        }

        const Names names(environment_, definitions_, coordinates_, definition.place);
        const std::vector<Token> rewritten = bind_root_unknowns(definition.body, names);
        const Tokens body = rewritten.empty() ? definition.body : rewritten;
        std::vector<Token>& out = statement.tokens;
        out.reserve(body.size() + 1);
        std::vector<Token> meaning;
        for (std::size_t i = 0; i < body.size(); ++i) {
            if (body[i].kind != Kind::word && body[i].kind != Kind::local) {
                out.push_back(body[i]);
                continue;
            }
            meaning.clear();
            if (body[i].kind == Kind::word) names.resolve(body.subspan(i), meaning);
            if (body[i].kind == Kind::local) meaning.push_back(body[i]);
            for (Token& token : meaning) {
                const bool has_arguments = &token == &meaning.back() && is_at(body, i + 1, Kind::open);
                append(std::move(token), has_arguments, index, names, out);
            }
            if (out.size() > tokens_left_) throw Unreadable{body[i].span, too_many_tokens({}).text};
        }
        tokens_left_ -= std::min(tokens_left_, out.size());
        out.push_back({.span = body.empty() ? TextSpan{} : body.back().span});
    }

    void append(Token token, bool has_arguments, int user, const Names& names, std::vector<Token>& out) {
        bind_late(token, user);
        // Another name for a function is that function.
        const int function = token.kind == Kind::local ? function_named_by(token.local) : none;
        if (function != none) token.local = function;
        if (token.kind == Kind::local) needed_.push_back(token.local);
        out.push_back(std::move(token));
        if (function != none && !has_arguments) append_coordinates(function, user, names, out);
    }

    int function_named_by(int index) const {
        constexpr int longest_chain = 8;
        for (int i = 0; i < longest_chain && index != none; ++i) {
            const Definition& definition = definitions_[index];
            if (definition.is_function()) return index;
            if (definition.is_parameter || definition.body.size() != 1) break;
            const Token& name = definition.body[0];
            index = name.kind == Kind::word ? definitions_.find(name.text, definition.place) : name.local;
        }
        return none;
    }

    // A name may get its value after the formula that uses it. If a function's name gets one both before and after,
    // languages disagree on which counts.
    void bind_late(Token& token, int user) const {
        if (token.kind != Kind::unknown && (token.kind != Kind::local || token.text.empty())) return;
        int outermost = user;
        while (definitions_[outermost].owner != none) outermost = definitions_[outermost].owner;
        const int last = definitions_.find_last(token.text);
        if (last == none || token.text == definitions_[outermost].name) return;
        if (token.kind == Kind::unknown) {
            token.kind = Kind::local;
            token.local = last;
        } else if (!definitions_[outermost].name.empty() && outermost != user &&
                   definitions_[token.local].owner == none && last > outermost) {
            token.text = quoted(token) + " changes after the function that uses it; make it an argument";
            token.kind = Kind::invalid;
        }
    }

    // A function without arguments takes the coordinates: by their names if it uses those, and otherwise in turn.
    void append_coordinates(int function, int user, const Names& names, std::vector<Token>& out) {
        std::vector<std::string> parameters;
        for (int i = 1; i <= definitions_[function].parameters; ++i) {
            if (i <= 3 || definitions_[function + i].body.empty())
                parameters.push_back(definitions_[function + i].name);
        }
        const auto is_renamed = [&](const std::string& name) {
            return std::ranges::count(coordinates_.names, name) > 0;
        };
        const auto is_usual = [](const std::string& name) { return name == "x" || name == "y" || name == "z"; };
        const bool uses_names = coordinates_.are_exclusive ? std::ranges::all_of(parameters, is_renamed)
                                                           : std::ranges::any_of(parameters, is_usual);
        const TextSpan span = out.back().span;
        out.push_back({Kind::open, Token::Gap::none, span, "("});
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (i > 0) out.push_back({Kind::comma, Token::Gap::none, span, ","});
            if (!uses_names && parameters.size() <= 3) {
                out.push_back({Kind::variable, Token::Gap::none, span, std::string(1, "xyz"[coordinates_.order[i]])});
            } else if (!is_mentioned(parameters[i], function)) {
                out.push_back({Kind::number, Token::Gap::none, span, "0"});
            } else {
                std::vector<Token> meaning;
                const Token word{Kind::word, Token::Gap::none, span, parameters[i]};
                names.resolve({&word, 1}, meaning);
                for (Token& token : meaning) append(std::move(token), true, user, names, out);
            }
        }
        out.push_back({Kind::close, Token::Gap::none, span, ")"});
    }

    bool is_mentioned(const std::string& parameter, int function) {
        if (!is_valid_name(parameter)) return true;
        for (int i = function; i < definitions_[function].end; ++i) {
            tokens_searched_ += definitions_[i].body.size() + 1;
            if (tokens_searched_ > max_tokens) return true;
            for (const Token& token : definitions_[i].body) {
                if (token.kind == Kind::word && token.text.find(parameter) != std::string::npos) return true;
            }
        }
        return false;
    }

    Definitions& definitions_;
    const Coordinates& coordinates_;
    const Environment& environment_;
    Script script_;
    std::vector<int> needed_;
    std::size_t tokens_left_ = max_tokens;
    std::size_t tokens_searched_ = 0;
};

}  // namespace

Script script_of_fault(Token fault) {
    const TextSpan span = fault.span;
    return {{{{std::move(fault), {.span = span}}}}, {Drawn{}}};
}

Script read_script(std::string_view text, const Environment& environment) {
    try {
        Outline outline(text, environment);
        return Resolver(outline, environment).run();
    } catch (const Unreadable& fault) {
        return script_of_fault({Kind::invalid, Token::Gap::none, fault.span, fault.cause});
    }
}

std::vector<int> statements_needed_for(std::vector<int> wanted, const Script& script) {
    std::set<int> needed;
    while (!wanted.empty()) {
        const int index = wanted.back();
        wanted.pop_back();
        if (!needed.insert(index).second) continue;
        for (const Token& token : script.statements[index].tokens) {
            if (token.kind == Kind::local) wanted.push_back(token.local);
        }
    }
    return {needed.begin(), needed.end()};
}

Sketch sketch_script(std::string_view text, const Environment& environment) {
    try {
        Outline outline(text, environment);
        const auto& [x, y, z] = outline.coordinates.names;
        Sketch sketch{{}, {x, y, z, outline.coordinates.fourth}};
        for (Drawn& drawn : outline.drawn) sketch.others.push_back(std::move(drawn.others));
        return sketch;
    } catch (const Unreadable&) {
        return {};
    }
}

}  // namespace zeroset::syntax
