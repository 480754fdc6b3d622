#include "app/algebra/syntax/statements.hpp"

#include <algorithm>
#include <utility>

#include "app/algebra/limits.hpp"
#include "app/algebra/syntax/builtins.hpp"
#include "app/algebra/syntax/names.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;

bool is_word(const Token& token, std::string_view word) { return token.kind == Kind::word && token.text == word; }
bool is_end(Tokens line) { return is_at(line, 0, "end") || is_at(line, 0, "endfunction"); }

[[noreturn]] void refuse_second_formula(Tokens line) {
    refuse(line.first(1), "a second formula starts here: join it to the first with + or *, or list both as {f, g}");
}

[[noreturn]] void refuse_beside_plot(Tokens line) {
    refuse(line, "cannot read the statement that starts with " + quoted(line[0]) +
                     ": beside a plot, it must be a definition or a known command");
}

}  // namespace

StatementReader::Step::Step(StatementReader& reader, Tokens tokens) : reader_(reader) {
    constexpr int deepest = 200;
    constexpr std::size_t least_cost = 200;
    reader.tokens_seen_ += std::max(tokens.size(), least_cost);
    if (reader.depth_ == deepest || reader.tokens_seen_ > 8 * max_tokens) {
        refuse(tokens, "the functions, lists and plots are too many, or nested too deep");
    }
    ++reader.depth_;
}

IsDefined StatementReader::defined_at(Place place) const {
    return [this, place](std::string_view name) {
        return definitions_.find(name, place) != none || environment_.parameters.contains(name) ||
               environment_.definitions.contains(name);
    };
}

const Definition& StatementReader::followed(int index) const {
    for (;;) {
        const Definition& definition = definitions_[index];
        if (definition.is_function() || definition.is_parameter || definition.body.size() != 1) return definition;
        const Token& name = definition.body[0];
        index = name.kind == Kind::word ? definitions_.find(name.text, definition.place) : name.local;
        if (index == none) return definition;
    }
}

Command StatementReader::command_of(Tokens tokens, Place place) const {
    if (!is_at(tokens, 0, Kind::word) || defined_at(place)(tokens[0].text)) return Command::unknown;
    const Command command = find_command(tokens[0].text);
    if (command != Command::povray_object) return command;
    // Elsewhere, "poly" only says that its argument is a polynomial.
    const bool is_object = is_at(tokens, 1, "{") && (tokens[0].text != "poly" || is_at(tokens, 3, Kind::comma));
    return is_object ? command : Command::unknown;
}

bool StatementReader::is_plot(Tokens tokens, Place place) const {
    while (is_at(tokens, 0, Kind::open)) tokens = tokens.subspan(1);
    if (tokens.empty()) return false;
    const int index = tokens[0].kind == Kind::word ? definitions_.find(tokens[0].text, place) : tokens[0].local;
    if (index != none) return definitions_[index].is_plot;
    const Command command = is_at(tokens, 1, Kind::open) ? command_of(tokens, place) : Command::unknown;
    return command >= Command::implicit_plot && command <= Command::povray_object;
}

bool StatementReader::is_ideal(Tokens tokens, Place place) const {
    return (is_at(tokens, 0, "ideal") || is_at(tokens, 0, "Ideal")) && is_bracketed(tokens.subspan(1)) &&
           !defined_at(place)(tokens[0].text);
}

bool StatementReader::is_cosmetic(Tokens line, Place place) const {
    if (is_at(line, 0, "plt") && is_at(line, 2, "show")) return true;
    if (line.size() == 4 && is_at(line, 0, "kill") && is_at(line, 2, "all")) return definitions_.size() == 0;
    // MATLAB's "h.EdgeColor = 'none'".
    if (is_at(line, 1, ".") && is_at(line, 3, "=") && is_plot(line.first(1), place)) {
        return find_option(line[2].text) == Option::cosmetic;
    }
    if (command_of(line, place) != Command::cosmetic) return false;
    // MATLAB's "axis([...])" sets limits, unlike "axis equal".
    if (is_bracketed(line.subspan(1))) return !is_at(line, 0, "axis") || is_at(line, 2, Kind::quote);
    return std::ranges::all_of(line, [](const Token& token) {
        return is_any(token, {Kind::word, Kind::comma, Kind::number});
    });
}

// Names the first thing that has no meaning here, which says more than that there is one statement too many.
void StatementReader::require_readable(Tokens line, Place place) const {
    const Coordinates usual;
    const Names names(environment_, definitions_, usual, place);
    std::vector<Token> meaning;
    for (std::size_t i = 0; i < line.size(); ++i) {
        meaning.clear();
        if (line[i].kind != Kind::word) continue;
        names.resolve(line.subspan(i), meaning);
        if (meaning[0].kind == Kind::invalid) refuse(line.subspan(i, 1), meaning[0].text);
        const bool is_command = i == 0 && meaning[0].kind == Kind::unknown && line[0].text.size() > 2 &&
                                (is_at(line, 1, Kind::word) || (line.size() == 1 && meaning.size() == 1));
        if (is_command) refuse(line.first(1), "cannot read the statement " + quoted(line[0]));
    }
}

std::vector<StatementReader::Shown> StatementReader::read_script(Tokens tokens) {
    Tokens rest = tokens;
    int result = read_block(rest, none);
    if (!plots_.empty()) return plots_;
    // A lone word that looked like a command is a name.
    if (result == none && skip_to_statement(tokens)) result = define(tokens, {none, 0});
    if (result == none) refuse({}, "the formula is empty");
    return {{result, {}}};
}

// Gives the definition that is the block's value, or none.
int StatementReader::read_block(Tokens& rest, int function) {
    int result = none;
    Tokens formula;  // A statement that gave nothing a name, and so has to be the last.
    while (skip_to_statement(rest)) {
        // Only now is it plain that "x = x - 1" was no equation.
        if (function != none && !formula.empty() && !is_end(rest) && reassign_coordinates(formula, function))
            formula = {};
        const Place place{function, definitions_.size()};
        const Tokens start = rest;
        if (std::optional<FunctionText> text = take_named_function(rest)) {
            if (!formula.empty()) refuse_second_formula(start);
            result = define_function(*text, place, text->name[0].text);
            if (text->kind == FunctionText::Body::open_block) rest = text->body;
            continue;
        }
        const Line line = take_line(rest, defined_at(place));
        if (line.tokens.empty() || is_cosmetic(line.tokens, place)) continue;
        if (function != none && is_end(line.tokens)) break;
        if (!formula.empty()) {
            require_readable(formula, place);
            if (is_plot(line.tokens, place)) refuse_beside_plot(formula);
            require_readable(line.tokens, place);
            refuse_second_formula(line.tokens);
        }
        const bool is_last = !skip_to_statement(rest);
        if (is_word(line.tokens[0], "return") && !defined_at(place)("return") && (function != none || is_last)) {
            if (is_end(rest)) take_line(rest, defined_at(place));
            return define(line.tokens.subspan(1), place);
        }
        const bool gives_formula = function == none && is_last && plots_.empty();
        if (const int named = gives_formula ? none : read_assignments(line.tokens, place); named != none) {
            result = named;
            const Definition& value = definitions_[named];
            const bool is_drawn = function == none && value.is_plot && draws_when_named(value.body[0].text);
            if (is_drawn) plots_.push_back({named, span_of(line.tokens)});
        } else if (command_of(line.tokens, place) == Command::scope) {
            result = read_scope(line.tokens, function);
        } else if (function == none && is_plot(line.tokens, place) && !as_assignment(line.tokens, defined_at(place))) {
            plots_.push_back({define(line.tokens, place), span_of(line.tokens)});
        } else if (!gives_formula && line.tokens.size() == 1 && definitions_.find(line.tokens[0].text, place) != none) {
            result = define(line.tokens, place);  // A notebook echoes it.
        } else {
            formula = line.tokens;
            if (function == none && !plots_.empty()) {
                require_readable(formula, place);
                refuse_beside_plot(formula);
            }
            if (result != none && formula.size() == 1) require_readable(formula, place);
            result = gives_formula ? read_last(line, place) : define(formula, place);
        }
    }
    return result;
}

// A function may give new values to its parameters x, y and z. False if the line is no assignment.
bool StatementReader::reassign_coordinates(Tokens line, int function) {
    const Place place{function, definitions_.size()};
    const std::optional<Assignment> assignment = as_assignment(line, defined_at(place));
    if (!assignment || assignment->sign[0].text == "==") return false;
    if (assign(*assignment, place, true) != none) return true;
    require_readable(line, place);
    refuse(line, "cannot assign to a coordinate: make x, y and z the function's parameters");
}

// With[{a = 1, b = 2}, ...]
int StatementReader::read_scope(Tokens call, int function) {
    const Step step(*this, call);
    const auto arguments = arguments_of_call(call);
    if (!arguments || arguments->size() != 2 || !is_bracketed(arguments->front())) {
        refuse(call.first(1), quoted(call[0]) + " needs a list of definitions and then a formula");
    }
    for (const Tokens part : split_at(inside(arguments->front()), Kind::comma)) {
        if (part.size() > 1 && read_assignments(part, {function, definitions_.size()}) == none) {
            refuse(part, "expected a definition, such as a = 1");
        }
    }
    Tokens body = arguments->back();
    return read_block(body, function);
}

// In the statement that gives the formula, "name = ..." may be a label or an equation.
int StatementReader::read_last(const Line& line, Place place) {
    const std::optional<Assignment> assignment = as_assignment(line.tokens, defined_at(place));
    if (!assignment) return define(line.tokens, place);
    if (std::optional<FunctionText> text = as_labelled_function(*assignment, place))
        return define_function(*text, place, {});
    if (assignment->target.size() > 1) return define(line.tokens, place);
    const Token& sign = assignment->sign[0];
    if (assignment->sign.size() > 1) {
        // "a<-1" is an inequality.
        const bool is_spaced = assignment->value[0].gap != Token::Gap::none || is_at(assignment->value, 0, "function");
        const int named = sign.kind != Kind::less || is_spaced ? assign(*assignment, place) : none;
        return named != none ? named : define(line.tokens, place);
    }
    if (assignment->is_certain && sign.kind != Kind::colon && !is_valid_name(assignment->target[0].text)) {
        return define(definitions_.compose("@ = @", {assignment->target, assignment->value}), place);  // "z := x^2"
    }
    const bool is_label = assignment->is_certain || only_names(*assignment, line.terminated, place);
    return define(is_label ? assigned_value(*assignment) : line.tokens, place);
}

// Whether "name = ..." names the formula instead of being its equation.
bool StatementReader::only_names(const Assignment& assignment, bool terminated, Place place) const {
    const Token& name = assignment.target[0];
    const Tokens value = assignment.value;
    if (as_lambda(value) || is_plot(value, place)) return true;
    if (assignment.sign[0].text == "==") return false;
    if (std::ranges::any_of(value, [&name](const Token& token) { return is_word(token, name.text); })) {
        // A program's "f = f - z".
        return definitions_.find(name.text, place) != none && (terminated || is_usual_label(name.text));
    }
    if (defined_at(place)(name.text)) return false;
    if (is_usual_label(name.text)) return true;
    const Coordinates usual;
    const bool in_program = terminated || has_outside_brackets(value, Kind::equals);
    return in_program && Names(environment_, definitions_, usual, place).is_one_unknown_name(name);
}

// "f(x, y, z) = ..." where it might also be an equation, such as "a(x) = y".
std::optional<FunctionText> StatementReader::as_labelled_function(const Assignment& assignment, Place place) const {
    const Tokens target = assignment.target;
    if (target.size() < 4 || !is_at(target, 0, Kind::word) || !is_at(target, 1, Kind::open)) return std::nullopt;
    const auto parameters = read_parameters(inside(target.subspan(1)));
    const std::string& name = target[0].text;
    const int known = definitions_.find(name, place);
    if (!parameters || (known != none && followed(known).is_function() && !assignment.is_certain)) return std::nullopt;
    const bool is_function = parameters->size() > 1 ? !find_called_builtin(name) || is_usual_label(name)
                                                    : is_usual_label(name) && !defined_at(place)(name);
    return is_function ? std::optional(FunctionText{*parameters, assignment.value}) : std::nullopt;
}

// "a = 1", "a = 1, b = 2" or "a, b = 1, 2". Gives the last definition, or none if the line is no such thing.
int StatementReader::read_assignments(Tokens line, Place place) {
    if (is_at(line, 0, "alias") && is_bracketed(line.subspan(1))) line = inside(line.subspan(1));  // Maple's.
    const std::optional<Assignment> whole = as_assignment(line, defined_at(place));
    if (!whole) return none;
    std::vector<Assignment> several;
    const std::vector<Tokens> parts = split_at(line, Kind::comma);
    for (const Tokens part : parts) {
        const std::optional<Assignment> each = as_assignment(part, defined_at(place));
        if (each && is_valid_name(each->target[0].text)) several.push_back(*each);
    }
    if (several.size() < parts.size()) several = {*whole};
    int last = none;
    for (const Assignment& each : several) last = assign(each, {place.function, definitions_.size()});
    return last;
}

Tokens StatementReader::assigned_value(const Assignment& assignment) {
    const Tokens value = trimmed(assignment.value);
    return assignment.is_ideal && !value.empty() ? definitions_.compose("ideal(@)", {value}) : assignment.value;
}

int StatementReader::assign(const Assignment& assignment, Place place, bool also_coordinates) {
    const auto& [target, sign, value, is_certain, lists_generators] = assignment;
    const auto is_assignable = [&](Tokens name) {
        return is_valid_name(name[0].text) || (also_coordinates && definitions_.find(name[0].text, place) != none);
    };
    if (is_at(target, 0, Kind::open) || is_at(target, 1, Kind::comma)) {
        const std::vector<Tokens> names = split_at(is_bracketed(target) ? inside(target) : target, Kind::comma);
        if (!std::ranges::all_of(names, is_assignable)) return none;
        const Definition& list = followed(define(value, place));
        const std::vector<Tokens> values =
            split_at(is_bracketed(list.body) ? inside(list.body) : list.body, Kind::comma);
        if (values.size() != names.size()) {
            require_readable(value, place);
            refuse(target, "these " + std::to_string(names.size()) + " names need as many values");
        }
        int last = none;
        for (std::size_t i = 0; i < names.size(); ++i) last = define(values[i], list.place, names[i][0].text);
        return last;
    }

    const std::string& name = target[0].text;
    if (!is_assignable(target)) return none;
    if (name == "minpoly") refuse(target, "cannot honour 'minpoly': choose a root, as in a = CRootOf(a^2 - 5, 1)");
    if (target.size() > 1) {
        const auto parameters = sign[0].text == "==" ? std::nullopt : read_parameters(inside(target.subspan(1)));
        if (!parameters) return none;
        FunctionText text{*parameters, value};
        return define_function(text, place, name);
    }
    if (sign.size() > 1 && sign[0].kind != Kind::less) {
        return define(definitions_.compose("@ @ (@)", {target, sign.first(1), value}), place, name);
    }
    // "a = b = 1"
    const bool is_chain =
        !is_certain && is_at(value, 0, Kind::word) && is_at(value, 1, "=") && !defined_at(place)(value[0].text);
    if (const std::optional<Assignment> inner = is_chain ? as_assignment(value, defined_at(place)) : std::nullopt) {
        const Step step(*this, target);
        const Coordinates usual;
        if (Names(environment_, definitions_, usual, place).is_one_unknown_name(value[0])) {
            return define(definitions_.reference(assign(*inner, place), value[0].span), place, name);
        }
    }
    return define(assigned_value(assignment), place, name);
}

int StatementReader::define(Tokens value, Place place, const std::string& name) {
    constexpr int most_wrappers = 8;
    int removed = 0;
    for (value = trimmed(value); removed < most_wrappers; ++removed) {
        std::optional<FunctionText> text = as_lambda(value);
        if (const auto head = removed > 0 && !text ? as_assignment(value, defined_at(place)) : std::nullopt) {
            text = as_labelled_function(*head, place);
        }
        if (text) return define_function(*text, place, name);
        if (command_of(value, place) == Command::scope) {
            const int result = read_scope(value, place.function);
            if (result == none) refuse(value.first(1), quoted(value[0]) + " has no value");
            value = definitions_.reference(result, span_of(value));
        }
        const std::optional<Tokens> inner = unwrapped(value, place);
        if (!inner) break;
        value = trimmed(*inner);
    }
    return definitions_.add({.name = name,
                             .body = value,
                             .place = place,
                             .owner = place.function,
                             .removed_brackets = removed,
                             .is_plot = is_plot(value, place)});
}

// Without one pair of brackets or one call that only wraps a formula. A list or an ideal stays as it is.
std::optional<Tokens> StatementReader::unwrapped(Tokens tokens, Place place) {
    if (tokens.size() > 2 && is_bracketed(tokens)) {
        return has_outside_brackets(inside(tokens), Kind::comma) ? std::nullopt : std::optional(inside(tokens));
    }
    if (!is_at(tokens, 0, Kind::word) || defined_at(place)(tokens[0].text) || is_plot(tokens, place) ||
        is_ideal(tokens, place))
        return std::nullopt;
    if (is_at(tokens, 0, "plot") && tokens.size() > 1 && is_any(tokens[1], {Kind::word, Kind::number})) {
        return tokens.subspan(1);
    }
    const Builtin* builtin = find_builtin(tokens[0].text);
    if (builtin && builtin->kind == Builtin::Kind::identity && is_at(tokens, 1, Kind::at)) return tokens.subspan(2);
    const auto arguments = builtin ? arguments_of_call(tokens) : std::nullopt;
    if (!arguments || arguments->empty()) return std::nullopt;
    if (builtin->kind == Builtin::Kind::equation && arguments->size() == 2)
        return definitions_.compose("@ = @", *arguments);
    if (builtin->kind == Builtin::Kind::equation || builtin->kind == Builtin::Kind::identity)
        return inside(tokens.subspan(1));
    if (builtin->kind != Builtin::Kind::first_argument) return std::nullopt;
    for (const Tokens argument : *arguments) {
        if (is_at(argument, 0, "modulus"))
            refuse(argument, "cannot honour the option 'modulus': coefficients are real");
    }
    return arguments->front();
}

// Of an open block, leaves what follows the function in `text.body`.
int StatementReader::define_function(FunctionText& text, Place place, const std::string& name) {
    const Tokens whole = text.kind == FunctionText::Body::open_block ? text.name : text.body;
    const Step step(*this, whole);
    const int index = definitions_.add({.name = name,
                                        .body = {},
                                        .place = {},
                                        .owner = place.function,
                                        .parameters = static_cast<int>(text.parameters.size()),
                                        .outside = place});
    for (const auto& [parameter, fallback] : text.parameters) {
        definitions_.add({.name = parameter, .body = fallback, .place = place, .owner = index, .is_parameter = true});
    }
    const bool is_expression = text.kind == FunctionText::Body::expression;
    int result = is_expression ? define(text.body, {index, definitions_.size()}) : read_block(text.body, index);
    if (!text.output.empty()) result = definitions_.find(text.output[0].text, {index});
    if (result == none) refuse(whole, "this function returns nothing");
    definitions_[index].body = definitions_.reference(result, span_of(whole));
    definitions_[index].place = {index};
    definitions_[index].end = definitions_.size();
    return index;
}

}  // namespace zeroset::syntax
