#pragma once

#include <deque>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "app/algebra/syntax/brackets.hpp"

namespace zeroset::syntax {

inline constexpr int none = -1;

// Where in a script some tokens stand, which decides the names that they see.
struct Place {
    int function = none;
    int before = std::numeric_limits<int>::max();  // They see the definitions with a lower index.
};

// A value, a function or a function's parameter. One without a name is a part of a statement, such as an argument.
struct Definition {
    std::string name;
    Tokens body;  // Of a function, its result. Of a parameter, its default.
    Place place;  // Of the body.
    int owner = none;
    int removed_brackets = 0;
    bool is_parameter = false;
    bool is_plot = false;
    int parameters = none;  // Of a function. They follow it, and then come its other definitions, up to `end`.
    int end = 0;
    Place outside = {};  // Of a function.

    bool is_function() const { return parameters != none; }
};

// All that a script defines, in order.
class Definitions {
public:
    int add(Definition definition);
    Definition& operator[](int index) { return definitions_[index]; }
    const Definition& operator[](int index) const { return definitions_[index]; }
    int size() const { return static_cast<int>(definitions_.size()); }

    int find(std::string_view name, Place place) const;  // Or none.
    int find_last(std::string_view name) const { return find(name, {}); }
    bool has_name_that_starts_with(std::string_view prefix) const;

    // The tokens of `pattern`, with `parts` in place of each '@'. Its x, y and z are the axes, whatever the script
    // calls those. Mistakes in it are blamed on the first part.
    Tokens compose(std::string_view pattern, const std::vector<Tokens>& parts);
    Tokens reference(int index, TextSpan span);

private:
    std::deque<Definition> definitions_;
    std::map<int, std::map<std::string, std::vector<int>, std::less<>>> by_owner_and_name_;
    std::set<std::string, std::less<>> names_;
    std::deque<std::vector<Token>> composed_;
};

}  // namespace zeroset::syntax
