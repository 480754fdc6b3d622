#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "app/render/renderer.hpp"

namespace zeroset::bench {

using Row = std::vector<std::string>;

// A Markdown table under a heading and a sentence. Rows are printed as they come, so that a failure loses none.
void begin_table(const std::string& heading, const std::string& caption, const Row& columns);
void print_row(const Row& cells);

std::string figure(double value);  // To three digits or more.
std::string to_string(Size size);
double mebibytes(std::size_t bytes);

// The median wall time of an odd number of calls.
double median_ms(int calls, const std::function<void()>& work);

}  // namespace zeroset::bench
