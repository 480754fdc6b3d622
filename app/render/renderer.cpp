#include "app/render/renderer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "app/render/cell_choice.hpp"
#include "app/render/pass.hpp"
#include "app/render/ruled_axes.hpp"
#include "kernels/cpu/single_ray.hpp"

namespace zeroset {
namespace {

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
    Workshop workshop;
    bool may_fall_back = false;

    void adopt(std::unique_ptr<Backend> chosen) {
        const std::lock_guard lock(switching);
        workshop = {std::move(chosen)};
        info.cuda = workshop.backend->is_gpu();
        info.device = workshop.backend->name();
    }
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
    const int most = state_->workshop.backend->max_block_threads(tuning.working_degree);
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
    const Rows band = frame.band.value_or(Rows{0, frame.size.height});
    const Rows slice = frame.slice.value_or(band);
    if (frame.size.width <= 0 || slice.count <= 0) return {};
    if (slice.first < band.first || slice.first + slice.count > band.first + band.count)
        throw std::logic_error("the slice lies outside its band");
    if (!has_ruled_axes(frame.scene) && !shows_hidden_marks(frame))
        return draw_pass(state_->workshop, frame, band, slice, target);
    // Made here, for this very size, so that the ticks are those that the page numbers.
    std::vector<Mark> marks = ruled_axes(frame.scene, frame.size).marks;
    marks.insert(marks.end(), frame.marks.begin(), frame.marks.end());
    Frame ruled = frame;
    ruled.marks = marks;
    if (shows_hidden_marks(frame)) {
        const std::vector<Mark>& dashes = state_->workshop.hidden_marks.dashes_for(ruled);
        marks.insert(marks.end(), dashes.begin(), dashes.end());
        ruled.marks = marks;
    }
    return draw_pass(state_->workshop, ruled, band, slice, target);
} catch (const DeviceError& error) {
    if (!state_->may_fall_back) throw;
    state_->info.fallback_reason = error.what();
    state_->adopt(make_cpu_backend());
    throw GpuLost(error.what());
}

std::optional<Vec3> pick(const Scene& scene, const Geometry& geometry, Size size, double x, double y) {
    const ViewSpace space(scene, size, x, y);
    const Field field = geometry.field(geometry.packet.data(), space.map_to_program(geometry.space));
    const V3d point = trace_on_host(field, space.viewport(geometry, {}), 0, 0);
    if (std::isinf(point.z)) return std::nullopt;
    return space.to_scene(point);
}

}  // namespace zeroset
