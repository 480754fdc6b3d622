#include "app/render/sheet_caster.hpp"

#include <algorithm>

#include "app/base/cancelled.hpp"

namespace zeroset {
namespace {

constexpr int most_squeezed_layers = 40;  // Up to here, one grid with too few layers is cheaper than several.
constexpr int most_layers = 128;

bool fits(const Job& job) {
    const CellGrid& grid = job.casting.grid;
    return (!grid.is_screened() || grid.brick_count() <= max_bricks) &&
           long{job.port.area.width} * job.port.area.height <= max_area_pixels;
}

}  // namespace

SheetCaster::SheetCaster(Workshop& workshop, const Frame& frame, const ViewSpace& space,
                         std::span<const Sounding> soundings)
    : workshop_(workshop), backend_(*workshop.backend), frame_(frame), space_(space) {
    const Geometry& geometry = frame.geometry;
    const Viewport port = space.viewport(geometry, {0, 0, frame.size.width, frame.size.height});
    const std::vector<Stretch> zoomed = zoomed_stretches(port, frame.size, soundings);
    // Without any sheet, one round still fills in the misses.
    sheets_.resize(std::max<std::size_t>(geometry.sheets.size(), 1));
    for (std::size_t i = 0; i < sheets_.size(); ++i) {
        SheetPlan& plan = sheets_[i];
        const bool exists = i < geometry.sheets.size();
        if (exists) plan.program = geometry.programs[geometry.sheets[i].program];
        plan.choice = choose_cells(frame.tuning, port, exists ? geometry.decays[i] : Decay{}, backend_.is_gpu());
        if (exists && plan.program.degree <= max_cell_surface_degree)
            plan.stretches = stretches_for(plan, port, zoomed);
    }
}

std::vector<Stretch> SheetCaster::stretches_for(const SheetPlan& plan, const Viewport& port,
                                                const std::vector<Stretch>& zoomed) const {
    if (!zoomed.empty() || plan.choice.layers <= most_squeezed_layers) return zoomed;
    // Single rays go the whole way at once.
    Job trial{};
    trial.port = port;
    trial.casting.program = plan.program;
    plan_cells(trial, whole_depth(port), plan.choice, backend_);
    if (!trial.casting.grid.is_built()) return {};
    return even_stretches(port, std::min(plan.choice.layers, most_layers));
}

bool SheetCaster::uses_stretches() const {
    return std::ranges::any_of(sheets_, [](const SheetPlan& plan) { return !plan.stretches.empty(); });
}

// Gives each sheet's cells a place of their own, if they all fit at once.
bool SheetCaster::make_room_for_all(Job& job) {
    for (SheetPlan& plan : sheets_) plan.memory = {};
    if (job.out.layers == nullptr || uses_stretches()) return false;
    std::vector<CellMemory> starts{{}};
    for (const SheetPlan& plan : sheets_) {
        job.casting.program = plan.program;
        plan_cells(job, whole_depth(job.port), plan.choice, backend_);
        if (!fits(job) || starts.back().bricks + job.casting.grid.brick_count() > max_bricks) return false;
        starts.push_back(place_cells(job, starts.back(), backend_));
    }
    for (std::size_t i = 0; i < sheets_.size(); ++i) sheets_[i].memory = starts[i];
    return true;
}

void SheetCaster::cast_layer(Job& job, FrameStats& stats) {
    Casting& casting = job.casting;
    const bool is_first = job.out.layer == 0;
    if (is_first) keeps_cells_ = make_room_for_all(job);
    casting.has_cells = keeps_cells_ && !is_first;
    casting.is_alone = sheets_.size() == 1;
    casting.start = is_first ? Start::at_camera : Start::behind_layer;
    for (casting.sheet = 0; casting.sheet < std::ssize(sheets_); ++casting.sheet) {
        const SheetPlan& plan = sheets_[casting.sheet];
        casting.program = plan.program;
        if (is_first && !plan.stretches.empty()) {
            cast_stretches(job, plan, stats);
        } else {
            cast_in_parts(job, whole_depth(job.port), plan, stats);
        }
    }
}

void SheetCaster::cast_stretches(const Job& job, const SheetPlan& plan, FrameStats& stats) {
    Job own = job;
    own.casting.start = Start::at_stretch;
    OpenTiles& open = own.casting.open_tiles;
    // A grid is whole bricks, and may reach beyond the area.
    const auto tiles = [&](int pixels) { return divide_up(pixels, plan.choice.tuning.tile_size) + brick_tiles; };
    open.pitch = tiles(job.port.area.width);
    const std::size_t count = std::size_t(open.pitch) * tiles(job.port.area.height);
    open.stamps = reinterpret_cast<unsigned*>(backend_.reserve(Buffer::open_tiles, count * sizeof(unsigned)));
    open.all_open = true;
    for (Stretch stretch : plan.stretches) {
        // Float has digits enough only for depths that are measured from nearby.
        const double origin = stretch.from > stretch.length() ? stretch.from - stretch.length() / 8 : 0;
        const ViewSpace space = space_.advanced(origin);
        own.field.to_program = space.map_to_program(frame_.geometry.space);
        own.port = space.viewport(frame_.geometry, job.port.area);
        own.out.z_origin = origin;
        stretch.from -= origin;
        stretch.to -= origin;
        own.casting.stretch_start = static_cast<float>(open.all_open ? stretch.from - stretch.length() : stretch.from);
        open.stamp = ++workshop_.last_stamp;
        cast_in_parts(own, stretch, plan, stats);
        open.all_open = false;
    }
}

// Casts the job's sheet over its area, in halves for as long as it is too large.
void SheetCaster::cast_in_parts(Job& job, const Stretch& stretch, const SheetPlan& plan, FrameStats& stats) {
    plan_cells(job, stretch, plan.choice, backend_);
    const Tuning& tuning = plan.choice.tuning;
    const CellGrid& grid = job.casting.grid;
    const PixelRect whole = job.port.area;
    if (fits(job)) {
        if (grid.is_screened()) place_cells(job, plan.memory, backend_);
        backend_.cast(job, {frame_.time_stages, frame_.stop}, stats);
        if (frame_.stop.stop_requested()) throw Cancelled();
        const int working_degree = std::max(stats.used.working_degree, grid.is_built() ? grid.most_degree : 0);
        stats.used = tuning;
        stats.used.working_degree = working_degree;  // The highest that any sheet's cells may have.
        return;
    }
    const bool wide = whole.width > whole.height;
    const int tile = tuning.tile_size;
    const int half = round_up((wide ? whole.width : whole.height) / 2, tile);
    int& first_tile = job.casting.open_tiles.first[wide ? 0 : 1];
    job.port.area =
        wide ? PixelRect{whole.x, whole.y, half, whole.height} : PixelRect{whole.x, whole.y, whole.width, half};
    cast_in_parts(job, stretch, plan, stats);
    job.port.area = wide ? PixelRect{whole.x + half, whole.y, whole.width - half, whole.height}
                         : PixelRect{whole.x, whole.y + half, whole.width, whole.height - half};
    first_tile += half / tile;
    cast_in_parts(job, stretch, plan, stats);
    first_tile -= half / tile;
    job.port.area = whole;
}

}  // namespace zeroset
