#pragma once

#include "kernels/field/clip.hpp"
#include "kernels/field/evaluate.hpp"
#include "kernels/math/chebyshev.hpp"

// In:  a program, a few points along or around a ray, and one of three precisions.
// Out: its values there with bounds on their rounding, in the scratch memory of the RayTeam that shared the points.
namespace zeroset::ZS_TARGET {

enum class Precision { in_double, in_double_double, in_wide };

ZS_INLINE Precision raised(Precision precision) { return static_cast<Precision>(static_cast<int>(precision) + 1); }

// Threads that each have a ray interleave their scratch memory, pack by pack, so that a warp's accesses coalesce.
#ifdef ZS_THREAD_PER_RAY
inline constexpr int interleaved_rays = 32;
#else
inline constexpr int interleaved_rays = 1;
#endif

struct ScratchRow {
    double* first;

    ZS_INLINE double& operator[](unsigned i) const {
        return first[i / double_lanes * double_lanes * interleaved_rays + i % double_lanes];
    }
};

// A team's memory: three rows of ChebyshevTables::pitch doubles.
struct RayScratch {
    ScratchRow values, radii, series;
    std::byte* wide_slots;  // GPU only: wide_slot_bytes for each thread of the launch.

    ZS_INLINE RayScratch(double* memory, int pitch, std::byte* slots = nullptr)
        : values{memory},
          radii{memory + pitch * interleaved_rays},
          series{memory + 2 * pitch * interleaved_rays},
          wide_slots(slots) {}
    ZS_SHARED static constexpr int size(int pitch) { return 3 * pitch; }
};

// Point i is line.at(at) + (length offsets[axis stride + i] +- radius_unit radii[i]) along[axis].
struct Probe {
    Ray<double> line;  // In the program's coordinates.
    double at;
    const double* offsets;
    int stride;
    int count;
    double length;
    V3d along;
    const double* radii = nullptr;
    bool real_only = false;  // See evaluate().
    double radius_unit = length;
};

template <class Real>
ZS_INLINE Ball<Real> evaluate_point(const Code& code, const Program& program, const Probe& probe, int i,
                                    [[maybe_unused]] std::byte* wide_slots = nullptr) {
    using A = Arithmetic<Real>;
    using Plain = typename A::Plain;
    const auto coordinate = [&](int axis, double origin, double direction, double along) {
        const Real offset = A::exactly(load_lanes<Plain>(probe.offsets + axis * probe.stride + i) * probe.length) *
                            A::exactly(Plain(along));
        if constexpr (std::is_same_v<Real, Plain>) {
            const double base = std::fma(probe.at, direction, origin);
            Real radius = (abs(offset) + abs(base)) * (2 * A::epsilon);
            if (probe.radii != nullptr) radius += load_lanes<Real>(probe.radii + i) * abs(probe.radius_unit * along);
            return Ball<Real>{offset + base, radius};
        } else {
            const Real base = A::exactly(probe.at) * A::exactly(direction) + A::exactly(origin);
            const double size = abs(origin) + abs(probe.at * direction) + abs(probe.length * along);
            auto radius = A::bound(size) * A::bound(2 * A::epsilon);
            if (probe.radii != nullptr) radius = radius + A::bound(probe.radii[i] * abs(probe.radius_unit * along));
            return Ball<Real>{base + offset, radius};
        }
    };
    Ball<Real> on_stack[max_slots];
    Ball<Real>* slots = on_stack;
#ifdef __CUDACC__
    if constexpr (std::is_same_v<Real, Wide>) {
        slots = reinterpret_cast<Ball<Wide>*>(wide_slots +
                                              std::size_t(blockIdx.x * blockDim.x + threadIdx.x) * wide_slot_bytes);
    }
#endif
    slots[0] = coordinate(0, probe.line.origin.x, probe.line.direction.x, probe.along.x);
    slots[1] = coordinate(1, probe.line.origin.y, probe.line.direction.y, probe.along.y);
    slots[2] = coordinate(2, probe.line.origin.z, probe.line.direction.z, probe.along.z);
    return evaluate(code, program, slots, probe.real_only);
}

// Scales all results by one power of two, into the range of double. Spoils scratch.series.
ZS_OUTLINE void evaluate_wide(const Code& code, const Program& program, const Probe& probe, const RayScratch& scratch) {
    const ScratchRow& exponents = scratch.series;
    share<RayTeam>(probe.count, [&](int i) {
        const Ball<Wide> f = evaluate_point<Wide>(code, program, probe, i, scratch.wide_slots);
        scratch.values[i] = fraction(f.mid);
        exponents[i] = is_zero(f.mid) ? log_of_zero : f.mid.exponent;
        scratch.radii[i] = f.radius.log;
    });
    RayTeam::sync();
    double top = log_of_zero;
    for (int i = 0; i < probe.count; ++i) top = larger(top, larger(exponents[i], std::ceil(scratch.radii[i])));
    RayTeam::sync();
    share<RayTeam>(probe.count, [&](int i) {
        scratch.values[i] = std::ldexp(scratch.values[i], static_cast<int>(exponents[i] - top));
        scratch.radii[i] = std::ldexp(1.0, static_cast<int>(std::ceil(scratch.radii[i]) - top)) + underflow_loss;
    });
}

ZS_OUTLINE void evaluate_double_double(const Code& code, const Program& program, const Probe& probe,
                                       const RayScratch& scratch) {
    share<RayTeam>(probe.count, [&](int i) {
        const Ball<DoubleDouble> f = evaluate_point<DoubleDouble>(code, program, probe, i);
        scratch.values[i] = f.mid.high;
        scratch.radii[i] = f.radius + underflow_loss;
    });
}

ZS_OUTLINE void evaluate_double(const Code& code, const Program& program, const Probe& probe,
                                const RayScratch& scratch) {
    share<RayTeam, double_lanes>(probe.count, [&](int i) {
        const Ball<Doubles> f = evaluate_point<Doubles>(code, program, probe, i);
        store_lanes(&scratch.values[i], f.mid);
        store_lanes(&scratch.radii[i], f.radius + underflow_loss);
    });
}

// Fills scratch.values and scratch.radii, up to a common positive factor.
ZS_INLINE void evaluate_points(const Code& code, const Program& program, const Probe& probe, Precision precision,
                               const RayScratch& scratch) {
    RayTeam::sync();
    if (precision == Precision::in_double) {
        evaluate_double(code, program, probe, scratch);
    } else if (precision == Precision::in_double_double) {
        evaluate_double_double(code, program, probe, scratch);
    } else {
        evaluate_wide(code, program, probe, scratch);
    }
    RayTeam::sync();
}

}  // namespace zeroset::ZS_TARGET
