#pragma once

#include <string_view>

// Each reads any bytes and says whether they were accepted. It throws only if the program broke a promise.
namespace zeroset {

bool fuzz_formula(std::string_view bytes);
bool fuzz_toml(std::string_view bytes);
bool fuzz_jsurf(std::string_view bytes);
bool fuzz_pic(std::string_view bytes);

}  // namespace zeroset
