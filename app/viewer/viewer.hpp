#pragma once

#include "app/viewer/core/options.hpp"

namespace zeroset {

// Returns when the window is closed. Throws InputError if the scene or the tuning is bad, before a window opens,
// and std::runtime_error if there is no display or no OpenGL 3.3.
void run_viewer(const ViewerOptions& options);

}  // namespace zeroset
