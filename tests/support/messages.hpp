#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <vector>

#include "app/base/input_error.hpp"

// Errors and warnings as the user sees them.
namespace zeroset::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

inline std::string refusal(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

// Of a scene that is loaded or opened.
std::vector<std::string> warnings(const auto& loaded) {
    std::vector<std::string> lines;
    lines.reserve(loaded.warnings.size());
    for (const auto& warning : loaded.warnings) lines.push_back(warning.to_string());
    return lines;
}

}  // namespace zeroset::test
