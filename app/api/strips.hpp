#pragma once

#include <functional>
#include <memory>
#include <span>

#include "app/api/picture.hpp"
#include "app/geometry/singular/singular_locus.hpp"

// What pictures and films share: a scene drawn a few rows at a time, so that any size fits in memory.
namespace zeroset {

// The part of the work that does not depend on the camera.
struct Subject {
    std::shared_ptr<const Geometry> geometry;
    SingularLocus bare_parts;
};

// Throws InputError for a size, a number of samples or a tuning that cannot be drawn.
void check_options(const Renderer& renderer, const PictureOptions& options);

Subject prepare_subject(const Scene& scene, const Model& model, const std::stop_token& stop);

// Each is called with whole rows, from the top. What has no sink is not computed.
struct StripSinks {
    std::function<void(std::span<const std::uint32_t>)> pixels = {};
    std::function<void(std::span<const double>)> depth = {};
    std::function<void(std::span<const float>)> normals = {};
};

ExportReport draw_strips(Renderer& renderer, const Scene& scene, const Subject& subject, const PictureOptions& options,
                         const StripSinks& sinks, const Progress& progress);

}  // namespace zeroset
