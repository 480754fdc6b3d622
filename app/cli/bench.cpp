#include <fmt/format.h>

#include <algorithm>

#include "app/api/bands.hpp"
#include "app/api/curve_marks.hpp"
#include "app/api/json.hpp"
#include "app/api/open.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/drawing.hpp"
#include "app/cli/source.hpp"
#include "app/cli/terminal.hpp"
#include "app/render/marks.hpp"

namespace zeroset {
namespace {

void print_stages(const FrameStats& stats) {
    for (std::size_t i = 0; i < stage_names.size(); ++i) {
        fmt::print("  {:<16}{:10.3f} ms\n", stage_names[i], stats.stages[i]);
    }
    if (stats.longest_launch > 0) fmt::print("  {:<16}{:10.3f} ms\n", "longest launch", stats.longest_launch);
    fmt::print("  {}, working degree {}; {} cells, {} doubtful and {} unsettled pixels, {:.1f} MiB\n",
               tuning_name(stats.used), stats.used.working_degree, stats.cells, stats.doubtful_pixels,
               stats.unsettled_pixels, stats.memory / 1048576.0);
    if (stats.world_cells > 0) fmt::print("  {} world cells\n", stats.world_cells);
}

void print_heat_map(const TuningSweep& sweep) {
    const auto paint = [](const std::string& text, const Color& color) { return on_color(stdout, text, color); };
    fmt::print("{}", sweep_text(sweep, paint));
}

void print_result(const BenchResult& result, std::size_t name_width) {
    fmt::print("{:<{}}  {}x{} {:10.3f} ms {:10.1f} frames a second\n", printable(result.scene), name_width,
               result.plan.size.width, result.plan.size.height, result.timing.ms, 1000 / result.timing.ms);
    if (result.plan.stages) print_stages(result.timing.stats);
    if (result.sweep) print_heat_map(*result.sweep);
    std::fflush(stdout);
}

BenchResult measure(Renderer& renderer, const OpenedScene& opened, const std::string& name, TimingPlan plan,
                    bool tune) {
    if (plan.as_seen) {
        plan.marks = scene_marks(opened.scene, bare_parts_of(opened));
        add_curve_marks(opened.scene, opened.curves(), plan.marks);
        plan.singular_points = marked_singular_points(opened.scene, marked_locus_of(opened));
    }
    const auto geometry = opened.geometry();
    BenchResult result{name, plan, time_frames(renderer, opened.scene, *geometry, plan), {}};
    if (const int unsettled = result.timing.stats.unsettled_pixels; unsettled > 0) {
        tell(fmt::format("warning: {}: up to {} unsettled pixels a frame", name, unsettled));
    }
    if (tune) {
        result.sweep = sweep_tunings(renderer, opened.scene, *geometry, plan.size, ProgressBar("tuning").progress());
    }
    return result;
}

void remember_best(const Renderer& renderer, const std::vector<BenchResult>& results) {
    if (!renderer.info().cuda) return tell("the CPU has no block shape to remember");
    std::vector<TuningSweep> sweeps;
    for (const BenchResult& result : results) {
        if (result.sweep) sweeps.push_back(*result.sweep);
    }
    const Tuning best = best_block_shape(sweeps);
    remember_tuning(renderer, best);
    tell(fmt::format("remembered block {} for {}", block_name(best.block_width, best.block_height),
                     renderer.info().device));
}

}  // namespace

void bench_command(const Arguments& arguments) {
    if (arguments.tune && arguments.tuning != Tuning{}) {
        throw InputError("--tune makes its own choices; leave out --block, --tile and --working-degree");
    }
    if (arguments.tune && arguments.seen) throw InputError("--tune times the plain frame; leave out --seen");
    // All are opened first, so that a mistake in the last shows at once.
    const std::vector<Source> sources = all_sources(arguments);
    std::vector<OpenedScene> scenes;
    std::size_t name_width = 0;
    for (const Source& source : sources) {
        scenes.push_back(open_surface(source, open_options(arguments)));
        name_width = std::max(name_width, source.text.size());
    }

    Renderer renderer(arguments.backend);
    TimingPlan plan{
        .tuning = announce_backend(renderer, arguments), .stages = arguments.stages, .as_seen = arguments.seen};
    if (arguments.size) plan.size = *arguments.size;
    std::vector<BenchResult> results;
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        results.push_back(measure(renderer, scenes[i], sources[i].text, plan, arguments.tune));
        if (!arguments.json) print_result(results.back(), name_width);
    }
    if (arguments.json) fmt::print("{}\n", bench_json(results, renderer.info()));
    if (arguments.tune) remember_best(renderer, results);
}

}  // namespace zeroset
