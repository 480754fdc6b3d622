#include "kernels/cells/bricks.hpp"
#include "kernels/cells/finish_brick.hpp"
#include "kernels/cells/regions.hpp"
#include "kernels/cpu/stages.hpp"

namespace zeroset::ZS_TARGET {
namespace {

int region_scratch(const Job& job) { return region_scratch_size(job.grid); }

// Both steps at once, while the brick is in the cache.
template <int Top>
void build_and_finish(const Job& job, int brick, double* scratch) {
    BrickBuilder(job, brick, scratch).build();
    finish_brick<Top>(job, brick, scratch);
}

void build_brick(const Job& job, int brick, double* scratch) {
    (job.grid.top_degree == low_top_degree ? build_and_finish<low_top_degree>
                                           : build_and_finish<high_top_degree>)(job, brick, scratch);
}

int brick_scratch(const Job& job) {
    return larger(brick_scratch_size(job.grid), finish_scratch_size(job.grid.top_degree));
}

}  // namespace

const CpuStage sampling_stage{[](const Job& job) { return sampling_items(job.grid); }, region_scratch, sample_regions};
const CpuStage strip_stage{[](const Job& job) { return strip_items(job.grid); }, region_scratch, build_strips};
const CpuStage brick_stage{[](const Job& job) { return job.grid.brick_count(); }, brick_scratch, build_brick};

const CpuStages stages{
    xsimd::default_arch::name(), sampling_stage, strip_stage, brick_stage, tile_stage, doubt_stage, lighting_stage};

}  // namespace zeroset::ZS_TARGET
