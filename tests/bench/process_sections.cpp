// The sections that time whole programs.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "app/base/atomic_file.hpp"
#include "app/base/child_process.hpp"
#include "app/render/frame_timer.hpp"
#include "tests/bench/report.hpp"
#include "tests/bench/sections.hpp"
#include "tests/exact/harness.hpp"

namespace zeroset::bench {
namespace {

namespace fs = std::filesystem;

// The working directory while it lives, since surf's scripts write their pictures there.
class ScratchFolder {
public:
    ScratchFolder() {
        if (!fs::create_directory(path_)) throw std::runtime_error{path_.string() + " already exists"};
        fs::current_path(path_);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        fs::current_path(previous_, ignored);
        fs::remove_all(path_, ignored);
    }

private:
    fs::path previous_ = fs::current_path();
    fs::path path_ = fs::temp_directory_path() / fmt::format("zeroset-bench-{:x}", std::random_device{}());
};

std::string scene_path(const std::string& name) { return fs::absolute(exact::source_path("tests/scenes/" + name)); }

double process_ms(int runs, const std::vector<std::string>& command) {
    return median_ms(runs, [&] { ChildProcess{command, {}}.finish(); });
}

double render_ms(const Bench& bench, int runs, const std::string& path, BackendChoice backend) {
    const ScratchFolder scratch;
    return process_ms(runs, {bench.program, "render", path, "-o", "picture.png", "--size", to_string(small_size),
                             "--samples", "1", "--backend", backend == BackendChoice::cuda ? "cuda" : "cpu"});
}

struct SurfTimes {
    double frame = 0;
    double process = 0;
};

// Its frame is what the script takes beyond the same script with nothing drawn. Nothing if surf is not installed.
std::optional<SurfTimes> time_surf(int runs, const std::string& path) {
    constexpr std::string_view command = "draw_surface;";
    std::string script = (std::ostringstream{} << std::ifstream{path}.rdbuf()).str();
    const ScratchFolder scratch;
    write_file_atomically("idle.pic", script.erase(script.find(command), command.size()));
    try {
        const double process = process_ms(runs, {"surf-alggeo", "--quiet", path});
        // surf exits with 0 even when a script stops early.
        if (!fs::exists("surf.ppm")) throw std::runtime_error{"surf-alggeo made no picture of " + path};
        return SurfTimes{process - process_ms(runs, {"surf-alggeo", "--quiet", "idle.pic"}), process};
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::no_such_file_or_directory) throw;
        return std::nullopt;
    }
}

}  // namespace

void start_section(const Bench& bench) {
    begin_table("Start to first picture",
                "The whole process of `zeroset render --samples 1` at " + to_string(small_size) + ", PNG included.",
                {"Scene", "Milliseconds"});
    for (const std::string name : {"04-kummer", "12-dense", "16-chmutov"}) {
        print_row({name, figure(render_ms(bench, 3, scene_path("speed/" + name + ".toml"), bench.backend()))});
    }
}

void cpu_section(const Bench& bench) {
    constexpr int runs = 7;
    Renderer renderer{BackendChoice::cpu};
    begin_table(
        "CPU at " + to_string(small_size),
        fmt::format("Milliseconds on {}. zeroset's process is `render --backend cpu --samples 1`, PNG included.",
                    renderer.info().device),
        {"Script", "zeroset frame", "surf frame", "Times faster", "zeroset process", "surf process", "Times faster",
         fmt::format("Wrong of {} pixels", bench.judged_pixels)});
    for (const std::string& name : exact::scene_names("surf")) {
        const std::string file = "surf/" + name + ".pic";
        const exact::Subject subject = exact::Subject::from_file(file);
        const double frame =
            time_frames(renderer, subject.scene, *subject.geometry(), {.size = small_size, .frames = 31}).ms;
        const double process = render_ms(bench, runs, scene_path(file), BackendChoice::cpu);
        const exact::Audit audit = subject.judge(subject.draw(renderer, small_size), bench.judged_pixels);
        const std::optional<SurfTimes> surf = time_surf(runs, scene_path(file));
        print_row({name, figure(frame), surf ? figure(surf->frame) : "-", surf ? figure(surf->frame / frame) : "-",
                   figure(process), surf ? figure(surf->process) : "-", surf ? figure(surf->process / process) : "-",
                   std::to_string(audit.wrong.size())});
    }
}

}  // namespace zeroset::bench
