// The sections that time frames as users see them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "app/api/bands.hpp"
#include "app/api/curve_marks.hpp"
#include "app/formats/load.hpp"
#include "app/render/frame_timer.hpp"
#include "app/render/marks.hpp"
#include "tests/bench/report.hpp"
#include "tests/bench/sections.hpp"
#include "tests/exact/light_audit.hpp"
#include "tests/exact/random_scene.hpp"

namespace zeroset::bench {
namespace {

namespace fs = std::filesystem;
using Pixels = std::vector<std::uint32_t>;

exact::Subject gallery_scene(const Bench& bench, const fs::path& path) {
    return exact::Subject{load_file(fs::absolute(bench.gallery) / path).scene};
}

std::vector<fs::path> gallery_paths(const Bench& bench) {
    std::vector<fs::path> paths;
    for (const auto& entry : fs::recursive_directory_iterator{fs::absolute(bench.gallery)}) {
        if (entry.path().extension() == ".toml") paths.push_back(entry.path());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

struct PassTimes {
    double plain, first, later, rebuilt;
};

PassTimes time_passes(Renderer& renderer, const exact::Subject& subject, Size size) {
    const auto budget = std::chrono::milliseconds{renderer.info().cuda ? 100 : 700};
    TimingPlan plan{.size = size, .frames = 31, .budget = budget, .as_seen = true};
    const auto time = [&](const Scene& scene) { return time_frames(renderer, scene, *subject.geometry(), plan).ms; };
    Scene unlit = subject.scene;
    unlit.lighting = {};
    for (Surface& surface : unlit.surfaces) surface.opacity = 1;
    PassTimes times{time(unlit), 0, 0, 0};
    plan.marks = scene_marks(subject.scene, bare_parts_of(subject));
    add_curve_marks(subject.scene, subject.curves(), plan.marks);
    times.first = time(subject.scene);
    // As when a slider moves: the algebra, the programs and the world cells are all made anew.
    const auto from_scratch = [&](const Scene& moved, bool /*time_stages*/) {
        const exact::Subject fresh{moved};
        return renderer.draw({.scene = moved, .geometry = *fresh.geometry(), .size = size, .marks = plan.marks}, {});
    };
    times.rebuilt = time_frames(from_scratch, subject.scene, plan).ms;
    plan.sample = 1;
    times.later = time(subject.scene);
    return times;
}

Pixels averaged(Renderer& renderer, const exact::Subject& subject, Size size, int passes,
                const std::optional<LightSampling>& sampling) {
    Pixels pixels(std::size_t(size.width) * size.height);
    Frame frame{.scene = subject.scene, .geometry = *subject.geometry(), .size = size, .sample_count = passes};
    frame.light_sampling = sampling;
    for (; frame.sample < passes; ++frame.sample)
        renderer.draw(frame, {.pixels = frame.sample + 1 == passes ? pixels.data() : nullptr});
    return pixels;
}

// The pixels whose eight neighbours show the same smooth piece of surface, where anti-aliasing changes little.
std::vector<int> inner_pixels(const exact::Picture& picture) {
    const int width = picture.size.width;
    const auto agree = [&](int a, int b) {
        double cosine = 0;
        for (int axis = 0; axis < 3; ++axis) cosine += picture.normals[3 * a + axis] * picture.normals[3 * b + axis];
        return cosine > 0.9 && std::abs(picture.depth[a] - picture.depth[b]) < 0.01 * picture.depth[a];
    };
    std::vector<int> inner;
    for (int i = width + 1; i + width + 1 < std::ssize(picture.depth); ++i) {
        bool smooth = true;
        for (int n = 0; n < 9; ++n) smooth = smooth && agree(i, i + (n / 3 - 1) * width + n % 3 - 1);
        if (smooth) inner.push_back(i);
    }
    return inner;
}

double rms_levels(const Pixels& a, const Pixels& b, const std::vector<int>& places) {
    double sum = 0;
    for (const int i : places) {
        for (int shift = 0; shift < 24; shift += 8)
            sum += std::pow(double{1} * (a[i] >> shift & 255) - (b[i] >> shift & 255), 2);
    }
    return std::sqrt(sum / 3 / static_cast<double>(places.size()));
}

}  // namespace

void gallery_section(const Bench& bench) {
    constexpr Size audited{480, 360};
    begin_table(
        "The gallery as it is seen, at " + to_string(full_hd),
        "Milliseconds, over a full turn. Rays that differ from exact ones are counted at " + to_string(audited) + ".",
        {"Scene", "Unlit", "First pass", "Later pass", "Moving slider", "World cells", "Rays that differ, %"});
    std::array<std::vector<double>, 6> columns;
    for (const fs::path& path : gallery_paths(bench)) {
        const exact::Subject subject = gallery_scene(bench, path);
        const PassTimes times = time_passes(bench.renderer, subject, full_hd);
        const exact::LightAudit audit = exact::audit_light(bench.renderer, subject, audited);
        const std::array<double, 6> values{times.plain,
                                           times.first,
                                           times.later,
                                           times.rebuilt,
                                           1.0 * audit.world_cells,
                                           100.0 * audit.differing / std::max(audit.rays, 1)};
        Row row{path.stem().string()};
        for (std::size_t i = 0; i < values.size(); ++i) {
            columns[i].push_back(values[i]);
            row.push_back(figure(values[i]));
        }
        print_row(row);
    }
    Row median{"Median"};
    Row most{"Most"};
    for (std::vector<double>& column : columns) {
        std::sort(column.begin(), column.end());
        median.push_back(figure(column[column.size() / 2]));
        most.push_back(figure(column.back()));
    }
    print_row(median);
    print_row(most);
}

void lighting_section(const Bench& bench) {
    constexpr Size timed{1024, 768};
    constexpr Size compared{512, 384};
    constexpr int settled_passes = 128;
    begin_table("Shadows, occlusion and glass",
                fmt::format("Milliseconds at {}. Then the RMS difference in levels, at {} and away from edges, from {} "
                            "passes with rays from every pixel and no smoothing.",
                            to_string(timed), to_string(compared), settled_passes),
                {"Scene", "Plain", "First pass", "Later pass", "Moving slider", "RMS, 1 pass", "RMS, 16 passes"});
    for (const fs::path path : {"records/04-kummer-quartic.toml", "records/10-barth-decic.toml",
                                "records/12-sarti-dodecic.toml", "figures/glass-kummer.toml"}) {
        const exact::Subject subject = gallery_scene(bench, path);
        const PassTimes times = time_passes(bench.renderer, subject, timed);
        const std::vector<int> inner = inner_pixels(subject.draw(bench.renderer, compared));
        const Pixels settled = averaged(bench.renderer, subject, compared, settled_passes, LightSampling{.stride = 1});
        const auto noise = [&](int passes) {
            return figure(rms_levels(averaged(bench.renderer, subject, compared, passes, {}), settled, inner));
        };
        print_row({path.stem().string(), figure(times.plain), figure(times.first), figure(times.later),
                   figure(times.rebuilt), noise(1), noise(16)});
    }
}

void physical_section(const Bench& bench) {
    const bool on_gpu = bench.renderer.info().cuda;
    const Size size = on_gpu ? full_hd : Size{1024, 1024};
    const int at_rest = on_gpu ? 256 : 16;  // As in the viewer.
    const int converged = on_gpu ? 4096 : 256;
    begin_table("Physical shading at " + to_string(size),
                fmt::format("A view at rest has {} passes. RMS differences are in levels, away from edges, from {} "
                            "passes with rays from every pixel and no smoothing.",
                            at_rest, converged),
                {"Scene", "Milliseconds to rest", "RMS, 1 pass", "RMS at rest"});
    for (const fs::path path :
         {"records/06-barth-sextic.toml", "records/04-kummer-quartic.toml", "records/03-cayley-cubic.toml",
          "records/10-barth-decic.toml", "figures/glass-kummer.toml"}) {
        const exact::Subject subject = gallery_scene(bench, path);
        const std::vector<int> inner = inner_pixels(subject.draw(bench.renderer, size));
        const Pixels reference = averaged(bench.renderer, subject, size, converged, LightSampling{.stride = 1});
        const auto start = std::chrono::steady_clock::now();
        const Pixels rested = averaged(bench.renderer, subject, size, at_rest, {});
        const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
        print_row({path.stem().string(), figure(took.count()),
                   figure(rms_levels(averaged(bench.renderer, subject, size, 1, {}), reference, inner)),
                   figure(rms_levels(rested, reference, inner))});
    }
}

void cliffs_section(const Bench& bench) {
    begin_table("Cliffs at " + to_string(ultra_hd), "Plain frames, in milliseconds.",
                {"Scene", "Frame", "Doubtful pixels", "Open pixels", "Wrong pixels"});
    const auto report = [&](const std::string& name, const exact::Subject& subject, Size size = ultra_hd,
                            int judged_part = 4) {
        const TimingPlan plan{.size = size, .frames = 31, .budget = std::chrono::milliseconds{150}};
        const FrameTiming timing = time_frames(bench.renderer, subject.scene, *subject.geometry(), plan);
        const exact::Audit audit =
            subject.judge(subject.draw(bench.renderer, size), bench.judged_pixels / judged_part + 1);
        print_row({name, figure(timing.ms), std::to_string(timing.stats.doubtful_pixels),
                   std::to_string(timing.stats.open_pixels), std::to_string(audit.wrong.size())});
    };
    report("chmutov-24-turned", exact::Subject::from_file("cliffs/chmutov-24-turned.toml"));
    report("zoom-1e6", exact::Subject::from_file("hard/zoom-1e6.toml"));
    const Scene close = exact::Subject::from_file("cliffs/zoom-decic.toml").scene;
    for (const int exponent : {-1, -2, -4, -6, -9}) {
        Scene scene = close;
        Camera& camera = scene.camera;
        camera.position = camera.target + (camera.position - camera.target) * std::pow(10.0, exponent + 4);
        report(fmt::format("zoom-decic, from 1e{} away", exponent), exact::Subject{scene});
    }
    for (const bool weighted : {false, true}) {
        report(fmt::format("dense, degree 64, {} terms, at {}", weighted ? "weighted" : "even", to_string(full_hd)),
               exact::Subject{exact::dense_scene(64, weighted)}, full_hd, 20);
    }
}

}  // namespace zeroset::bench
