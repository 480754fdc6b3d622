#include "app/api/study.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <future>
#include <random>

#include "app/api/animation.hpp"
#include "app/api/framing.hpp"
#include "app/api/staleness.hpp"
#include "app/base/cancelled.hpp"

namespace zeroset::test {
namespace {

using namespace std::chrono_literals;

// A cone with its apex at (a, 0, 0).
Scene cone() {
    Scene scene;
    scene.parameters = {{.name = "a", .value = 0.5}};
    scene.definitions["u"] = {"x - a"};
    scene.surfaces = {{.equation = {"u^2 + y^2 - z^2"}}};
    scene.curves = {{.equation = {"z - 1"}}};
    return scene;
}

// Where a study's results lie. Holds a copy, so that no address can be used again.
struct Results {
    explicit Results(const Study& study)
        : model(&study.model()),
          geometry(study.geometry().get()),
          locus(&study.locus()),
          bare_parts(&study.locus({.bare_only = true})),
          keeper(study) {}

    std::string changed_in(const Study& study) const {
        const Results now(study);
        EXPECT_EQ(now.locus == locus, now.bare_parts == bare_parts);
        return std::string(now.model != model ? "M" : "") + (now.geometry != geometry ? "G" : "") +
               (now.locus != locus ? "L" : "");
    }

    const Model* model;
    const Geometry* geometry;
    const SingularLocus* locus;
    const SingularLocus* bare_parts;
    Study keeper;
};

struct Edit {
    const char* name;
    const char* stale;  // Of Model, Geometry and Locus.
    std::function<void(Scene&)> apply;
};

const std::vector<Edit> edits{
    {"title", "", [](Scene& s) { s.title += "!"; }},
    {"camera", "", [](Scene& s) { s.camera.position.x += 1; }},
    {"lighting", "", [](Scene& s) { s.lighting.shadows = !s.lighting.shadows; }},
    {"opacity", "", [](Scene& s) { s.surfaces[0].opacity /= 2; }},
    {"curve's width", "", [](Scene& s) { s.curves[0].width += 1; }},
    {"slider's range", "", [](Scene& s) { s.parameters[0].max = 100; }},
    {"clip shape", "L", [](Scene& s) { s.clip.shape = Clip::Shape::box; }},
    {"cut", "L", [](Scene& s) { s.clip.cut = CuttingPlane{.offset = 0.3}; }},
    {"clip radius", "GL", [](Scene& s) { s.clip.radius *= 0.75; }},
    {"clip centre", "GL", [](Scene& s) { s.clip.center.y += 0.25; }},
    {"transform", "GL", [](Scene& s) { s.transform.offset.z += 0.125; }},
    {"parameter", "MGL", [](Scene& s) { s.parameters[0].value -= 0.125; }},
    {"definition", "MGL", [](Scene& s) { s.definitions["u"].text += " + 1/16"; }},
    {"equation", "MGL", [](Scene& s) { s.surfaces[0].equation.text += " + y^2"; }},
    {"curve", "MGL", [](Scene& s) { s.curves[0].equation.text += " + x"; }},
    {"inequality", "MGL", [](Scene& s) { s.clip.inequalities.push_back({"1 - y"}); }},
    {"hidden curve", "MGL", [](Scene& s) { s.curves[0].hidden = !s.curves[0].hidden; }},
    {"surface's inequality", "MGL", [](Scene& s) { s.surfaces[0].inequalities.push_back({"1 - x"}); }},
    {"surface", "MGL", [](Scene& s) { s.surfaces.push_back({.equation = {"z - 1"}}); }},
};

TEST(Study, AnEditRenewsWhatFollowsFromItAndNothingElse) {
    const Study original = cone();
    const Results before(original);
    for (const Edit& edit : edits) {
        Study copy = original;
        edit.apply(copy.scene);
        EXPECT_EQ(before.changed_in(copy), edit.stale) << edit.name;
        EXPECT_EQ(before.changed_in(original), "") << edit.name;
    }
}

TEST(Study, AfterAnyEditsAgreesWithANewOne) {
    std::mt19937 random(1);
    const auto points = [](const Study& study) {
        std::vector<Vec3> positions;
        for (const SingularPoint& point : study.locus().points) positions.push_back(point.position);
        return positions;
    };
    const auto hit = [](const Study& study) { return pick(study.scene, *study.geometry(), {10, 10}, 5, 3); };
    int with_points = 0;
    int with_hits = 0;
    for (int run = 0; run < 8; ++run) {
        Study study = cone();
        for (int step = 0; step < 8; ++step) {
            edits[random() % edits.size()].apply(study.scene);
            const Study fresh = study.scene;
            // Only some results are asked for, so that each falls behind by a different number of edits.
            if (random() % 2 == 0) {
                EXPECT_EQ(points(study), points(fresh));
                with_points += !points(fresh).empty();
            }
            if (random() % 2 == 0) {
                EXPECT_EQ(hit(study), hit(fresh));
                with_hits += hit(fresh).has_value();
            }
        }
    }
    EXPECT_GT(with_points, 10);
    EXPECT_GT(with_hits, 10);
}

TEST(Study, AHiddenSurfaceIsCheckedButNeitherDrawnNorFramedNorSearched) {
    Study alone;
    alone.scene.surfaces.push_back({.equation = {"(x - 40)^2 + y^2 + z^2 - 1"}});
    Study both = cone();
    both.scene.surfaces.push_back(alone.scene.surfaces[0]);
    const auto hit = [&both] { return pick(both.scene, *both.geometry(), {10, 10}, 5, 3); };
    EXPECT_TRUE(hit());
    EXPECT_EQ(both.locus().points.size(), 1U);

    both.scene.surfaces[0].hidden = true;
    EXPECT_FALSE(hit());
    EXPECT_TRUE(both.locus().points.empty());
    EXPECT_NO_THROW(require_nonconstant(both.scene, both.model()));
    ASSERT_TRUE(frame_scene(both) && frame_scene(alone));
    EXPECT_EQ(both.scene.clip, alone.scene.clip);

    both.scene.surfaces[0].equation.text = "x +";
    EXPECT_THROW(both.model(), SceneFormulaError);
}

TEST(Study, KeepsItsResultsThroughAMistakeOrACancel) {
    Study study = cone();
    const Results before(study);
    study.scene.definitions["u"].text = "x +";
    EXPECT_THROW(study.geometry(), SceneFormulaError);
    EXPECT_THROW(study.locus(), SceneFormulaError);

    const std::stop_source stop;
    stop.request_stop();
    study.scene = cone();
    study.scene.clip.radius = 3;
    EXPECT_THROW(study.geometry(stop.get_token()), Cancelled);
    EXPECT_THROW(study.locus({.stop = stop.get_token()}), Cancelled);
    EXPECT_EQ(Study(study).locus().points.size(), 1U);

    study.scene = cone();
    EXPECT_EQ(before.changed_in(study), "");
}

TEST(Study, SearchesAgainOnlyIfMoreTimeCouldHelp) {
    const Study study = cone();
    const SingularLocus& hurried = study.locus({.budget = 0s});
    ASSERT_FALSE(hurried.complete);
    EXPECT_EQ(&study.locus({.budget = 0s}), &hurried);
    const SingularLocus& whole = study.locus({.budget = 1min});
    EXPECT_TRUE(whole.complete);
    EXPECT_EQ(&study.locus({.budget = 0s}), &whole);
    EXPECT_EQ(&study.locus({.budget = 2min}), &whole);
}

TEST(Study, TheBarePartsDoNotPassForTheWholeLocus) {
    const Study study = cone();
    const SingularLocus& bare = study.locus({.bare_only = true});
    EXPECT_NE(&study.locus(), &bare);
    EXPECT_EQ(study.locus().points.size(), 1U);
}

TEST(Study, CopiesWorkOnThreadsOfTheirOwn) {
    const Study original = cone();
    const Results before(original);
    std::vector<std::future<Study>> jobs;
    jobs.reserve(4);
    for (int i = 0; i < 4; ++i) {
        jobs.push_back(std::async(std::launch::async, [copy = original, i]() mutable {
            copy.scene.transform.offset.x = i / 4.0;
            copy.locus();
            return copy;
        }));
    }
    for (int i = 0; i < 4; ++i) {
        const Study done = jobs[i].get();
        EXPECT_EQ(&done.model(), before.model);
        EXPECT_NEAR(done.locus().points.at(0).position.x, 0.5 - i / 4.0, 1e-9);
    }
    EXPECT_EQ(before.changed_in(original), "");
}

TEST(Study, FramingAnAnimationHoldsBothEndsAndKeepsTheModel) {
    Study study = cone();
    study.scene.surfaces[0].equation = {"u^2 + y^2 + z^2 - 1"};
    const Results before(study);
    frame_animation(study, {.sweeps = {{"a", 0, 10}}});
    EXPECT_NEAR(study.scene.clip.center.x, 5, 0.1);
    EXPECT_NEAR(study.scene.clip.radius, 6.15, 0.15);
    EXPECT_EQ(before.changed_in(study), "GL");
}

TEST(Staleness, ALiveViewKeepsItsGeometryWhileTheClipRegionStaysNear) {
    const auto similar_with = [](const Vec3& center, double radius) {
        Scene moved = cone();
        moved.clip = {.center = center, .radius = radius};
        EXPECT_EQ(similar_geometry(cone(), moved), similar_geometry(moved, cone()));
        return similar_geometry(cone(), moved);
    };
    EXPECT_TRUE(similar_with({0.9, 0, 0}, 3.9));
    EXPECT_FALSE(similar_with({1.1, 0, 0}, 2));
    EXPECT_FALSE(similar_with({0, 0, 0}, 4.1));
    EXPECT_FALSE(similar_with({0, 0, 0}, 0.9));
    Scene other = cone();
    other.parameters[0].value = 0;
    EXPECT_FALSE(similar_geometry(cone(), other));
}

}  // namespace
}  // namespace zeroset::test
