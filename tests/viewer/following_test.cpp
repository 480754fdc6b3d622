#include <glm/geometric.hpp>

#include <set>

#include "app/viewer/core/new_rows.hpp"
#include "tests/viewer/session_fixture.hpp"

// What the viewer does by itself: the frame that follows, the rows' defaults, and a kiosk's return to its start.
namespace zeroset::viewer {
namespace {

using testing::ElementsAre;

constexpr const char* example_file = R"(
title = "Ball"
[parameters]
r = 1.0
[[surface]]
equation = "x^2 + y^2 + z^2 = r^2"
[clip]
radius = 3
[camera]
position = [9, 0, 0]
)";

TEST_P(SessionTest, TheFrameFollowsTypingUntilTheUserSetsIt) {
    for (const bool by_camera : {false, true}) {
        start_with("x^2 + y^2 + z^2 - 1");
        type("(x - 50)^2 + y^2 + z^2 = 25");
        EXPECT_NEAR(session->scene().camera.target.x, 50, 0.5);
        EXPECT_NEAR(session->scene().clip.radius, 6, 1);
        EXPECT_FALSE(session->nothing_in_view());

        if (by_camera) session->turn({100, 100}, {5, 0});
        if (!by_camera) session->scene().clip.radius = 8;
        const Scene before = session->scene();
        type("x^2 + y^2 + z^2 - 1");
        EXPECT_EQ(session->scene().camera, before.camera);
        EXPECT_EQ(session->scene().clip, before.clip);
        EXPECT_TRUE(session->nothing_in_view());
        EXPECT_EQ(session->scout.whereabouts(0), Whereabouts::outside);

        session->editor.frame();
        settle();
        EXPECT_NEAR(session->scene().camera.target.x, 0, 0.5);
        EXPECT_FALSE(session->nothing_in_view());
    }
}

TEST_P(SessionTest, TheRangesOfAPlotAreTheClipBoxForAsLongAsItStays) {
    start_with("ContourPlot3D[x y == z, {x, -1, 1}, {y, -1, 1}, {z, 0, 1}]");
    EXPECT_EQ(session->scene().clip.proportions, Vec3(1, 1, 0.5));
    session->turn({100, 100}, {5, 0});
    type("implicit_plot3d(x*y - z, (x, 0, 4*r), (y, -1, 1), (z, -1, 1))");
    EXPECT_EQ(session->scene().clip.center, Vec3(2, 0, 0));
    EXPECT_EQ(session->scene().clip.proportions, Vec3(1, 0.5, 0.5));
    session->scene().parameters.at(0).value = 2;
    settle();
    EXPECT_EQ(session->scene().clip.radius, 4);

    type("z = sqrt(1 - x^2 - y^2)");
    EXPECT_EQ(session->scene().clip.shape, Clip::Shape::sphere);
    EXPECT_THAT(session->editor.builder().built()->summaries.at(0).understood, testing::EndsWith("where z ≥ 0"));
}

TEST_P(SessionTest, ThePictureGlidesToANewFrame) {
    start_with("x^2 + y^2 + z^2 - 1");
    const Camera from = session->view().scene.camera;
    set_equation(session->editor.document, 0, "x^2 + y^2 + z^2 - 100");
    run_until([&] { return session->scene().camera != from; });
    EXPECT_NEAR(view_height(session->view().scene.camera), view_height(from), 1e-9);
    settle();
    EXPECT_NEAR(view_height(session->view().scene.camera), 10 * view_height(from), view_height(from));
}

TEST_P(SessionTest, ASliderIsSeenToGrowABallThatNeverLeavesTheFrame) {
    start_with("x^2 + y^2 + z^2 = r^2");
    std::set<double> frames;
    for (const double r : {1.3, 1.4, 1.5, 7.0, 7.5, 0.1}) {
        session->scene().parameters.at(0).value = r;
        settle();
        EXPECT_GT(session->scene().clip.radius, r);
        EXPECT_LT(session->scene().clip.radius, 5 * r);
        frames.insert(session->scene().clip.radius);
    }
    EXPECT_EQ(frames.size(), 3U);
}

TEST_P(SessionTest, AnExamplesSlidersKeepItsFrameAndAFileKeepsItsOwn) {
    const std::string path = folder.write("ball.toml", example_file);
    start({path});
    type("x^2 + y^2 + z^2 = 400");
    EXPECT_EQ(session->scene().clip.radius, 3);

    session->editor.open_example(path);
    settle();
    session->scene().parameters.at(0).value = 10;
    settle();
    EXPECT_EQ(session->scene().clip.radius, 3);
    EXPECT_EQ(session->scout.whereabouts(0), Whereabouts::outside);
    type("x^2 + y^2 + z^2 = 4r^2");
    EXPECT_GT(session->scene().clip.radius, 20);
}

TEST_P(SessionTest, ANewFormulaInheritsNothingOfTheExampleButAnEditDoes) {
    start({});
    type((formula() + " + 0.1").c_str());
    EXPECT_TRUE(session->scene().definitions.contains("phi"));
    session->scene().camera.up = {0, 0, -1};
    type("x^2 + y^2 + z^2 = 25w");
    EXPECT_GT(session->scene().camera.up.z, 0.9);
    EXPECT_TRUE(session->scene().definitions.empty());
    EXPECT_THAT(session->scene().parameters, ElementsAre(Parameter{"w"}));
    EXPECT_GT(session->scene().clip.radius, 5);
}

TEST_P(SessionTest, HalfAWordLeavesNoSlider) {
    start_with("x - a");
    for (const char* typed : {"x - a + s", "x - a + sq", "x - a + sqr", "x - a + sqrt", "x - a + sqrt("}) type(typed);
    EXPECT_THAT(session->scene().parameters, ElementsAre(Parameter{"a"}));
}

TEST_P(SessionTest, EachRowHasItsOwnMistakeAndOldErrorsGo) {
    start_with("x^2 + y^2 + z^2 - 1");
    add_surface(session->scene(), "z");
    add_surface(session->scene(), "sin(x)");
    session->scene().curves.push_back({.surface = 1, .equation = {"y +"}});
    type("x + )");
    std::vector<std::optional<FormulaId>> wrong;
    for (const Mistake& mistake : session->editor.builder().mistakes()) wrong.push_back(mistake.formula);
    using Role = FormulaId::Role;
    EXPECT_THAT(wrong, testing::UnorderedElementsAre(FormulaId{Role::surface, 0}, FormulaId{Role::surface, 2},
                                                     FormulaId{Role::curve, 0}));
    EXPECT_FALSE(session->editor.can_save());
    EXPECT_NE(notices(), "");
    type("x");
    EXPECT_EQ(notices(), "");
}

TEST_P(SessionTest, ANewRowShowsWhereverTheSurfaceIs) {
    situation.picture = {96, 72};
    for (const char* equation : {"(x - 50)^2 + y^2 + (z + 9)^2 - 1", "z", "(x^2 + y^2 + z^2 + 3)^2 = 16(x^2 + y^2)"}) {
        for (const auto add : {add_visible_curve, add_visible_surface}) {
            start_with(equation);
            add(session->editor.document, session->editor.builder().built().get(), 0);
            settle();
            const auto with_row = canvas.shown;
            session->turn({100, 100}, {1e-9, 0});  // Holds the frame.
            Scene& scene = session->scene();
            (scene.curves.empty() ? scene.surfaces.back().hidden : scene.curves.back().hidden) = true;
            settle();
            int changed = 0;
            for (std::size_t i = 0; i < with_row.size(); ++i) changed += with_row[i] != canvas.shown.at(i) ? 1 : 0;
            EXPECT_GT(changed, 30) << equation;
        }
    }
}

TEST_P(SessionTest, TimesStartAnewWithEachScene) {
    start_with("x^2 + y^2 + z^2 - 1");
    session->turn({100, 100}, {5, 0});
    for (int i = 0; i < 5; ++i) {
        session->zoom(1.1, std::nullopt);
        settle();
    }
    EXPECT_GE(session->painter.frame_times().size(), 6U);
    EXPECT_GT(session->painter.stats().used.working_degree, 0);
    session->editor.open_text("x*y - z");
    settle();
    EXPECT_THAT(session->painter.frame_times().size(), testing::AllOf(testing::Ge(1U), testing::Le(3U)));
}

TEST_P(SessionTest, AKioskLeftAloneForgetsItsVisitorToursAndTouchesNoFiles) {
    const std::string path = folder.write("a.toml", example_file);
    folder.write("b.toml", "[[surface]]\nequation = 'x +'");  // The tour must get past this one.
    folder.write("c.toml", ball_file);
    start({.scene_path = "", .kiosk = true});
    const Scene first = session->scene();
    EXPECT_EQ(first.title, "Ball");
    type("y");
    session->editor.open(path);
    session->editor.save_as(folder / "new.toml");
    settle();
    EXPECT_EQ(formula(), "y");

    session->settings.tour_after = 0.01;
    run_until([this] { return session->touring(); });
    EXPECT_EQ(session->scene(), first);
    run_until([&] { return session->scene().title != first.title; });
    EXPECT_TRUE(session->player.playing());
    session->settings.tour_after = 1000;
    situation.user_acted = true;
    settle();
    EXPECT_FALSE(session->touring());
    for (int i = 0; i < 20; ++i) {
        session->editor.undo();
        EXPECT_NE(formula(), "y");
    }
    session->close();
    EXPECT_THAT(folder.names(), ElementsAre("a.toml", "b.toml", "c.toml"));
}

}  // namespace
}  // namespace zeroset::viewer
