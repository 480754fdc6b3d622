#include "kernels/cpu/stages.hpp"
#include "kernels/light/dye_hits.hpp"

namespace zeroset::ZS_TARGET {
namespace {

void dye_row(const Job& job, int row, double* /*scratch*/) {
    const PixelRect& area = job.port.area;
    for (int x = area.x; x < area.x + area.width; x += float_lanes)
        dye_hits(job.field, job.port, job.studio, job.out, x, area.y + row);
}

}  // namespace

const CpuStage dyeing_stage{[](const Job& job) { return job.port.area.height; }, no_scratch, dye_row};

}  // namespace zeroset::ZS_TARGET
