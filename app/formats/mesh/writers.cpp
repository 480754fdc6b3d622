// The formats that are plain lists: OBJ, PLY and STL.
#include "app/formats/mesh/writers.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

#include "app/base/input_error.hpp"
#include "app/base/paths.hpp"
#include "app/base/text.hpp"
#include "app/formats/mesh/output.hpp"

namespace zeroset {

using mesh_files::Output;

const MeshFormat& mesh_format_of(const std::string& path) {
    for (const MeshFormat& format : mesh_formats) {
        if (extension_of(path) == format.extension) return format;
    }
    throw InputError("a mesh's name ends in .obj, .ply, .glb, .stl or .3mf, and " + in_quotes(path) + " does not");
}

void write_obj(AtomicFile& file, const Mesh& mesh, const Progress& progress) {
    Output out{[&](std::string_view bytes) { file.write(bytes); }, 2 * mesh.vertices.size() + mesh.faces.size(),
               progress};
    out.text("# Made by zeroset. Each vertex is followed by its colour in sRGB.\n");
    std::vector<std::string> colors;
    colors.reserve(mesh.palette.size());
    for (const Color& color : mesh.palette)
        colors.push_back(fmt::format("{:.4g} {:.4g} {:.4g}", color.r, color.g, color.b));
    for (const Mesh::Vertex& vertex : mesh.vertices) {
        out.text(FMT_COMPILE("v {} {} {} {}\n"), vertex.position.x, vertex.position.y, vertex.position.z,
                 colors[vertex.color]);
        out.end_record();
    }
    for (const Mesh::Vertex& vertex : mesh.vertices) {
        out.text(FMT_COMPILE("vn {} {} {}\n"), vertex.normal.x, vertex.normal.y, vertex.normal.z);
        out.end_record();
    }
    for (const Mesh::Triangle& face : mesh.faces) {
        // Where sheets meet, each keeps its own shading by borrowing the normal of a corner beside it.
        const auto is_regular = [&](int corner) { return !mesh.vertices[corner].singular; };
        const int regular = *std::find_if(face.begin(), face.end() - 1, is_regular);
        out.text("f");
        for (const int corner : face)
            out.text(FMT_COMPILE(" {}//{}"), corner + 1, (is_regular(corner) ? corner : regular) + 1);
        out.text("\n");
        out.end_record();
    }
    for (const auto& [from, to] : mesh.lines) out.text(FMT_COMPILE("l {} {}\n"), from + 1, to + 1);
    for (const int point : mesh.points) out.text(FMT_COMPILE("p {}\n"), point + 1);
    out.flush();
}

// A bare point is a vertex that nothing uses.
void write_ply(AtomicFile& file, const Mesh& mesh, const Progress& progress) {
    Output out{[&](std::string_view bytes) { file.write(bytes); }, mesh.vertices.size() + mesh.faces.size(), progress};
    out.text(
        fmt::format("ply\nformat binary_little_endian 1.0\ncomment Made by zeroset\n"
                    "element vertex {}\nproperty double x\nproperty double y\nproperty double z\n"
                    "property float nx\nproperty float ny\nproperty float nz\n"
                    "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                    "element face {}\nproperty list uchar int vertex_indices\n",
                    mesh.vertices.size(), mesh.faces.size()));
    if (!mesh.lines.empty()) {
        out.text(fmt::format("element edge {}\nproperty int vertex1\nproperty int vertex2\n", mesh.lines.size()));
    }
    out.text("end_header\n");
    for (const Mesh::Vertex& vertex : mesh.vertices) {
        out.binary(vertex.position, vertex.normal, mesh_files::bytes_of(mesh.palette[vertex.color]));
        out.end_record();
    }
    for (const Mesh::Triangle& face : mesh.faces) {
        out.binary(std::uint8_t{3}, face);
        out.end_record();
    }
    for (const std::array<int, 2>& line : mesh.lines) out.binary(line);
    out.flush();
}

void write_stl(AtomicFile& file, const Mesh& mesh, const Progress& progress) {
    Output out{[&](std::string_view bytes) { file.write(bytes); }, mesh.faces.size(), progress};
    out.binary(std::array<char, 80>{"Made by zeroset, in millimetres"});
    out.binary(static_cast<std::uint32_t>(mesh.faces.size()));
    for (const Mesh::Triangle& face : mesh.faces) {
        std::array<glm::vec3, 3> corners{};
        for (int i = 0; i < 3; ++i) corners[i] = mesh.vertices[face[i]].position;
        // Readers check the normal against the corners as they were rounded.
        const Vec3 normal = glm::cross(Vec3{corners[1] - corners[0]}, Vec3{corners[2] - corners[0]});
        out.binary(glm::vec3{normal == Vec3{0} ? normal : glm::normalize(normal)}, corners, std::uint16_t{0});
        out.end_record();
    }
    out.flush();
}

}  // namespace zeroset
