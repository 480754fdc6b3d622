#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>

#include "tests/bench/sections.hpp"
#include "tests/exact/harness.hpp"

namespace zeroset::bench {
namespace {

struct Section {
    std::string_view name;
    std::string_view purpose;
    void (*run)(const Bench&);
    bool heavy;  // Takes minutes without a GPU.
};

constexpr auto sections = std::to_array<Section>({
    {"speed", "time and wrong pixels, beside five baselines on a GPU", speed_section, false},
    {"hard", "the hard and the reported scenes at 1920x1080", hard_section, true},
    {"memory", "memory at 3840x2160", memory_section, true},
    {"gallery", "every scene of the gallery as it is seen, at 1920x1080", gallery_section, true},
    {"lighting", "what shadows, occlusion and glass cost, and how clean they are", lighting_section, false},
    {"physical", "how soon a picture with physical shading is clean", physical_section, true},
    {"cliffs", "deep zooms and high degrees", cliffs_section, true},
    {"latency", "from a changed formula or slider to the picture", latency_section, false},
    {"start", "from starting the program to a first picture", start_section, false},
    {"framing", "choosing the clip region and the camera", framing_section, false},
    {"growth", "time and memory against pixels and degree", growth_section, true},
    {"cpu", "the CPU back end, beside surf-alggeo if it is installed", cpu_section, false},
    {"singular", "the search for singular points and curves", singular_section, false},
    {"mesh", "meshes, beside scikit-image's marching cubes", mesh_section, false},
});

void print_help() {
    fmt::print("Usage: ./run bench [SECTION...] [--backend cuda|cpu] [--pixels N] [--gallery DIR] [--csv FILE]\n\n");
    for (const Section& section : sections) {
        fmt::print("  {:<10}{}{}\n", section.name, section.purpose, section.heavy ? " (*)" : "");
    }
    fmt::print(
        "\nWith no section named, runs all; without a GPU, all but those marked (*).\n\n"
        "  --pixels N     judge N pixels of each picture (4000)\n"
        "  --gallery DIR  take the gallery from there, and not from scenes/\n"
        "  --csv FILE     also write the growth section there, for tests/bench/plot_growth.py\n");
}

struct Arguments {
    std::vector<Section> sections;
    BackendChoice backend = BackendChoice::automatic;
    int judged_pixels = 4000;
    std::string growth_csv;
    std::string gallery = exact::source_path("scenes");
};

void set_option(Arguments& arguments, const std::string& name, const std::string& value) {
    if (name == "--csv") {
        arguments.growth_csv = value;
    } else if (name == "--gallery") {
        arguments.gallery = value;
    } else if (name == "--backend") {
        if (value != "cuda" && value != "cpu") throw InputError{"--backend takes cuda or cpu"};
        arguments.backend = value == "cuda" ? BackendChoice::cuda : BackendChoice::cpu;
    } else if (name == "--pixels") {
        const char* end = value.data() + value.size();
        const auto parsed = std::from_chars(value.data(), end, arguments.judged_pixels);
        if (parsed.ec != std::errc{} || parsed.ptr != end || arguments.judged_pixels < 1) {
            throw InputError{"--pixels takes a whole number above 0"};
        }
    } else {
        throw InputError{fmt::format("there is no option {}; see --help", name)};
    }
}

Arguments parse(const std::vector<std::string>& words) {
    Arguments arguments;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string& word = words[index];
        if (word.starts_with("-")) {
            if (++index == words.size()) throw InputError{fmt::format("{} lacks a value; see --help", word)};
            set_option(arguments, word, words[index]);
            continue;
        }
        const auto* section =
            std::find_if(sections.begin(), sections.end(), [&](const Section& known) { return known.name == word; });
        if (section == sections.end()) throw InputError{fmt::format("there is no section \"{}\"; see --help", word)};
        arguments.sections.push_back(*section);
    }
    return arguments;
}

// A section that fails does not keep the others from running.
int run(Arguments arguments, const std::filesystem::path& own_path) {
    Renderer renderer{arguments.backend};
    const BackendInfo& info = renderer.info();
    if (!info.fallback_reason.empty()) fmt::print(stderr, "Using the CPU: {}\n", info.fallback_reason);
    if (arguments.sections.empty()) {
        std::copy_if(sections.begin(), sections.end(), std::back_inserter(arguments.sections),
                     [&](const Section& section) { return info.cuda || !section.heavy; });
    }
    const Bench bench{renderer, std::filesystem::absolute(own_path).replace_filename("zeroset").string(),
                      arguments.growth_csv, arguments.gallery, arguments.judged_pixels};
    fmt::print("Device: {}\n", info.device);
    int status = 0;
    for (const Section& section : arguments.sections) {
        try {
            section.run(bench);
        } catch (const std::exception& error) {
            fmt::print(stderr, "zeroset_bench: section {} failed: {}\n", section.name, error.what());
            status = 1;
        }
    }
    return status;
}

}  // namespace
}  // namespace zeroset::bench

int main(int argc, char** argv) {
    try {
        const std::vector<std::string> words(argv + 1, argv + argc);
        if (std::find(words.begin(), words.end(), "--help") == words.end()) {
            return zeroset::bench::run(zeroset::bench::parse(words), argv[0]);
        }
        zeroset::bench::print_help();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "zeroset_bench: %s\n", error.what());
        return dynamic_cast<const zeroset::InputError*>(&error) != nullptr ? 2 : 1;
    }
}
