#include "app/render/cell_plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "app/compile/packet.hpp"

namespace zeroset {
namespace {

struct Span {
    double first, last;
};

// The pixels, counted from the view's axis, whose rays can meet the bounding ball with its centre at `across`.
Span outline(const Job& job, double across) {
    const View<double>& view = job.view;
    const double radius = job.float_clip.radius;
    if (view.spread == 0) return {(across - radius) / view.pixel, (across + radius) / view.pixel};
    const double distance = job.clip.center.z + view.pixel / view.spread;
    if (distance <= 1.0001 * radius) return {-INFINITY, INFINITY};
    const double square = distance * distance - radius * radius;
    const double half = radius * std::sqrt(across * across + square);
    return {(across * distance - half) / square / view.spread, (across * distance + half) / square / view.spread};
}

// In pixels, where they are about as large as they get.
double clip_diameter(const Job& job) {
    return 2 * job.clip.radius / job.view.pixel_at(std::max(job.clip.center.z, job.clip.radius));
}

// The constants here were tuned on the benchmark's scenes, with an H200 and with two AVX2 cores.

// A double holds f over a larger part of the frustum the lower its degree is. On the CPU, more samples soon cost more
// than the doubts that larger regions leave.
int regions_across(const Program& program, bool on_gpu) {
    const int degree = program.degree;
    return program.is_gentle || degree <= (on_gpu ? 8 : 10) ? 2 : degree <= 16 ? 3 : degree <= 20 ? 4 : 6;
}

// The CPU pays for each brick in full, so it takes larger tiles where that leaves few doubts.
int tile_size(const Job& job, bool on_gpu) {
    const int degree = job.program.degree;
    const bool gentle = job.program.is_gentle;
    const double tiles_across = gentle ? 20 : !on_gpu && degree <= 10 ? 22 : degree <= 8 ? 36 : 44;
    const double size = std::clamp(clip_diameter(job) / tiles_across, 8.0, gentle ? 64.0 : 32.0);
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(size)));
}

// Thinner slabs leave fewer pixels in doubt, and let more rays take the root finder's short way.
int layer_count(int degree, double bricks_across, bool on_gpu) {
    const int most = degree <= 4 ? 12 : degree <= 6 ? 14 : degree <= 10 ? 20 : degree <= 12 ? 22 : max_layers;
    const double on_cpu = degree <= 4 ? 1 : degree <= 6 ? 1.6 : degree <= 10 ? 2.4 : 1.2;
    const double per_brick = degree > 12 ? 2 : on_gpu ? 1.5 : on_cpu;
    return std::clamp(static_cast<int>(std::ceil(bricks_across * per_brick)), std::min(degree, 4), most);
}

// On the CPU each cell gets the lowest that its error bound allows. A GPU casts one degree a frame, see tile_kernel.cu.
void choose_working_degrees(CellGrid& grid, int degree, const Tuning& tuning, const Backend& backend) {
    const int on_gpu = degree <= 4 ? 4 : degree <= 6 ? 5 : degree <= 12 ? 6 : high_top_degree;
    const int on_cpu = degree <= 6 ? low_top_degree : high_top_degree;
    grid.most_degree = tuning.working_degree != 0 ? tuning.working_degree : backend.is_gpu() ? on_gpu : on_cpu;
    while (tuning.block_width * tuning.block_height > backend.max_block_threads(grid.most_degree)) --grid.most_degree;
    grid.least_degree = tuning.working_degree != 0 || backend.is_gpu() ? grid.most_degree : least_cast_degree;
    grid.top_degree = degree <= 6 && grid.most_degree <= low_top_degree ? low_top_degree : high_top_degree;
    grid.brick_degree = brick_degree_for(grid.top_degree);
    grid.steep = degree > 12;
}

// The grid covers the tiles of the area that see the clip region.
bool cover_clip(Job& job) {
    CellGrid& grid = job.grid;
    for (int axis = 0; axis < 2; ++axis) {
        const Span span = outline(job, axis == 0 ? job.clip.center.x : job.clip.center.y);
        const double corner = axis == 0 ? job.area.x + job.view.shift_x : job.area.y + job.view.shift_y;
        const double first = std::max(span.first - corner - 1, 0.0);
        const double last = std::min(span.last - corner + 1, (axis == 0 ? job.area.width : job.area.height) - 1.0);
        if (!(first <= last)) return false;
        grid.first_tile[axis] = static_cast<int>(first) / grid.tile;
        grid.bricks[axis] = divide_up(static_cast<int>(last) / grid.tile + 1 - grid.first_tile[axis], brick_tiles);
    }
    return true;
}

double largest_coordinate(const Job& job) {
    const CellGrid& grid = job.grid;
    const double far = grid.first_z + grid.slab * brick_slabs * grid.regions[2] * grid.region_bricks[2];
    const auto reach = [&](int axis, double corner) {
        const double first = corner + grid.first_tile[axis] * grid.tile;
        const double last = first + grid.regions[axis] * grid.region_bricks[axis] * brick_tiles * grid.tile;
        return std::max(std::abs(first), std::abs(last)) * job.view.pixel_at(far);
    };
    const double extent =
        std::hypot(reach(0, job.area.x + job.view.shift_x), reach(1, job.area.y + job.view.shift_y), far);
    double largest = 0;
    for (const V3d& row : job.to_program.row) largest = std::max(largest, std::sqrt(dot(row, row)) * extent);
    return largest + std::sqrt(dot(job.to_program.offset, job.to_program.offset));
}

}  // namespace

Tuning complete_tuning(const Tuning& tuning, const Job& job, const Backend& backend) {
    Tuning complete = tuning;
    if (complete.tile_size == 0) complete.tile_size = tile_size(job, backend.is_gpu());
    if (complete.block_width == 0) complete.block_width = default_block_width;
    if (complete.block_height == 0) complete.block_height = default_block_height;
    return complete;
}

void plan_cells(Job& job, const Tuning& tuning, const Backend& backend) {
    const Program& program = job.program;
    const int degree = program.degree;
    job.block_width = tuning.block_width;
    job.block_height = tuning.block_height;
    CellGrid& grid = job.grid = {};
    grid.tile = tuning.tile_size;
    grid.half_tile = static_cast<float>(grid.tile) / 2;
    grid.per_pixel = 1 / grid.half_tile;
    grid.top_degree = low_top_degree;
    grid.first_z = std::max(0.0, job.clip.center.z - job.float_clip.radius);
    const double depth = job.clip.center.z + job.float_clip.radius - grid.first_z;
    if (degree < 1 || job.clip.radius == 0 || depth <= 0 || !cover_clip(job)) {
        grid.bricks[0] = grid.bricks[1] = 0;
        return;
    }

    const double bricks_across = std::min(clip_diameter(job) / (brick_tiles * grid.tile), 1e6);
    grid.bricks[2] = layer_count(degree, bricks_across, backend.is_gpu());
    grid.slab = depth / (grid.bricks[2] * brick_slabs);
    grid.first_middle = static_cast<float>(grid.first_z + grid.slab / 2);
    grid.float_slab = static_cast<float>(grid.slab);
    grid.cell_half_depth = static_cast<float>(grid.slab * CellGrid::half_depth(1));
    grid.per_depth = 1 / grid.cell_half_depth;
    for (int axis = 0; axis < 3; ++axis) {
        const double covered = axis == 2 ? 1 : std::min(1.0, grid.bricks[axis] / bricks_across);
        const int regions =
            std::max(1, static_cast<int>(std::ceil(covered * regions_across(program, backend.is_gpu()))));
        grid.region_bricks[axis] = divide_up(grid.bricks[axis], regions);
        grid.regions[axis] = divide_up(grid.bricks[axis], grid.region_bricks[axis]);
    }
    grid.point_error = 0x1p-53 * largest_coordinate(job);

    grid.nodes = degree + 1;
    choose_working_degrees(grid, degree, tuning, backend);

    // A single ray takes a few times `nodes` values of f, so a small picture of a high degree is better off without.
    // So is a program that screens: its rays cost the same at any degree, while cells settle ever fewer pixels.
    const double samples_per_node = static_cast<double>(grid.region_count()) * grid.nodes * grid.nodes;
    const double pixels =
        std::min<double>(grid.tile_count() * grid.tile * grid.tile, double{1} * job.area.width * job.area.height);
    const bool pays = samples_per_node < 2 * pixels && !(program.screens && degree > 20);
    grid.built = degree <= max_cell_surface_degree &&
                 grid.strip_scratch_size() * sizeof(double) <= backend.max_scratch() &&
                 (tuning.working_degree != 0 || pays);
    grid.screened = grid.built || program.screens;
    if (grid.built) return;
    for (int axis = 0; axis < 3; ++axis) grid.regions[axis] = grid.region_bricks[axis] = 0;
}

void place_cells(Job& job, Backend& backend) {
    CellGrid& grid = job.grid;
    const std::size_t n = grid.nodes;
    Layout layout;
    const auto bases = layout.place<double>(std::size_t(grid.basis_count()) * grid.basis_pitch());
    const auto slices = layout.place<double>(grid.region_count() * n * grid.slice_pitch());
    const auto sample_errors = layout.place<double>(grid.region_count() * n * n * n);
    const auto noise = layout.place<double>(grid.region_count() * n);
    const auto live_bricks = layout.place<int>(grid.brick_count());
    const auto maybe_live = layout.place<std::uint8_t>(std::size_t{8} * grid.brick_count());
    const auto brick_terms = layout.place<double>(grid.built ? std::size_t{brick_pitch} * grid.brick_count() : 0);
    const auto live = layout.place<unsigned long long>(grid.tile_count());

    std::byte* tables = backend.reserve(Buffer::cell_tables, layout.size());
    grid.bases = bases.in(tables);
    grid.slices = slices.in(tables);
    grid.sample_errors = sample_errors.in(tables);
    grid.live_bricks = live_bricks.in(tables);
    grid.noise = noise.in(tables);
    grid.brick_terms = brick_terms.in(tables);
    grid.live = live.in(tables);
    grid.maybe_live = maybe_live.in(tables);
    if (!grid.built) return;
    const std::size_t texels = std::size_t(grid.brick_count()) * brick_cells * cell_pitch;
    grid.texels = reinterpret_cast<Texel*>(backend.reserve(Buffer::texels, texels * sizeof(Texel)));
}

}  // namespace zeroset
