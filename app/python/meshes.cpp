#include "app/api/mesh.hpp"
#include "app/python/bindings.hpp"

namespace zeroset::python {
namespace {

struct MadeMesh : MeshResult {
    MeshOptions options;
};

template <class Number, class Read>
nb::object vertex_array(const Mesh& mesh, const Read& read) {
    std::vector<std::array<Number, 3>> rows;
    rows.reserve(mesh.vertices.size());
    for (const Mesh::Vertex& vertex : mesh.vertices) {
        const glm::vec<3, Number> value(read(vertex));
        rows.push_back({value.x, value.y, value.z});
    }
    return array_of<Number>(std::move(rows), {mesh.vertices.size(), 3});
}

nb::dict fields_of(const MadeMesh& made) {
    const Mesh& mesh = made.mesh;
    const MeshReport& report = made.report;
    nb::dict fields;
    fields["vertices"] = vertex_array<double>(mesh, std::mem_fn(&Mesh::Vertex::position));
    fields["normals"] = vertex_array<float>(mesh, std::mem_fn(&Mesh::Vertex::normal));
    fields["colors"] =
        vertex_array<float>(mesh, [&](const Mesh::Vertex& vertex) { return mesh.palette[vertex.color]; });
    fields["faces"] = array_of<int>(mesh.faces, {mesh.faces.size(), 3});
    fields["lines"] = array_of<int>(mesh.lines, {mesh.lines.size(), 2});
    fields["points"] = array_of<int>(mesh.points, {mesh.points.size()});
    fields["summary"] = mesh_summary(report, made.options);
    if (made.options.is_body()) {
        fields["volume"] = report.volume;
        fields["bodies"] = report.bodies;
        fields["cavities"] = report.cavities;
    } else {
        fields["pieces"] = report.pieces;
        fields["rims"] = report.rims;
        fields["euler_number"] = report.euler_number;
    }
    return fields;
}

}  // namespace

void bind_meshes(nb::module_& module) {
    nb::enum_<MeshOptions::Side>(module, "Side")
        .value("positive", MeshOptions::Side::positive)
        .value("negative", MeshOptions::Side::negative);
    nb::class_<MeshOptions>(module, "MeshOptions")
        .def(nb::init<>())
        .def_rw("tolerance", &MeshOptions::tolerance)
        .def_rw("wall", &MeshOptions::wall)
        .def_rw("solid", &MeshOptions::solid)
        .def_rw("strut", &MeshOptions::strut)
        .def_rw("size_mm", &MeshOptions::size)
        .def_rw("fill", &MeshOptions::fill);
    nb::class_<MadeMesh>(module, "Mesh")
        .def("fields", fields_of)
        .def("warnings",
             [](const MadeMesh& made) { return messages_of(mesh_warnings(made.report, made.options, "fill=True")); })
        .def("save", [](const MadeMesh& made, const nb::bytes& path, const Stop& stop) {
            without_gil(
                [&, name = path_of(path)] { save_mesh(made.mesh, made.options, name, {.stop = stop.get_token()}); });
        });
    module.def("make_mesh", [](EditedScene& scene, const MeshOptions& options, const Stop& stop) {
        return study_without_gil(scene, [&](const Study& study) {
            return MadeMesh{make_mesh(study, options, {.stop = stop.get_token()}), options};
        });
    });
}

}  // namespace zeroset::python
