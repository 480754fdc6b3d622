#include "kernels/cpu/stages.hpp"
#include "kernels/light/light_pixel.hpp"
#include "kernels/rays/second_look.hpp"

namespace zeroset::ZS_TARGET {
namespace {

constexpr int rays_per_item = 32;

int ray_scratch(const Job& job) { return RayScratch::size(job.code.chebyshev.pitch); }

void look_at_doubts(const Job& job, int item, double* /*scratch*/) {
    BrickRayScratch scratch;
    for (int i = item * rays_per_item; i < smaller((item + 1) * rays_per_item, job.counters->doubts); ++i)
        SecondLook<SingleThread>(job, job.doubts[i], scratch).run();
}

void settle_doubts(const Job& job, int item, double* scratch) {
    for (int i = item * rays_per_item; i < smaller((item + 1) * rays_per_item, job.doubts_to_trace()); ++i)
        settle_doubt(job, i, {scratch, job.code.chebyshev.pitch});
}

void light_pixels(const Job& job, int item, double* scratch) {
    const int runs = divide_up(job.area.width, rays_per_item);
    const int y = job.area.y + item / runs;
    const int first = job.area.x + item % runs * rays_per_item;
    for (int x = first; x < smaller(first + rays_per_item, job.area.x + job.area.width); ++x) {
        if (wants_rays(job, x, y)) {
            light_with_rays(job, x, y, {scratch, job.code.chebyshev.pitch});
        } else {
            light_without_rays(job, x, y);
        }
    }
}

}  // namespace

const CpuStage second_look_stage{[](const Job& job) { return divide_up(job.counters->doubts, rays_per_item); },
                                 [](const Job& /*job*/) { return 0; }, look_at_doubts};
const CpuStage doubt_stage{[](const Job& job) { return divide_up(job.doubts_to_trace(), rays_per_item); }, ray_scratch,
                           settle_doubts};
const CpuStage lighting_stage{[](const Job& job) { return divide_up(job.area.width, rays_per_item) * job.area.height; },
                              ray_scratch, light_pixels};

}  // namespace zeroset::ZS_TARGET
