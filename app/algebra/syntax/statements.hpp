#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/algebra/syntax/commands.hpp"
#include "app/algebra/syntax/definitions.hpp"
#include "app/algebra/syntax/function_heads.hpp"
#include "app/algebra/syntax/lines.hpp"

namespace zeroset::syntax {

// Reads statements into Definitions, without arithmetic. Throws Unreadable.
//
//     script    = {statement}
//     statement = names ("=" | ":=" | ":" | "<-") value | function | plot | cosmetic command | "return" value | value
//     value     = lambda | wrapper "(" value ")" | plot | list | formula
//
// What a script shows is its plots, or else its last statement.
class StatementReader {
public:
    struct Shown {
        int definition;
        TextSpan statement;
    };

    StatementReader(Definitions& definitions, const Environment& environment)
        : definitions_(definitions), environment_(environment) {}

    std::vector<Shown> read_script(Tokens tokens);
    int define(Tokens value, Place place, const std::string& name = {});

    // The definition that this one is just another name for, or itself.
    const Definition& followed(int index) const;
    Command command_of(Tokens tokens, Place place) const;  // By their first word, unless that has been defined.
    bool is_plot(Tokens tokens, Place place) const;
    bool is_ideal(Tokens tokens, Place place) const;  // Whether they are "ideal(...)".
    Definitions& definitions() { return definitions_; }

    // Counts one level of nesting while it lives, and the tokens that are looked at there.
    class Step {
    public:
        Step(StatementReader& reader, Tokens tokens);
        Step(const Step&) = delete;
        ~Step() { --reader_.depth_; }

    private:
        StatementReader& reader_;
    };

private:
    IsDefined defined_at(Place place) const;
    int read_block(Tokens& rest, int function);
    int read_scope(Tokens call, int function);
    int read_last(const Line& line, Place place);
    int read_assignments(Tokens line, Place place);
    Tokens assigned_value(const Assignment& assignment);
    int assign(const Assignment& assignment, Place place, bool also_coordinates = false);
    bool reassign_coordinates(Tokens line, int function);
    int define_function(FunctionText& text, Place place, const std::string& name);
    std::optional<FunctionText> as_labelled_function(const Assignment& assignment, Place place) const;
    bool only_names(const Assignment& assignment, bool terminated, Place place) const;
    bool is_cosmetic(Tokens line, Place place) const;
    std::optional<Tokens> unwrapped(Tokens tokens, Place place);
    void require_readable(Tokens line, Place place) const;

    Definitions& definitions_;
    const Environment& environment_;
    std::vector<Shown> plots_;
    int depth_ = 0;
    std::size_t tokens_seen_ = 0;
};

}  // namespace zeroset::syntax
