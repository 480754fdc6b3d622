#pragma once

#include <fmt/format.h>

#include <numbers>

#include "app/api/mesh.hpp"
#include "tests/geometry/locus_fixture.hpp"
#include "tests/mesh/inspection.hpp"
#include "tests/support/messages.hpp"

namespace zeroset::test {

inline constexpr double pi = std::numbers::pi;
inline const std::string ball = "x^2 + y^2 + z^2 - 1";

}  // namespace zeroset::test
