#include "app/geometry/subdivision.hpp"

#include <thread>

#include "tests/geometry/locus_fixture.hpp"

namespace zeroset::geometry {
namespace {

// Keeps the boxes of one level on which f may vanish, as a mesher would.
struct Cover final : BoxJudge {
    explicit Cover(int last) : last_level(last) {}

    bool wants(const Patch& /*patch*/) override { return true; }
    bool settles(Patch& patch) override {
        if (std::abs(patch.series[0]) > patch.variation + patch.value_error) return true;
        if (patch.level == last_level) patches.push_back(patch);
        return patch.level == last_level;
    }

    int last_level;
    std::vector<Patch> patches;
};

// In the subdivision's coordinates, a sphere of radius 1/2.
class SubdividedSphere : public testing::Test {
protected:
    const Scene scene = scene_of("x^2 + y^2 + z^2 - 1");
    const Model model = build_model(scene);
    const Region region{scene, model.inequalities};
    const Deadline deadline{std::chrono::steady_clock::now() + std::chrono::minutes{5}, {}};
    const PreciseSurface surface{model.surfaces[0].odd.expanded, {model.surfaces[0], 0}, region, deadline};

    std::vector<Patch> cover(int level) const {
        Cover judge{level};
        Subdivision{surface, region, deadline}.walk(Box{}, judge);
        return judge.patches;
    }
};

TEST_F(SubdividedSphere, TheBoxesThatAreLeftHugTheSurfaceAndCoverIt) {
    const std::vector<Patch> patches = cover(15);
    for (const Patch& patch : patches) EXPECT_NEAR(glm::length(patch.box.center), 0.5, 0.07);
    for (int i = 0; i < 100; ++i) {
        const Vec3 point = 0.5 * glm::normalize(Vec3{std::sin(i), std::cos(2.3 * i), std::sin(3.7 * i)});
        EXPECT_TRUE(std::any_of(patches.begin(), patches.end(), [&](const Patch& patch) {
            return glm::all(glm::lessThanEqual(glm::abs(point - patch.box.center), patch.box.half));
        }));
    }
}

TEST_F(SubdividedSphere, ThreadsCanGoOnFromPatchesThatWerePutAside) {
    std::vector<Patch> starts = cover(2);
    std::vector<Cover> judges(starts.size(), Cover{12});
    std::vector<std::jthread> threads;
    threads.reserve(starts.size());
    for (std::size_t i = 0; i < starts.size(); ++i) {
        threads.emplace_back([&, i] { Subdivision{surface, region, deadline}.walk(starts[i], judges[i]); });
    }
    threads.clear();
    std::vector<Series> in_parts, at_once;
    for (const Cover& judge : judges) {
        for (const Patch& patch : judge.patches) in_parts.push_back(patch.series);
    }
    for (const Patch& patch : cover(12)) at_once.push_back(patch.series);
    EXPECT_GT(at_once.size(), 100U);
    EXPECT_EQ(in_parts, at_once);
}

}  // namespace
}  // namespace zeroset::geometry
