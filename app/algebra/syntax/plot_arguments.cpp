#include "app/algebra/syntax/plot_arguments.hpp"

#include <algorithm>

#include "app/algebra/syntax/transcript.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;

bool is_one_word_of(Tokens value, std::initializer_list<std::string_view> words) {
    return value.size() == 1 && std::ranges::count(words, value[0].text) > 0;
}

bool is_default(Tokens value) {
    return is_one_word_of(value,
                          {"None", "none", "Automatic", "auto", "automatic", "default", "DEFAULT", "All", "Full"});
}

// MATLAB's "-2 2 -pi pi".
std::vector<Tokens> split_at_blanks(Tokens tokens) {
    std::vector<Tokens> parts;
    std::size_t begin = 0;
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool is_sign = is_any(tokens[i], {Kind::minus, Kind::plus}) && i + 1 < tokens.size() &&
                             tokens[i + 1].gap == Token::Gap::none;
        const bool starts_operand = is_sign || is_any(tokens[i], {Kind::number, Kind::word, Kind::open});
        if (depth == 0 && i > 0 && tokens[i].gap != Token::Gap::none && ends_operand(tokens[i - 1]) && starts_operand) {
            parts.push_back(tokens.subspan(begin, i - begin));
            begin = i;
        }
        depth += depth_change(tokens[i]);
    }
    parts.push_back(tokens.subspan(begin));
    return parts;
}

bool is_option(Tokens argument) {
    return (is_at(argument, 0, Kind::word) || is_at(argument, 0, Kind::string)) &&
           (is_at(argument, 1, "=") || is_at(argument, 1, Kind::arrow));
}

// Even if there is an option of that name, such as "alpha" or "n1".
bool may_name_coordinate(const Token& name) { return name.text.size() <= 2 || is_greek_name(name.text); }

// Singular's "list(x, y, z)".
bool lists_coordinates(Tokens argument) {
    return argument.size() == 8 && is_at(argument, 0, "list") && is_at(argument, 2, "x") && is_at(argument, 4, "y") &&
           is_at(argument, 6, "z");
}

}  // namespace

int between(StatementReader& reader, int axis, int low, int high) {
    Definitions& definitions = reader.definitions();
    const auto value = [&](int index) { return definitions.reference(index, span_of(definitions[index].body)); };
    const std::string name(1, static_cast<char>('x' + axis));
    return reader.define(definitions.compose("(" + name + " - @)*(@ - " + name + ") >= 0", {value(low), value(high)}),
                         {});
}

// The parts of "(a, b)", "[a b]" or "a..b", or of the list that a name stands for. Anything else is its only part.
ArgumentReader::List ArgumentReader::list_of(Tokens value, Place place) {
    if (value.size() == 1) {
        const Definition& named = reader_.followed(reader_.define(value, place));
        if (named.is_function()) return {{value}, place};
        // Brackets without a comma have been removed from a definition.
        if (named.removed_brackets > 0) return {split_at_blanks(named.body), named.place};
        value = named.body;
        place = named.place;
    }
    if (!is_bracketed(value)) return {split_at(value, Kind::range), place};
    const bool has_blanks = is_at(value, 0, "[") && !has_outside_brackets(inside(value), Kind::comma);
    return {has_blanks ? split_at_blanks(inside(value)) : split_at(inside(value), Kind::comma), place};
}

void ArgumentReader::read(const std::vector<Tokens>& arguments) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Tokens argument = arguments[i];
        const std::size_t left = arguments.size() - i - 1;
        const StatementReader::Step step(reader_, argument);
        if (is_option(argument)) {
            read_option(argument.first(1), argument.subspan(2));
        } else if (argument.size() == 1 && argument[0].kind == Kind::string) {
            // MATLAB has a line's style, such as 'r--', and then names and values in turn.
            constexpr std::size_t longest_style = 4;
            if (argument[0].text.size() <= longest_style && left % 2 == 0) continue;
            read_option(argument, left > 0 ? arguments[++i] : Tokens{});
        } else if (lists_coordinates(argument) || read_ranges(argument)) {
            continue;
        } else if (argument.size() == 1 && argument[0].kind == Kind::word && left >= 2) {
            // Maxima's "x, -3, 3".
            plot_.ranges.push_back(
                {argument, reader_.define(arguments[i + 1], place_), reader_.define(arguments[i + 2], place_)});
            i += 2;
        } else {
            const auto fault = std::ranges::find(argument, Kind::invalid, &Token::kind);
            if (fault != argument.end()) refuse({fault, 1}, fault->text);
            const auto word = std::ranges::find(argument, Kind::word, &Token::kind);
            refuse(argument, "cannot read the argument with " + quoted(word != argument.end() ? *word : argument[0]) +
                                 ": expected a range or an option");
        }
    }
}

// "(x, a, b)", "(a, b)", "a..b" or "[a b c d e f]".
bool ArgumentReader::read_ranges(Tokens argument) {
    const auto [parts, place] = list_of(argument, place_);
    if (parts.size() < 2 || std::ranges::any_of(parts, [](Tokens part) { return part.empty(); })) return false;
    const bool is_named = parts[0].size() == 1 && parts[0][0].kind == Kind::word;
    // Maxima's "[grid, 50, 50]".
    const bool may_be_option = is_named && is_at(argument, 0, "[") && !may_name_coordinate(parts[0][0]);
    if (may_be_option && find_option(parts[0][0].text) == Option::cosmetic) return true;
    if (is_named && parts.size() == 3) {
        plot_.ranges.push_back({parts[0], reader_.define(parts[1], place), reader_.define(parts[2], place)});
        return true;
    }
    if (parts.size() % 2 == 1) return false;
    for (std::size_t i = 0; i < parts.size(); i += 2) {
        plot_.ranges.push_back({{}, reader_.define(parts[i], place), reader_.define(parts[i + 1], place)});
    }
    return true;
}

void ArgumentReader::read_corners(Tokens low, Tokens high) {
    const List lows = list_of(low, place_);
    const List highs = list_of(high, place_);
    if (lows.parts.size() != 3 || highs.parts.size() != 3) refuse(low, "expected two corners, such as (-1, -1, -1)");
    for (int axis = 0; axis < 3; ++axis) {
        plot_.ranges.push_back(
            {{}, reader_.define(lows.parts[axis], lows.place), reader_.define(highs.parts[axis], highs.place)});
    }
}

void ArgumentReader::read_option(Tokens name, Tokens value) {
    const Option option = find_option(name[0].text);
    if (option == Option::unknown || may_name_coordinate(name[0])) {
        // Maple's "x = -1..1".
        const auto [parts, place] = list_of(value, place_);
        const bool has_dots = parts.size() == 2 && parts[0].data() + parts[0].size() < parts[1].data() &&
                              parts[0].data()[parts[0].size()].kind == Kind::range;
        if (has_dots) {
            plot_.ranges.push_back({name, reader_.define(parts[0], place), reader_.define(parts[1], place)});
            return;
        }
    }
    if (option == Option::cosmetic || is_default(value)) return;
    // Maxima's lines of equal height.
    if (name[0].text == "contour" && is_one_word_of(value, {"base", "surface", "both"})) return;
    if (option == Option::unknown || value.empty()) {
        if (is_one_word_of(value, {"False", "false", "cartesian"})) return;
        refuse(name, "cannot honour the option " + quoted(name[0]) +
                         ", which may change the surface; leave it out to do without");
    }
    if (option == Option::region) {
        plot_.regions.push_back(reader_.define(value, place_));
    } else if (option == Option::levels) {
        const Definition& given = reader_.followed(reader_.define(value, place_));
        const bool is_list = is_bracketed(given.body) && has_outside_brackets(inside(given.body), Kind::comma);
        if (name[0].text == "Contours" && !is_list && given.removed_brackets == 0) {
            refuse(name, "cannot honour a number of 'Contours': list the levels, as in Contours -> {0, 1}");
        }
        plot_.level_list = is_list ? split_at(inside(given.body), Kind::comma) : std::vector{given.body};
        plot_.levels.clear();
        for (const Tokens level : plot_.level_list) plot_.levels.push_back(reader_.define(level, given.place));
    } else if (option == Option::limits) {
        read_limits(name, value);
    } else if (const List ends = list_of(value, place_); ends.parts.size() != 3 || !read_ranges(value)) {
        const int axis = static_cast<int>(option) - static_cast<int>(Option::x_limits);
        // In Sage, "xrange=" only names the argument.
        const bool is_next_range = plot_.equation != none && std::ssize(plot_.ranges) == axis && ends.parts.size() == 2;
        if (!is_next_range || !name[0].text.ends_with("range") || !read_ranges(value)) limit(axis, name, ends);
    }
}

// "r" is -r to r on every axis, a pair is for z, and a list of pairs is for x, y and z.
void ArgumentReader::read_limits(Tokens name, Tokens value) {
    const auto is_dots = [](const Token& token) { return token.kind == Kind::range; };
    if (name[0].text == "view" && std::ranges::none_of(value, is_dots)) return;  // Maxima's two angles.
    const List list = list_of(value, place_);
    const bool is_pair = list.parts.size() == 2 && list_of(list.parts[0], list.place).parts.size() == 1;
    if (is_pair && name[0].text == "PlotRange" && plot_.ranges.size() == 3) {
        refuse(name, "cannot honour a 'PlotRange' for the function's values: give a range for each of x, y and z");
    }
    if (list.parts.size() == 1) {
        const List ends{{reader_.definitions().compose("-(@)", {list.parts[0]}), list.parts[0]}, list.place};
        for (int axis = 0; axis < 3; ++axis) limit(axis, name, ends);
    } else if (is_pair) {
        limit(2, name, list);
    } else {
        for (int axis = 0; axis < std::ssize(list.parts); ++axis) {
            if (!is_default(list.parts[axis])) limit(axis, name, list_of(list.parts[axis], list.place));
        }
    }
}

void ArgumentReader::limit(int axis, Tokens name, const List& ends) {
    if (axis > 2 || ends.parts.size() != 2 || is_default(ends.parts[0]) || is_default(ends.parts[1])) {
        refuse(name, "cannot honour " + quoted(name[0]) + " unless it gives both ends of each range");
    }
    const int low = reader_.define(ends.parts[0], ends.place);
    plot_.regions.push_back(between(reader_, axis, low, reader_.define(ends.parts[1], ends.place)));
}

}  // namespace zeroset::syntax
