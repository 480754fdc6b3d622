#pragma once

#include <string_view>

// The commands and options of other programs that zeroset knows. To read another, add it to a table in commands.cpp.
namespace zeroset::syntax {

enum class Command {
    unknown,
    implicit_plot,  // An equation or a list of them, then ranges and options.
    graph_plot,     // The same for z = f(x, y).
    display,        // Plots and options.
    povray_object,
    scope,     // With[{a = 1}, ...].
    cosmetic,  // A statement that does not change the set that is drawn.
    keyword,   // Of a program's control flow.
};

enum class Option {
    unknown,
    cosmetic,
    levels,
    region,
    limits,  // On what is shown, for z or for all three axes.
    x_limits,
    y_limits,
    z_limits,
};

// Plots and options are found in any mix of upper and lower case.
Command find_command(std::string_view name);
Option find_option(std::string_view name);
bool is_type(std::string_view name);  // As in "poly f = ..." and "double a = ...".

bool draws_when_named(std::string_view command);  // MATLAB's "h = fsurf(...)" does.
bool is_also_plane_plot(std::string_view command);

// What programs and people call a formula. Any other name in front of '=' may be a parameter without a value.
bool is_usual_label(std::string_view word);

}  // namespace zeroset::syntax
