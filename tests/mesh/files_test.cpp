#include <nlohmann/json.hpp>

#include <cstring>

#include "app/base/cancelled.hpp"
#include "app/base/child_process.hpp"
#include "app/formats/mesh/writers.hpp"
#include "tests/mesh/support.hpp"
#include "tests/support/files.hpp"

namespace zeroset::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;

template <class Value>
Value value_at(const std::string& bytes, std::size_t offset) {
    Value value{};
    EXPECT_LE(offset + sizeof value, bytes.size());
    if (offset + sizeof value <= bytes.size()) std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

class MeshFiles : public testing::Test {
protected:
    // A red triangle, a green line and a green point.
    std::string written(const std::string& name) const {
        Mesh mesh{
            .palette = {{1, 0, 0}, {0, 1, 0}}, .vertices = {}, .faces = {{0, 1, 2}}, .lines = {{2, 3}}, .points = {4}};
        for (const Vec3& at : {Vec3{0}, Vec3{1.0 / 3, 0, 0}, Vec3{0, 2, 0}}) mesh.vertices.push_back({.position = at});
        for (const Vec3& at : {Vec3{0, 3, 0}, Vec3{0, 0, -4}}) mesh.vertices.push_back({.position = at, .color = 1});
        AtomicFile file{folder / name};
        mesh_format_of(name).write(file, mesh, {});
        file.commit();
        return read_file(folder / name);
    }

    // What a shell command prints, with the path of a file as $0.
    std::string output_of(const std::string& command, const std::string& name) const {
        ChildProcess{{"sh", "-c", command + " >\"$1\"", folder / name, folder / "output"}, {}}.finish();
        return read_file(folder / "output");
    }

    TemporaryFolder folder;
};

TEST_F(MeshFiles, ObjKeepsEveryDigitAndTheBareParts) {
    EXPECT_THAT(written("a.OBJ"), AllOf(HasSubstr("\nv 0.3333333333333333 0 0 1 0 0\n"), HasSubstr("\nv 0 3 0 0 1 0\n"),
                                        HasSubstr("\nvn 0 0 1\nf 1//1 2//2 3//3\nl 3 4\np 5\n")));
}

TEST_F(MeshFiles, PlyHoldsWhatItsHeaderSays) {
    const std::string bytes = written("a.ply");
    EXPECT_THAT(bytes,
                AllOf(HasSubstr("element vertex 5\n"), HasSubstr("element face 1\n"), HasSubstr("element edge 1\n")));
    constexpr std::size_t vertex = 3 * 8 + 3 * 4 + 3;
    const std::size_t data = bytes.find("end_header\n") + 11;
    EXPECT_EQ(bytes.size(), data + 5 * vertex + 13 + 8);
    EXPECT_EQ(value_at<double>(bytes, data + vertex), 1.0 / 3);
    EXPECT_EQ(value_at<std::uint8_t>(bytes, data + 36), 255);
    EXPECT_EQ(value_at<Mesh::Triangle>(bytes, data + 5 * vertex + 1), (Mesh::Triangle{0, 1, 2}));
}

TEST_F(MeshFiles, GlbHasAPrimitiveForFacesLinesAndPoints) {
    const std::string bytes = written("a.glb");
    EXPECT_THAT(bytes, StartsWith("glTF"));
    EXPECT_EQ(value_at<std::uint32_t>(bytes, 8), bytes.size());
    const auto json_size = value_at<std::uint32_t>(bytes, 12);
    const nlohmann::json json = nlohmann::json::parse(bytes.substr(20, json_size));
    const auto start_of = [&](const nlohmann::json& index) {
        const nlohmann::json& accessor = json["accessors"][index.get<int>()];
        return 28 + json_size + accessor.value("byteOffset", 0) +
               json["bufferViews"][accessor["bufferView"].get<int>()].value("byteOffset", 0);
    };
    const nlohmann::json& primitives = json["meshes"][0]["primitives"];
    ASSERT_EQ(primitives.size(), 3U);
    EXPECT_EQ(value_at<Mesh::Triangle>(bytes, start_of(primitives[0]["indices"])), (Mesh::Triangle{0, 1, 2}));
    EXPECT_EQ(value_at<int>(bytes, start_of(primitives[1]["indices"]) + 4), 3);
    EXPECT_EQ(value_at<int>(bytes, start_of(primitives[2]["indices"])), 4);
    EXPECT_EQ(value_at<float>(bytes, start_of(primitives[0]["attributes"]["NORMAL"]) + 8), 1);
    EXPECT_NEAR(value_at<float>(bytes, start_of(primitives[0]["attributes"]["COLOR_0"])), 1, 1e-6);
    EXPECT_EQ(json["accessors"][0]["min"][2], -4);
}

TEST_F(MeshFiles, ThreeMfIsAnArchiveInMillimetres) {
    if (!is_installed("unzip")) GTEST_SKIP() << "unzip is not installed";
    written("a.3mf");
    EXPECT_EQ(output_of("unzip -Z1 \"$0\"", "a.3mf"), "[Content_Types].xml\n_rels/.rels\n3D/3dmodel.model\n");
    EXPECT_THAT(output_of("unzip -p \"$0\" 3D/3dmodel.model", "a.3mf"),
                AllOf(HasSubstr("unit=\"millimeter\""), HasSubstr("#FF0000"), HasSubstr(R"(x="0" y="2" z="0")"),
                      HasSubstr(R"(v1="0" v2="1" v3="2")"), testing::EndsWith("</model>")));
}

TEST_F(MeshFiles, AdmeshFindsNothingToRepair) {
    if (!is_installed("admesh")) GTEST_SKIP() << "admesh is not installed";
    export_mesh(test_scene("speed/04-kummer"), folder / "a.stl", {.solid = MeshOptions::Side::negative, .strut = 4});
    const std::string said = output_of("admesh \"$0\"", "a.stl");
    EXPECT_THAT(said, ContainsRegex("Number of parts +: +1 "));
    for (const std::string count : {"Degenerate facets", "Edges fixed", "Facets removed", "Facets added",
                                    "Facets reversed", "Backwards edges", "Normals fixed"}) {
        EXPECT_THAT(said, ContainsRegex(count + " +: +0\n"));
    }
}

TEST_F(MeshFiles, ACancelledExportKeepsTheOldFile) {
    for (const MeshFormat& format : mesh_formats) {
        const std::string path = folder.write(std::string{"old"} + format.extension, "old");
        std::stop_source source;
        const auto stop_while_writing = [&](double fraction) {
            if (fraction > 0.9) source.request_stop();
        };
        EXPECT_THROW(export_mesh(scene_of(ball), path, {.tolerance = 0.01, .wall = 10},
                                 {stop_while_writing, source.get_token()}),
                     Cancelled);
        EXPECT_EQ(read_file(path), "old");
    }
    EXPECT_EQ(folder.names().size(), mesh_formats.size());
}

}  // namespace
}  // namespace zeroset::test
