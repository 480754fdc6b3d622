#include <filesystem>

#include "app/api/open.hpp"
#include "app/formats/load.hpp"
#include "tests/mesh/support.hpp"

namespace zeroset::test {
namespace {

std::vector<std::string> gallery_scenes() {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(ZEROSET_SOURCE_DIR "/scenes")) {
        if (entry.path().extension() == ".toml") paths.push_back(entry.path().string());
    }
    std::ranges::sort(paths);
    return paths;
}

class GalleryMesh : public testing::TestWithParam<std::string> {};

TEST_P(GalleryMesh, GivesASheetAndAClosedWall) {
    const OpenedScene opened = open_scene(load_file(GetParam()));
    const MeshResult sheet = make_mesh(opened, {.tolerance = 2e-3});
    const Topology topology = topology_of(sheet.mesh);
    EXPECT_GT(topology.pieces, 0);
    EXPECT_EQ(topology.degenerate_faces, 0);
    EXPECT_THAT(mesh_warnings(sheet.report, {}), IsEmpty());

    // Thick, since the cost falls with its square.
    const MeshResult wall = make_mesh(opened, {.tolerance = 2e-3, .wall = 6});
    EXPECT_TRUE(topology_of(rounded_to_float(wall.mesh)).is_closed_manifold());
    EXPECT_GT(volume_of(wall.mesh), 0);
}

std::string name_of(const testing::TestParamInfo<std::string>& scene) {
    std::string name = std::filesystem::path{scene.param}.stem().string();
    std::ranges::replace(name, '-', '_');
    return name;
}

INSTANTIATE_TEST_SUITE_P(Scenes, GalleryMesh, testing::ValuesIn(gallery_scenes()), name_of);

}  // namespace
}  // namespace zeroset::test
