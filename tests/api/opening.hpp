#pragma once

#include <glm/geometric.hpp>
#include <string>

#include "app/api/open.hpp"
#include "app/formats/load.hpp"
#include "tests/support/messages.hpp"

namespace zeroset::test {

inline const std::string ball_toml = "[[surface]]\nequation = \"x^2 + y^2 + z^2 - 1\"\n";

inline OpenedScene open_bytes(const std::string& bytes, const std::string& name = "s.toml") {
    return open_scene(load_bytes(bytes, name));
}

}  // namespace zeroset::test
