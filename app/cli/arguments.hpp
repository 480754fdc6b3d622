#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/api/animation.hpp"
#include "app/api/overrides.hpp"
#include "app/geometry/mesh/options.hpp"
#include "app/geometry/singular/singular_locus.hpp"
#include "app/render/renderer.hpp"

namespace zeroset {

// The command line as a plain value. Each command reads the part that it offers.
struct Arguments {
    void (*command)(const Arguments&) = nullptr;
    std::vector<std::string> paths;  // The words without a flag: scenes, and for `convert` the output.
    std::optional<std::string> formula;
    std::vector<std::string> settings;  // Each NAME=VALUE.
    Overrides overrides;
    BackendChoice backend = BackendChoice::automatic;
    Tuning tuning;
    std::optional<Size> size;

    PictureFiles files;  // For `animate`, `picture` is the output of any kind.
    int samples = PictureOptions{}.samples;
    bool transparent = false;
    bool show_work = false;

    Animation animation;
    std::vector<std::string> sweeps;  // Each NAME=FROM:TO.

    std::string mesh_path;
    MeshOptions mesh;
    bool has_mesh_size = false;

    double budget_seconds = LocusSearch{}.budget.count();
    bool everywhere = false;
    bool json = false;
    bool tune = false;
    bool stages = false;
    bool seen = false;
    bool kiosk = false;

    bool adds_endings = false;  // These two are surf's.
    bool quiet = false;
};

// Called surf or surfer, the program takes their flags.
// Nothing if the help or the version was asked for, and has been printed. Throws InputError.
std::optional<Arguments> parse_arguments(int count, const char* const* words);

}  // namespace zeroset
