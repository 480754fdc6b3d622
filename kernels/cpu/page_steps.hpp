#pragma once

#include "kernels/cpu/stages.hpp"
#include "kernels/page/inking.hpp"
#include "kernels/page/stamps.hpp"

// What goes over the shaded pixels. It works on few of them, one at a time, so one build serves all instruction sets.
namespace zeroset {

struct InkTask {
    const Job& job;
    const Inking& ink;
};

struct PageSteps {
    Stage<InkTask> edges, lines, dashes, inking;
    Stage<Stamping> stamps;
};

extern const PageSteps page_steps;

}  // namespace zeroset
