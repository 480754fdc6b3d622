#pragma once

#include <string>
#include <vector>

#include "app/api/open.hpp"
#include "app/cli/arguments.hpp"
#include "app/formats/load.hpp"

// From the arguments to a scene.
namespace zeroset {

// A file's path, or a formula.
struct Source {
    std::string text;
    bool is_formula = false;
};

// Both throw InputError if there is none, or if a formula stands beside a file.
std::vector<Source> all_sources(const Arguments& arguments);
Source only_source(const Arguments& arguments);

// What the flags that every command shares ask for.
OpenOptions open_options(const Arguments& arguments);

// Prints the scene's warnings. An error in a formula also shows the place.
OpenedScene open_source(const Source& source, const OpenOptions& options);
// The same, and a constant formula is refused.
OpenedScene open_surface(const Source& source, const OpenOptions& options);

}  // namespace zeroset
