// The stand-in for surf, which alone writes the pictures that a script names.
#include "app/api/excerpt.hpp"
#include "app/api/script_pictures.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/drawing.hpp"
#include "app/cli/signals.hpp"
#include "app/cli/terminal.hpp"
#include "app/formats/load.hpp"

namespace zeroset {
namespace {

void run_script(const std::string& path, Renderer& renderer, const Tuning& tuning, const Arguments& arguments) {
    const SavedPictures saved = load_saved_pictures(path);
    for (const Warning& warning : saved.warnings) tell(warning.to_string());
    if (saved.pictures.empty()) tell("warning: the script saves no picture; zeroset " + path + " shows what it draws");
    // A name that is refused should show before any picture is written.
    for (const SavedPicture& picture : saved.pictures) destination_of(picture, arguments.adds_endings);

    for (const SavedPicture& picture : saved.pictures) {
        const OpenedScene opened = open_with_excerpts(picture.loaded);
        for (const Warning& warning : opened.warnings) tell(warning.to_string());
        const PictureFiles files = destination_of(picture, arguments.adds_endings);
        const Interruption interruption;
        const ExportReport report = export_picture(renderer, opened, files, picture_options(arguments, opened, tuning),
                                                   {.stop = interruption.token()});
        for (const std::string& warning : report.warnings()) tell("warning: " + warning);
        if (!arguments.quiet) tell("wrote " + files.picture);
    }
}

}  // namespace

void surf_command(const Arguments& arguments) {
    if (arguments.paths.empty()) throw InputError("give a script's file, or - for standard input");
    Renderer renderer(arguments.backend);
    const Tuning tuning = arguments.quiet ? Tuning{} : announce_backend(renderer, arguments);
    for (const std::string& path : arguments.paths) run_script(path, renderer, tuning, arguments);
}

}  // namespace zeroset
