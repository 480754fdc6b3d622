#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "app/algebra/limits.hpp"
#include "app/algebra/syntax/lexer.hpp"
#include "app/algebra/syntax/parser.hpp"

namespace zeroset::syntax {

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
            const std::vector<Statement>& statements = source.script.statements;
            for (; statement < statements.size(); ++statement, token = 0) {
                if (token < statements[statement].tokens.size()) return &statements[statement].tokens[token++];
            }
            return nullptr;
        }
    };

    void enter(std::string_view text, const std::string& definition) {
        Source source{text, definition, {}};
        if (token_count_ <= max_tokens) source.script = read_script(text, environment_);
        for (const Statement& statement : source.script.statements) token_count_ += statement.tokens.size();
        if (token_count_ > max_tokens && !definition.empty()) source.script = script_of_fault(too_many_tokens({}));
        path_.push_back({std::move(source)});
    }

    const Environment& environment_;
    std::vector<Step> path_;
    std::set<std::string> entered_;
    std::size_t token_count_ = 0;
};

}  // namespace zeroset::syntax
