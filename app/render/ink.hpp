#pragma once

#include "app/render/view_space.hpp"
#include "kernels/backend.hpp"
#include "kernels/page/inking.hpp"

namespace zeroset {

inline constexpr float hidden_ink_part = 0.55F;  // Of the width that a line has in sight.

bool has_ink(const Frame& frame);

// All of it but the buffers and the dashes.
Inking describe_ink(const Frame& frame, const ViewSpace& space);

// The ink at a pixel depends on the hits up to this many rows away.
int ink_reach(const Inking& ink);

// Gives it the buffers that the job's area needs. Only a job that has pixels can draw.
void place_ink(Inking& ink, const Job& job, const Frame& frame, Backend& backend);

}  // namespace zeroset
