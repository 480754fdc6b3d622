#include "app/compile/compile.hpp"

#include <algorithm>
#include <cmath>

#include "app/compile/axis_factors.hpp"
#include "app/compile/scattered.hpp"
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
