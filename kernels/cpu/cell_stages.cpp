#include "kernels/frustum/cells/bricks.hpp"

#include "kernels/cpu/stages.hpp"
#include "kernels/frustum/cells/regions.hpp"
#include "kernels/frustum/cells/strips.hpp"

namespace zeroset::ZS_TARGET {
namespace {

int region_scratch(const Job& job) { return region_scratch_size(job.regions); }

void sample(const Job& job, int item, double* scratch) {
    (job.regions.precise ? sample_regions<true> : sample_regions<false>)(job.field, job.port, job.casting, job.regions,
                                                                         item, scratch);
}

void build_strips(const Job& job, int item, double* scratch) {
    StripBuilder(job.casting.grid, job.regions, job.casting.cells, job.out.counters, item, scratch).build();
}

int strip_scratch(const Job& job) { return job.regions.strip_scratch_size(job.casting.grid.brick_degree()); }

void build_brick(const Job& job, int item, double* scratch) {
    visit_brick_kind(job.casting.grid, [&]<class Kind>(Kind) {
        BrickBuilder<Kind>(job.port, job.casting.grid, job.casting.cells, job.out.counters,
                           job.casting.cells.live_bricks[item], scratch)
            .build();
    });
}

int brick_scratch(const Job& job) {
    return visit_brick_kind(job.casting.grid, []<class Kind>(Kind) { return BrickBuilder<Kind>::scratch_size; });
}

}  // namespace

const CpuStage sampling_stage{[](const Job& job) { return sampling_items(job.casting.grid, job.regions); },
                              region_scratch, sample};
const CpuStage strip_stage{[](const Job& job) { return job.regions.strip_count(job.casting.grid); }, strip_scratch,
                           build_strips};
const CpuStage brick_stage{[](const Job& job) { return job.out.counters->bricks; }, brick_scratch, build_brick};

const CpuStages stages{xsimd::default_arch::name(),
                       sampling_stage,
                       strip_stage,
                       brick_stage,
                       tile_stage,
                       second_look_stage,
                       chart_look_stage,
                       doubt_stage,
                       resolving_stage,
                       dyeing_stage,
                       exact_ray_stage,
                       world_stages,
                       light_stages,
                       physical_stages};

}  // namespace zeroset::ZS_TARGET
