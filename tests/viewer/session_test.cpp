#include <glm/geometric.hpp>

#include "app/base/atomic_file.hpp"
#include "app/base/cancelled.hpp"
#include "app/viewer/core/drafts.hpp"
#include "tests/render/failing_backend.hpp"
#include "tests/viewer/session_fixture.hpp"

namespace zeroset::viewer {
namespace {

using testing::HasSubstr;

INSTANTIATE_TEST_SUITE_P(Viewer, SessionTest, testing::Values(BackendChoice::cpu, BackendChoice::automatic),
                         [](const auto& test) { return test.param == BackendChoice::cpu ? "cpu" : "cuda"; });

TEST_P(SessionTest, RefinesToThePictureThatARendererMakesAloneAndThenRests) {
    start_with("x^2 + y^2 + z^2 - 1");
    for (int i = 0; i < 30; ++i) {  // Interruptions must leave no trace.
        session->scene().camera = panned(session->scene().camera, situation.picture, {0.1, 0});
        session->update(situation);
    }
    settle();
    const View& view = session->view();
    std::vector<std::uint32_t> expected(canvas.shown.size());
    Renderer alone{GetParam()};
    const int count = session->painter.refinement().sample_count();
    for (int sample = 0; sample < count; ++sample) {
        alone.draw({view.scene, *view.geometry, view.size, {}, {}, sample, count}, {.pixels = expected.data()});
    }
    EXPECT_EQ(canvas.shown, expected);

    const int pictures = session->painter.pictures_shown();
    session->scene().title = "Only words";
    settle();
    EXPECT_EQ(session->painter.pictures_shown(), pictures);
}

TEST_P(SessionTest, GoesOnWithTheCpuWhenTheGpuIsLost) {
    using Failure = test::FailingBackend::Failure;
    const auto start_on = [this](std::unique_ptr<Renderer> drawing) {
        session.reset();
        canvas = {};
        renderer = std::move(drawing);
        start_with("x^2 + y^2 + z^2 - 1");
    };
    start_on(std::make_unique<Renderer>(BackendChoice::cpu));
    const auto expected = canvas.shown;
    for (const Failure failure : {Failure::sticky, Failure::out_of_memory}) {
        for (const int casts : {0, 1, 40}) {  // Before the first picture, and while it is refined.
            start_on(std::make_unique<Renderer>(std::make_unique<test::FailingBackend>(failure, casts), true));
            EXPECT_EQ(canvas.shown, expected);
            EXPECT_FALSE(session->painter.backend().cuda || session->nothing_in_view());
            ASSERT_THAT(canvas.gpu_failures, testing::ElementsAre(HasSubstr("CUDA failed")));
            EXPECT_THAT(notices(), testing::AllOf(HasSubstr(canvas.gpu_failures[0]), HasSubstr("the CPU draws")));
        }
    }

    start_on(std::make_unique<Renderer>(std::make_unique<test::FailingBackend>(Failure::sticky, 0), false));
    EXPECT_THAT(notices(), testing::AllOf(HasSubstr("CUDA failed"), testing::Not(HasSubstr("CPU"))));
    EXPECT_TRUE(canvas.gpu_failures.empty() && canvas.shown.empty());
}

TEST_P(SessionTest, AMistakeIsLocatedAndKeepsThePicture) {
    start_with("x^2 + y^2 + z^2 - 1");
    const auto good = canvas.shown;
    type("x^2 + ) y");
    EXPECT_EQ(session->editor.builder().mistakes().at(0).begin, 6U);
    EXPECT_EQ(canvas.shown, good);
    EXPECT_FALSE(session->editor.can_save());
    type("x^2 + y");
    EXPECT_FALSE(session->editor.builder().mistake());
    EXPECT_NE(canvas.shown, good);
}

TEST_P(SessionTest, ANewNameIsASliderForAsLongAsItIsThere) {
    start_with("x - a");
    std::vector<Parameter>& parameters = session->scene().parameters;
    parameters.at(0).value = 0.25;
    type("x - a + b*y");
    EXPECT_THAT(parameters, testing::ElementsAre(Parameter{"a", 0.25}, Parameter{"b", 1}));
    type("x - a + b*(");
    EXPECT_EQ(parameters.size(), 2U);
    type("x + b*y");
    EXPECT_THAT(parameters, testing::ElementsAre(Parameter{"b", 1}));
}

TEST_P(SessionTest, ASliderMayPassThroughAVanishingPolynomial) {
    start_with("a*(x^2 + y^2 + z^2 - 1)");
    const auto ball = canvas.shown;
    session->scene().parameters.at(0).value = 0;
    settle();
    EXPECT_TRUE(session->nothing_in_view());
    session->scene().parameters.at(0).value = 1;
    settle();
    EXPECT_EQ(canvas.shown, ball);
    EXPECT_EQ(notices(), "");
}

TEST_P(SessionTest, ALonePointIsDrawnAndOnlyTheEquationStartsASearch) {
    start_with("x^2 + y^2 + z^2");
    EXPECT_EQ(session->view().marks.size(), 1U);
    EXPECT_FALSE(session->nothing_in_view());
    const int searches = session->singularities.searches();
    session->zoom(2, std::nullopt);
    settle();
    EXPECT_EQ(session->singularities.searches(), searches);
    type("x^2 + y^2 + z^2 - 1");
    EXPECT_EQ(session->singularities.searches(), searches + 1);
    EXPECT_TRUE(session->view().marks.empty());
}

TEST_P(SessionTest, TheWheelClosesInOnANodeUntilPrecisionEnds) {
    situation = {.picture = {160, 120}, .listing_points = true};
    start_with("(x - 0.3)^2 + (y - 0.2)^2 - (z + 0.1)^2");
    const Vec3 node{0.3, 0.2, -0.1};
    session->scene().camera = panned(session->scene().camera, situation.picture, {20, 10});
    const Pixel pointer = project(session->scene().camera, situation.picture, node).value_or(Pixel{});
    const double height = view_height(session->scene().camera);
    for (int i = 0; i < 300; ++i) session->zoom(1.2, pointer + Pixel{1, 0});
    EXPECT_GT(height / view_height(session->scene().camera), 1e9);
    EXPECT_LT(glm::distance(project(session->scene().camera, situation.picture, node).value_or(Pixel{}), pointer), 1);
    EXPECT_THAT(notices(), HasSubstr("Zoom stops"));
}

TEST_P(SessionTest, AFlightEndsWhereItsPointIsNotHidden) {
    start_with("(x^2 + y^2 + z^2)*((x - 0.4)^2 + y^2 + z^2 - 0.001)");  // A point, and a small ball before it.
    session->scene().clip = {};
    session->scene().camera = {.position = {8, 0, 0}};
    settle();
    session->fly_to(Vec3{0});
    settle();
    const View& view = session->view();
    EXPECT_EQ(view.scene.camera.target, Vec3{0});
    EXPECT_GT(glm::length(view.scene.camera.position), 0.5);
    EXPECT_FALSE(pick(view.scene, *view.geometry, {2, 2}, 1, 1));
}

TEST_P(SessionTest, SaveKeepsCommentsAndAsksForANameWhereItMust) {
    const std::string path = folder.write("ball.toml", ball_file);
    start({path});
    type("x^2 + y^2 - 1");
    EXPECT_TRUE(session->editor.save());
    EXPECT_THAT(test::read_file(path), testing::AllOf(HasSubstr("# My ball."), HasSubstr("x^2 + y^2 - 1")));
    EXPECT_FALSE(has_unsaved_changes(session->editor.document));

    start({folder.write("plain.txt", "x*y - z")});
    EXPECT_FALSE(session->editor.save());
    session->editor.save_as(folder / "missing/plain.toml");
    EXPECT_THAT(notices(), HasSubstr("missing"));
    EXPECT_EQ(test::read_file(folder / "plain.txt"), "x*y - z");
}

TEST_P(SessionTest, AChangedFileIsReloadedAndUndoBringsBackTheEdit) {
    const std::string path = folder.write("ball.toml", ball_file);
    start({path});
    type("x - y");
    write_file_atomically(path, "[[surface]]\nequation = 'x*y*z - 1'\n");
    run_until([this] { return formula() == "x*y*z - 1"; });
    write_file_atomically(path, "[[surface]]\nequation = 'x*'\n");
    run_until([this] { return notices().find("ball.toml:2") != std::string::npos; });
    EXPECT_EQ(formula(), "x*y*z - 1");
    session->editor.undo();
    const double later = clock_seconds() + 0.6;
    run_until([later] { return clock_seconds() > later; });
    EXPECT_EQ(formula(), "x - y");
}

TEST_P(SessionTest, UnsavedWorkSurvivesClosingEvenWithAMistake) {
    const std::string path = folder.write("ball.toml", ball_file);
    start({path});
    type("x^2 + (");
    start({});
    EXPECT_EQ(formula(), "x^2 + (");
    EXPECT_TRUE(session->editor.builder().mistake());
    EXPECT_EQ(test::read_file(path), ball_file);
    type("x^2 + y");
    EXPECT_TRUE(session->editor.save());
    EXPECT_THAT(test::read_file(path), HasSubstr("x^2 + y"));
    EXPECT_TRUE(list_drafts().empty());
}

TEST_P(SessionTest, OpeningAnotherSceneLosesNothing) {
    start_with("x");
    type("x*y - 1");
    session->editor.open(folder / "absent.toml");
    settle();
    EXPECT_THAT(notices(), HasSubstr("absent.toml"));
    session->editor.open_text("z - x^3");
    settle();
    ASSERT_EQ(list_drafts().size(), 1U);
    EXPECT_THAT(list_drafts()[0].label, HasSubstr("x*y - 1"));
    session->editor.undo();
    EXPECT_EQ(formula(), "x*y - 1");
}

TEST_P(SessionTest, ACancelledExportLeavesTheOldFile) {
    start_with("x^2 + y^2 + z^2 - 1");
    const std::string path = folder.write("old.png", "old");
    session->chores.start_export(session->scene(), std::nullopt, path, {.size = {8000, 8000}, .samples = 4096});
    session->chores.cancel();
    settle();
    EXPECT_THAT(notices(), HasSubstr("cancelled"));
    EXPECT_EQ(test::read_file(path), "old");
}

TEST_P(SessionTest, ThumbnailsAreMadeWhenWanted) {
    folder.write("ball.toml", ball_file);
    start_with("x");
    run_until([this] { return !session->gallery.busy(); });
    const GalleryEntry& entry = session->gallery.entries().at(0);
    EXPECT_FALSE(entry.thumbnail);
    session->gallery.want_thumbnail(0, {20, 16});
    run_until([&entry] { return entry.thumbnail.has_value(); });
    const Thumbnail thumbnail = entry.thumbnail.value_or(Thumbnail{});
    ASSERT_EQ(thumbnail.pixels.size(), 320U);
    EXPECT_NE(thumbnail.pixels[8 * 20 + 10], thumbnail.pixels[0]);
}

}  // namespace
}  // namespace zeroset::viewer
