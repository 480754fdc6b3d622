#include "app/compile/decay.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/compile/scattered.hpp"
#include "kernels/cpu/single_ray.hpp"

namespace zeroset {
namespace {

constexpr int chords = 12;
constexpr int stations = 64;  // On each, where zeros are looked for.

using Series = std::vector<double>;  // Chebyshev coefficients.

double value_at(const Series& series, double t) {
    double next = 0;
    double after = 0;
    for (std::size_t i = series.size() - 1; i > 0; --i) after = std::exchange(next, series[i] + 2 * t * next - after);
    return series[0] + t * next - after;
}

Series derivative(const Series& series, double factor) {
    Series result(series.size() + 1);
    for (std::size_t i = series.size() - 1; i > 0; --i)
        result[i - 1] = result[i + 1] + 2 * factor * static_cast<double>(i) * series[i];
    result[0] /= 2;
    result.resize(series.size() - 1);
    return result;
}

V3d on_boundary(const V3d& direction) { return direction * (1 / std::sqrt(dot(direction, direction))); }

Series along(const Field& field, const Program& program, const V3d& from, const V3d& to) {
    const int n = program.degree + 1;
    const ChebyshevTables& tables = field.code.chebyshev;
    Series series(n);
    for (int node = 0; node < n; ++node) {
        const V3d point = field.to_program(from + (to - from) * tables.nodes(n)[node]);
        const double value = evaluate_on_host(field.code, program, point).value;
        for (int i = 0; i < n; ++i) series[i] += value * tables.weights(n)[node * tables.pitch + i];
    }
    return series;
}

// Near its zeros. A chord without any gives the place where it comes closest to one.
std::vector<double> places_of_interest(const Series& series) {
    std::vector<double> places;
    double closest = -1;
    double least = INFINITY;
    double before = value_at(series, -1);
    for (int i = 1; i <= stations; ++i) {
        const double t = 2.0 * i / stations - 1;
        const double value = value_at(series, t);
        if ((value < 0) != (before < 0)) places.push_back(t - 2.0 / stations * value / (value - before));
        if (std::abs(value) < least) closest = t;
        least = std::min(least, std::abs(value));
        before = value;
    }
    if (places.empty()) places.push_back(closest);
    return places;
}

}  // namespace

double Decay::tail(int degree, double reach) const {
    double sum = 0;
    for (int k = static_cast<int>(terms.size()) - 1; k > degree; --k) sum = sum * (reach / 2) + terms[k];
    return 2 * sum * std::pow(reach / 2, degree + 1);
}

double Decay::growth(double reach) const { return tail(-1, 2 * reach) / 2; }

// A geometric mean, so that no one grazing chord decides, and so that it changes smoothly with the formula.
Decay measure_decay(const Field& field, const Program& program) {
    constexpr double tiny = 1e-30;
    std::vector<double> logarithms(program.degree + 1);
    int count = 0;
    for (int chord = 0; chord < chords; ++chord) {
        const V3d from = on_boundary(scattered(chord));
        const V3d to = on_boundary(scattered(chord, {0.7, 3.7, 4.3}) - from);
        const double per_half = 2 / std::sqrt(dot(to - from, to - from));
        std::vector<Series> taylor{along(field, program, from, to)};
        for (int k = 1; k <= program.degree; ++k) taylor.push_back(derivative(taylor.back(), per_half / k));
        for (const double t : places_of_interest(taylor[0])) {
            const auto term = [&](int k) { return k <= program.degree ? std::abs(value_at(taylor[k], t)) : 0; };
            // The slope a station away, for at a near miss there is none.
            const double slope = term(1) + term(2) * (4.0 / stations);
            if (!std::isnormal(slope)) continue;
            for (int k = 1; k <= program.degree; ++k) logarithms[k] += std::log(term(k) / slope + tiny);
            ++count;
        }
    }
    Decay decay{{0}};
    for (int k = 1; k <= program.degree; ++k) decay.terms.push_back(std::exp(logarithms[k] / std::max(count, 1)));
    return decay;
}

}  // namespace zeroset
