#include "app/geometry/curves/sweep.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <iterator>

#include "app/geometry/curves/arcs.hpp"

namespace zeroset::geometry::curves {
namespace {

bool is_without_zero(const Patch& patch) { return std::abs(patch.series[0]) > patch.variation + patch.value_error; }

class Sweeper {
public:
    Sweeper(const PreciseSystem& system, const Grain& grain, SweepLimits limits, Sweep& sweep)
        : system_(system), grain_(grain), limits_(limits), sweep_(sweep) {}

    void walk(std::vector<Patch>& patches) {
        const Box box = patches[0].box;
        const int level = patches[0].level;
        if (sweep_.end != Sweep::End::finished || !system_.region().may_meet(box)) return;
        system_.deadline().check();
        if (++boxes_ > limits_.boxes) sweep_.end = Sweep::End::too_many;
        if (std::ranges::any_of(patches, is_without_zero)) return;
        for (int i = 0; i < system_.size(); ++i) {
            refresh(patches[i], system_[i]);
            if (is_without_zero(patches[i])) return;
        }
        const BoxVerdict verdict = eliminate(patches);
        if (verdict.kind == BoxVerdict::Kind::empty) return;
        if (verdict.kind == BoxVerdict::Kind::graph && take_arcs(verdict.graph, patches)) return;
        if (level % 3 == 0 && 2 * box.half.x < 1.01 * grain_.leaf) {
            sweep_.leaves.push_back(box.center);
            if (sweep_.leaves.size() > limits_.leaves) sweep_.end = Sweep::End::too_many;
            return;
        }
        if (level >= std::ssize(halves_)) halves_.push_back({patches, patches});
        auto& [lower, upper] = halves_[level];
        for (int i = 0; i < system_.size(); ++i) patches[i].halve(lower[i], upper[i]);
        walk(lower);
        walk(upper);
    }

private:
    // The arcs of neighbouring boxes must meet, which takes more digits than a proof does.
    void refresh(Patch& patch, const PreciseSurface& surface) {
        if (patch.needs_expanding() || (patch.value_error > 1e-6 * patch.variation && patch.is_worn()))
            patch.expand(surface);
        const bool is_large = patch.box.half.x > 2 * grain_.leaf;
        if (is_large && surface.has_long_decimals() && patch.value_error > patch.variation && !is_without_zero(patch)) {
            sweep_.end = Sweep::End::swamped;
        }
    }

    // A further equation holds on all of a smooth arc, or only at single points, which smaller boxes will find.
    bool take_arcs(const Graph& graph, const std::vector<Patch>& patches) {
        std::vector<Path> arcs = arcs_of(graph, patches, grain_.chord_error());
        const auto belongs = [&](const Path& arc) {
            const Vec3 anywhere = glm::mix(arc[arc.size() / 2 - 1], arc[arc.size() / 2], 0.382);
            return system_.holds_on_arc(graph.equations[0], graph.equations[1], anywhere, patches[0].box.half.x);
        };
        if (system_.size() > 2 && !std::ranges::all_of(arcs, belongs)) return false;
        std::ranges::move(arcs, std::back_inserter(sweep_.arcs));
        if (sweep_.arcs.size() > limits_.arcs) sweep_.end = Sweep::End::too_many;
        return true;
    }

    const PreciseSystem& system_;
    Grain grain_;
    SweepLimits limits_;
    Sweep& sweep_;
    std::size_t boxes_ = 0;
    std::deque<std::array<std::vector<Patch>, 2>> halves_;  // By level, so that their memory is used again.
};

}  // namespace

void sweep_box(const PreciseSystem& system, const Box& cube, const Grain& grain, SweepLimits limits, Sweep& sweep) {
    std::vector<Patch> patches(system.size());
    for (int i = 0; i < system.size(); ++i) {
        patches[i].box = cube;
        patches[i].expand(system[i]);
    }
    Sweeper{system, grain, limits, sweep}.walk(patches);
}

}  // namespace zeroset::geometry::curves
