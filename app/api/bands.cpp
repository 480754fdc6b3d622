#include "app/api/bands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "app/api/curve_marks.hpp"
#include "app/geometry/singular/description.hpp"
#include "app/render/annotations.hpp"
#include "app/render/marks.hpp"
#include "app/render/type/typesetter.hpp"

namespace zeroset {
namespace {

constexpr int most_band_pixels = 1 << 21;
constexpr std::chrono::seconds bare_search_budget{3};

// A whole number of tiles, so that bands cut none.
int band_height(Size size) {
    constexpr int tile = tile_sizes.back();
    return std::min(size.height, std::max(tile, most_band_pixels / size.width / tile * tile));
}

// Not cleared first, which would take a tenth as long as the frame.
template <class Value>
auto make_buffer(bool wanted, std::size_t count) {
    return wanted ? std::make_unique_for_overwrite<Value[]>(count) : nullptr;
}

// Returns the most pixels that any pass left unsettled. Depth and normals come from the first, pixels from the last.
int draw_passes(Renderer& renderer, Frame frame, const Target& target, const Progress& progress) {
    int unsettled = 0;
    for (frame.sample = 0; frame.sample < frame.sample_count; ++frame.sample) {
        const bool first = frame.sample == 0;
        const bool last = frame.sample + 1 == frame.sample_count;
        const FrameStats stats = renderer.draw(frame, {.pixels = last ? target.pixels : nullptr,
                                                       .depth = first ? target.depth : nullptr,
                                                       .normals = first ? target.normals : nullptr});
        unsettled = std::max(unsettled, stats.unsettled_pixels);
        progress.reach((frame.sample + 1.0) / frame.sample_count);
    }
    return unsettled;
}

// Finds out whether a picture shows any of the zero set, where it can without the cost of a depth map.
class Lookout {
public:
    // `colors_tell`: only the zero set can make the picture differ from place to place.
    explicit Lookout(bool colors_tell) : colors_tell_(colors_tell) {}

    bool needs_depth() const { return !colors_tell_; }
    bool saw_something() const { return seen_; }

    void watch(const Target& band, std::size_t count) {
        if (!std::exchange(started_, true)) first_color_ = band.pixels[0];
        const auto differs = [&](std::uint32_t color) { return color != first_color_; };
        const auto is_hit = [](double depth) { return std::isfinite(depth); };
        seen_ = seen_ || (colors_tell_ && std::any_of(band.pixels, band.pixels + count, differs)) ||
                (band.depth != nullptr && std::any_of(band.depth, band.depth + count, is_hit));
    }

private:
    bool colors_tell_;
    bool seen_ = false;
    bool started_ = false;
    std::uint32_t first_color_ = 0;
};

}  // namespace

SingularLocus bare_parts_of(const Study& study, const std::stop_token& stop) {
    if (!study.scene.parts_without_area) return {};
    return study.locus({.budget = bare_search_budget, .bare_only = true, .stop = stop});
}

SingularLocus marked_locus_of(const Study& study, const std::stop_token& stop) {
    if (study.scene.singular_points == Scene::SingularPoints::hidden) return {};
    return study.locus({.stop = stop});
}

std::string unmarked_points_warning(const SingularLocus& locus) {
    return fmt::format("Some singular points may not be marked, as {}.", why_incomplete(locus));
}

void check_options(const Renderer& renderer, const PictureOptions& options) {
    const Size size = options.size;
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_picture_side) {
        throw InputError(
            fmt::format("a picture has 1 to {} pixels a side, not {}x{}", max_picture_side, size.width, size.height));
    }
    if (options.samples < 1 || options.samples > max_samples) {
        throw InputError(fmt::format("a pixel takes 1 to {} samples, not {}", max_samples, options.samples));
    }
    if (const auto objection = renderer.objection(options.tuning)) throw InputError(*objection);
}

ExportReport draw_bands(Renderer& renderer, const Study& study, const PictureOptions& options, const BandSinks& sinks,
                        const Progress& progress) {
    const Scene& scene = study.scene;
    const Geometry& geometry = *study.geometry(progress.stop);
    const SingularLocus bare_parts = bare_parts_of(study, progress.stop);
    const Size size = options.size;
    const int height = band_height(size);
    const int band_count = (size.height + height - 1) / height;
    const std::size_t capacity = static_cast<std::size_t>(height) * size.width;

    std::vector<Mark> marks = scene_marks(scene, bare_parts);
    const TracedCurves& curves = study.curves(progress.stop);
    add_curve_marks(scene, curves, marks);
    const bool has_bare_parts = marks.size() > scene_marks(scene, {}).size();
    marks.insert(marks.end(), options.extra_marks.begin(), options.extra_marks.end());
    const SingularLocus marked_locus = sinks.pixels ? marked_locus_of(study, progress.stop) : SingularLocus{};
    const std::vector<MarkedPoint> singular_points = marked_singular_points(scene, marked_locus);

    Lookout lookout(has_bare_parts || (marks.empty() && !has_annotations(scene) && !options.show_work));
    const auto pixels = make_buffer<std::uint32_t>(true, capacity);
    const auto depth = make_buffer<double>(sinks.depth || lookout.needs_depth(), capacity);
    const auto normals = make_buffer<float>(sinks.normals != nullptr, 3 * capacity);
    const Target target{.pixels = pixels.get(), .depth = depth.get(), .normals = normals.get()};
    Frame frame{.scene = scene,
                .geometry = geometry,
                .size = size,
                .sample_count = sinks.pixels ? options.samples : 1,
                .marks = marks,
                .singular_points = singular_points,
                .transparent = options.transparent,
                .show_work = options.show_work,
                .tuning = options.tuning,
                .stop = progress.stop};

    ExportReport report{.marks_complete = bare_parts.complete, .curves_complete = curves.complete};
    if (sinks.pixels) report.remarks = type_warnings(annotation_texts(scene), scene.font);
    if (!marked_locus.complete) report.remarks.push_back(unmarked_points_warning(marked_locus));
    for (int band = 0; band < band_count; ++band) {
        const Rows rows{band * height, std::min(height, size.height - band * height)};
        const std::size_t count = static_cast<std::size_t>(rows.count) * size.width;
        frame.band = rows;
        const Progress step = progress.step(band, band_count);
        try {
            report.unsettled_pixels += draw_passes(renderer, frame, target, step);
        } catch (const GpuLost&) {
            // The band's passes so far went with the GPU, but no sink has seen them.
            report.gpu_failure = renderer.info().fallback_reason;
            report.unsettled_pixels += draw_passes(renderer, frame, target, step);
        }
        lookout.watch(target, count);
        if (sinks.pixels) sinks.pixels({target.pixels, count});
        if (sinks.depth) sinks.depth({target.depth, count});
        if (sinks.normals) sinks.normals({target.normals, 3 * count});
    }
    // A picture of one colour may also be filled by one sheet.
    report.nothing_in_view =
        !lookout.saw_something() && !pick(scene, geometry, size, size.width / 2.0, size.height / 2.0);
    return report;
}

}  // namespace zeroset
