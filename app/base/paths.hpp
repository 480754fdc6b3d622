#pragma once

#include <string>

namespace zeroset {

// With its dot and in lower case, or empty.
std::string extension_of(const std::string& path);

// Whether both paths lead to one place, whether or not a file is there yet. An empty path leads nowhere.
bool same_file(const std::string& first, const std::string& second);

}  // namespace zeroset
