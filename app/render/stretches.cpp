#include "app/render/stretches.hpp"

#include <algorithm>
#include <cmath>

namespace zeroset {
namespace {

constexpr double focus_reach = 12;  // Sides of the picture, before and behind what it sees.
// The next three are in clip radii.
constexpr double widest_zoomed_side = 1.0 / 16;
constexpr double longest_precise_focus = 1.0 / 32;  // Closer than this to a node, f is lost in a double's rounding.
constexpr double least_pixel = 0x1p-46;             // Moving the origin moves the rays by a double's last digit.

// From one stretch to the next. Cells must place the hits of rays that fan out, but only rule out those of a thin beam.
constexpr double fan_growth = 96;
constexpr double beam_growth = 4096;

constexpr int zoomed_layers = 8;
constexpr int even_layers = 14;  // Fewer skip more hidden bricks, but each stretch has launches of its own.

class ZoomPlanner {
public:
    ZoomPlanner(const Viewport& port, Size size) : port_(port), size_(size), whole_(whole_depth(port)) {}

    std::vector<Stretch> plan(std::span<const Sounding> soundings) {
        double done = whole_.from;
        double last_length = INFINITY;
        for (const Stretch& focus : foci(soundings)) {
            fill(done, last_length, focus.from, focus.length());
            add(focus.from, focus.to, focus.length());
            done = focus.to;
            last_length = focus.length();
        }
        if (!stretches_.empty()) fill(done, last_length, whole_.to, INFINITY);
        std::ranges::sort(stretches_, {}, &Stretch::from);
        return stretches_;
    }

private:
    double side_at(double z) const { return port_.view.pixel_at(z) * std::min(size_.width, size_.height); }

    std::vector<Stretch> foci(std::span<const Sounding> soundings) const {
        std::vector<Stretch> found;
        for (const Sounding& sounding : soundings) {
            const double z = sounding.z;
            const double reach = focus_reach * side_at(z);
            if (side_at(z) > widest_zoomed_side || port_.view.pixel_at(z) < least_pixel) continue;
            if (!found.empty() && z < found.back().to) continue;
            const double earliest = found.empty() ? whole_.from : found.back().to;
            const double from = z - 2 * reach < earliest ? earliest : z - reach;
            found.push_back({from, z + 2 * reach > whole_.to ? whole_.to : z + reach});
        }
        return found;
    }

    // Between two stretches of these lengths, growing from the shorter.
    void fill(double from, double before, double to, double after) {
        while (from < to) {
            const bool forwards = before < after;
            const double neighbour = std::min(before, after);
            const bool fans_out = forwards && side_at(from) * fan_growth > neighbour && port_.view.spread > 0;
            const double length = neighbour * (fans_out ? fan_growth : beam_growth);
            if (2 * length >= to - from) return add(from, to, neighbour);
            if (forwards) {
                add(from, from + length, neighbour);
                from += before = length;
            } else {
                add(to - length, to, neighbour);
                to -= after = length;
            }
        }
    }

    void add(double from, double to, double finest) {
        const bool is_long = to - from > whole_.length() / 4;
        stretches_.push_back({from, to, is_long ? 0 : zoomed_layers, finest < longest_precise_focus});
    }

    const Viewport& port_;
    Size size_;
    Stretch whole_;
    std::vector<Stretch> stretches_;
};

}  // namespace

Stretch whole_depth(const Viewport& port) {
    return {std::max(0.0, port.clip.center.z - port.float_clip.radius), port.clip.center.z + port.float_clip.radius};
}

std::vector<Stretch> zoomed_stretches(const Viewport& port, Size size, std::span<const Sounding> soundings) {
    return ZoomPlanner(port, size).plan(soundings);
}

std::vector<Stretch> even_stretches(const Viewport& port, int layers) {
    const Stretch whole = whole_depth(port);
    const int count = divide_up(layers, even_layers);
    std::vector<Stretch> stretches(count);
    for (int i = 0; i < count; ++i) {
        const auto place = [&](int part) { return std::lerp(whole.from, whole.to, 1.0 * part / count); };
        stretches[i] = {place(i), place(i + 1), divide_up(layers, count)};
    }
    return stretches;
}

}  // namespace zeroset
