// Binary glTF 2.0: one buffer of interleaved vertices and of indices, and a primitive for faces, lines and points.
#include <fmt/ranges.h>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

#include <limits>

#include "app/formats/mesh/output.hpp"
#include "app/formats/mesh/writers.hpp"

namespace zeroset {
namespace {

struct PackedVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 color;  // Linear.
};

// glTF's codes.
constexpr int float_type = 5126, unsigned_type = 5125;
constexpr int vertex_target = 34962, index_target = 34963;
constexpr int points_mode = 0, lines_mode = 1, triangles_mode = 4;

struct Frame {
    Vec3 origin;  // Of the positions. It is 0 unless float would lose the shape that far out.
    glm::vec3 low;
    glm::vec3 high;
};

Frame frame_of(const Mesh& mesh) {
    Vec3 low{std::numeric_limits<double>::infinity()}, high = -low;
    for (const Mesh::Vertex& vertex : mesh.vertices) {
        low = glm::min(low, vertex.position);
        high = glm::max(high, vertex.position);
    }
    const Vec3 center = (low + high) / 2.0;
    const Vec3 origin = glm::length(center) > 8 * glm::distance(low, high) ? center : Vec3{0};
    return {origin, low - origin, high - origin};
}

std::string json_list(const Vec3& v) { return fmt::format("[{},{},{}]", v.x, v.y, v.z); }

std::size_t index_bytes(const Mesh& mesh) {
    return sizeof(int) * (3 * mesh.faces.size() + 2 * mesh.lines.size() + mesh.points.size());
}

std::string json_of(const Mesh& mesh, const Frame& frame) {
    std::vector<std::string> accessors, primitives;
    for (const std::size_t offset :
         {offsetof(PackedVertex, position), offsetof(PackedVertex, normal), offsetof(PackedVertex, color)}) {
        const std::string range = fmt::format(R"(,"min":{},"max":{})", json_list(frame.low), json_list(frame.high));
        accessors.push_back(
            fmt::format(R"({{"bufferView":0,"byteOffset":{},"componentType":{},"count":{},"type":"VEC3"{}}})", offset,
                        float_type, mesh.vertices.size(), offset == 0 ? range : ""));
    }
    std::size_t offset = 0;
    for (const auto& [mode, count] :
         {std::pair{triangles_mode, 3 * mesh.faces.size()}, std::pair{lines_mode, 2 * mesh.lines.size()},
          std::pair{points_mode, mesh.points.size()}}) {
        if (count == 0) continue;
        primitives.push_back(
            fmt::format(R"({{"attributes":{{"POSITION":0,{}"COLOR_0":2}},"indices":{},"mode":{},"material":0}})",
                        mode == triangles_mode ? R"("NORMAL":1,)" : "", accessors.size(), mode));
        accessors.push_back(
            fmt::format(R"({{"bufferView":1,"byteOffset":{},"componentType":{},"count":{},"type":"SCALAR"}})", offset,
                        unsigned_type, count));
        offset += sizeof(int) * count;
    }
    const std::size_t vertex_bytes = sizeof(PackedVertex) * mesh.vertices.size();
    return fmt::format(
        R"({{"asset":{{"version":"2.0","generator":"zeroset"}},"scene":0,"scenes":[{{"nodes":[0]}}],)"
        R"("nodes":[{{"mesh":0,"translation":{0}}}],"meshes":[{{"primitives":[{1}]}}],"accessors":[{2}],)"
        R"("materials":[{{"doubleSided":true,"pbrMetallicRoughness":{{"metallicFactor":0,"roughnessFactor":0.4}}}}],)"
        R"("bufferViews":[{{"buffer":0,"byteLength":{3},"byteStride":{4},"target":{5}}},)"
        R"({{"buffer":0,"byteOffset":{3},"byteLength":{6},"target":{7}}}],"buffers":[{{"byteLength":{8}}}]}})",
        json_list(frame.origin), fmt::join(primitives, ","), fmt::join(accessors, ","), vertex_bytes,
        sizeof(PackedVertex), vertex_target, index_bytes(mesh), index_target, vertex_bytes + index_bytes(mesh));
}

}  // namespace

void write_glb(AtomicFile& file, const Mesh& mesh, const Progress& progress) {
    using Word = std::uint32_t;
    const Frame frame = frame_of(mesh);
    std::string json = json_of(mesh, frame);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::size_t data_bytes = sizeof(PackedVertex) * mesh.vertices.size() + index_bytes(mesh);
    constexpr std::size_t header_bytes = 12 + 8 + 8;

    mesh_files::Output out{[&](std::string_view bytes) { file.write(bytes); }, mesh.vertices.size() + mesh.faces.size(),
                           progress};
    out.text("glTF");
    out.binary(Word{2}, static_cast<Word>(header_bytes + json.size() + data_bytes), static_cast<Word>(json.size()));
    out.text("JSON" + json);
    out.binary(static_cast<Word>(data_bytes), "BIN");  // With its closing 0.
    std::vector<Color> linear = mesh.palette;
    for (Color& color : linear) color = glm::convertSRGBToLinear(color);
    for (const Mesh::Vertex& vertex : mesh.vertices) {
        out.binary(PackedVertex{vertex.position - frame.origin, vertex.normal, linear[vertex.color]});
        out.end_record();
    }
    for (const Mesh::Triangle& face : mesh.faces) {
        out.binary(face);
        out.end_record();
    }
    for (const std::array<int, 2>& line : mesh.lines) out.binary(line);
    for (const int point : mesh.points) out.binary(point);
    out.flush();
}

}  // namespace zeroset
