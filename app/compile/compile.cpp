#include "app/compile/compile.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/compile/axis_factors.hpp"
#include "kernels/cpu/single_ray.hpp"

namespace zeroset {
namespace {

// Longer formulas are sums of terms, for which Horner's rule is better in every way.
constexpr std::size_t most_written_nodes = 4000;
constexpr double tolerable_loss = 20;  // Bits.

class HostProgram {
public:
    explicit HostProgram(const Listing& listing) : instructions_(listing.instructions) {
        program_.length = static_cast<int>(instructions_.size());
        instructions_.push_back({});
        code_.instructions = instructions_.data();
        code_.doubles = listing.doubles.data();
    }
    HostProgram(const HostProgram&) = delete;
    HostProgram& operator=(const HostProgram&) = delete;

    HostValue at(const V3d& point) const { return evaluate_on_host(code_, program_, point); }

private:
    std::vector<Instruction> instructions_;
    Program program_{};
    Code code_{};
};

// Point `index` of a sequence that spreads over the cube [-1, 1]^3 in no pattern.
V3d scattered(int index, const V3d& steps = {1.7, 2.9, 5.3}) {
    return {std::sin((index + 1) * steps.x), std::sin((index + 1) * steps.y), std::sin((index + 1) * steps.z)};
}

// The bits of double that the listing loses, at the worst of a few points spread over the clip region but one.
double bits_lost(const Listing& listing) {
    const HostProgram program(listing);
    std::array<double, 16> losses{};
    for (int i = 0; i < static_cast<int>(losses.size()); ++i) {
        const auto [value, error] = program.at(scattered(i) * 0.6);
        const double loss = 53 + std::log2(error / std::abs(value));
        losses[i] = std::isnan(loss) ? INFINITY : loss;
    }
    std::sort(losses.begin(), losses.end());
    return losses[losses.size() - 2];  // One point may happen to lie on the surface.
}

struct Candidate {
    double loss;
    double cost;
    CompiledForm form;
};

std::optional<Candidate> as_candidate(std::optional<Listing> listing, bool is_written) {
    if (!listing) return std::nullopt;
    return Candidate{bits_lost(*listing), listing->cost(), {std::move(*listing), is_written}};
}

}  // namespace

bool is_gentle(const Listing& listing) {
    constexpr int chords = 16;
    constexpr int points = 31;
    constexpr double step = 0.05;
    constexpr std::array<double, 8> seventh_difference{-1, 7, -21, 35, -35, 21, -7, 1};
    constexpr int before = 3;  // Of its points, the crossing's own left out.

    const HostProgram program(listing);
    int crossings = 0;
    int rough = 0;
    for (int chord = 0; chord < chords; ++chord) {
        const V3d direction = scattered(chord, {0.7, 3.7, 4.3});
        const V3d stride = direction * (step / std::sqrt(dot(direction, direction)));
        std::array<double, points> values{};
        for (int i = 0; i < points; ++i)
            values[i] = program.at(scattered(chord) * 0.3 + stride * (i - 0.5 * (points - 1))).value;
        for (int i = before; i + before + 1 < points; ++i) {
            if ((values[i] < 0) == (values[i + 1] < 0)) continue;
            const double difference =
                std::inner_product(seventh_difference.begin(), seventh_difference.end(), &values[i - before], 0.0);
            ++crossings;
            if (!(std::abs(difference) < 0.05 * std::abs(values[i + 1] - values[i]))) ++rough;
        }
    }
    return crossings >= chords / 2 && rough <= crossings / 4;
}

CompiledForm compile_form(const Form& form, const ProgramSpace& space) {
    std::optional<Candidate> written;
    if (form.written && form.written->nodes.size() <= most_written_nodes)
        written = as_candidate(compile_written(*form.written, space), true);
    // A short formula is kept even where the points show no gain, for it stays accurate near its factors' zeros.
    const double bar = 3.0 * static_cast<double>(form.expanded.term_count()) + 200;
    if (written && written->loss < tolerable_loss && written->cost < bar) return written->form;

    Candidate best = *as_candidate(compile_expanded(form.expanded, space), false);
    if (written && written->loss < best.loss + 10 && (written->loss < best.loss - 6 || written->cost <= best.cost))
        best = std::move(*written);
    if (best.loss < tolerable_loss + 10) return std::move(best.form);

    const std::optional<Expression> product = factor_along_axes(form.expanded);
    std::optional<Candidate> factored = product ? as_candidate(compile_written(*product, space), true) : std::nullopt;
    return std::move(factored && factored->loss < best.loss - 10 ? factored->form : best.form);
}

}  // namespace zeroset
