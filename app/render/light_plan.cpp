#include "app/render/light_plan.hpp"

#include <algorithm>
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
// Scattered light that bounces is far noisier than a ray to the sky, and has less detail to lose.
constexpr int scattered_patience = 16;
// One mean leaves steps as wide as the pattern, which show on a floor in the few passes of a moving view.
constexpr int twice_smoothed_passes = 4;
constexpr float least_softness = 0.02F;  // Radians. Below it, smoothing would blur a shadow more than its lamp does.
constexpr int widest_float_pack = 16;

bool has_sharp_lamps(const Studio& studio) { return studio.shadows && studio.softness < least_softness; }

int smoothing_of(int pass) {
    return pass < first_lightly_smoothed_pass ? max_smoothing : pass < first_unsmoothed_pass ? 1 : 0;
}

int floor_quotient(int dividend, int divisor) { return static_cast<int>(std::floor(double{1} * dividend / divisor)); }

// The rank-1 lattice that a bounce takes its points from, and the step by which they move from pass to pass. That stays
// even at any count, alone and together with the pixels' own.
struct Sequence {
    int shuffle;  // Odd. It keeps a path from taking like points at each bounce.
    std::array<double, 2> step;
};

Sequence sequence_of(int bounce) {
    constexpr std::array<int, max_bounces> primes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    if (bounce == 0) return {1, {0.3149704226, 0.4501736357}};
    return {6 * bounce + 1, {std::sqrt(primes[bounce - 1]), std::cbrt(primes[bounce - 1])}};
}

void lay_out(Lattice& lattice, const Job& job, int stride, const LightSampling& sampling) {
    const PixelRect& area = job.port.area;
    const int sample = job.studio.sample;
    lattice.stride = stride;
    // Over stride^2 passes, each pixel gets a sample of its own.
    lattice.offset_x = (sample + stride / 2) % stride;
    lattice.offset_y = (sample + sample / stride + stride / 2) % stride;
    lattice.first_row = floor_quotient(area.y - lattice.offset_y, stride) - max_smoothing;
    lattice.rows =
        floor_quotient(area.y + area.height - 1 - lattice.offset_y, stride) + 2 + max_smoothing - lattice.first_row;
    lattice.columns = divide_up(area.width, stride) + 1 + max_smoothing + lattice_border;
    lattice.pitch = round_up(lattice.columns, widest_float_pack) + widest_float_pack;
    lattice.planes = 1;
    lattice.smoothing = sampling.smoothing;
    lattice.exact = sampling.exact;
}

// Mirror images have finer detail than scattered light, but a faint one hides that.
int mirrored_stride(const Studio& studio, const LightSampling& sampling) {
    if (sampling.exact || (studio.sample > 0 && !studio.optics.has_strong_mirrors)) return sampling.stride;
    return std::max(sampling.stride / 2, 1);
}

void place_physical_lattices(Job& job, const LightSampling& sampling, Backend& backend) {
    Lattice& mirrored = job.studio.optics.mirrored;
    lay_out(job.lattice, job, sampling.stride, sampling);
    lay_out(mirrored, job, mirrored_stride(job.studio, sampling), sampling);
    mirrored.mirrors = true;
    mirrored.smoothing = std::min(sampling.smoothing, smoothing_of(job.studio.sample));
    mirrored.pattern = job.lattice.pattern;

    static_assert(sizeof(Glow) == sizeof(LightSample));
    const std::size_t copies = sampling.smoothing > 0 ? 3 : 2;
    const std::size_t spare = sampling.smooths_twice ? job.lattice.plane_size() : 0;
    std::byte* next = backend.reserve(
        Buffer::lattice, sizeof(Glow) * (spare + copies * (job.lattice.plane_size() + mirrored.plane_size())));
    job.lattice.half_smoothed_glow = sampling.smooths_twice ? reinterpret_cast<Glow*>(next) : nullptr;
    next += sizeof(Glow) * spare;
    for (Lattice* lattice : {&job.lattice, &mirrored}) {
        const std::size_t bytes = sizeof(Glow) * lattice->plane_size();
        lattice->cast = lattice->smoothed = reinterpret_cast<LightSample*>(next);
        lattice->glow = reinterpret_cast<Glow*>(next + bytes);
        lattice->smoothed_glow = lattice->smoothing > 0 ? reinterpret_cast<Glow*>(next + 2 * bytes) : lattice->glow;
        next += copies * bytes;
    }
}

}  // namespace

LightSampling choose_sampling(const Frame& frame, const Studio& studio, bool on_gpu) {
    if (!studio.shadows && !studio.occlusion) return {};
    if (frame.light_sampling) return *frame.light_sampling;
    const bool first = frame.sample == 0;
    int stride = long{frame.size.width} * frame.size.height > most_finely_lit_pixels ? 2 : 1;
    if (first && (!on_gpu || studio.physical)) stride *= 2;
    if (has_sharp_lamps(studio)) stride = 1;
    if (frame.light_effort == LightEffort::reduced) stride *= 2;
    return {stride, smoothing_of(frame.sample / (studio.physical ? scattered_patience : 1)), false,
            studio.physical && frame.sample < twice_smoothed_passes};
}

int lattice_reach(const LightSampling& sampling) {
    return ((sampling.smooths_twice ? 2 : 1) * sampling.smoothing + 1) * sampling.stride;
}

std::vector<PatternPoint> light_pattern(int sample, int bounces) {
    // The points of a rank-1 lattice, ordered so that every 2 x 2 of them lie evenly too.
    constexpr std::array<int, pattern_size> ranks{0, 10, 3, 9, 12, 6, 15, 5, 2, 8, 1, 11, 14, 4, 13, 7};
    constexpr std::array generator{1.0 / pattern_size, 5.0 / pattern_size};
    const auto on_disc = [](float* point, double area, double turn) {
        const double radius = std::sqrt(area - std::floor(area));
        point[0] = static_cast<float>(radius * std::cos(2 * std::numbers::pi * turn));
        point[1] = static_cast<float>(radius * std::sin(2 * std::numbers::pi * turn));
    };
    std::vector<PatternPoint> pattern;
    for (int bounce = 0; bounce <= bounces; ++bounce) {
        const auto [shuffle, step] = sequence_of(bounce);
        for (const int rank : ranks) {
            const int own = (rank * shuffle + bounce * 5) % pattern_size;
            const double first = (own + 0.5) * generator[0];
            const double second = own * generator[1];
            PatternPoint& point = pattern.emplace_back();
            on_disc(point.sky, first + sample * step[0], second + sample * step[1]);
            on_disc(point.lamp, first + sample * step[1], second + sample * step[0]);
        }
    }
    return pattern;
}

void place_lattice(Job& job, const LightSampling& sampling, Backend& backend) {
    Lattice& lattice = job.lattice;
    lattice.stride = job.studio.optics.mirrored.stride = sampling.stride;
    if (sampling.stride == 0) return;
    if (job.studio.physical) return place_physical_lattices(job, sampling, backend);
    lay_out(lattice, job, sampling.stride, sampling);
    lattice.planes = divide_up(first_lamp_channel + (job.studio.shadows ? job.studio.lamp_count : 0), plane_channels);
    lattice.sharp_lamps = has_sharp_lamps(job.studio) && sampling.stride == 1;

    const std::size_t count = std::size_t(lattice.planes) * lattice.plane_size();
    const std::size_t copies = sampling.smoothing > 0 ? 2 : 1;
    lattice.cast =
        reinterpret_cast<LightSample*>(backend.reserve(Buffer::lattice, copies * count * sizeof(LightSample)));
    lattice.smoothed = lattice.cast + (copies - 1) * count;
}

}  // namespace zeroset
