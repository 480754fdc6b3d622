#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "app/algebra/syntax/statements.hpp"

namespace zeroset::syntax {

// What a plotting command was given that decides the set. Each number is the index of a definition.
struct PlotArguments {
    struct Range {
        Tokens name;  // May be empty.
        int low;
        int high;
    };
    int equation = none;
    std::vector<Range> ranges = {};
    std::vector<Tokens> level_list = {};
    std::vector<int> levels = {};
    std::vector<int> regions = {};  // Conditions, or functions of the plot's coordinates that give one.
};

// Reads the arguments after the equation. Whatever may change the set and is not understood is refused.
class ArgumentReader {
public:
    ArgumentReader(StatementReader& reader, Place place, PlotArguments& plot)
        : reader_(reader), place_(place), plot_(plot) {}

    void read(const std::vector<Tokens>& arguments);
    void read_corners(Tokens low, Tokens high);  // Of a box, as in Asymptote.
    void read_option(Tokens name, Tokens value);

private:
    struct List {
        std::vector<Tokens> parts;
        Place place;
    };
    List list_of(Tokens value, Place place);
    bool read_ranges(Tokens argument);
    void read_limits(Tokens name, Tokens value);
    void limit(int axis, Tokens name, const List& ends);

    StatementReader& reader_;
    Place place_;
    PlotArguments& plot_;
};

// The condition that a coordinate lies between two values, in either order.
int between(StatementReader& reader, int axis, int low, int high);

}  // namespace zeroset::syntax
