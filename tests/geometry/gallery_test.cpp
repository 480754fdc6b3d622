#include <filesystem>
#include <set>

#include "app/api/open.hpp"
#include "tests/geometry/locus_fixture.hpp"

namespace zeroset {
namespace {

const std::string gallery = ZEROSET_SOURCE_DIR "/scenes/";

TEST(Gallery, EverySceneOpensWithoutWarningsAndIsDescribed) {
    std::set<std::string> titles;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(gallery)) {
        if (entry.path().extension() != ".toml") continue;
        SCOPED_TRACE(entry.path().string());
        const LoadedScene loaded = load_file(entry.path().string());
        const OpenedScene opened = open_scene(loaded);
        for (const Warning& warning : opened.warnings) ADD_FAILURE() << warning.to_string();
        EXPECT_TRUE(loaded.has_clip && loaded.has_camera);
        EXPECT_FALSE(opened.scene.title.empty());
        EXPECT_TRUE(titles.insert(opened.scene.title).second) << "the title is taken";
        EXPECT_GT(opened.scene.description.size(), 40U);
        EXPECT_LT(opened.scene.description.size(), 200U);
    }
    EXPECT_GE(titles.size(), 40U);
}

TEST(Gallery, SurfacesHaveTheSingularPointsThatTheirDescriptionsCount) {
    struct Count {
        const char* scene;
        long nodes;
        long others;
    };
    for (const Count& count : {Count{"records/03-cayley-cubic", 4, 0},
                               {"records/04-kummer-quartic", 16, 0},
                               {"records/05-togliatti-quintic", 31, 0},
                               {"records/06-barth-sextic", 50, 0},
                               {"records/07-labs-septic", 99, 0},
                               {"records/10-barth-decic", 300, 0},
                               {"records/quintic-with-15-cusps", 0, 15},
                               {"records/sextic-with-30-cusps", 0, 30},
                               {"families/chmutov", 144, 0},
                               {"families/beads", 5, 0},
                               {"figures/fresnel-wave", 4, 0},
                               {"figures/glass-kummer", 16, 0}}) {
        SCOPED_TRACE(count.scene);
        const SingularLocus locus = complete_locus(load_file(gallery + count.scene + ".toml").scene);
        EXPECT_EQ(node_count(locus), count.nodes);
        EXPECT_EQ(static_cast<long>(locus.points.size()), count.nodes + count.others);
    }
}

}  // namespace
}  // namespace zeroset
