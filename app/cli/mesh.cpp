#include "app/api/mesh.hpp"

#include <fmt/format.h>

#include "app/base/paths.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/signals.hpp"
#include "app/cli/source.hpp"
#include "app/cli/terminal.hpp"

namespace zeroset {

void mesh_command(const Arguments& arguments) {
    const Source source = only_source(arguments);
    const std::string& path = arguments.mesh_path;
    if (path.empty()) throw InputError("mesh needs a file to write: -o OUT.obj, .ply, .glb, .stl or .3mf");
    if (arguments.has_mesh_size && !arguments.mesh.is_body()) {
        throw InputError("--size-mm needs --wall or --solid, as a sheet is in the scene's coordinates");
    }
    if (!source.is_formula && same_file(path, source.text))
        throw InputError("writing " + path + " would destroy the scene");
    const OpenedScene opened = open_surface(source, open_options(arguments));
    const Interruption interruption;
    const MeshReport report =
        export_mesh(opened, path, arguments.mesh, ProgressBar("meshing").progress(interruption.token()));
    for (const std::string& warning : mesh_warnings(report, arguments.mesh)) tell("warning: " + warning);
    fmt::print("{}\n", mesh_summary(report, arguments.mesh));
}

}  // namespace zeroset
