#include "kernels/cells/bricks.hpp"

#include "kernels/cells/regions.hpp"
#include "kernels/cells/strips.hpp"
#include "kernels/cpu/stages.hpp"

namespace zeroset::ZS_TARGET {
namespace {

int region_scratch(const Job& job) { return region_scratch_size(job.grid); }

void build_strips(const Job& job, int item, double* scratch) { StripBuilder(job, item, scratch).build(); }

int strip_scratch(const Job& job) { return strip_scratch_size(job.grid); }

void build_brick(const Job& job, int item, double* scratch) {
    const int brick = job.grid.wanted_bricks[item];
    if (job.grid.top_degree == low_top_degree) {
        BrickBuilder<low_top_degree>(job, brick, scratch).build();
    } else {
        BrickBuilder<high_top_degree>(job, brick, scratch).build();
    }
}

int brick_scratch(const Job& job) { return brick_scratch_size(job.grid); }

}  // namespace

const CpuStage sampling_stage{[](const Job& job) { return sampling_items(job.grid); }, region_scratch, sample_regions};
const CpuStage strip_stage{[](const Job& job) { return strip_items(job.grid); }, strip_scratch, build_strips};
const CpuStage brick_stage{[](const Job& job) { return job.counters->bricks; }, brick_scratch, build_brick};

const CpuStages stages{
    xsimd::default_arch::name(), sampling_stage, strip_stage, brick_stage, tile_stage, doubt_stage, lighting_stage};

}  // namespace zeroset::ZS_TARGET
