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
Span outline(const Viewport& port, double across) {
    const View<double>& view = port.view;
    const double radius = port.float_clip.radius;
    if (view.spread == 0) return {(across - radius) / view.pixel, (across + radius) / view.pixel};
    const double distance = port.clip.center.z + view.pixel / view.spread;
    if (distance <= 1.0001 * radius) return {-INFINITY, INFINITY};
    const double square = distance * distance - radius * radius;
    const double half = radius * std::sqrt(across * across + square);
    return {(across * distance - half) / square / view.spread, (across * distance + half) / square / view.spread};
}

// In pixels, where they are about as large as they get.
double clip_diameter(const Viewport& port) {
    return 2 * port.clip.radius / port.view.pixel_at(std::max(port.clip.center.z, port.clip.radius));
}

// The constants here were tuned on the benchmark's scenes, with an H200 and with two AVX2 cores.

// A double holds f over a larger part of the frustum the lower its degree is. On the CPU, more samples soon cost more
// than the doubts that larger regions leave.
int regions_across(const Program& program, bool on_gpu) {
    const int degree = program.degree;
    return program.is_gentle || degree <= (on_gpu ? 8 : 10) ? 2 : degree <= 16 ? 3 : degree <= 20 ? 4 : 6;
}

// The CPU pays for each brick in full, so it takes larger tiles where that leaves few doubts.
int tile_size(const Viewport& port, const Program& program, bool on_gpu) {
    const int degree = program.degree;
    const bool gentle = program.is_gentle;
    const double tiles_across = gentle ? 20 : !on_gpu && degree <= 10 ? 22 : degree <= 8 ? 36 : 44;
    const double size = std::clamp(clip_diameter(port) / tiles_across, 8.0, gentle ? 64.0 : 32.0);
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

    grid.steep = degree > 12;
}

// The grid covers the tiles of the area that see the clip region.
bool cover_clip(CellGrid& grid, const Viewport& port) {
    for (int axis = 0; axis < 2; ++axis) {
        const Span span = outline(port, axis == 0 ? port.clip.center.x : port.clip.center.y);
        const double corner = axis == 0 ? port.area.x + port.view.shift_x : port.area.y + port.view.shift_y;
        const double first = std::max(span.first - corner - 1, 0.0);
        const double last = std::min(span.last - corner + 1, (axis == 0 ? port.area.width : port.area.height) - 1.0);
        if (!(first <= last)) return false;
        grid.first_tile[axis] = static_cast<int>(first) / grid.tile;
        grid.bricks[axis] = divide_up(static_cast<int>(last) / grid.tile + 1 - grid.first_tile[axis], brick_tiles);
    }
    return true;
}

double largest_coordinate(const Affine& to_program, const Viewport& port, const CellGrid& grid,
                          const Regions& regions) {
    const double far = grid.first_z + grid.slab * brick_slabs * regions.count[2] * regions.bricks[2];
    const auto reach = [&](int axis, double corner) {
        const double first = corner + grid.first_tile[axis] * grid.tile;
        const double last = first + regions.count[axis] * regions.bricks[axis] * brick_tiles * grid.tile;
        return std::max(std::abs(first), std::abs(last)) * port.view.pixel_at(far);
    };
    const double extent =
        std::hypot(reach(0, port.area.x + port.view.shift_x), reach(1, port.area.y + port.view.shift_y), far);
    double largest = 0;
    for (const V3d& row : to_program.row) largest = std::max(largest, std::sqrt(dot(row, row)) * extent);
    return largest + std::sqrt(dot(to_program.offset, to_program.offset));
}

}  // namespace

Tuning complete_tuning(const Tuning& tuning, const Viewport& port, const Program& program, const Backend& backend) {
    Tuning complete = tuning;
    if (complete.tile_size == 0) complete.tile_size = tile_size(port, program, backend.is_gpu());
    if (complete.block_width == 0) complete.block_width = default_block_width;
    if (complete.block_height == 0) complete.block_height = default_block_height;
    return complete;
}

void plan_cells(Job& job, const Tuning& tuning, const Backend& backend) {
    const Program& program = job.casting.program;
    const Viewport& port = job.port;
    const int degree = program.degree;
    job.block_width = tuning.block_width;
    job.block_height = tuning.block_height;
    CellGrid& grid = job.casting.grid = {};
    Regions& regions = job.regions = {};
    grid.tile = tuning.tile_size;
    grid.half_tile = static_cast<float>(grid.tile) / 2;
    grid.per_pixel = 1 / grid.half_tile;
    grid.top_degree = low_top_degree;
    grid.first_z = std::max(0.0, port.clip.center.z - port.float_clip.radius);
    const double depth = port.clip.center.z + port.float_clip.radius - grid.first_z;
    if (degree < 1 || port.clip.radius == 0 || depth <= 0 || !cover_clip(grid, port)) {
        grid.bricks[0] = grid.bricks[1] = 0;
        return;
    }

    const double bricks_across = std::min(clip_diameter(port) / (brick_tiles * grid.tile), 1e6);
    grid.bricks[2] = layer_count(degree, bricks_across, backend.is_gpu());
    grid.slab = depth / (grid.bricks[2] * brick_slabs);
    grid.first_middle = static_cast<float>(grid.first_z + grid.slab / 2);
    grid.float_slab = static_cast<float>(grid.slab);
    grid.cell_half_depth = static_cast<float>(grid.slab * CellGrid::half_depth(1));
    grid.per_depth = 1 / grid.cell_half_depth;
    for (int axis = 0; axis < 3; ++axis) {
        const double covered = axis == 2 ? 1 : std::min(1.0, grid.bricks[axis] / bricks_across);
        const int wanted =
            std::max(1, static_cast<int>(std::ceil(covered * regions_across(program, backend.is_gpu()))));
        regions.bricks[axis] = divide_up(grid.bricks[axis], wanted);
        regions.count[axis] = divide_up(grid.bricks[axis], regions.bricks[axis]);
    }
    regions.point_error = 0x1p-53 * largest_coordinate(job.field.to_program, port, grid, regions);

    regions.nodes = degree + 1;
    choose_working_degrees(grid, degree, tuning, backend);

    // A single ray takes a few times `nodes` values of f, so a small picture of a high degree is better off without.
    // So is a program that screens: its rays cost the same at any degree, while cells settle ever fewer pixels.
    const double samples_per_node = static_cast<double>(regions.total()) * regions.nodes * regions.nodes;
    const double pixels =
        std::min<double>(grid.tile_count() * grid.tile * grid.tile, double{1} * port.area.width * port.area.height);
    const bool pays = samples_per_node < 2 * pixels && !(program.screens && degree > 20);
    const bool built = degree <= max_cell_surface_degree &&
                       regions.strip_scratch_size(grid.brick_degree()) * sizeof(double) <= backend.max_scratch() &&
                       (tuning.working_degree != 0 || pays);
    grid.mode = built ? CellMode::built : program.screens ? CellMode::screened : CellMode::none;
    if (built) return;
    for (int axis = 0; axis < 3; ++axis) regions.count[axis] = regions.bricks[axis] = 0;
}

void place_cells(Job& job, Backend& backend) {
    const CellGrid& grid = job.casting.grid;
    Regions& regions = job.regions;
    CellTables& cells = job.casting.cells;
    const std::size_t n = regions.nodes;
    Layout layout;
    const auto bases = layout.place<double>(std::size_t(regions.basis_count()) * regions.basis_pitch());
    const auto slices = layout.place<double>(regions.total() * n * regions.slice_pitch());
    const auto sample_errors = layout.place<double>(regions.total() * n * n * n);
    const auto noise = layout.place<double>(regions.total() * n);
    const auto live_bricks = layout.place<int>(grid.brick_count());
    const auto maybe_live = layout.place<std::uint8_t>(std::size_t{8} * grid.brick_count());
    const auto brick_terms = layout.place<double>(grid.is_built() ? std::size_t{brick_pitch} * grid.brick_count() : 0);
    const auto live = layout.place<unsigned long long>(grid.tile_count());

    std::byte* tables = backend.reserve(Buffer::cell_tables, layout.size());
    regions.bases = bases.in(tables);
    regions.slices = slices.in(tables);
    regions.sample_errors = sample_errors.in(tables);
    cells.live_bricks = live_bricks.in(tables);
    regions.noise = noise.in(tables);
    cells.brick_terms = brick_terms.in(tables);
    cells.live = live.in(tables);
    cells.maybe_live = maybe_live.in(tables);
    if (!grid.is_built()) return;
    const std::size_t texels = std::size_t(grid.brick_count()) * brick_cells * cell_pitch;
    cells.texels = reinterpret_cast<Texel*>(backend.reserve(Buffer::texels, texels * sizeof(Texel)));
}

}  // namespace zeroset
