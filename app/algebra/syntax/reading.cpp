#include "app/algebra/reading.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "app/algebra/algebraic_surface.hpp"
#include "app/algebra/branches/real_function.hpp"
#include "app/algebra/branches/solutions.hpp"
#include "app/algebra/branches/surds.hpp"
#include "app/algebra/syntax/walk.hpp"

namespace zeroset {
namespace {

using syntax::Drawn;
using syntax::Source;
using syntax::Token;

// Gives values to a text's statements, after those of the environment's definitions that it uses.
class Evaluation {
public:
    // With `inputs`, the text need not be algebraic.
    Evaluation(std::string_view text, const Environment& environment, const std::stop_token& stop,
               const FunctionInputs* inputs = nullptr)
        : builder(stop, inputs == nullptr), text_(text), environment_(environment), walk_(text, environment) {
        if (inputs != nullptr) {
            for (const auto& [name, number] : *inputs) values_[name] = builder.input(number);
        }
        walk_.run([this](const Source& source, const Token& token) { prepare_name(source, token); },
                  [this](const Source& source) { evaluate(source); });
    }

    Quantity value(int statement) const { return results_.at(statement).value; }
    [[noreturn]] void refuse(int statement, const std::string& cause) const {
        throw FormulaError(cause, text_, {results_.at(statement).span});
    }

    // Gives an error of `work` the place of a statement.
    template <class Work>
    auto blaming(int statement, const Work& work) {
        try {
            return work();
        } catch (const FormulaError&) {
            throw;
        } catch (const InputError& error) {
            if (high_degree_.length > 0) throw FormulaError(error.cause(), text_, {high_degree_});
            refuse(statement, error.cause());
        }
    }

    QuantityBuilder builder;
    std::vector<Drawn> drawn;

private:
    struct Result {
        Quantity value;
        TextSpan span;
    };

    void prepare_name(const Source& source, const Token& token) {
        if (token.kind != Token::Kind::defined || values_.contains(token.text)) return;
        try {
            if (walk_.has_entered(token.text)) {
                throw InputError("this definition refers to itself: " + walk_.cycle_through(token.text));
            }
            if (!environment_.definitions.contains(token.text)) {
                values_[token.text] = builder.constant(environment_.parameters.at(token.text));
            }
        } catch (const InputError& error) {
            throw FormulaError(error.cause(), source.text, {token.span, source.definition});
        }
    }

    void evaluate(const Source& source) {
        const bool is_definition = !source.definition.empty();
        drawn = source.script.drawn;
        if (is_definition && (drawn.size() > 1 || !drawn[0].conditions.empty())) {
            throw FormulaError("a definition is one formula, without conditions beside it", source.text,
                               {{0, source.text.size()}, source.definition});
        }
        if (is_definition && !drawn[0].more_equations.empty()) {
            throw FormulaError("a definition is one formula, not the equations of a curve", source.text,
                               {{0, source.text.size()}, source.definition});
        }
        std::vector<int> wanted;
        for (const Drawn& each : drawn) {
            wanted.push_back(each.equation);
            wanted.insert(wanted.end(), each.more_equations.begin(), each.more_equations.end());
            wanted.insert(wanted.end(), each.conditions.begin(), each.conditions.end());
            wanted.insert(wanted.end(), each.box.begin(), each.box.end());
        }
        const syntax::Parsed parsed = syntax::parse(source, wanted, values_, builder);
        high_degree_ = parsed.high_degree;
        if (!unknown_fourth_) unknown_fourth_ = parsed.unknown_fourth;
        require_short_written_out(source);
        if (is_definition) {
            values_[source.definition] = parsed.values[0];
            return;
        }
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            const Quantity value = parsed.values[i];
            const bool needs_value = value.depends_on_chart() || (value.holds_w && builder.is_constant(value));
            if (needs_value && unknown_fourth_) throw FormulaError(*unknown_fourth_);
            const std::vector<Token>& tokens = source.script.statements[wanted[i]].tokens;
            results_[wanted[i]] = {value, syntax::joined(tokens.front().span, tokens.back().span)};
        }
    }

    void require_short_written_out(const Source& source) {
        double& written_out = written_out_tokens_[source.definition];
        for (const syntax::Statement& statement : source.script.statements) {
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
    syntax::Walk walk_;
    syntax::NamedValues values_;
    std::map<std::string, double> written_out_tokens_;
    std::map<int, Result> results_;
    TextSpan high_degree_;
    std::optional<FormulaError> unknown_fourth_;
};

Alternatives region_of(const std::vector<int>& conditions, Evaluation& evaluation) {
    Alternatives all(1);
    for (const int statement : conditions) {
        all = evaluation.blaming(statement, [&] {
            const Quantity value = evaluation.value(statement);
            QuantityBuilder& builder = evaluation.builder;
            return in_both(all,
                           where(value.is_condition ? value : builder.at_least(value, builder.constant(0)), builder));
        });
    }
    return all;
}

std::vector<Branch> solutions_of(int equation, Evaluation& evaluation) {
    const Quantity value = evaluation.value(equation);
    if (value.is_condition) {
        evaluation.refuse(equation,
                          "an inequality gives a solid: write '=' for a surface, and any inequality after it, "
                          "as in x^2 + y^2 = z, z < 1");
    }
    return evaluation.blaming(equation, [&] { return zeros_of(value, evaluation.builder); });
}

std::vector<Branch> branches_of(const Drawn& drawn, Evaluation& evaluation) {
    std::vector<Branch> branches = solutions_of(drawn.equation, evaluation);
    for (const int equation : drawn.more_equations) {
        branches =
            evaluation.blaming(equation, [&] { return intersected(branches, solutions_of(equation, evaluation)); });
    }
    for (const int condition : drawn.conditions) {
        if (evaluation.value(condition).is_condition) continue;
        evaluation.refuse(condition, "expected an inequality, such as z > 0");
    }
    const Alternatives region = region_of(drawn.conditions, evaluation);
    return evaluation.blaming(drawn.equation, [&] { return restricted(std::move(branches), region); });
}

std::optional<PlotBox> box_of(const Drawn& drawn, Evaluation& evaluation) {
    if (drawn.box.empty()) return std::nullopt;
    const auto number = [&](int statement) {
        const Quantity value = evaluation.value(statement);
        if (!evaluation.builder.is_constant(value)) evaluation.refuse(statement, "the end of a range must be a number");
        return evaluation.builder.polynomials().constant_value(value.polynomial).value_or(0);
    };
    PlotBox box;
    for (int axis = 0; axis < 3; ++axis) {
        box.low[axis] = number(drawn.box[2 * axis]);
        box.high[axis] = number(drawn.box[2 * axis + 1]);
        if (box.low[axis] == box.high[axis]) evaluation.refuse(drawn.box[2 * axis + 1], "this range is empty");
        if (box.low[axis] > box.high[axis]) std::swap(box.low[axis], box.high[axis]);
    }
    return box;
}

std::vector<TextSpan> in_order(std::vector<TextSpan> spans) {
    std::ranges::sort(spans, {}, &TextSpan::offset);
    std::vector<TextSpan> merged;
    for (const TextSpan span : spans) {
        const std::size_t end = merged.empty() ? 0 : merged.back().offset + merged.back().length;
        if (merged.empty() || span.offset > end) {
            merged.push_back(span);
        } else {
            merged.back().length = std::max(end, span.offset + span.length) - merged.back().offset;
        }
    }
    return merged;
}

}  // namespace

Expression parse_formula(std::string_view text, const Environment& environment, const std::stop_token& stop) {
    Evaluation evaluation(text, environment, stop);
    const Drawn& drawn = evaluation.drawn[0];
    const Quantity value = evaluation.value(drawn.equation);
    if (value.is_condition) evaluation.refuse(drawn.equation, "expected a polynomial, not an inequality");
    if (evaluation.drawn.size() > 1 || !drawn.conditions.empty() || !drawn.more_equations.empty() ||
        !value.is_polynomial()) {
        evaluation.refuse(
            drawn.equation,
            "not a polynomial: only a surface may have roots, quotients, conditions or several equations");
    }
    return evaluation.blaming(drawn.equation,
                              [&] { return evaluation.builder.polynomials().expression(value.polynomial); });
}

Figure parse_surface(std::string_view text, const Environment& environment, const std::stop_token& stop) {
    Evaluation evaluation(text, environment, stop);
    std::vector<Figure> figures;
    figures.reserve(evaluation.drawn.size());
    for (const Drawn& drawn : evaluation.drawn) {
        figures.push_back({branches_of(drawn, evaluation), box_of(drawn, evaluation)});
    }
    Figure all{{}, share_one_box(figures)};
    for (Figure& figure : figures) std::ranges::move(figure.branches, std::back_inserter(all.branches));
    evaluation.blaming(evaluation.drawn.back().equation, [&] { require_few_branches(all.branches.size()); });
    return all;
}

RealFunction parse_function(std::string_view text, const Environment& environment, const FunctionInputs& inputs,
                            const std::stop_token& stop) {
    Evaluation evaluation(text, environment, stop, &inputs);
    const Drawn& drawn = evaluation.drawn[0];
    const Quantity value = evaluation.value(drawn.equation);
    if (value.is_condition) evaluation.refuse(drawn.equation, "expected a formula for a number, not an inequality");
    if (evaluation.drawn.size() > 1 || !drawn.conditions.empty() || !drawn.more_equations.empty())
        evaluation.refuse(drawn.equation, "expected one formula, without conditions or others beside it");
    return evaluation.blaming(drawn.equation, [&] { return function_of(value, evaluation.builder); });
}

Alternatives parse_inequality(std::string_view text, const Environment& environment, const std::stop_token& stop) {
    Evaluation evaluation(text, environment, stop);
    std::vector<int> conditions;
    for (const Drawn& drawn : evaluation.drawn) {
        if (!drawn.more_equations.empty()) evaluation.refuse(drawn.equation, "expected an inequality, not a curve");
        conditions.push_back(drawn.equation);
        conditions.insert(conditions.end(), drawn.conditions.begin(), drawn.conditions.end());
    }
    return region_of(conditions, evaluation);
}

std::vector<std::vector<TextSpan>> separate_surfaces(std::string_view text, const Environment& environment) {
    syntax::Sketch whole = syntax::sketch_script(text, environment);
    if (whole.others.size() < 2) return {};
    for (std::vector<TextSpan>& others : whole.others) {
        others = in_order(std::move(others));
        // Without x1 beside it, x3 would be a power.
        const syntax::Sketch part = syntax::sketch_script(without_spans(text, others), environment);
        if (part.others.size() != 1 || part.coordinates != whole.coordinates) return {};
    }
    return std::move(whole.others);
}

std::string without_spans(std::string_view text, const std::vector<TextSpan>& spans) {
    std::string rest;
    std::size_t from = 0;
    for (const TextSpan span : spans) {
        rest += text.substr(from, span.offset - from);
        from = span.offset + span.length;
    }
    return rest += text.substr(from);
}

}  // namespace zeroset
