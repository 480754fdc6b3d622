#include "kernels/cpu/single_value.hpp"

#include <algorithm>

#include "kernels/field/evaluate_formula.hpp"

namespace zeroset {

using namespace ZS_TARGET;

namespace {

template <class Real>
ZS_OUTLINE Curvature<double> measure(const Field& field, int sheet, const V3<Real>& point) {
    return curvature_at(field.code, field.program_of(sheet), field.to_program.row, point, 0.);
}

// In clip radii. A flat sheet still has that one length to compare with.
double scale_of(const Curvature<double>& curvature) { return std::max(curvature.bending, 1.); }

bool is_accurate(const Curvature<double>& curvature) {
    return curvature.mean_error < negligible_change * scale_of(curvature);
}

template <class Real>
Curvature<double> settled_curvature(const Field& field, int sheet, const V3d& start) {
    constexpr int rounds = 3;
    V3<Real> point{from_plain<Real>(start.x), from_plain<Real>(start.y), from_plain<Real>(start.z)};
    for (int round = 1;; ++round) {
        const Curvature<double> curvature = measure(field, sheet, point);
        if (round == rounds || is_accurate(curvature)) return curvature;
        point = moved(point, field.to_program.row, curvature.to_surface);
    }
}

}  // namespace

V3d descend_on_host(const Field& field, int sheet, V3d point) {
    const int most_steps = 20 + 10 * field.program_of(sheet).degree;  // From afar, each covers 1/degree of the way.
    for (int i = 0; i < most_steps; ++i) {
        const V3d step = measure(field, sheet, field.to_program(point)).to_surface;
        if (!(dot(step, step) > 1e-20)) break;
        point = point + step;
    }
    return point;
}

HostReading read_on_host(const Field& field, const Formula& formula, int sheet, const V3d& point) {
    const V3d mapped = field.to_program(point);
    Curvature<double> curvature{};
    if (has_step(formula, FormulaOp::gaussian) || has_step(formula, FormulaOp::mean)) {
        curvature = settled_curvature<double>(field, sheet, mapped);
        if (!is_accurate(curvature)) curvature = settled_curvature<DoubleDouble>(field, sheet, mapped);
        if (!is_accurate(curvature)) return {NAN, 0, 0};
    }
    const double gaussian = curvature.gaussian;
    const double mean = curvature.mean;
    const double value = evaluate_formula(field.code, formula, mapped, gaussian, mean);
    double wobble = 0;
    const auto try_with = [&](const V3d& shift, double more_gaussian, double more_mean) {
        const double other = evaluate_formula(field.code, formula, field.to_program(point + shift),
                                              gaussian + more_gaussian, mean + more_mean);
        if (std::isfinite(other)) wobble = std::max(wobble, abs(other - value));
    };
    const double change = negligible_change;
    const double scale = scale_of(curvature);
    for (const V3d& shift : {V3d{change, 0, 0}, V3d{0, change, 0}, V3d{0, 0, change}}) try_with(shift, 0, 0);
    try_with({}, change * scale * scale, 0);
    try_with({}, 0, std::copysign(change * scale, mean));
    const Floats in_float = evaluate_formula(field.code, formula, mapped.as<float>().as<Floats>(),
                                             Floats(static_cast<float>(gaussian)), Floats(static_cast<float>(mean)));
    const double float_error = abs(lane(in_float, 0) - value);
    return {value, wobble, std::isnan(float_error) ? INFINITY : float_error};
}

}  // namespace zeroset
