#include "app/render/cell_plan.hpp"

#include <algorithm>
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

// On the CPU each cell gets the lowest that its error bound allows. A GPU casts one degree a frame, see tile_kernel.cu.
void choose_working_degrees(CellGrid& grid, const CellChoice& choice, const Backend& backend) {
    const Tuning& tuning = choice.tuning;
    grid.most_degree = tuning.working_degree != 0 ? tuning.working_degree : choice.degree;
    while (tuning.block_width * tuning.block_height > backend.max_block_threads(grid.most_degree)) --grid.most_degree;
    grid.least_degree = tuning.working_degree != 0 || backend.is_gpu() ? grid.most_degree : least_cast_degree;
    grid.top_degree = std::max(choice.degree, grid.most_degree) <= low_top_degree ? low_top_degree : high_top_degree;
    grid.steep = choice.steep;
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

// How far a sample may be from the view's origin, in the program's coordinates.
double largest_reach(const Affine& to_program, const Viewport& port, const CellGrid& grid, const Regions& regions) {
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
    return largest;
}

}  // namespace

void plan_cells(Job& job, const Stretch& stretch, const CellChoice& choice, const Backend& backend) {
    const Tuning& tuning = choice.tuning;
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
    grid.first_z = stretch.from;
    const double depth = stretch.length();
    if (degree < 1 || port.clip.radius == 0 || depth <= 0 || !cover_clip(grid, port)) {
        grid.bricks[0] = grid.bricks[1] = 0;
        return;
    }

    grid.bricks[2] = stretch.layers > 0 ? stretch.layers : std::min(choice.layers, max_layers);
    grid.slab = depth / (grid.bricks[2] * brick_slabs);
    grid.first_middle = static_cast<float>(grid.first_z + grid.slab / 2);
    grid.float_slab = static_cast<float>(grid.slab);
    grid.cell_half_depth = static_cast<float>(grid.slab * CellGrid::half_depth(1));
    grid.per_depth = 1 / grid.cell_half_depth;
    for (int axis = 0; axis < 3; ++axis) {
        const double extent =
            axis == 2 ? depth : grid.bricks[axis] * brick_tiles * grid.tile * port.view.pixel_at(stretch.to);
        const double covered = std::min(1.0, extent / (2 * port.float_clip.radius));
        const int wanted = std::max(1, static_cast<int>(std::ceil(covered * choice.regions_across - 0.01)));
        regions.bricks[axis] = divide_up(grid.bricks[axis], wanted);
        regions.count[axis] = divide_up(grid.bricks[axis], regions.bricks[axis]);
    }
    regions.precise = stretch.precise;
    const V3d& offset = job.field.to_program.offset;
    regions.point_error = 0x1p-53 * (largest_reach(job.field.to_program, port, grid, regions) +
                                     (regions.precise ? 0 : std::sqrt(dot(offset, offset))));

    regions.nodes = degree + 1;
    choose_working_degrees(grid, choice, backend);

    // A single ray takes a few times `nodes` values of f, so a small picture of a high degree is better off without.
    // The rays of a program that screens are cheaper still.
    const double samples_per_node = static_cast<double>(regions.total()) * regions.nodes * regions.nodes;
    const double pixels =
        std::min<double>(grid.tile_count() * grid.tile * grid.tile, double{1} * port.area.width * port.area.height);
    const bool pays = samples_per_node < (program.screens ? 0.7 : 2) * pixels;
    const bool built = degree <= max_cell_surface_degree &&
                       regions.strip_scratch_size(grid.brick_degree()) * sizeof(double) <= backend.max_scratch() &&
                       (tuning.working_degree != 0 || pays);
    grid.mode = built ? CellMode::built : program.screens ? CellMode::screened : CellMode::none;
    if (built) return;
    for (int axis = 0; axis < 3; ++axis) regions.count[axis] = regions.bricks[axis] = 0;
}

CellMemory place_cells(Job& job, const CellMemory& start, Backend& backend) {
    const CellGrid& grid = job.casting.grid;
    Regions& regions = job.regions;
    CellTables& cells = job.casting.cells;
    const std::size_t n = regions.nodes;
    Layout layout;
    layout.place<std::byte>(start.table_bytes);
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
    if (!grid.is_built()) return {layout.size(), start.bricks};
    constexpr int brick_texels = brick_cells * cell_pitch;
    const int end = start.bricks + grid.brick_count();
    cells.first_texel = start.bricks * brick_texels;
    cells.texels = reinterpret_cast<Texel*>(backend.reserve(Buffer::texels, sizeof(Texel) * brick_texels * end)) +
                   cells.first_texel;
    return {layout.size(), end};
}

}  // namespace zeroset
