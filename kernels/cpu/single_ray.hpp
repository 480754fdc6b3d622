#pragma once

#include "kernels/view/viewport.hpp"

// The kernels' own code for the host's small questions. All pointers must be to host memory.
namespace zeroset {

// The visible hit of a pixel. Its z is infinite for a miss.
V3d trace_on_host(const Field& field, const Viewport& port, int x, int y);
// The parameter of any ray's first hit, or infinity.
double trace_on_host(const Field& field, const Viewport& port, const V3d& origin, const V3d& direction);

// A program's value in double at a point, and a bound on its rounding error. Neither is ever 0.
struct HostValue {
    double value, error;
};
HostValue evaluate_on_host(const Code& code, const Program& program, const V3d& point);

}  // namespace zeroset
