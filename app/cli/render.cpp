#include "app/api/open.hpp"
#include "app/base/paths.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/drawing.hpp"
#include "app/cli/signals.hpp"
#include "app/cli/source.hpp"
#include "app/cli/terminal.hpp"

namespace zeroset {
namespace {

PictureFiles checked_files(PictureFiles files, const Source& source) {
    if (files.picture.empty() && files.depth.empty() && files.normals.empty()) {
        throw InputError("render needs a file to write: -o OUT.png");
    }
    files.format = required_picture_format(files.picture);
    for (std::string* path : {&files.picture, &files.depth, &files.normals}) {
        if (*path == "-") *path = "/dev/stdout";
        // A picture may replace the one that it came from, since it carries the scene too.
        const bool keeps_scene = path == &files.picture && extension_of(*path) == ".png";
        if (!source.is_formula && !keeps_scene && same_file(*path, source.text)) {
            throw InputError("writing " + *path + " would destroy the scene");
        }
    }
    return files;
}

}  // namespace

void render_command(const Arguments& arguments) {
    const Source source = only_source(arguments);
    const PictureFiles files = checked_files(arguments.files, source);
    const OpenedScene opened = open_surface(source, open_options(arguments));
    Renderer renderer(arguments.backend);
    const PictureOptions options = picture_options(arguments, opened, announce_backend(renderer, arguments));
    const Interruption interruption;
    const ExportReport report =
        export_picture(renderer, opened, files, options, ProgressBar("rendering").progress(interruption.token()));
    tell_outcome(report, options);
}

}  // namespace zeroset
