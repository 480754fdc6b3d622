#include "app/render/compile.hpp"

#include <algorithm>
#include <cmath>

#include "app/render/axis_factors.hpp"
#include "kernels/backend.hpp"

namespace zeroset {
namespace {

// Longer formulas are sums of terms, for which Horner's rule is better in every way.
constexpr std::size_t most_written_nodes = 4000;
constexpr double tolerable_loss = 20;  // Bits.

// The bits of double that the listing loses, at the worst of a few points spread over the clip region but one.
double bits_lost(const Listing& listing) {
    std::vector<Instruction> instructions = listing.instructions;
    const Program program{0, static_cast<int>(instructions.size()), 0, 0, 0, false, false};
    instructions.push_back({});
    Code code{};
    code.instructions = instructions.data();
    code.doubles = listing.doubles.data();

    std::array<double, 16> losses{};
    for (int i = 0; i < static_cast<int>(losses.size()); ++i) {
        const auto spread = [&](double step) { return 0.6 * std::sin((i + 1) * step); };
        const double loss = 53 + rounding_on_host(code, program, {spread(1.7), spread(2.9), spread(5.3)});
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
