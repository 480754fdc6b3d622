#include "app/render/pass.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/base/cancelled.hpp"
#include "app/render/light_plan.hpp"
#include "app/render/optics.hpp"
#include "app/render/sheet_caster.hpp"
#include "app/scene/coloring.hpp"

namespace zeroset {
namespace {

// Clear layers, fine lattices and charts take much memory a pixel, so larger slices of those are drawn in parts.
constexpr long most_heavy_pixels = 2'200'000;
constexpr int rows_per_read = 64;
constexpr int spare_floats = 16;  // A pack of lanes may read past the last pixel.

// Where in its pixels a pass samples: the centre first, then the R2 sequence, which covers evenly at any count.
ViewSpace space_of_pass(const Frame& frame) {
    const auto place = [&](double step) {
        // Few binary digits, so that a pixel's coordinate is the same in float and double.
        return (std::floor(std::fmod(0.5 + frame.sample * step, 1.0) * 128) + (frame.sample == 0 ? 0 : 0.5)) / 128;
    };
    return {frame.scene, frame.size, place(0.7548776662466927), place(0.5698402909980532)};
}

class Pass {
public:
    Pass(Workshop& workshop, const Frame& frame, const Target& target, const std::optional<Inking>& ink,
         FrameStats& stats)
        : workshop_(workshop),
          backend_(*workshop.backend),
          frame_(frame),
          target_(target),
          options_{frame.time_stages, frame.stop},
          space_(space_of_pass(frame)),
          soundings_(take_soundings(frame.scene, frame.geometry, frame.size)),
          caster_(workshop, frame, space_, soundings_),
          layered_(has_clear_sheets(frame)),
          ink_(ink),
          stats_(stats) {
        job_.field = frame.geometry.field(upload_code(), space_.map_to_program(frame.geometry.space));
        job_.port = space_.viewport(frame.geometry, {});
        job_.casting.atlas = workshop.atlas.atlas_for(frame, job_.field.to_program, backend_);
        describe_studio(job_.studio, frame, space_);
        if (job_.studio.physical)
            describe_optics(job_.studio, frame, space_, workshop.footing.floor_height(frame.scene, frame.geometry));
        sampling_ = choose_sampling(frame, job_.studio, backend_.is_gpu());
        job_.out.counters = backend_.counters();
        job_.out.pitch = frame.size.width;
    }

    // Finds the edges of all layers, and shows none. See HiddenLines::Survey.
    const Cracks* survey() {
        layered_ = job_.out.peels_all = true;
        cast_rows({0, frame_.size.height}, {});
        return ink_ ? ink_->cracks : nullptr;
    }

    void draw(const Rows& band, const Rows& slice) {
        bind_pixels(band);
        if (sampling_.stride > 0 && !sampling_.exact) {
            const auto world = workshop_.world.world_for(frame_, job_.field, soundings_, backend_, stats_);
            job_.world = world.value_or(World{});
            sampling_.exact = !world;
        }
        const int tile = tile_sizes.back();
        const bool is_heavy = layered_ || sampling_.stride == 1 || job_.studio.physical || job_.casting.has_charts();
        const int most_rows = is_heavy ? std::max<int>(most_heavy_pixels / frame_.size.width, tile) : slice.count;
        const int rows = divide_up(slice.count, divide_up(slice.count, most_rows));
        for (int done = 0; done < slice.count; done += rows)
            draw_rows({slice.first + done, std::min(rows, slice.count - done)});
        if (job_.out.encodes) stamp(slice);

        if (target_.pixels != nullptr && target_.pixels != job_.out.pixels) {
            const int first = job_.out.index_of(0, slice.first);
            backend_.download(target_.pixels + first, job_.out.pixels + first,
                              sizeof(std::uint32_t) * job_.out.pitch * slice.count);
        }
        stats_.memory = backend_.memory();
    }

private:
    template <class T>
    T* reserve(Buffer buffer, std::size_t count) {
        return reinterpret_cast<T*>(backend_.reserve(buffer, count * sizeof(T)));
    }

    bool wants_hits() const { return target_.depth != nullptr || target_.normals != nullptr; }

    bool has_color_maps() const { return std::ranges::any_of(frame_.scene.surfaces, is_colored); }

    void check_stop() const {
        if (frame_.stop.stop_requested()) throw Cancelled();
    }

    const std::byte* upload_code() {
        const Geometry& geometry = frame_.geometry;
        // Should either call fail, the old code may be gone.
        const bool is_there = std::exchange(workshop_.uploaded_geometry, 0) == geometry.serial;
        std::byte* copy = backend_.reserve(Buffer::code, geometry.packet.size());
        if (!is_there) backend_.upload(copy, geometry.packet.data(), geometry.packet.size());
        workshop_.uploaded_geometry = geometry.serial;
        return copy;
    }

    void bind_pixels(const Rows& band) {
        Outputs& out = job_.out;
        const std::size_t count = std::size_t(frame_.size.width) * band.count;
        const bool averages = frame_.sample_count > 1 || frame_.sample > 0;
        out.first_row = band.first;
        out.shade_at_once = job_.field.sheet_count <= 1 && !layered_ && job_.studio.has_one_coat &&
                            !job_.studio.needs_formulas && sampling_.stride == 0 && !averages && frame_.marks.empty() &&
                            !frame_.show_work && !caster_.uses_stretches() && !job_.studio.physical && !ink_;
        const bool writes_target = target_.pixels != nullptr && target_.pixels_on_device == backend_.is_gpu();
        out.pixels = writes_target ? target_.pixels : reserve<std::uint32_t>(Buffer::pixels, count);
        out.encodes = target_.pixels != nullptr || frame_.sample + 1 >= frame_.sample_count;
        out.sum_plane = count + spare_floats;
        if (averages)
            out.sums =
                reserve<float>(Buffer::sums, (frame_.transparent || job_.studio.physical ? 4 : 3) * out.sum_plane);
    }

    void bind_hits(const Rows& shown) {
        Outputs& out = job_.out;
        const PixelRect& area = job_.port.area;
        const std::size_t count = std::size_t(area.width) * area.height;
        out.first_hit_row = area.y;
        out.first_shown_row = shown.first;
        out.end_shown_row = shown.first + shown.count;
        job_.casting.lists.doubts = reserve<Doubt>(Buffer::doubts, count);
        job_.casting.lists.open = reserve<OpenDoubt>(
            Buffer::open_doubts, job_.casting.has_charts() ? count : std::min<std::size_t>(count, most_second_looks));
        if (!out.shade_at_once || wants_hits()) out.hits = reserve<Hit>(Buffer::hits, count);
        if (has_color_maps()) out.values = reserve<float>(Buffer::values, count + spare_floats);
        if (!layered_) return;
        // A ray has no more zeros than the sheets have degrees. Marks may lie behind them all.
        out.most_layers = frame_.marks.empty() ? 0 : 1;
        for (const Sheet& sheet : frame_.geometry.sheets)
            out.most_layers += frame_.geometry.programs[sheet.program].degree;
        out.layer_plane = static_cast<int>(count) + spare_floats;
        const LayerPlane planes = job_.studio.physical ? LayerPlane::count : LayerPlane::passed_red;
        out.layers = reserve<float>(Buffer::layers, static_cast<std::size_t>(planes) * out.layer_plane);
    }

    void draw_rows(const Rows& shown) {
        // The light and the ink at a pixel depend on the hits around it, and a picture is the same however it is cut
        // up.
        const int reach = std::max(lattice_reach(sampling_), ink_ ? ink_reach(*ink_) : 0);
        const int first = std::max(shown.first - reach, 0);
        cast_rows({first, std::min(shown.first + shown.count + reach, frame_.size.height) - first}, shown);
        if (!ink_) return;
        backend_.draw_ink(job_, *ink_, options_, stats_);
        check_stop();
    }

    void cast_rows(const Rows& rows, const Rows& shown) {
        job_.port.area = {0, rows.first, frame_.size.width, rows.count};
        bind_hits(shown);
        if (ink_) place_ink(*ink_, job_, frame_, backend_);
        if (!job_.out.shade_at_once) {
            workshop_.studio_tables.upload(job_, frame_, space_, backend_);
            place_lattice(job_, sampling_, backend_);
        }
        bool more = true;
        for (job_.out.layer = 0; more; ++job_.out.layer) {
            caster_.cast_layer(job_, stats_);
            more = !job_.out.shade_at_once && backend_.light(job_, options_, stats_);
            check_stop();
            if (ink_) backend_.find_edges(job_, *ink_, options_, stats_);
            if (job_.out.layer == 0 && wants_hits()) read_hits(shown);
        }
    }

    void stamp(const Rows& rows) {
        const Outputs& out = job_.out;
        workshop_.stamper.stamp(workshop_.page.stamps_for(frame_), {0, rows.first, out.pitch, rows.count},
                                out.pixels + out.index_of(0, rows.first), backend_, options_, stats_);
        check_stop();
    }

    void read_hits(const Rows& rows) {
        const Outputs& out = job_.out;
        std::vector<Hit>& hits = workshop_.read_hits;
        hits.resize(std::size_t(out.pitch) * std::min(rows.count, rows_per_read));
        for (int top = rows.first; top < rows.first + rows.count; top += rows_per_read) {
            const int count = out.pitch * std::min(rows_per_read, rows.first + rows.count - top);
            const std::size_t first = out.index_of(0, top);
            backend_.download(hits.data(), out.hits + out.hit_index(0, top), count * sizeof(Hit));
            for (int i = 0; i < count; ++i) {
                const Hit& hit = hits[i];
                if (target_.depth != nullptr)
                    target_.depth[first + i] = space_.distance_along_ray(i % out.pitch, top + i / out.pitch, hit.z);
                if (target_.normals == nullptr) continue;
                const Vec3 normal = std::isinf(hit.z) ? Vec3(0) : space_.direction_to_scene(hit.normal.as<double>());
                for (int axis = 0; axis < 3; ++axis)
                    target_.normals[3 * (first + i) + axis] = static_cast<float>(normal[axis]);
            }
        }
    }

    Workshop& workshop_;
    Backend& backend_;
    const Frame& frame_;
    const Target& target_;
    RunOptions options_;
    ViewSpace space_;
    std::vector<Sounding> soundings_;
    SheetCaster caster_;
    bool layered_;
    std::optional<Inking> ink_;
    LightSampling sampling_;
    Job job_{};
    FrameStats& stats_;
};

}  // namespace

FrameStats draw_pass(Workshop& workshop, const Frame& frame, const Rows& band, const Rows& slice,
                     const Target& target) {
    FrameStats stats;
    std::optional<Inking> ink;
    if (has_ink(frame)) {
        ink = describe_ink(frame, space_of_pass(frame));
        workshop.hidden_lines.add_to(*ink, frame, *workshop.backend, [&](const Frame& whole) {
            return Pass(workshop, whole, {}, ink, stats).survey();
        });
    }
    Pass(workshop, frame, target, ink, stats).draw(band, slice);
    return stats;
}

}  // namespace zeroset
