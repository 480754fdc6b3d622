#include "app/algebra/syntax/povray.hpp"

#include <algorithm>
#include <charconv>
#include <string>

#include "app/algebra/limits.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;

// Takes numbers and vectors "<a, b, c>" off the front, up to the next keyword. Commas are optional beside a vector.
std::vector<Tokens> take_numbers(Tokens& rest) {
    std::vector<Tokens> numbers;
    std::size_t begin = 0;
    std::size_t at = 0;
    for (int depth = 0;; depth += depth_change(rest[at++])) {
        const bool follows_value = at > 0 && (ends_operand(rest[at - 1]) || rest[at - 1].kind == Kind::greater);
        const bool ends = at == rest.size() || (depth == 0 && follows_value && rest[at].kind == Kind::word);
        if (ends || (depth == 0 && is_any(rest[at], {Kind::less, Kind::greater, Kind::comma}))) {
            if (at > begin) numbers.push_back(rest.subspan(begin, at - begin));
            begin = at + 1;
        }
        if (ends) break;
    }
    rest = rest.subspan(at);
    return numbers;
}

// What is in the braces after the first token.
Tokens take_group(Tokens& rest) {
    const std::size_t end = end_of_brackets(rest, 1);
    if (end == 0) refuse(rest.first(1), "expected braces after " + quoted(rest[0]));
    const Tokens group = inside(rest.subspan(1, end - 1));
    rest = rest.subspan(end);
    return group;
}

int degree_in(Tokens number, Tokens name) {
    int degree = -1;
    if (number.size() == 1 && number[0].kind == Kind::number) {
        const std::string& digits = number[0].text;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), degree).ptr != digits.data() + digits.size())
            degree = -1;
    }
    if (degree < 0 || degree > max_degree) {
        refuse(name, quoted(name[0]) + " needs a whole number up to " + std::to_string(max_degree) + " for its degree");
    }
    return degree;
}

std::string term(int x, int y, int z) {
    return "+(@)*x^" + std::to_string(x) + "*y^" + std::to_string(y) + "*z^" + std::to_string(z);
}

// Descending by the power of x, then of y, then of z.
std::string all_terms(int degree) {
    std::string pattern;
    for (int x = degree; x >= 0; --x) {
        for (int y = degree - x; y >= 0; --y) {
            for (int z = degree - x - y; z >= 0; --z) pattern += term(x, y, z);
        }
    }
    return pattern;
}

class ObjectReader {
public:
    ObjectReader(Tokens object, Place place, StatementReader& reader)
        : name_(object.first(1)), place_(place), reader_(reader), rest_(take_group(object)) {
        if (!object.empty()) refuse(object.first(1), "cannot read " + quoted(object[0]) + " after " + quoted(name_[0]));
    }

    PlotArguments run() {
        const bool is_isosurface = name_[0].text == "isosurface";
        if (is_isosurface) {
            if (!is_at(rest_, 0, "function")) refuse(name_, "'isosurface' needs a function first");
            plot_.equation = reader_.define(take_group(rest_), place_);
        } else {
            plot_.equation = reader_.define(name_[0].text == "polynomial" ? listed_terms() : ordered_terms(), place_);
        }
        bool is_contained = false;
        while (!rest_.empty()) {
            is_contained = is_contained || is_at(rest_, 0, "contained_by");
            read_modifier();
        }
        if (is_isosurface && !is_contained) {
            const Tokens one = definitions().compose("1", {name_});
            add_box({definitions().compose("-1", {name_}), one});
        }
        return plot_;
    }

    PovrayGroup run_group() {
        PovrayGroup group;
        while (reader_.is_plot(rest_, place_) && rest_[0].kind == Kind::word) {
            const std::size_t length = std::max<std::size_t>(1, end_of_brackets(rest_, 1));
            group.objects.push_back(rest_.first(length));
            rest_ = rest_.subspan(length);
        }
        if (group.objects.empty()) {
            const Tokens first = rest_.empty() ? name_ : rest_.first(1);
            refuse(first, "cannot draw " + quoted(first[0]) + ": zeroset draws the surfaces of equations");
        }
        while (!rest_.empty()) read_modifier();
        group.regions = plot_.regions;
        for (int axis = 0; axis < std::ssize(plot_.ranges); ++axis) {
            group.regions.push_back(between(reader_, axis, plot_.ranges[axis].low, plot_.ranges[axis].high));
        }
        return group;
    }

private:
    Definitions& definitions() { return reader_.definitions(); }

    Tokens ordered_terms() {
        std::vector<Tokens> numbers = take_numbers(rest_);
        std::string pattern = "(@)*x^2 + (@)*y^2 + (@)*z^2 + (@)*x*y + (@)*x*z + (@)*y*z + (@)*x + (@)*y + (@)*z + (@)";
        if (name_[0].text == "cubic") pattern = all_terms(3);
        if (name_[0].text == "quartic") pattern = all_terms(4);
        if (name_[0].text == "poly" && !numbers.empty()) {
            pattern = all_terms(degree_in(numbers[0], name_));
            numbers.erase(numbers.begin());
        }
        const auto wanted = std::ranges::count(pattern, '@');
        if (std::ssize(numbers) != wanted) {
            refuse(name_, "this " + quoted(name_[0]) + " needs " + std::to_string(wanted) + " coefficients, not " +
                              std::to_string(numbers.size()));
        }
        return definitions().compose(pattern, numbers);
    }

    // "4, xyz(4, 0, 0): 1, xyz(0, 2, 0): -2"
    Tokens listed_terms() {
        std::string pattern;
        std::vector<Tokens> coefficients;
        rest_ = rest_.subspan(std::min<std::size_t>(2, rest_.size()));
        while (is_at(rest_, 0, "xyz")) {
            const std::vector<Tokens> powers = split_at(take_group(rest_), Kind::comma);
            if (powers.size() != 3 || !is_at(rest_, 0, Kind::colon))
                refuse(name_, "write each term as xyz(i, j, k): c");
            pattern += term(degree_in(powers[0], name_), degree_in(powers[1], name_), degree_in(powers[2], name_));
            const std::size_t comma = find_outside_brackets(rest_, Kind::comma);
            Tokens value = rest_.subspan(1, comma - 1);
            const std::vector<Tokens> numbers = take_numbers(value);
            if (numbers.size() != 1) refuse(name_, "write each term as xyz(i, j, k): c");
            coefficients.push_back(numbers[0]);
            rest_ = rest_.subspan(value.empty() ? std::min(comma + 1, rest_.size()) : comma - value.size());
        }
        if (coefficients.empty())
            refuse(name_, "'polynomial' needs its degree, and then terms such as xyz(2, 0, 0): 1");
        return definitions().compose(pattern, coefficients);
    }

    void read_modifier() {
        const Tokens name = rest_.first(1);
        if (is_at(name, 0, "contained_by") || is_at(name, 0, "clipped_by"))
            return read_container(name, take_group(rest_));
        if (is_at(rest_, 1, "{")) return ArgumentReader(reader_, place_, plot_).read_option(name, take_group(rest_));
        rest_ = rest_.subspan(1);
        if (name[0].kind == Kind::comma) return;
        const Tokens before = rest_;
        if (!is_at(rest_, 0, Kind::word) || find_option(name[0].text) != Option::cosmetic) take_numbers(rest_);
        ArgumentReader(reader_, place_, plot_).read_option(name, before.first(before.size() - rest_.size()));
    }

    void read_container(Tokens name, Tokens shape) {
        const bool is_box = is_at(shape, 0, "box");
        if (!is_box && !is_at(shape, 0, "sphere"))
            refuse(name, "cannot honour " + quoted(name[0]) + " but with a box or a sphere");
        Tokens group = take_group(shape);
        std::vector<Tokens> numbers = take_numbers(group);
        if (!group.empty() || !shape.empty() || (numbers.size() != 2 && numbers.size() != (is_box ? 6 : 4))) {
            refuse(name, "cannot honour " + quoted(name[0]) + " but with a plain box or sphere");
        }
        if (is_box) return add_box(numbers);
        if (numbers.size() == 2) numbers = {numbers[0], numbers[0], numbers[0], numbers[1]};
        const Tokens ball = definitions().compose("(x - (@))^2 + (y - (@))^2 + (z - (@))^2 <= (@)^2", numbers);
        plot_.regions.push_back(reader_.define(ball, place_));
    }

    // By two corners. A number stands for a vector of three like it.
    void add_box(const std::vector<Tokens>& numbers) {
        const bool is_first = plot_.ranges.empty();
        const std::size_t size = numbers.size() / 2;
        for (int axis = 0; axis < 3; ++axis) {
            const int low = reader_.define(numbers[axis % size], place_);
            const int high = reader_.define(numbers[size + axis % size], place_);
            if (is_first) {
                plot_.ranges.push_back({{}, low, high});
            } else {
                plot_.regions.push_back(between(reader_, axis, low, high));
            }
        }
    }

    Tokens name_;
    Place place_;
    StatementReader& reader_;
    Tokens rest_;
    PlotArguments plot_;
};

}  // namespace

bool is_povray_group(Tokens object) {
    return is_at(object, 0, "object") || is_at(object, 0, "union") || is_at(object, 0, "merge");
}

PovrayGroup read_povray_group(Tokens group, Place place, StatementReader& reader) {
    return ObjectReader(group, place, reader).run_group();
}

PlotArguments read_povray_object(Tokens object, Place place, StatementReader& reader) {
    return ObjectReader(object, place, reader).run();
}

}  // namespace zeroset::syntax
