#include "kernels/cpu/stages.hpp"
#include "kernels/frustum/doubts/chart_look.hpp"
#include "kernels/frustum/doubts/second_look.hpp"
#include "kernels/frustum/doubts/settle.hpp"
#include "kernels/light/exact_rays.hpp"
#include "kernels/light/resolve_hits.hpp"

namespace zeroset::ZS_TARGET {
namespace {

constexpr int rays_per_item = 32;

int ray_scratch(const Job& job) { return RayScratch::size(job.field.code.chebyshev.pitch); }

void look_at_doubts(const Job& job, int item, double* /*scratch*/) {
    BrickRayScratch scratch;
    for (int i = item * rays_per_item; i < smaller((item + 1) * rays_per_item, job.out.counters->doubts); ++i)
        SecondLook<SingleThread>({job.port, job.studio, job.out}, job.casting, job.casting.lists.doubts[i], scratch)
            .run();
}

void look_through_charts(const Job& job, int item, double* /*scratch*/) {
    for (int i = item * rays_per_item; i < smaller((item + 1) * rays_per_item, job.out.counters->doubts); ++i)
        look_at_charts(job.field.code.chebyshev, {job.port, job.studio, job.out}, job.casting,
                       job.casting.lists.doubts[i]);
}

int doubt_items(const Job& job) { return divide_up(job.out.counters->doubts, rays_per_item); }

void settle_doubts(const Job& job, int item, double* scratch) {
    for (int i = item * rays_per_item;
         i < smaller((item + 1) * rays_per_item, job.casting.doubts_to_trace(*job.out.counters)); ++i)
        settle_doubt(job.field, {job.port, job.studio, job.out}, job.casting, i,
                     {scratch, job.field.code.chebyshev.pitch});
}

void resolve_row(const Job& job, int row, double* scratch) {
    const PixelRect& area = job.port.area;
    for (int x = area.x; x < area.x + area.width; x += float_lanes)
        resolve_hits(job.field, job.port, job.studio, job.out, x, area.y + row,
                     {scratch, job.field.code.chebyshev.pitch});
}

void cast_exact_pack(const Job& job, int pack, double* scratch) {
    const int first = pack * float_lanes;
    cast_exact_light(job.field, job.port, job.studio, job.out, job.lattice, first % job.lattice.pitch,
                     first / job.lattice.pitch, {scratch, job.field.code.chebyshev.pitch});
}

}  // namespace

const CpuStage second_look_stage{doubt_items, no_scratch, look_at_doubts};
const CpuStage chart_look_stage{doubt_items, no_scratch, look_through_charts};
const CpuStage doubt_stage{
    [](const Job& job) { return divide_up(job.casting.doubts_to_trace(*job.out.counters), rays_per_item); },
    ray_scratch, settle_doubts};
const CpuStage resolving_stage{[](const Job& job) { return job.port.area.height; }, ray_scratch, resolve_row};
const CpuStage exact_ray_stage{[](const Job& job) { return job.lattice.plane_size() / float_lanes; }, ray_scratch,
                               cast_exact_pack};

}  // namespace zeroset::ZS_TARGET
