#pragma once

#include "tests/exact/harness.hpp"

namespace zeroset::exact {

struct LightAudit {
    int rays = 0;
    int differing = 0;
    int blocked = 0;      // Wholly or in part, by the exact tracer.
    int world_cells = 0;  // 0 if the surface needed too many, so that the comparison says nothing.
};

// Casts the same rays to the sky and to the scene's first lamp, through world cells and through the formula.
LightAudit audit_light(Renderer& renderer, const Subject& subject, Size size);

}  // namespace zeroset::exact
