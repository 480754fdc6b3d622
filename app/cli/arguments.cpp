#include "app/cli/arguments.hpp"

#include <fmt/format.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <functional>

#include "app/api/open.hpp"
#include "app/base/text.hpp"
#include "app/cli/commands.hpp"

namespace zeroset {
namespace {

constexpr const char* footer =
    R"(SCENE is a .toml, .jsurf or .pic file, a PNG that zeroset made, a text file with a formula,
or - for standard input. "zeroset COMMAND --help" lists a command's options.

Examples:
  zeroset -e "x^2 + y^2 + z^2 + 2xyz = 1"
  zeroset render -e "x^2 = y^2 z" -o umbrella.png --size 2000x2000 --transparent
  zeroset animate scene.toml --turntable -o turn.mp4)";

template <class Number>
std::optional<Number> to_number(std::string_view text) {
    Number value{};
    const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
    if (result.ec != std::errc{} || result.ptr != text.data() + text.size()) return {};
    return value;
}

// A number or a constant formula.
std::optional<double> to_constant(std::string_view text) {
    try {
        return evaluate_setting(fmt::format("value={}", text)).value;
    } catch (const InputError&) {
        return {};
    }
}

double to_radius(const std::string& text) {
    const double radius = to_constant(text).value_or(0);
    if (!(radius > 0)) throw InputError("--radius takes a number above 0, not " + in_quotes(text));
    return radius;
}

Vec3 to_vector(const char* name, const std::string& text) {
    std::string_view rest = trimmed(text);
    if (rest.starts_with('[') && rest.ends_with(']')) rest = rest.substr(1, rest.size() - 2);
    const bool has_three = std::ranges::count(rest, ',') == 2;
    Vec3 result;
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<double> number = has_three ? to_constant(rest.substr(0, rest.find(','))) : std::nullopt;
        if (!number) {
            throw InputError(fmt::format("{} takes three numbers, as in 1,0,-0.5, not {}", name, in_quotes(text)));
        }
        result[axis] = *number;
        rest.remove_prefix(rest.find(',') + 1);
    }
    return result;
}

// Gives one command its options, each of which writes into the same Arguments.
class Options {
public:
    Options(CLI::App& app, Arguments& arguments) : app_(app), arguments_(arguments) {}

    Options command(const char* name, const char* help, void (*run)(const Arguments&)) {
        CLI::App* app = app_.add_subcommand(name, help)->footer("")->group("Commands");
        app->callback([&arguments = arguments_, run] { arguments.command = run; });
        return {*app, arguments_};
    }

    // Calls `take` with each value in turn, whatever it starts with. So of a repeated option, the last one counts.
    CLI::Option* value(const char* name, const char* form, const std::string& help,
                       const std::function<void(const std::string&)>& take) {
        const auto take_all = [take](const CLI::results_t& values) {
            std::for_each(values.begin(), values.end(), take);
            return true;
        };
        return app_.add_option(name, CLI::callback_t(take_all), help)->type_name(form)->take_all();
    }

    void flag(const char* name, const char* help, bool& target, bool value = true) {
        app_.add_flag_callback(
            name, [&target, value] { target = value; }, help);
    }

    void idle_flag(const char* name) { app_.add_flag(name)->description("Accepted, and has no effect"); }

    void path(const char* name, const char* form, const char* help, std::string& target) {
        value(name, form, help, [name, &target](const std::string& text) {
            if (text.empty()) throw InputError(fmt::format("{} needs a file's name", name));
            target = text;
        });
    }

    void list(const char* name, const char* form, const char* help, std::vector<std::string>& target) {
        value(name, form, help, [&target](const std::string& text) { target.push_back(text); });
    }

    template <class Number>
    void number(const char* name, const char* help, Number& target, Number least, Number most) {
        const std::string usual = target >= least ? fmt::format("{}", target) : "automatic";
        value(name, "N", fmt::format("{} (default: {})", help, usual), [=, &target](const std::string& text) {
            const Number parsed = to_number<Number>(text).value_or(0);
            if (!(parsed >= least && parsed <= most)) {
                throw InputError(fmt::format("{} takes a number from {} to {}, not '{}'", name, least, most, text));
            }
            target = parsed;
        });
    }

    void shape(const char* name, const char* help, int most, const std::function<void(Size)>& take) {
        value(name, "WxH", help, [=](const std::string& text) {
            const std::size_t cross = text.find_first_of("xX");
            const int width = to_number<int>(text.substr(0, cross)).value_or(0);
            const int height = cross == std::string::npos ? 0 : to_number<int>(text.substr(cross + 1)).value_or(0);
            if (std::min(width, height) < 1 || std::max(width, height) > most) {
                throw InputError(fmt::format("{} takes WIDTHxHEIGHT, each from 1 to {}, not '{}'", name, most, text));
            }
            take({width, height});
        });
    }

    CLI::Option* word(const char* name, const char* help) {
        return value(name, "", help, [&paths = arguments_.paths](const std::string& text) { paths.push_back(text); });
    }

    void scene(const char* help = "The scene's file", bool several = false) {
        CLI::Option* paths = word("SCENE", help);
        if (several) paths->expected(1, -1)->allow_extra_args();
        value("-e,--equation", "FORMULA", "A formula in x, y and z, in place of a scene; repeat it for more surfaces",
              [&arguments = arguments_](const std::string& text) {
                  if (arguments.formula) return arguments.overrides.more_surfaces.push_back(text);
                  arguments.formula = text;
              });
        list("--set", "NAME=VALUE", "Set a parameter, or a chart such as w=1-x-y-z; may be repeated",
             arguments_.settings);
        Overrides& overrides = arguments_.overrides;
        value("--radius", "R", "The clip region's radius (default: the scene's, or framed)",
              [&overrides](const std::string& text) { overrides.radius = to_radius(text); });
        vector("--center", "The clip region's centre", overrides.center);
        vector("--view", "The direction from the target to the camera", overrides.view);
        list("--with", "KEY=VALUE", "Set any key of a scene file; may be repeated", overrides.keys);
        app_.add_flag_callback(
            "--flat", [&overrides] { overrides.keys.emplace_back("flat=true"); },
            "Draw each equation as a curve in the plane z = 0, with axes");
    }

    void vector(const char* name, const char* help, std::optional<Vec3>& target) {
        value(name, "X,Y,Z", help, [name, &target](const std::string& text) { target = to_vector(name, text); });
    }

    void size(const char* help) {
        shape("--size", help, max_picture_side, [&size = arguments_.size](Size given) { size = given; });
    }

    void backend() {
        value("--backend", "auto|cuda|cpu", "auto falls back to the CPU; cuda fails instead (default: auto)",
              [&choice = arguments_.backend](const std::string& text) {
                  if (text != "auto" && text != "cuda" && text != "cpu") {
                      throw InputError("--backend takes auto, cuda or cpu, not '" + text + "'");
                  }
                  choice = text == "auto"   ? BackendChoice::automatic
                           : text == "cuda" ? BackendChoice::cuda
                                            : BackendChoice::cpu;
              });
        Tuning& tuning = arguments_.tuning;
        shape("--block", "Threads of a CUDA block (default: tuned or automatic)", 1024, [&tuning](Size block) {
            tuning.block_width = block.width;
            tuning.block_height = block.height;
        });
        number("--tile", "Pixels a side of a tile: 8, 16, 32 or 64", tuning.tile_size, tile_sizes.front(),
               tile_sizes.back());
        number("--working-degree", "Degree of the cells' tensors", tuning.working_degree, 1, max_working_degree);
    }

    void singular_points() {
        const auto at_least = [&shown = arguments_.overrides.singular_points](Scene::SingularPoints wanted) {
            return [&shown, wanted] { shown = std::max(shown, wanted); };
        };
        app_.add_flag_callback("--mark-singular", at_least(Scene::SingularPoints::marked),
                               "Put a dot on each singular point");
        app_.add_flag_callback("--label-singular", at_least(Scene::SingularPoints::labelled),
                               "The same, with its type beside it");
    }

    void picture() {
        size("Pixels (default: the scene's own, or 1024x1024)");
        number("--samples", "Rays a pixel", arguments_.samples, 1, max_samples);
        flag("--transparent", "Leave the background out", arguments_.transparent);
        singular_points();
        flag("--show-work", "Colour each pixel by the precision that it took", arguments_.show_work);
        backend();
    }

    void json() { flag("--json", "Print JSON", arguments_.json); }

private:
    CLI::App& app_;
    Arguments& arguments_;
};

void declare_render(Options render, Arguments& arguments) {
    render.scene();
    render.path("-o,--output", "OUT.png", "The picture: a .png, .jpg or .ppm, or - for standard output",
                arguments.files.picture);
    render.path("--depth", "D.npy", "Each pixel's distance along its ray", arguments.files.depth);
    render.path("--normals", "N.npy", "Each pixel's unit normal", arguments.files.normals);
    render.picture();
}

void declare_check(Options check) {
    check.scene();
    check.json();
}

void declare_bench(Options bench, Arguments& arguments) {
    bench.scene("The scenes' files", true);
    bench.size("Pixels (default: 1920x1080)");
    bench.flag("--seen", "Time the first pass with all its lighting, over a full turn", arguments.seen);
    bench.flag("--stages", "Also time each stage, and count cells, doubtful pixels and memory", arguments.stages);
    bench.flag("--tune", "Sweep block and tile shapes, and remember the best block for this GPU", arguments.tune);
    bench.json();
    bench.backend();
}

void declare_convert(Options convert) {
    convert.scene();
    convert.word("OUT", "The .toml file to write, or - for standard output");
}

void declare_animate(Options animate, Arguments& arguments) {
    animate.scene();
    animate.path("-o,--output", "OUT", "A .mp4 or .gif, a .png to be numbered, or a folder", arguments.files.picture);
    animate.flag("--turntable", "Turn once round; the default without --sweep", arguments.animation.turntable);
    animate.list("--sweep", "NAME=FROM:TO", "Move a parameter; may be repeated", arguments.sweeps);
    animate.number("--frames", "Length", arguments.animation.frames, 1, max_frames);
    animate.number("--fps", "Frames a second", arguments.animation.frames_per_second, 1, max_frames_per_second);
    animate.picture();
}

void declare_singularities(Options singularities, Arguments& arguments) {
    singularities.scene();
    singularities.number("--budget", "Seconds to search at most", arguments.budget_seconds, 0.001, 86400.0);
    singularities.flag("--everywhere", "Search all of real projective space, not the clip region",
                       arguments.everywhere);
    singularities.json();
}

void declare_mesh(Options mesh, Arguments& arguments) {
    MeshOptions& options = arguments.mesh;
    // Their ranges depend on each other, and are checked where the mesh is made.
    const auto measure = [&](const char* name, const char* form, const std::string& help, auto& target) {
        return mesh.value(name, form, help, [name, &target](const std::string& text) {
            const std::optional<double> number = to_number<double>(text);
            if (!number) throw InputError(fmt::format("{} takes a number, not '{}'", name, text));
            target = *number;
        });
    };
    mesh.scene();
    mesh.path("-o,--output", "OUT", "A .obj, .ply or .glb; with --wall or --solid also a .stl or .3mf",
              arguments.mesh_path);
    measure("--tolerance", "T",
            fmt::format("How far triangles may stray, in clip radii (default: {})", options.tolerance),
            options.tolerance);
    measure("--wall", "MM", "Thicken the sheet into a wall", options.wall);
    CLI::Option* solid = mesh.value(
        "--solid", "positive|negative", "Fill the side where f has this sign", [&options](const std::string& text) {
            if (text != "positive" && text != "negative")
                throw InputError("--solid takes positive or negative, not '" + text + "'");
            options.solid = text == "positive" ? MeshOptions::Side::positive : MeshOptions::Side::negative;
        });
    measure("--strut", "MM", fmt::format("The solid's thinnest neck (default: {})", options.strut), options.strut)
        ->needs(solid);
    measure("--size-mm", "N", fmt::format("The longest side of a wall or solid (default: {})", options.size),
            options.size)
        ->each([&arguments](const std::string&) { arguments.has_mesh_size = true; });
    mesh.flag("--fill", "Fill sealed cavities", options.fill);
}

void declare(Options top, Arguments& arguments) {
    top.scene("The scene to open in the viewer");
    top.size("Pixels of the window");
    top.flag("--kiosk", "Fullscreen, no access to files, and a tour of the gallery when idle", arguments.kiosk);
    top.singular_points();
    top.backend();
    declare_render(top.command("render", "Write a picture; needs no display", render_command), arguments);
    declare_check(top.command("check", "Show what was understood", check_command));
    declare_bench(top.command("bench", "Time frames", bench_command), arguments);
    declare_convert(top.command("convert", "Write any scene as zeroset's TOML", convert_command));
    declare_animate(top.command("animate", "Write a turntable or a sweep", animate_command), arguments);
    declare_mesh(top.command("mesh", "Write a mesh, or a body for a 3D printer", mesh_command), arguments);
    declare_singularities(top.command("singularities", "List singular points and curves", singularities_command),
                          arguments);
}

void declare_surf(CLI::App& app, Arguments& arguments) {
    app.description("zeroset's stand-in for surf: runs scripts, and writes the pictures that they save.");
    app.set_version_flag("-V,--version", "surf (zeroset " ZEROSET_VERSION ")");
    arguments.command = surf_command;
    Options surf{app, arguments};
    surf.word("FILE", "The scripts, or - for standard input")->expected(1, -1)->allow_extra_args();
    surf.flag("-v,--verbose", "Name each picture that is written (default)", arguments.quiet, false);
    surf.flag("-q,--quiet,--silent", "Print only warnings and errors", arguments.quiet);
    surf.flag("--disable-auto-extension", "Write to the script's own names (default)", arguments.adds_endings, false);
    surf.flag("--enable-auto-extension", "Add the format's ending to each name", arguments.adds_endings);
    for (const char* name : {"-n,--no-gui", "-x,--exec", "--auto-resize", "--progress-dialog"}) surf.idle_flag(name);
}

void declare_surfer(CLI::App& app, Arguments& arguments) {
    app.description("zeroset's stand-in for SURFER: opens a scene in the viewer.");
    app.set_version_flag("-V,--version", "surfer (zeroset " ZEROSET_VERSION ")");
    Options surfer{app, arguments};
    surfer.word("FILE", "The scene");
    for (const char* name : {"-f", "-s", "-t"}) surfer.idle_flag(name);
}

void declare_zeroset(CLI::App& app, Arguments& arguments) {
    app.description("Draws algebraic surfaces. Without a command, it opens the viewer.");
    app.set_version_flag("--version", "zeroset " ZEROSET_VERSION);
    app.footer(footer)->require_subcommand(0, 1);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    declare({app, arguments}, arguments);
}

}  // namespace

std::optional<Arguments> parse_arguments(int count, const char* const* words) {
    Arguments arguments;
    arguments.command = view_command;
    const std::string name = count > 0 ? std::filesystem::path(words[0]).filename() : "";
    const bool stands_in = name == "surf" || name == "surfer";
    CLI::App app("", stands_in ? name : "zeroset");
    (name == "surf" ? declare_surf : name == "surfer" ? declare_surfer : declare_zeroset)(app, arguments);
    try {
        app.parse(count, words);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return {};
    } catch (const CLI::ParseError& error) {
        if (stands_in) throw InputError(fmt::format("{}\n{} --help lists the flags.", error.what(), name));
        throw InputError(
            fmt::format("{}\nzeroset --help lists the commands. A formula goes after -e, in quotes.", error.what()));
    }
    return arguments;
}

}  // namespace zeroset
