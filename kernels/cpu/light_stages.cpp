#include "kernels/cpu/stages.hpp"
#include "kernels/light/shade_layer.hpp"
#include "kernels/light/world_rays.hpp"

namespace zeroset::ZS_TARGET {
namespace {

template <bool Bounded>
void cast_row(const Job& job, int row) {
    for (int column = 0; column < job.lattice.pitch; column += float_lanes)
        cast_world_light<Bounded>(job.field, job.port, job.studio, job.out, job.lattice, job.world, column, row);
}

void cast_any_row(const Job& job, int row, double* /*scratch*/) {
    (job.field.inequality_count > 0 ? cast_row<true> : cast_row<false>)(job, row);
}

template <int Reach>
void smooth_row(const Job& job, int row) {
    const Lattice& lattice = job.lattice;
    for (int plane = 0; plane < lattice.planes; ++plane) {
        for (int column = max_smoothing; column < lattice.columns - max_smoothing; column += float_lanes)
            smooth_light<Reach>(job.port.float_view, lattice, column, row, plane);
    }
}

void smooth_any_row(const Job& job, int item, double* /*scratch*/) {
    (job.lattice.smoothing == 1 ? smooth_row<1> : smooth_row<max_smoothing>)(job, max_smoothing + item);
}

void shade_row(const Job& job, int row, double* /*scratch*/) {
    const PixelRect& area = job.port.area;
    bool more = false;
    for (int x = area.x; x < area.x + area.width; x += float_lanes)
        more |= LayerShader(job.field, job.port, job.studio, job.out, job.lattice, x, area.y + row).run();
    if (more) atomic_add(&job.out.counters->more_layers, 1);
}

}  // namespace

const LightStages light_stages{
    {[](const Job& job) { return job.lattice.rows; }, no_scratch, cast_any_row},
    {[](const Job& job) { return job.lattice.rows - 2 * max_smoothing; }, no_scratch, smooth_any_row},
    {[](const Job& job) { return job.port.area.height; }, no_scratch, shade_row}};

}  // namespace zeroset::ZS_TARGET
