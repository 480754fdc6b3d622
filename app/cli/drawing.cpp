#include "app/cli/drawing.hpp"

#include <fmt/format.h>

#include "app/cli/terminal.hpp"
#include "app/render/autotune.hpp"

namespace zeroset {

Tuning announce_backend(const Renderer& renderer, const Arguments& arguments) {
    if (const auto objection = renderer.objection(arguments.tuning)) throw InputError(*objection);
    const BackendInfo& info = renderer.info();
    std::string reason = ", as asked";
    if (arguments.backend == BackendChoice::automatic) {
        reason = info.cuda ? "" : " instead of the GPU: " + info.fallback_reason;
    }
    tell(fmt::format("using {} ({}){}", info.cuda ? "CUDA" : "the CPU", info.device, reason));
    return with_remembered_tuning(renderer, arguments.tuning);
}

PictureOptions picture_options(const Arguments& arguments, const OpenedScene& opened, const Tuning& tuning) {
    PictureOptions options{.samples = arguments.samples,
                           .transparent = arguments.transparent,
                           .show_work = arguments.show_work,
                           .tuning = tuning};
    if (opened.size) options.size = {opened.size->width, opened.size->height};
    if (arguments.size) options.size = *arguments.size;
    return options;
}

void tell_outcome(const ExportReport& report, const PictureOptions& options) {
    if (options.show_work) {
        for (const LegendEntry& entry : work_legend()) {
            const glm::ivec3 bytes(entry.color * 255.0 + 0.5);
            const std::string code = fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
            fmt::print(stderr, "  {} {}\n", on_color(stderr, code, entry.color), entry.label);
        }
    }
    if (report.unsettled_pixels == 0) tell("0 unsettled pixels");
    for (const std::string& warning : report.warnings()) tell("warning: " + warning);
}

}  // namespace zeroset
