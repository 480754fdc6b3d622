#include "kernels/cpu/stages.hpp"
#include "kernels/frustum/doubts/second_look.hpp"
#include "kernels/frustum/doubts/settle.hpp"
#include "kernels/light/light_pixel.hpp"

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

void settle_doubts(const Job& job, int item, double* scratch) {
    for (int i = item * rays_per_item;
         i < smaller((item + 1) * rays_per_item, job.casting.doubts_to_trace(*job.out.counters)); ++i)
        settle_doubt(job.field, {job.port, job.studio, job.out}, job.casting, i,
                     {scratch, job.field.code.chebyshev.pitch});
}

void light_pixels(const Job& job, int item, double* scratch) {
    const PixelLighter lighter(job.field, job.port, job.studio, job.out);
    const int runs = divide_up(job.port.area.width, rays_per_item);
    const int y = job.port.area.y + item / runs;
    const int first = job.port.area.x + item % runs * rays_per_item;
    for (int x = first; x < smaller(first + rays_per_item, job.port.area.x + job.port.area.width); ++x) {
        if (lighter.wants_rays(x, y)) {
            lighter.light_with_rays(x, y, {scratch, job.field.code.chebyshev.pitch});
        } else {
            lighter.light_without_rays(x, y);
        }
    }
}

}  // namespace

const CpuStage second_look_stage{[](const Job& job) { return divide_up(job.out.counters->doubts, rays_per_item); },
                                 [](const Job& /*job*/) { return 0; }, look_at_doubts};
const CpuStage doubt_stage{
    [](const Job& job) { return divide_up(job.casting.doubts_to_trace(*job.out.counters), rays_per_item); },
    ray_scratch, settle_doubts};
const CpuStage lighting_stage{
    [](const Job& job) { return divide_up(job.port.area.width, rays_per_item) * job.port.area.height; }, ray_scratch,
    light_pixels};

}  // namespace zeroset::ZS_TARGET
