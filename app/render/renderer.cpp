#include "app/render/renderer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "app/base/cancelled.hpp"
#include "app/render/cell_plan.hpp"
#include "app/render/studio.hpp"
#include "kernels/cpu/single_ray.hpp"

namespace zeroset {
namespace {

// Where in its pixels a pass samples: the centre first, then the R2 sequence, which covers evenly at any count.
ViewSpace space_of_pass(const Frame& frame) {
    const auto place = [&](double step) {
        // Few binary digits, so that a pixel's coordinate is the same in float and double.
        return (std::floor(std::fmod(0.5 + frame.sample * step, 1.0) * 128) + (frame.sample == 0 ? 0 : 0.5)) / 128;
    };
    return {frame.scene, frame.size, place(0.7548776662466927), place(0.5698402909980532)};
}

std::unique_ptr<Backend> choose_backend(BackendChoice choice, std::string& fallback_reason) {
    if (choice == BackendChoice::cpu) return make_cpu_backend();
    try {
        return make_cuda_backend();
    } catch (const std::runtime_error& error) {
        if (choice == BackendChoice::cuda)
            throw std::runtime_error(std::string("the CUDA back end is not available: ") + error.what());
        fallback_reason = error.what();
        return make_cpu_backend();
    }
}

}  // namespace

struct Renderer::State {
    BackendInfo info;
    std::mutex switching;  // Keeps the back end in place for objection(), which any thread may call.
    std::unique_ptr<Backend> backend;
    bool may_fall_back = false;
    std::uint64_t uploaded_geometry = 0;
    StudioTables studio_tables;
    std::vector<Hit> hits;

    template <class T>
    T* reserve(Buffer buffer, std::size_t count) {
        return reinterpret_cast<T*>(backend->reserve(buffer, count * sizeof(T)));
    }

    void adopt(std::unique_ptr<Backend> chosen) {
        const std::lock_guard lock(switching);
        backend = std::move(chosen);
        uploaded_geometry = 0;
        info.cuda = backend->is_gpu();
        info.device = backend->name();
    }

    const std::byte* upload(const Geometry& geometry) {
        const Packet& packet = geometry.packet;
        // Should either call fail, the old code may be gone.
        const bool is_there = std::exchange(uploaded_geometry, 0) == geometry.serial;
        std::byte* copy = backend->reserve(Buffer::code, packet.size());
        if (!is_there) backend->upload(copy, packet.data(), packet.size());
        uploaded_geometry = geometry.serial;
        return copy;
    }

    void bind_buffers(Job& job, const Frame& frame, const Target& target, const Rows& strip) {
        const std::size_t count = std::size_t(frame.size.width) * strip.count;
        const bool averages = frame.sample_count > 1 || frame.sample > 0;
        job.out.counters = backend->counters();
        job.out.first_row = strip.first;
        job.out.pitch = frame.size.width;
        job.out.shade_at_once = job.field.sheet_count <= 1 && !job.studio.needs_rays && !averages &&
                                frame.marks.empty() && !frame.show_work;
        const bool writes_target = target.pixels != nullptr && target.pixels_on_device == info.cuda;
        job.out.pixels = writes_target ? target.pixels : reserve<std::uint32_t>(Buffer::pixels, count);
        job.casting.lists.doubts = reserve<Doubt>(Buffer::doubts, count);
        job.casting.lists.open =
            reserve<OpenDoubt>(Buffer::open_doubts, std::min<std::size_t>(count, most_second_looks));
        if (!job.out.shade_at_once || target.depth != nullptr || target.normals != nullptr)
            job.out.hits = reserve<Hit>(Buffer::hits, count);
        if (averages) job.out.sums = reserve<Rgba>(Buffer::sums, count);
    }

    // Casts the job's sheet over its area, in halves for as long as it is too large.
    void cast(Job& job, const RunOptions& options, FrameStats& stats) {
        plan_cells(job, stats.used, *backend);
        const bool bricks_fit = !job.casting.grid.is_screened() || job.casting.grid.brick_count() <= max_bricks;
        if (bricks_fit && long{job.port.area.width} * job.port.area.height <= max_area_pixels) {
            if (job.casting.grid.is_screened()) place_cells(job, *backend);
            backend->cast(job, options, stats);
            if (options.stop.stop_requested()) throw Cancelled();
            return;
        }
        const PixelRect whole = job.port.area;
        const bool wide = whole.width > whole.height;
        const int half = round_up((wide ? whole.width : whole.height) / 2, job.casting.grid.tile);
        job.port.area =
            wide ? PixelRect{whole.x, whole.y, half, whole.height} : PixelRect{whole.x, whole.y, whole.width, half};
        cast(job, options, stats);
        job.port.area = wide ? PixelRect{whole.x + half, whole.y, whole.width - half, whole.height}
                             : PixelRect{whole.x, whole.y + half, whole.width, whole.height - half};
        cast(job, options, stats);
        job.port.area = whole;
    }

    void read_hits(const Job& job, const ViewSpace& space, const Target& target) {
        hits.resize(std::size_t(job.out.pitch) * std::min(job.port.area.height, rows_per_read));
        for (int top = job.port.area.y; top < job.port.area.y + job.port.area.height; top += rows_per_read) {
            const int count = job.out.pitch * std::min(rows_per_read, job.port.area.y + job.port.area.height - top);
            const std::size_t first = job.out.index_of(0, top);
            backend->download(hits.data(), job.out.hits + first, count * sizeof(Hit));
            for (int i = 0; i < count; ++i) {
                const Hit& hit = hits[i];
                if (target.depth != nullptr)
                    target.depth[first + i] =
                        space.distance_along_ray(i % job.out.pitch, top + i / job.out.pitch, hit.z);
                if (target.normals == nullptr) continue;
                const Vec3 normal = std::isinf(hit.z) ? Vec3(0) : space.direction_to_scene(hit.normal.as<double>());
                for (int axis = 0; axis < 3; ++axis)
                    target.normals[3 * (first + i) + axis] = static_cast<float>(normal[axis]);
            }
        }
    }

    static constexpr int rows_per_read = 64;
};

Renderer::Renderer(BackendChoice choice) : state_(std::make_unique<State>()) {
    state_->may_fall_back = choice != BackendChoice::cuda;
    state_->adopt(choose_backend(choice, state_->info.fallback_reason));
}

Renderer::Renderer(std::unique_ptr<Backend> backend, bool may_fall_back) : state_(std::make_unique<State>()) {
    state_->may_fall_back = may_fall_back;
    state_->adopt(std::move(backend));
}

Renderer::~Renderer() = default;

const BackendInfo& Renderer::info() const { return state_->info; }

std::optional<std::string> Renderer::objection(const Tuning& tuning) const {
    if (tuning.tile_size != 0 &&
        std::find(tile_sizes.begin(), tile_sizes.end(), tuning.tile_size) == tile_sizes.end()) {
        return fmt::format("a tile is 8, 16, 32 or 64 pixels wide, not {}", tuning.tile_size);
    }
    if (tuning.working_degree < 0 || tuning.working_degree > max_working_degree) {
        return fmt::format("the working degree is 1 to {}, not {}", max_working_degree, tuning.working_degree);
    }
    const bool high = tuning.working_degree > any_block_degree;
    const std::lock_guard lock(state_->switching);
    const int most = state_->backend->max_block_threads(tuning.working_degree);
    const long width = tuning.block_width == 0 ? default_block_width : tuning.block_width;
    const long height = tuning.block_height == 0 ? default_block_height : tuning.block_height;
    if (width < 1 || height < 1 || width * height > most) {
        return fmt::format("a block of {}x{} cannot be launched: it must have 1 to {} threads{}", width, height, most,
                           high ? " at this working degree" : "");
    }
    return std::nullopt;
}

FrameStats Renderer::draw(const Frame& frame, const Target& target) try {
    if (const auto cause = objection(frame.tuning)) throw InputError(*cause);
    const Rows strip = frame.strip.value_or(Rows{0, frame.size.height});
    const Rows slice = frame.slice.value_or(strip);
    FrameStats stats;
    if (frame.size.width <= 0 || slice.count <= 0) return stats;
    if (slice.first < strip.first || slice.first + slice.count > strip.first + strip.count)
        throw std::logic_error("the slice lies outside its strip");

    State& state = *state_;
    const Geometry& geometry = frame.geometry;
    const ViewSpace space = space_of_pass(frame);
    Job job{};
    job.field = geometry.field(state.upload(geometry), space.map_to_program(geometry.space));
    job.port = space.viewport(geometry, {0, slice.first, frame.size.width, slice.count});
    describe_studio(job.studio, frame, space);
    state.bind_buffers(job, frame, target, strip);

    const RunOptions options{frame.time_stages, frame.stop};
    int working_degree = 0;  // The highest that any sheet's cells may have.
    // Without any sheet, one round still fills in the misses.
    for (job.casting.sheet = 0; job.casting.sheet < std::max(job.field.sheet_count, 1); ++job.casting.sheet) {
        job.casting.program =
            geometry.sheets.empty() ? Program{} : geometry.programs[geometry.sheets[job.casting.sheet].program];
        stats.used = complete_tuning(frame.tuning, job.port, job.casting.program, *state.backend);
        state.cast(job, options, stats);
        if (job.casting.grid.is_built()) working_degree = std::max(working_degree, job.casting.grid.most_degree);
    }
    stats.used.working_degree = working_degree;
    if (!job.out.shade_at_once) {
        state.studio_tables.upload(job.studio, job.port.area, frame, space, *state.backend);
        state.backend->light(job, options, stats);
        if (frame.stop.stop_requested()) throw Cancelled();
    }

    if (target.pixels != nullptr && target.pixels != job.out.pixels) {
        const int first = job.out.index_of(0, slice.first);
        state.backend->download(target.pixels + first, job.out.pixels + first,
                                sizeof(std::uint32_t) * job.out.pitch * slice.count);
    }
    if (target.depth != nullptr || target.normals != nullptr) state.read_hits(job, space, target);
    stats.memory = state.backend->memory();
    return stats;
} catch (const DeviceError& error) {
    if (!state_->may_fall_back) throw;
    state_->info.fallback_reason = error.what();
    state_->adopt(make_cpu_backend());
    throw GpuLost(error.what());
}

std::optional<Vec3> pick(const Scene& scene, const Geometry& geometry, Size size, double x, double y) {
    const ViewSpace space(scene, size, x, y);
    const Field field = geometry.field(geometry.packet.data(), space.map_to_program(geometry.space));
    const V3d point = trace_on_host(field, space.viewport(geometry, {}));
    if (std::isinf(point.z)) return std::nullopt;
    return space.to_scene(point);
}

}  // namespace zeroset
