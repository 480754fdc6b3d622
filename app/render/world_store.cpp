#include "app/render/world_store.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/base/cancelled.hpp"
#include "app/compile/kernel_tables.hpp"

namespace zeroset {
namespace {

// In a view of the whole, cells move the surface by at most about this part of the clip radius. Most move it far less.
constexpr float tolerance = 1.F / 1024;
constexpr double margin = 1.001;  // The root boxes reach this far beyond the clip region.
constexpr float whole_view = root_side / 2.F;

// The clip region in the programs' coordinates: centre + axes u, for u in the unit ball or cube.
struct ProgramClip {
    Vec3 centre;
    glm::dmat3 axes;
    Vec3 half;  // Of the box around it.

    ProgramClip(const Scene& scene, const ProgramSpace& space)
        : centre(scene.transform.matrix * scene.clip.center + scene.transform.offset),
          axes(scene.transform.matrix * scene.clip.radius),
          half(0) {
        for (int j = 0; j < 3 && scene.clip.shape == Clip::Shape::box; ++j) axes[j] *= scene.clip.proportions[j];
        for (int i = 0; i < 3; ++i) {
            centre[i] = std::ldexp(centre[i] - space.center[i], -space.exponent[i]);
            for (int j = 0; j < 3; ++j) axes[j][i] = std::ldexp(axes[j][i], -space.exponent[i]);
            const Vec3 row = glm::abs(glm::transpose(axes)[i]);
            half[i] = margin * (scene.clip.shape == Clip::Shape::box ? row.x + row.y + row.z : glm::length(row));
        }
    }
};

// Where the view is finest, and how much finer than a view of the whole. Both move in steps, so that cells last.
struct Focus {
    Vec3 point;  // In the programs' coordinates.
    float nearest = whole_view;
};

Focus find_focus(const Frame& frame, const ProgramClip& clip, std::span<const Sounding> soundings) {
    if (soundings.empty()) return {clip.centre};
    const ViewSpace space(frame.scene, frame.size);
    const V3d& hit = soundings.front();
    const double side = space.view().pixel_at(hit.z) * std::min(frame.size.width, frame.size.height);
    const double part = std::max(std::exp2(2 * std::ceil(std::log2(side / 4) / 2)), 0x1p-44);
    if (part >= 0.25) return {clip.centre};
    // A camera turns about its target, so that is the steadier of the two.
    const V3d target = space.from_scene(frame.scene.camera.target);
    const V3d& point = dot(target - hit, target - hit) < side * side * 4 ? target : hit;
    const Vec3 step = clip.half * part;
    const Vec3 offset = to_vec3(space.map_to_program(frame.geometry.space)(point)) - clip.centre;
    return {clip.centre + glm::round(offset / step) * step, static_cast<float>(whole_view * part)};
}

WorldPlan plan_world(const Scene& scene, const ProgramClip& clip, const Focus& focus) {
    // A focus must lie on a corner of the root boxes, which leaves one row of them to spare.
    const bool whole = focus.nearest == whole_view;
    const Vec3 unit = clip.half * 2.0 / static_cast<double>(whole ? root_side : root_side - 1);
    const Vec3 centre = (clip.centre - focus.point) / unit;
    WorldPlan plan{};
    plan.origin = to_v3(focus.point);
    plan.unit = to_v3(unit);
    plan.corner = to_v3(whole ? Vec3(-whole_view) : glm::floor(centre - clip.half / unit)).as<float>();
    plan.tolerance = tolerance;
    plan.nearest = focus.nearest;
    plan.farthest = whole_view;
    // The last level's boxes reach no further from their centres than the tolerance.
    plan.levels = std::min(-std::ilogb(tolerance * focus.nearest), max_world_levels);
    if (scene.clip.shape == Clip::Shape::box) return plan;

    glm::dmat3 to_ball = glm::inverse(clip.axes);
    for (int j = 0; j < 3; ++j) to_ball[j] *= unit[j];
    for (int i = 0; i < 3; ++i) plan.to_ball[i] = to_v3(glm::transpose(to_ball)[i]).as<float>();
    plan.ball_centre = to_v3(centre).as<float>();
    for (const Vec3& diagonal : {Vec3(1, 1, 1), Vec3(-1, 1, 1), Vec3(1, -1, 1), Vec3(1, 1, -1)})
        plan.ball_reach = std::max(plan.ball_reach, static_cast<float>(glm::length(to_ball * diagonal) / 2));
    return plan;
}

// What every build starts from, in one piece for one upload.
struct Seed {
    double stencil[3][patch_samples];
    float weights[patch_nodes][patch_nodes];
    WorldCounts counts;
    alignas(16) float cubics[first_own_cubic][cubic_terms];  // The others follow.

    static Seed make() {
        const std::vector<double> rows = chebyshev_tables(patch_nodes, patch_nodes);
        const ChebyshevTables tables{rows.data(), patch_nodes};
        Seed seed{};
        for (int i = 0; i < patch_samples; ++i) {
            const std::array nodes{i / (patch_nodes * patch_nodes), i / patch_nodes % patch_nodes, i % patch_nodes};
            for (int axis = 0; axis < 3; ++axis) seed.stencil[axis][i] = 2 * tables.nodes(patch_nodes)[nodes[axis]] - 1;
        }
        for (int node = 0; node < patch_nodes; ++node)
            std::copy_n(tables.weights(patch_nodes) + node * patch_nodes, patch_nodes, seed.weights[node]);
        seed.counts.cubics = first_own_cubic;
        seed.cubics[negative_cubic][0] = -certain_value;
        seed.cubics[positive_cubic][0] = certain_value;
        return seed;
    }
};

}  // namespace

std::optional<World> WorldStore::world_for(const Frame& frame, const Field& field, std::span<const Sounding> soundings,
                                           Backend& backend, FrameStats& stats) {
    const Scene& scene = frame.scene;
    const ProgramClip clip(scene, frame.geometry.space);
    const Focus focus = find_focus(frame, clip, soundings);
    const WorldPlan plan = plan_world(scene, clip, focus);
    Key key{frame.geometry.serial, scene.clip, scene.transform, focus.point, focus.nearest};
    key.clip.cut.reset();  // Rays see to that.
    if (key != key_) {
        key_.reset();
        build(field, plan, {frame.time_stages, frame.stop}, backend, stats);
        key_ = std::move(key);
    }
    if (!fits_) return std::nullopt;
    stats.world_cells = cell_count_;

    World world{cells_, {}, {}};
    const Vec3 unit = to_vec3(plan.unit);
    for (int axis = 0; axis < 3; ++axis) {
        world.from_view.row[axis] = field.to_program.row[axis] * (1 / unit[axis]);
        world.float_rows[axis] = world.from_view.row[axis].as<float>();
    }
    world.from_view.offset = to_v3(to_vec3(field.to_program.offset - plan.origin) / unit);
    return world;
}

void WorldStore::build(const Field& field, const WorldPlan& plan, const RunOptions& options, Backend& backend,
                       FrameStats& stats) {
    WorldBuild build{};
    build.field = field;
    build.plan = plan;
    Layout layout;
    const auto seed = layout.place<Seed>(1);
    layout.place<float>(std::size_t{max_cubics} * cubic_terms);
    const auto nodes = layout.place<std::uint32_t>(max_world_nodes);
    const auto patches = layout.place<Patch>(3 * max_level_patches);
    const auto tables = layout.place<std::uint32_t>(std::size_t{table_size} * build.parts());
    std::byte* memory = backend.reserve(Buffer::world, layout.size());

    static const Seed first = Seed::make();
    Seed own = first;
    own.counts.nodes = build.parts() * root_count;
    Seed* placed = seed.in(memory);
    backend.upload(placed, &own, sizeof own);
    build.cells = cells_ = {plan.corner, tables.in(memory), nodes.in(memory), placed->cubics[0]};
    build.stencil = placed->stencil[0];
    build.weights = placed->weights[0];
    build.counts = &placed->counts;
    build.sampled = patches.in(memory);
    build.split[0] = build.sampled + max_level_patches;
    build.split[1] = build.split[0] + max_level_patches;

    backend.build_world(build, options, stats);
    if (options.stop.stop_requested()) throw Cancelled();
    backend.download(&own.counts, build.counts, sizeof own.counts);
    fits_ = own.counts.overflows == 0;
    cell_count_ = own.counts.cubics - first_own_cubic;
}

}  // namespace zeroset
