#include "app/algebra/syntax/plots.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "app/algebra/limits.hpp"
#include "app/algebra/syntax/equation_lists.hpp"
#include "app/algebra/syntax/plot_arguments.hpp"
#include "app/algebra/syntax/povray.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;
using Range = PlotArguments::Range;
using Axes = std::array<int, 3>;  // For each of a plot's ranges in turn.

class PlotReader {
public:
    PlotReader(StatementReader& reader, Coordinates& coordinates)
        : reader_(reader), definitions_(reader.definitions()), coordinates_(coordinates) {}

    // A plot, a sum or a list of plots, or the name of one.
    std::vector<Drawn> read(Tokens tokens, Place place) {
        const StatementReader::Step step(reader_, tokens);
        if (const std::vector<Tokens> terms = split_at(tokens, Kind::plus); terms.size() > 1)
            return read_each(terms, place);
        if (const std::size_t dot = find_method(tokens); dot < tokens.size()) {
            const Tokens method = tokens.subspan(dot + 1);
            const auto arguments = arguments_of_call(method);
            if (is_at(method, 0, "add_condition") && arguments && arguments->size() == 1) {
                return within(read(tokens.first(dot), place), {reader_.define(arguments->front(), place)});
            }
            const bool is_saved = is_at(method, 0, "save");
            if (!arguments || !(is_saved || is_at(method, 0, "show"))) {
                refuse(method.first(1), "cannot honour " + quoted(method[0]) + " on a plot");
            }
            return with_options(read(tokens.first(dot), place), is_saved ? std::vector<Tokens>{} : *arguments, place);
        }
        if (!reader_.is_plot(tokens, place)) {
            refuse(tokens, tokens.empty()
                               ? "a plot is missing"
                               : "cannot draw " + quoted(tokens[0]) + ": zeroset draws the surfaces of equations");
        }
        if (is_bracketed(tokens)) return read_each(split_at(inside(tokens), Kind::comma), place);
        if (tokens.size() == 1) {
            const Definition& named = reader_.followed(reader_.define(tokens, place));
            return read(named.body, named.place);
        }
        if (!seen_.insert(tokens[0].span.offset).second) return {};
        return read_call(tokens, place);
    }

private:
    // The last dot outside brackets that a word follows, or the size.
    static std::size_t find_method(Tokens tokens) {
        int depth = 0;
        for (std::size_t i = tokens.size(); i-- > 0;) {
            depth += depth_change(tokens[i]);
            if (depth == 0 && is_at(tokens, i, ".") && is_at(tokens, i + 1, Kind::word)) return i;
        }
        return tokens.size();
    }

    // `is_item` tells the plots among `parts` from the options.
    std::vector<Drawn> read_each(const std::vector<Tokens>& parts, Place place, const std::vector<bool>& is_item = {}) {
        std::vector<Drawn> all;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (!is_item.empty() && !is_item[i]) continue;
            for (Drawn& each : read(parts[i], place)) add_alternative(all, std::move(each), parts, i, is_item);
        }
        return all;
    }

    std::vector<Drawn> read_call(Tokens call, Place place) {
        const Command command = reader_.command_of(call, place);
        if (command == Command::povray_object && is_povray_group(call)) return read_group(call, place);
        if (command == Command::povray_object)
            return surfaces_of(read_povray_object(call, place, reader_), call, false);
        const auto arguments = arguments_of_call(call);
        if (!arguments) {
            const std::size_t end = end_of_brackets(call, 1);
            if (end == 0) refuse(call.subspan(1, 1), "this " + quoted(call[1]) + " is never closed");
            refuse(call.subspan(end),
                   "cannot read what follows " + quoted(call[0]) + ", from " + quoted(call[end]) + " on");
        }
        if (command == Command::display) {
            // Sage's show(f) prints a formula.
            if (arguments->size() == 1 && call.size() == 4 && !reader_.is_plot(arguments->front(), place)) return {};
            std::vector<bool> is_item;
            std::vector<Tokens> options;
            for (const Tokens argument : *arguments) {
                is_item.push_back(!is_at(argument, 1, Kind::equals) && !is_at(argument, 1, Kind::arrow));
                if (!is_item.back()) options.push_back(argument);
            }
            return with_options(read_each(*arguments, place, is_item), options, place);
        }

        if (arguments->empty()) refuse(call, quoted(call[0]) + " needs an equation");
        const Tokens equation = arguments->front();
        const bool is_graph = command == Command::graph_plot;
        if (is_graph && is_at(equation, 0, "[") && is_bracketed(equation) &&
            split_at(inside(equation), Kind::comma).size() == 3) {
            refuse(equation,
                   "cannot draw a parametric " + quoted(call[0]) + ": zeroset needs an equation in x, y and z");
        }
        PlotArguments plot{reader_.define(equation, place)};
        std::vector<Tokens> rest(arguments->begin() + 1, arguments->end());
        ArgumentReader reader(reader_, place, plot);
        if (call[0].text == "implicitsurface" && rest.size() >= 2) {
            reader.read_corners(rest[0], rest[1]);
            rest.erase(rest.begin(), rest.begin() + 2);
        }
        // In Singular's surfex.lib, a last number chooses the viewer.
        const bool ends_in_number = !rest.empty() && rest.back().size() == 1 && is_at(rest.back(), 0, Kind::number);
        if (call[0].text.starts_with("plotRot") && ends_in_number) rest.pop_back();
        reader.read(rest);
        // Only Maple's are mere lines on the surface.
        const auto contours = std::ranges::find_if(rest, [](Tokens each) { return is_at(each, 0, "contours"); });
        if (contours != rest.end() && !is_graph && call[0].text != "implicitplot3d") {
            refuse(*contours, "cannot honour the option 'contours': for levels, write contour=[0, 1]");
        }
        if (is_also_plane_plot(call[0].text) && !plot.ranges.empty() && plot.ranges.size() < 3) {
            refuse(call.first(1),
                   "cannot draw this " + quoted(call[0]) + ": a surface has ranges for three coordinates");
        }
        if (call[0].text == "ContourPlot3D") require_one_kind_of_level(plot);
        return surfaces_of(std::move(plot), call, is_graph);
    }

    std::vector<Drawn> read_group(Tokens group, Place place) {
        const PovrayGroup parts = read_povray_group(group, place, reader_);
        return within(read_each(parts.objects, place), parts.regions);
    }

    static std::vector<Drawn> within(std::vector<Drawn> all, const std::vector<int>& regions) {
        for (Drawn& each : all) each.conditions.insert(each.conditions.end(), regions.begin(), regions.end());
        return all;
    }

    // Sage subtracts a level from an equation's two sides, but in Mathematica the equation is the level.
    void require_one_kind_of_level(const PlotArguments& plot) const {
        const Tokens equation = reader_.followed(plot.equation).body;
        if (std::ranges::count(equation, Kind::equals, &Token::kind) == 0) return;
        for (const Tokens level : plot.level_list) {
            if (level.size() == 1 && (level[0].text == "0" || level[0].text == "0.")) continue;
            refuse(level, "cannot honour 'Contours' beside an equation: leave out one of the two");
        }
    }

    // Options that apply to plots which are made already.
    std::vector<Drawn> with_options(std::vector<Drawn> all, const std::vector<Tokens>& options, Place place) {
        PlotArguments shared;
        ArgumentReader(reader_, place, shared).read(options);
        if (!shared.ranges.empty() || !shared.levels.empty())
            refuse(options[0], "ranges and levels belong in the plot itself");
        return within(std::move(all), shared.regions);
    }

    // x, y and z keep their meaning in any order. Other names stand for them in turn.
    Axes name_axes(const std::vector<Range>& ranges, bool is_graph) {
        std::array<std::string, 3> names;
        Axes axes{0, 1, 2};
        bool are_usual = true;
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            names[i] = ranges[i].name.empty() ? std::string(1, static_cast<char>('x' + i)) : ranges[i].name[0].text;
            if (std::ranges::count(names, names[i]) > 1)
                refuse(ranges[i].name, "there are two ranges for '" + names[i] + "'");
            are_usual = are_usual && !is_valid_name(names[i]) && names[i].size() == 1 &&
                        !(is_graph && i < 2 && names[i] == "z");
        }
        if (are_usual) {
            for (std::size_t i = 0; i < ranges.size(); ++i) axes[i] = names[i][0] - 'x';
            names = {};
        }
        if (ranges.empty() || ranges[0].name.empty()) return axes;
        if (std::exchange(has_named_, true) && names != coordinates_.names) {
            refuse(ranges[0].name, "all plots must give their coordinates the same names");
        }
        coordinates_.names = names;
        coordinates_.order = axes;
        coordinates_.are_exclusive = !are_usual && (is_graph || ranges.size() == 3);
        return axes;
    }

    Tokens value_of(int index) { return definitions_.reference(index, span_of(definitions_[index].body)); }

    // A region's function takes the plot's coordinates in turn, and in Mathematica then the level.
    int condition_of(int region, const Axes& axes, int level) {
        const Definition& function = reader_.followed(region);
        if (function.parameters != 3 && function.parameters != 4) return region;
        std::string pattern = std::string("@(") + "xyz"[axes[0]] + "," + "xyz"[axes[1]] + "," + "xyz"[axes[2]];
        if (function.parameters == 4) pattern += level == none ? ",0" : ",@";
        return reader_.define(
            definitions_.compose(pattern + ")", {value_of(region), level == none ? Tokens{} : value_of(level)}), {});
    }

    // As in Maple's "y = -x..x".
    bool uses_coordinate(int end, const std::vector<Range>& ranges) const {
        return std::ranges::any_of(definitions_[end].body, [&](const Token& token) {
            return std::ranges::any_of(ranges, [&](const Range& range) { return is_at(range.name, 0, token.text); });
        });
    }

    std::vector<Drawn> surfaces_of(PlotArguments plot, Tokens call, bool is_graph) {
        std::vector<Range>& ranges = plot.ranges;
        if (ranges.size() == 1 && ranges[0].name.empty()) ranges.resize(is_graph ? 2 : 3, Range(ranges[0]));
        if (ranges.size() > 3) refuse(call.first(1), quoted(call[0]) + " has more than three ranges");
        const Axes axes = name_axes(ranges, is_graph);
        const bool is_box = ranges.size() == 3 && std::ranges::none_of(ranges, [&](const Range& range) {
                                return uses_coordinate(range.low, ranges) || uses_coordinate(range.high, ranges);
                            });
        std::vector<int> box(is_box ? 6 : 0);
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            if (is_box) {
                box[2 * axes[i]] = ranges[i].low;
                box[2 * axes[i] + 1] = ranges[i].high;
            } else {
                plot.regions.push_back(between(reader_, axes[i], ranges[i].low, ranges[i].high));
            }
        }

        if (plot.levels.empty()) plot.levels.push_back(none);
        std::vector<Drawn> all;
        for (const Drawn& equation : read_equations(plot.equation, reader_)) {
            for (std::size_t i = 0; i < plot.levels.size(); ++i) {
                const int level = plot.levels[i];
                if (!equation.more_equations.empty() && (is_graph || level != none)) {
                    refuse(call.first(1), "a curve of several equations has no graph and no levels");
                }
                Drawn each = equation;
                each.box = box;
                const Tokens value = value_of(each.equation);
                if (is_graph) each.equation = reader_.define(definitions_.compose("z - @", {value}), {});
                if (level != none) {
                    if (is_graph) refuse(call.first(1), "cannot honour levels in " + quoted(call[0]));
                    each.equation = reader_.define(definitions_.compose("@ - @", {value, value_of(level)}), {});
                }
                for (const int region : plot.regions) each.conditions.push_back(condition_of(region, axes, level));
                add_alternative(all, std::move(each), plot.level_list, i);
            }
        }
        return all;
    }

    StatementReader& reader_;
    Definitions& definitions_;
    Coordinates& coordinates_;
    std::set<std::size_t> seen_;  // A plot may be shown twice, and is drawn once.
    bool has_named_ = false;
};

}  // namespace

std::vector<Drawn> read_plots(const std::vector<StatementReader::Shown>& shown, StatementReader& reader,
                              Coordinates& coordinates) {
    const Definition& first = reader.definitions()[shown[0].definition];
    if (!first.is_plot) return read_equations(shown[0].definition, reader);

    PlotReader plots(reader, coordinates);
    std::vector<Drawn> all;
    for (const StatementReader::Shown& statement : shown) {
        const Definition& plot = reader.definitions()[statement.definition];
        for (Drawn& each : plots.read(plot.body, plot.place)) {
            for (const StatementReader::Shown& other : shown) {
                if (&other != &statement) each.others.push_back(other.statement);
            }
            add_alternative(all, std::move(each));
        }
    }
    if (all.empty()) refuse(first.body, "this plot is empty");
    return all;
}

}  // namespace zeroset::syntax
