#pragma once

#include "kernels/field/probe.hpp"
#include "kernels/world/build.hpp"

// The only step of world cells that takes more than float.
// In:  a patch's box.
// Out: its series, from f at Chebyshev nodes, with an estimate of its error. That is no bound where f's degree is above
//      patch_degree, since what the nodes cannot see is guessed from how the series decays.
namespace zeroset::ZS_TARGET {

struct PatchScratch {
    static constexpr int most_warps = 8;
    double values[patch_samples];
    double partial_sums[most_warps];
    float tables[2][patch_samples];
};

class PatchSampler {
public:
    ZS_INLINE PatchSampler(const WorldBuild& build, int level, Patch& patch, PatchScratch& scratch)
        : build_(build),
          program_(build.program_of(patch.part)),
          patch_(patch),
          scratch_(scratch),
          probe_{{build.plan.origin, patch.centre.as<double>() * build.plan.unit},
                 1,
                 build.stencil,
                 patch_samples,
                 patch_samples,
                 std::ldexp(0.5, -level),
                 build.plan.unit} {}

    ZS_INLINE void run() const {
        double noise = team_sum(sample_in_double());
        double size = total_size();
        if (!(noise < size * tolerable_noise)) {
            noise = team_sum(sample_in_double_double());
            size = total_size();
        }
        const double scale = patch_samples / (size + noise + underflow_loss);
        share<BlockTeam>(patch_samples,
                         [&](int i) { scratch_.tables[0][i] = static_cast<float>(scratch_.values[i] * scale); });
        for (int axis = 0; axis < 3; ++axis) transform(scratch_.tables[axis % 2], scratch_.tables[1 - axis % 2]);
        write_series(scratch_.tables[1], static_cast<float>(noise * scale / patch_samples));
    }

private:
    static constexpr double tolerable_noise = 0x1p-20;  // About what float loses anyway.

    ZS_INLINE double team_sum(double own) const {
        own = WarpTeam::sum(own);
        BlockTeam::sync();
        if (WarpTeam::rank() == 0) scratch_.partial_sums[BlockTeam::warp()] = own;
        BlockTeam::sync();
        double sum = 0;
        for (int warp = 0; warp < BlockTeam::warps(); ++warp) sum += scratch_.partial_sums[warp];
        return sum;
    }

    ZS_INLINE double total_size() const {
        double size = 0;
        share<BlockTeam>(patch_samples, [&](int i) { size += abs(scratch_.values[i]); });
        return team_sum(size);
    }

    // Both return this thread's sum of rounding errors.
    ZS_INLINE double sample_in_double() const {
        Doubles radii(0.0);
        share<BlockTeam, double_lanes>(patch_samples, [&](int i) {
            const Ball<Doubles> f = evaluate_point<Doubles>(build_.field.code, program_, probe_, i);
            store_lanes(scratch_.values + i, f.mid);
            radii += f.radius;
        });
        double noise = 0;
        for (int i = 0; i < double_lanes; ++i) noise += lane(radii, i);
        return noise;
    }

    ZS_INLINE double sample_in_double_double() const {
        double noise = 0;
        share<BlockTeam>(patch_samples, [&](int i) {
            const Ball<DoubleDouble> f = evaluate_point<DoubleDouble>(build_.field.code, program_, probe_, i);
            scratch_.values[i] = f.mid.high;
            noise += f.radius;
        });
        return noise;
    }

    // From [node][rest] to [rest][k], so that three of these transform each axis once.
    ZS_INLINE void transform(const float* from, float* to) const {
        constexpr int rests = patch_samples / patch_nodes;
        BlockTeam::sync();
        share<BlockTeam, float_lanes>(patch_samples, [&](int item) {
            const int k = item / rests;
            const int rest = item % rests;
            Floats sum(0.F);
            ZS_UNROLL
            for (int node = 0; node < patch_nodes; ++node)
                sum += load_lanes<Floats>(from + node * rests + rest) * build_.weights[node * patch_nodes + k];
            ZS_UNROLL
            for (int i = 0; i < float_lanes; ++i) to[(rest + i) * patch_nodes + k] = lane(sum, i);
        });
    }

    ZS_INLINE void write_series(const float* coefficients, float noise) const {
        float dropped = 0;
        float last = 0;    // The two highest orders,
        float before = 0;  // and the two before those.
        BlockTeam::sync();
        share<BlockTeam>(patch_samples, [&](int i) {
            const V3<int> powers{i / (patch_nodes * patch_nodes), i / patch_nodes % patch_nodes, i % patch_nodes};
            const int order = powers.x + powers.y + powers.z;
            const float value = order <= program_.degree ? coefficients[i] : 0;  // Above that it is all rounding.
            if (order <= patch_degree) patch_.terms[term_index(powers.x, powers.y, powers.z)] = value;
            dropped += order > patch_degree ? abs(value) : 0;
            last += order <= patch_degree && order > patch_degree - 2 ? abs(value) : 0;
            before += order <= patch_degree - 2 && order > patch_degree - 4 ? abs(value) : 0;
        });
        dropped = static_cast<float>(team_sum(dropped));
        last = static_cast<float>(team_sum(last));
        before = static_cast<float>(team_sum(before));
        const float unseen = program_.degree > patch_degree ? last * last / (before + last + 1e-30F) : 0;
        if (BlockTeam::rank() == 0) patch_.error = larger(dropped, unseen) + 4 * noise + 0x1p-20F;
    }

    const WorldBuild& build_;
    const Program& program_;
    Patch& patch_;
    PatchScratch& scratch_;
    Probe probe_;
};

}  // namespace zeroset::ZS_TARGET
