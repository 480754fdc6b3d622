#pragma once

#include "app/cli/arguments.hpp"

// A file each. They throw InputError for bad input or usage, and any other exception for the rest.
namespace zeroset {

void view_command(const Arguments& arguments);
void render_command(const Arguments& arguments);
void check_command(const Arguments& arguments);
void bench_command(const Arguments& arguments);
void convert_command(const Arguments& arguments);
void animate_command(const Arguments& arguments);
void mesh_command(const Arguments& arguments);
void singularities_command(const Arguments& arguments);
void surf_command(const Arguments& arguments);

}  // namespace zeroset
