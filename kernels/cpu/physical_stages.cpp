#include "kernels/cpu/light_rows.hpp"
#include "kernels/light/physical_layer.hpp"

// A stage's items are the rows of the scattered light's lattice, and then those of the mirrored light's.
namespace zeroset::ZS_TARGET {
namespace {

int rows_of_both(const Job& job) { return job.lattice.rows + job.studio.optics.mirrored.rows; }
const Lattice& lattice_of(const Job& job, int item) {
    return item < job.lattice.rows ? job.lattice : job.studio.optics.mirrored;
}
int row_of(const Job& job, int item) { return item < job.lattice.rows ? item : item - job.lattice.rows; }

void cast_row_of_paths(const Job& job, int item, double* /*scratch*/) {
    cast_row<true>(job, lattice_of(job, item), row_of(job, item));
}

void smooth_row_of_glows(const Job& job, int item, double* /*scratch*/) {
    const Lattice& lattice = lattice_of(job, item);
    const int row = row_of(job, item);
    if (row < max_smoothing || row >= lattice.rows - max_smoothing) return;
    for (int column = max_smoothing; column < lattice.columns - max_smoothing; column += float_lanes)
        smooth_glow(job.port.float_view, lattice, column, row);
}

}  // namespace

const LightStages physical_stages{
    {rows_of_both, no_scratch, cast_row_of_paths},
    {rows_of_both, no_scratch, smooth_row_of_glows},
    {[](const Job& job) { return job.port.area.height; }, no_scratch, shade_row<PhysicalLayerShader>}};

}  // namespace zeroset::ZS_TARGET
