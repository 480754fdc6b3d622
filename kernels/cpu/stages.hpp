#pragma once

#include "kernels/job.hpp"
#include "kernels/world/build.hpp"

// The files *_stages.cpp are compiled once for each instruction set, with ZS_TARGET naming it.
namespace zeroset {

template <class Task>
struct Stage {
    int (*items)(const Task& task);
    int (*scratch_size)(const Task& task);  // Doubles.
    void (*run)(const Task& task, int item, double* scratch);
};
using CpuStage = Stage<Job>;

struct WorldLevel {
    const WorldBuild& build;
    int level;
};

struct WorldStages {
    Stage<WorldLevel> inherit, sample, judge, tables;
};

struct LightStages {
    CpuStage world_rays, smoothing, shading;
};

struct CpuStages {
    const char* instruction_set;
    const CpuStage &sampling, &strips, &bricks, &tiles, &second_look, &chart_look, &doubts, &resolving, &dyeing,
        &exact_rays;
    const WorldStages& world;
    const LightStages &light, &physical;
};

template <class Task>
int no_scratch(const Task& /*task*/) {
    return 0;
}

namespace ZS_TARGET {
extern const CpuStage sampling_stage, strip_stage, brick_stage, tile_stage, second_look_stage, chart_look_stage,
    doubt_stage, resolving_stage, dyeing_stage, exact_ray_stage;
extern const WorldStages world_stages;
extern const LightStages light_stages, physical_stages;
}  // namespace ZS_TARGET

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
