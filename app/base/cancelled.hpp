#pragma once

#include <exception>

namespace zeroset {

// Thrown by long work once its stop token asks it to end.
struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

}  // namespace zeroset
