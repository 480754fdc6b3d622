#include "app/render/cell_choice.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace zeroset {
namespace {

// What the back ends differ in. docs/performance.md says on which scenes these and the constants below were tuned.
struct Costs {
    double tiles_across;    // The clip region. Fewer leave the tiles more rays to reject, and more make more bricks.
    int most_plain_layers;  // Thinner slabs let more rays take the root finder's short way, which pays up to here.
    int most_layers;        // Beyond this, a higher degree is cheaper than smaller cells.
    double region_growth;   // What Decay::growth() may be within a region, for each region that the frustum has.
};
constexpr Costs gpu_costs{40, 12, 24, 1e3};
constexpr Costs cpu_costs{22, 9, 14, 5e5};

constexpr int least_degree = 4;  // Perspective alone gives a frustum form more than its surface's degree.
constexpr double tolerable_tail =
    1e-3;  // Pixels. It leaves room for grazing rays and for the places worse than typical.
constexpr double finest_pixel = 0x1p-12;  // Clip radii. Closer views get finer cells by their stretches of depth.
constexpr int most_regions = 12;
constexpr double most_float_growth = 1e5;  // Over a clip radius. Beyond it, bricks are split in double.

// Half the side of a cell whose series of this degree is close enough to f, in clip radii.
double cell_reach(const Decay& decay, int degree, double pixel) {
    constexpr double step = 1.04;
    double reach = 1;
    for (const double factor : {2.0, step}) {
        while (reach > pixel && decay.tail(degree, reach / factor) > tolerable_tail * pixel) reach /= factor;
    }
    // A cube's corners are twice as far as its faces, and the series holds terms of all three variables.
    return reach / (4 * step);
}

int tile_size(double pixels_across, double most, const Costs& costs) {
    // The largest tiles pay only where a picture shows a small part of the clip region.
    const double plain = std::max(std::min(pixels_across / costs.tiles_across, 32.0), pixels_across / 80);
    const double size = std::clamp<double>(std::min(plain, most), tile_sizes.front(), tile_sizes.back());
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(size)));
}

// A double must hold f's smallest values in a region beside its largest. But each region has samples of its own.
int regions_across(const Decay& decay, const Costs& costs) {
    constexpr double frustum_side = 3;  // Clip radii.
    int across = 2;
    while (across < most_regions && decay.growth(frustum_side / across) > costs.region_growth * std::pow(across, 3))
        ++across;
    return across;
}

}  // namespace

CellChoice choose_cells(const Tuning& tuning, const Viewport& port, const Decay& decay, bool on_gpu) {
    const Costs& costs = on_gpu ? gpu_costs : cpu_costs;
    const double radius = port.clip.radius;
    // Where pixels are about as large as they get.
    const double pixel = std::max(port.view.pixel_at(std::max(port.clip.center.z, radius)), finest_pixel);
    const auto layers_for = [&](int degree) { return radius / (2 * cell_reach(decay, degree, pixel)); };

    CellChoice choice{tuning, on_gpu ? least_degree : low_top_degree};
    while (choice.degree < high_top_degree && layers_for(choice.degree) > costs.most_layers)
        choice.degree = on_gpu ? choice.degree + 1 : high_top_degree;

    Tuning& complete = choice.tuning;
    if (complete.block_width == 0) complete.block_width = default_block_width;
    if (complete.block_height == 0) complete.block_height = default_block_height;
    // A tile may be a little wider than its slab is deep, since its size goes by powers of two.
    if (complete.tile_size == 0)
        complete.tile_size =
            tile_size(2 * radius / pixel, 2.4 * cell_reach(decay, choice.degree, pixel) / pixel, costs);

    // On the CPU each cell takes the lowest degree that it can, so most should have one to spare.
    const double needed = layers_for(on_gpu || choice.degree == low_top_degree ? choice.degree : choice.degree - 1);
    const double bricks_across = 2 * radius / (pixel * brick_tiles * complete.tile_size);
    const double plain = std::clamp<double>(1.5 * bricks_across, 4, costs.most_plain_layers);
    // Without a series, cells only screen, and thin ones do that best.
    choice.layers = static_cast<int>(std::ceil(
        decay.terms.empty() ? std::clamp<double>(2 * bricks_across, 4, max_layers) : std::max(needed, plain)));
    choice.regions_across = regions_across(decay, costs);
    choice.steep = decay.growth(1) > most_float_growth;
    return choice;
}

}  // namespace zeroset
