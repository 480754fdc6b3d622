#include "kernels/cpu/light_rows.hpp"
#include "kernels/light/shade_layer.hpp"

namespace zeroset::ZS_TARGET {
namespace {

void cast_row_of_rays(const Job& job, int row, double* /*scratch*/) { cast_row<false>(job, job.lattice, row); }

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

}  // namespace

const LightStages light_stages{
    {[](const Job& job) { return job.lattice.rows; }, no_scratch, cast_row_of_rays},
    {[](const Job& job) { return job.lattice.rows - 2 * max_smoothing; }, no_scratch, smooth_any_row},
    {[](const Job& job) { return job.port.area.height; }, no_scratch, shade_row<LayerShader>}};

}  // namespace zeroset::ZS_TARGET
