#pragma once

#include "kernels/cpu/stages.hpp"
#include "kernels/light/world_rays.hpp"

// Whole rows of the lighting's work, for each kind of shading.
namespace zeroset::ZS_TARGET {

template <bool Physical>
void cast_row(const Job& job, const Lattice& lattice, int row) {
    const auto cast = [&]<bool Bounded>() {
        for (int column = 0; column < lattice.pitch; column += float_lanes)
            cast_world_light<Bounded, Physical>(job.field, job.port, job.studio, job.out, lattice, job.world, column,
                                                row);
    };
    job.field.inequality_count > 0 ? cast.template operator()<true>() : cast.template operator()<false>();
}

template <class Shader>
void shade_row(const Job& job, int row, double* /*scratch*/) {
    const PixelRect& area = job.port.area;
    bool more = false;
    for (int x = area.x; x < area.x + area.width; x += float_lanes)
        more |= Shader(job.field, job.port, job.studio, job.out, job.lattice, x, area.y + row).run();
    if (more) atomic_add(&job.out.counters->more_layers, 1);
}

}  // namespace zeroset::ZS_TARGET
