#include "app/render/compile.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/backend.hpp"

namespace zeroset {
namespace {

// Longer formulas are sums of terms, for which Horner's rule is better in every way.
constexpr std::size_t most_written_nodes = 4000;
constexpr int least_screened_degree = 18;

// The bits of double that the listing loses, at the worst of a few points spread over the clip region but one.
double bits_lost(const Listing& listing) {
    std::vector<Instruction> instructions = listing.instructions;
    const Program program{0, static_cast<int>(instructions.size()), 0, 0, 0, false};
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

}  // namespace

CompiledForm compile_form(const Form& form, const ProgramSpace& space) {
    std::optional<Listing> written;
    if (form.written && form.written->nodes.size() <= most_written_nodes) written = compile_written(*form.written, space);
    if (!written) return {compile_expanded(form.expanded, space)};

    const bool screens = form.expanded.degree() >= least_screened_degree;
    const double written_loss = bits_lost(*written);
    // A short formula is kept even where the points show no gain, for it stays accurate near its factors' zeros.
    const double bar = 3.0 * static_cast<double>(form.expanded.term_count()) + 200;
    if (written_loss < 20 && written->cost() < bar) return {*written, screens};

    Listing expanded = compile_expanded(form.expanded, space);
    const double gain = written_loss - bits_lost(expanded);
    if (gain > 10 || (gain > -6 && expanded.cost() < written->cost())) return {std::move(expanded)};
    return {*written, screens};
}

}  // namespace zeroset
