#include "kernels/cells/bricks.hpp"

#include "kernels/cells/regions.hpp"
#include "kernels/cells/strips.hpp"
#include "kernels/cpu/stages.hpp"

namespace zeroset::ZS_TARGET {
namespace {

int region_scratch(const Job& job) { return region_scratch_size(job.grid); }

void build_strips(const Job& job, int item, double* scratch) { StripBuilder(job, item, scratch).build(); }

int strip_scratch(const Job& job) { return job.grid.strip_scratch_size(); }

void build_brick(const Job& job, int item, double* scratch) {
    visit_brick_kind(job.grid,
                     [&]<class Kind>(Kind) { BrickBuilder<Kind>(job, job.grid.live_bricks[item], scratch).build(); });
}

int brick_scratch(const Job& job) {
    return visit_brick_kind(job.grid, []<class Kind>(Kind) { return BrickBuilder<Kind>::scratch_size; });
}

}  // namespace

const CpuStage sampling_stage{[](const Job& job) { return sampling_items(job.grid); }, region_scratch, sample_regions};
const CpuStage strip_stage{[](const Job& job) { return job.grid.strip_count(); }, strip_scratch, build_strips};
const CpuStage brick_stage{[](const Job& job) { return job.counters->bricks; }, brick_scratch, build_brick};

const CpuStages stages{xsimd::default_arch::name(), sampling_stage, strip_stage,   brick_stage, tile_stage,
                       second_look_stage,           doubt_stage,    lighting_stage};

}  // namespace zeroset::ZS_TARGET
