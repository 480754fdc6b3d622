#pragma once

#include <functional>
#include <span>

#include "app/api/picture.hpp"

// What pictures and films share: a scene drawn a few rows at a time, so that any size fits in memory.
namespace zeroset {

// The curves and points without area that a picture of the scene shows, as far as a few seconds find them.
SingularLocus bare_parts_of(const Study& study, const std::stop_token& stop = {});

// All of the singular locus if the scene marks its points, and otherwise nothing.
SingularLocus marked_locus_of(const Study& study, const std::stop_token& stop = {});
std::string unmarked_points_warning(const SingularLocus& locus);  // For one that is incomplete.

// Throws InputError for a size, a number of samples or a tuning that cannot be drawn.
void check_options(const Renderer& renderer, const PictureOptions& options);

// Each is called with whole rows, from the top. What has no sink is not computed.
struct BandSinks {
    std::function<void(std::span<const std::uint32_t>)> pixels = {};
    std::function<void(std::span<const double>)> depth = {};
    std::function<void(std::span<const float>)> normals = {};
};

// If the GPU is lost on the way, the CPU goes on from the start of that band.
ExportReport draw_bands(Renderer& renderer, const Study& study, const PictureOptions& options, const BandSinks& sinks,
                        const Progress& progress);

}  // namespace zeroset
