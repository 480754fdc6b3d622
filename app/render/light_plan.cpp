#include "app/render/light_plan.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace zeroset {
namespace {

// Above this many pixels, light changes too little from one to the next to be worth rays from each.
constexpr long most_finely_lit_pixels = 500'000;
// Less smoothing leaves a trace of the pattern, which takes this many passes to hide. Then the picture sharpens
// towards the exact one.
constexpr int first_lightly_smoothed_pass = 16;
constexpr int first_unsmoothed_pass = 32;
constexpr float least_softness = 0.02F;  // Radians. Below it, smoothing would blur a shadow more than its lamp does.
constexpr int widest_float_pack = 16;

bool has_sharp_lamps(const Studio& studio) { return studio.shadows && studio.softness < least_softness; }

int floor_quotient(int dividend, int divisor) { return static_cast<int>(std::floor(double{1} * dividend / divisor)); }

}  // namespace

LightSampling choose_sampling(const Frame& frame, const Studio& studio, bool on_gpu) {
    if (!studio.shadows && !studio.occlusion) return {};
    if (frame.light_sampling) return *frame.light_sampling;
    const bool first = frame.sample == 0;
    int stride = long{frame.size.width} * frame.size.height > most_finely_lit_pixels ? 2 : 1;
    if (first && !on_gpu) stride *= 2;
    if (has_sharp_lamps(studio)) stride = 1;
    if (frame.light_effort == LightEffort::reduced) stride *= 2;
    return {stride, frame.sample < first_lightly_smoothed_pass ? max_smoothing
                    : frame.sample < first_unsmoothed_pass     ? 1
                                                               : 0};
}

int lattice_reach(const LightSampling& sampling) { return (sampling.smoothing + 1) * sampling.stride; }

std::vector<PatternPoint> light_pattern(int sample) {
    // The points of a rank-1 lattice, ordered so that every 2 x 2 of them lie evenly too.
    constexpr std::array<int, pattern_size> ranks{0, 10, 3, 9, 12, 6, 15, 5, 2, 8, 1, 11, 14, 4, 13, 7};
    constexpr std::array generator{1.0 / pattern_size, 5.0 / pattern_size};
    // From pass to pass they move by a step that stays even at any count, alone and together with the pixels' own.
    constexpr std::array step{0.3149704226, 0.4501736357};
    const auto on_disc = [](float* point, double area, double turn) {
        const double radius = std::sqrt(area - std::floor(area));
        point[0] = static_cast<float>(radius * std::cos(2 * std::numbers::pi * turn));
        point[1] = static_cast<float>(radius * std::sin(2 * std::numbers::pi * turn));
    };
    std::vector<PatternPoint> pattern(pattern_size);
    for (int i = 0; i < pattern_size; ++i) {
        const double first = (ranks[i] + 0.5) * generator[0];
        const double second = ranks[i] * generator[1];
        on_disc(pattern[i].sky, first + sample * step[0], second + sample * step[1]);
        on_disc(pattern[i].lamp, first + sample * step[1], second + sample * step[0]);
    }
    return pattern;
}

void place_lattice(Job& job, const LightSampling& sampling, Backend& backend) {
    Lattice& lattice = job.lattice;
    const int stride = lattice.stride = sampling.stride;
    if (stride == 0) return;
    const PixelRect& area = job.port.area;
    const int sample = job.studio.sample;
    // Over stride^2 passes, each pixel gets a sample of its own.
    lattice.offset_x = (sample + stride / 2) % stride;
    lattice.offset_y = (sample + sample / stride + stride / 2) % stride;
    lattice.first_row = floor_quotient(area.y - lattice.offset_y, stride) - max_smoothing;
    lattice.rows =
        floor_quotient(area.y + area.height - 1 - lattice.offset_y, stride) + 2 + max_smoothing - lattice.first_row;
    lattice.columns = divide_up(area.width, stride) + 1 + max_smoothing + lattice_border;
    lattice.pitch = round_up(lattice.columns, widest_float_pack) + widest_float_pack;
    lattice.planes = divide_up(first_lamp_channel + (job.studio.shadows ? job.studio.lamp_count : 0), plane_channels);
    lattice.smoothing = sampling.smoothing;
    lattice.sharp_lamps = has_sharp_lamps(job.studio) && stride == 1;
    lattice.exact = sampling.exact;

    const std::size_t count = std::size_t(lattice.planes) * lattice.plane_size();
    const std::size_t copies = sampling.smoothing > 0 ? 2 : 1;
    lattice.cast =
        reinterpret_cast<LightSample*>(backend.reserve(Buffer::lattice, copies * count * sizeof(LightSample)));
    lattice.smoothed = lattice.cast + (copies - 1) * count;
}

}  // namespace zeroset
