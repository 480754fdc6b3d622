#pragma once

#include "kernels/field/probe.hpp"

// In:  a point of a ray.
// Out: the exact sign of a program there, and so whether the field's inequalities keep a zero.
namespace zeroset::ZS_TARGET {

// The sign of a program at a point, or 0 if no precision tells it.
ZS_OUTLINE int sign_at(const Field& field, int program, const Ray<double>& ray, double at, const RayScratch& scratch) {
    const Probe probe{{field.to_program(ray.origin), field.to_program.linear(ray.direction)},
                      at,
                      field.code.stencil(Stencil::zeros),
                      0,
                      1,
                      0,
                      {0, 0, 0}};
    for (Precision precision = Precision::in_double;; precision = raised(precision)) {
        evaluate_points(field.code, field.code.programs[program], probe, precision, scratch);
        if (abs(scratch.values[0]) > scratch.radii[0]) return scratch.values[0] < 0 ? -1 : 1;
        if (precision == Precision::in_wide) return 0;
    }
}

// For a zero of `sheet` within `slack` of `at`. A sheet that is itself a boundary is kept, from whichever side.
ZS_INLINE bool is_kept(const Field& field, int sheet, const Ray<double>& ray, double at, double slack,
                       const RayScratch& scratch) {
    for (int i = 0; i < field.inequality_count; ++i) {
        if ((field.sheets[sheet].exempt >> i & 1) != 0) continue;
        const auto fails_at = [&](double place) {
            return sign_at(field, field.inequalities[i], ray, place, scratch) < 0;
        };
        const double reach = (field.sheets[sheet].bounding >> i & 1) != 0 ? slack : 0;
        if (fails_at(at - reach) && (reach == 0 || fails_at(at + reach))) return false;
    }
    return true;
}

}  // namespace zeroset::ZS_TARGET
