#include "app/api/mesh.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/formats/mesh/writers.hpp"

namespace zeroset {
namespace {

void check(const MeshOptions& options) {
    if (!(options.tolerance >= least_mesh_tolerance && options.tolerance <= most_mesh_tolerance)) {
        throw InputError(fmt::format("the tolerance is in clip radii, from {:g} to {:g}, and cannot be {:g}",
                                     least_mesh_tolerance, most_mesh_tolerance, options.tolerance));
    }
    if (options.wall && options.solid) throw InputError("a mesh has --wall or --solid, not both");
    if (options.fill && !options.is_body())
        throw InputError("--fill needs --wall or --solid, as a sheet has no cavities");
    if (!options.is_body()) return;
    if (!(options.size >= least_body_size && options.size <= most_body_size)) {
        throw InputError(fmt::format("the size is from {:g} to {:.0f} mm, and cannot be {:g} mm", least_body_size,
                                     most_body_size, options.size));
    }
    const double thickness = options.wall.value_or(options.strut);
    if (!(thickness > 0 && thickness <= options.size / 2)) {
        throw InputError(fmt::format("a {} is above 0 and at most half the size of {:g} mm, and cannot be {:g} mm",
                                     options.wall ? "wall" : "strut", options.size, thickness));
    }
}

const MeshFormat& format_for(const std::string& path, const MeshOptions& options) {
    const MeshFormat& format = mesh_format_of(path);
    if (format.for_printers && !options.is_body()) {
        throw InputError(fmt::format(
            "a sheet has no thickness and cannot be printed, so {} needs --wall MM or --solid positive|negative; "
            "OBJ, PLY and GLB hold the sheet itself",
            format.name));
    }
    return format;
}

std::string counted(long count, const char* one, const char* many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string places(const std::vector<MeshReport::Spot>& spots) {
    constexpr std::size_t most_named = 4;
    std::string text;
    for (std::size_t i = 0; i < std::min(spots.size(), most_named); ++i) {
        // As many digits as the radius makes useful.
        const double unit = std::pow(10.0, std::floor(std::log10(spots[i].radius)) - 1);
        const Vec3 center = glm::round(spots[i].center / unit) * unit + 0.0;
        text += fmt::format("{}within {:.2g} of ({:.12g}, {:.12g}, {:.12g})", i > 0 ? ", " : "", spots[i].radius,
                            center.x, center.y, center.z);
    }
    if (spots.size() > most_named)
        text += ", and in " + counted(std::ssize(spots) - most_named, "smaller place", "smaller places");
    return text;
}

}  // namespace

MeshResult make_mesh(const Study& study, const MeshOptions& options, const Progress& progress) {
    check(options);
    return mesh_scene(study.scene, study.model(progress.stop), options, progress);
}

void save_mesh(const Mesh& mesh, const MeshOptions& options, const std::string& path, const Progress& progress) {
    const MeshFormat& format = format_for(path, options);
    AtomicFile file{path};
    format.write(file, mesh, progress);
    progress.reach(1);
    file.commit();
}

MeshReport export_mesh(const Study& study, const std::string& path, const MeshOptions& options,
                       const Progress& progress) {
    const MeshFormat& format = format_for(path, options);
    check(options);
    AtomicFile file{path};    // First, so that a bad path costs no wait.
    constexpr int steps = 8;  // The last one is writing.
    const Progress meshing{[&](double fraction) { progress.reach(fraction * (steps - 1) / steps); }, progress.stop};
    const MeshResult result = make_mesh(study, options, meshing);
    format.write(file, result.mesh, progress.step(steps - 1, steps));
    progress.reach(1);
    file.commit();
    return result.report;
}

std::string mesh_summary(const MeshReport& report, const MeshOptions& options) {
    std::string text = counted(report.triangles, "triangle", "triangles");
    if (options.is_body()) {
        return fmt::format("{}; size {:.4g} x {:.4g} x {:.4g} mm, volume {:.{}f} mm³, {}, {}{}", text, report.size.x,
                           report.size.y, report.size.z, report.volume, report.volume < 100 ? 3 : 0,
                           counted(report.bodies, "body", "separate bodies"),
                           counted(report.cavities, "sealed cavity", "sealed cavities"),
                           options.fill && report.cavities > 0 ? " filled" : "");
    }
    text += fmt::format("; {}, {}, Euler number {}", counted(report.pieces, "piece", "pieces"),
                        counted(report.rims, "rim", "rims"), report.euler_number);
    if (report.bare_curves > 0) text += "; " + counted(report.bare_curves, "bare curve", "bare curves");
    if (report.bare_points > 0) text += "; " + counted(report.bare_points, "bare point", "bare points");
    return text;
}

std::vector<std::string> mesh_warnings(const MeshReport& report, const MeshOptions& options,
                                       const std::string& fill_name) {
    std::vector<std::string> warnings;
    if (!report.locus_is_complete) {
        warnings.emplace_back(
            "the search for singular points did not finish, so sheets may be parted where they meet; a smaller clip "
            "region may help");
    }
    if (!report.curves_are_complete)
        warnings.emplace_back("a curve could not be traced everywhere, so parts may be missing");
    if (!report.unsettled.empty()) warnings.push_back("the topology could not be settled " + places(report.unsettled));
    if (!report.strays.empty() && !options.is_body()) {
        warnings.push_back("some triangles are flipped or beyond the tolerance " + places(report.strays));
    }
    if (report.bodies > 1) warnings.push_back(fmt::format("the print has {} separate bodies", report.bodies));
    if (report.cavities > 0 && !options.fill) {
        warnings.push_back(counted(report.cavities, "sealed cavity", "sealed cavities") +
                           " would trap resin, powder or supports; " + fill_name + " leaves none");
    }
    return warnings;
}

}  // namespace zeroset
