#pragma once

#include <optional>
#include <string>

#include "app/api/study.hpp"
#include "app/base/progress.hpp"
#include "app/formats/picture/picture_file.hpp"
#include "app/render/renderer.hpp"

namespace zeroset {

inline constexpr int max_samples = 4096;

struct PictureOptions {
    Size size{1024, 1024};
    int samples = 16;  // Rays a pixel, 1 to max_samples.
    bool transparent = false;
    bool show_work = false;
    Tuning tuning = {};
    std::vector<Mark> extra_marks = {};  // Besides the axes and parts without area that the scene asks for.
};

// Files with an empty path are not written.
struct PictureFiles {
    std::string picture;
    std::string depth = {};
    std::string normals = {};
    PictureFormat format = PictureFormat::png;
};

struct ExportReport {
    long unsettled_pixels = 0;
    bool marks_complete = true;  // The search for parts without area ended within its budget.
    bool curves_complete = true;
    bool nothing_in_view = false;
    std::vector<std::string> remarks = {};        // On the files, the type and the marked points, a sentence each.
    std::optional<std::string> gpu_failure = {};  // Why the CPU had to finish what the GPU began.

    // What the user should be told, a sentence each.
    std::vector<std::string> warnings() const;
};

// Computes what the study lacks, draws and writes, so call it off the interface thread.
// Throws InputError, Cancelled or std::runtime_error, and then leaves every file as it was.
ExportReport export_picture(Renderer& renderer, const Study& study, const PictureFiles& files,
                            const PictureOptions& options, const Progress& progress = {});

}  // namespace zeroset
