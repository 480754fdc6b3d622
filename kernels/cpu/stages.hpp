#pragma once

#include "kernels/job.hpp"

// The files *_stages.cpp are compiled once for each instruction set, with ZS_TARGET naming it.
namespace zeroset {

struct CpuStage {
    int (*items)(const Job& job);
    int (*scratch_size)(const Job& job);  // Doubles.
    void (*run)(const Job& job, int item, double* scratch);
};

struct CpuStages {
    const char* instruction_set;
    const CpuStage &sampling, &strips, &bricks, &tiles, &second_look, &doubts, &lighting;
};

namespace ZS_TARGET {
extern const CpuStage sampling_stage, strip_stage, brick_stage, tile_stage, second_look_stage, doubt_stage,
    lighting_stage;
}

namespace baseline {
extern const CpuStages stages;
}
namespace avx2 {
extern const CpuStages stages;
}
namespace avx512 {
extern const CpuStages stages;
}

}  // namespace zeroset
