#include "app/api/picture.hpp"

#include <fmt/format.h>

#include <deque>

#include "app/api/bands.hpp"
#include "app/base/paths.hpp"
#include "app/formats/npy.hpp"
#include "app/formats/save.hpp"
#include "app/scene/validate.hpp"

namespace zeroset {
namespace {

void check_files(const PictureFiles& files) {
    if (same_file(files.picture, files.depth) || same_file(files.picture, files.normals) ||
        same_file(files.depth, files.normals)) {
        throw InputError("the picture, the depths and the normals each need a file of their own");
    }
}

}  // namespace

std::vector<std::string> ExportReport::warnings() const {
    std::vector<std::string> sentences = remarks;
    if (gpu_failure) sentences.push_back(fmt::format("The GPU failed ({}), so the CPU drew the rest.", *gpu_failure));
    if (nothing_in_view) sentences.emplace_back("Nothing is in view: no ray meets the surface inside the clip region.");
    if (unsettled_pixels > 0) {
        sentences.push_back(
            fmt::format("{} unsettled pixel{} may be wrong.", unsettled_pixels, unsettled_pixels == 1 ? "" : "s"));
    }
    if (!curves_complete) sentences.emplace_back(curves_incomplete);
    if (!marks_complete) {
        sentences.emplace_back(
            "The search for parts without area is incomplete, so isolated points or curves may be missing. "
            "Set parts_without_area = false in the scene to skip it.");
    }
    return sentences;
}

ExportReport export_picture(Renderer& renderer, const Study& study, const PictureFiles& files,
                            const PictureOptions& options, const Progress& progress) {
    validate(study.scene);
    study.model(progress.stop);  // A mistake in a formula is told before any file is touched.
    check_options(renderer, options);
    check_files(files);

    // The files are opened first, so that a bad path shows before the work is done.
    const Size size = options.size;
    std::deque<AtomicFile> outputs;
    const auto open = [&](const std::string& path) -> AtomicFile& {
        return outputs.emplace_back(path, AtomicFile::Sync::leave_to_system);
    };
    BandSinks sinks;
    if (!files.picture.empty()) {
        const std::string toml = to_toml(study.scene, size);
        sinks.pixels = start_picture(open(files.picture), files.format, size, options.transparent, toml);
    }
    if (!files.depth.empty()) sinks.depth = start_npy<double>(open(files.depth), {size.height, size.width});
    if (!files.normals.empty()) sinks.normals = start_npy<float>(open(files.normals), {size.height, size.width, 3});

    ExportReport report = draw_bands(renderer, study, options, sinks, progress);
    for (AtomicFile& output : outputs) output.finish();
    progress.reach(1);
    for (AtomicFile& output : outputs) output.commit();
    return report;
}

}  // namespace zeroset
