#include <fmt/format.h>

#include "app/api/open.hpp"
#include "app/base/atomic_file.hpp"
#include "app/formats/load.hpp"
#include "app/render/frame_timer.hpp"
#include "tests/bench/report.hpp"
#include "tests/bench/sections.hpp"
#include "tests/exact/harness.hpp"

namespace zeroset::bench {
namespace {

// Prints one measurement, and returns it as a line of CSV.
std::string measure(const Bench& bench, const char* series, const exact::Subject& subject, Size size) {
    Renderer renderer{bench.backend()};  // A used one keeps the memory of its largest frame.
    const FrameTiming timing = time_frames(renderer, subject.scene, *subject.geometry(),
                                           {.size = size, .frames = 31, .budget = std::chrono::milliseconds{150}});
    const int degree = subject.model().surfaces.front().whole.expanded.degree();
    const double memory = mebibytes(timing.stats.memory);
    print_row({subject.scene.title, std::to_string(degree), to_string(size), figure(timing.ms), figure(memory)});
    return fmt::format("{},{},{},{},{},{:.4f},{:.2f},\"{}\"\n", series, subject.scene.title, degree, size.width,
                       size.height, timing.ms, memory, renderer.info().device);
}

}  // namespace

void growth_section(const Bench& bench) {
    const Row columns{"Scene", "Degree", "Size", "Frame, ms", "Memory, MiB"};
    std::string csv = "series,scene,degree,width,height,ms,memory_mib,device\n";

    begin_table("Growth with pixels", "The median frame, and the most memory that the back end holds.", columns);
    for (const std::string name : {"04-kummer", "10-barth-decic", "16-chmutov"}) {
        const exact::Subject subject = exact::Subject::from_file("speed/" + name + ".toml");
        for (const int height : {270, 540, 1080, 1440, 2160, 2880, 4320}) {
            csv += measure(bench, "pixels", subject, {height * 16 / 9, height});
        }
    }

    begin_table("Growth with degree", "The same for the Chmutov surfaces.", columns);
    Scene scene = exact::Subject::from_file("speed/16-chmutov.toml").scene;
    scene.title = "Chmutov surface";
    for (const Size size : {full_hd, ultra_hd}) {
        for (const int degree : {4, 8, 12, 16, 24, 32, 40, 48, 56, 64}) {
            apply_setting(scene, fmt::format("n={}", degree));
            csv += measure(bench, "degree", exact::Subject{scene}, size);
        }
    }
    if (!bench.growth_csv.empty()) write_file_atomically(bench.growth_csv, csv);
}

}  // namespace zeroset::bench
