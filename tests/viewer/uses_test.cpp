#include <filesystem>

#include "tests/viewer/window_fixture.hpp"

// The window as a teacher, a museum's visitor and a GPU programmer use it.
namespace zeroset::test {
namespace {

using testing::HasSubstr;
using testing::Not;

int middle_red(const Image& image) { return static_cast<int>(image.at(image.width / 2, image.height / 2) & 0xFF); }

// Whether something shows, and none of it touches the left or right edge.
bool shows_whole(const Image& image) {
    for (int row = 0; row < image.height; ++row) {
        if (image.at(0, row) != image.at(0, 0) || image.at(image.width - 1, row) != image.at(0, 0)) return false;
    }
    return coverage(image) > 0.05;
}

TEST_F(Window, AFirstLessonInBalls) {
    driver->launch({});
    type_formula("x^2+y^2+z^2=25");
    EXPECT_TRUE(shows_whole(driver->picture()));
    EXPECT_EQ(driver->value("parameter w"), "");

    type_formula("x^2+y^2+z^2=r^2");
    driver->drag("r", 0.75, 1.1);
    driver->wait_for("parameter r", "2");
    const Image bright = driver->picture();
    EXPECT_TRUE(shows_whole(bright));

    driver->press("ctrl+l");
    driver->press("End");
    driver->type("+sqrt");
    driver->wait_for("formula", "x^2+y^2+z^2=r^2+sqrt");
    driver->wait_until("a dimmed picture", [&] { return middle_red(driver->picture()) < 0.7 * middle_red(bright); });
    EXPECT_NE(driver->value("mistake"), "");
    EXPECT_EQ(driver->value("under formula"), driver->value("mistake"));
    for (const char* half : {"s", "sq", "sqr"}) EXPECT_FALSE(shows(half));

    type_formula("x^2+y^2+z^2=1");
    driver->drag("picture", 0.4, 0.5);
    type_formula("x^2+y^2+z^2=100");
    driver->wait_for("empty because", "The surface lies outside the clip region.");
    driver->click("Fit to the surface");
    driver->wait_for("empty", "false");
    EXPECT_TRUE(shows_whole(driver->picture()));
    EXPECT_GT(number("radius"), 10);
}

TEST_F(Window, ALessonWithSeveralRowsAt800By600) {
    driver->launch({"-e", "x*y-a*z"});
    driver->resize(800, 600);
    driver->click("File");
    driver->click("New");
    driver->wait_for("formula", "x^2 + y^2 + z^2 = 1");
    EXPECT_EQ(driver->value("parameter a"), "");
    const Image alone = driver->picture();

    driver->click("Add surface");
    driver->wait_for("under formula 2", "Degree 1");
    EXPECT_GT(coverage(driver->picture()), 1.2 * coverage(alone));
    driver->type("x^2+y^2=)");  // The new row has the keyboard.
    driver->wait_until("its own mistake", [&] { return !driver->value("mistake").empty(); });
    driver->settle();
    EXPECT_EQ(driver->value("under formula 2"), driver->value("mistake"));
    EXPECT_EQ(driver->value("under formula"), "Degree 2");
    driver->press("BackSpace");
    driver->type("1/4");
    driver->wait_for("under formula 2", "Degree 2");

    driver->drag("picture", 0.4, 0.5);
    const Image both = driver->picture();
    driver->click("show formula");
    driver->wait_for("under formula", "Hidden");
    EXPECT_LT(coverage(driver->picture()), 0.9 * coverage(both));
    driver->click("Add curve");
    driver->wait_for("under curve", "Curve 1: where this cuts the surface");  // It is on the one that shows.
    driver->click("remove formula 2");
    driver->wait_for("empty because", "Every surface is hidden.");
    EXPECT_FALSE(shows("curve"));

    for (const char* panel : {"Gallery", "Look", "Points", "Export", "Tuning", "Shape"}) {
        driver->click(panel);
        driver->point_at("Frame");
        driver->settle();
        EXPECT_EQ(driver->value("cut off"), "") << panel;
    }
}

TEST_F(Window, HelpsExamplesTheGizmoAndATallWindow) {
    driver->launch({"-e", ball});
    driver->resize(620, 640);
    EXPECT_GT(driver->picture().height, driver->picture().width);
    EXPECT_TRUE(shows_whole(driver->picture()));

    driver->click("Help");
    driver->click("z = x^3 - 3xy^2");
    driver->wait_for("degree", "3");
    driver->click("View from +z");
    driver->wait_until("the view from above", [&] { return driver->value("seen from").ends_with(" 1.000"); });
    driver->click("z up");
    driver->settle();
    driver->swipe_up("picture", 60);
    driver->drag("picture", 0.3, 0.6);
    driver->settle();
    EXPECT_EQ(driver->value("up"), "0.000 0.000 1.000");
    EXPECT_THAT(driver->value("seen from"), Not(testing::EndsWith(" 1.000")));
}

TEST_F(Window, QuittingFinishesAnExportOrDropsItOnRequest) {
    const auto start_export = [&](const std::string& width, const std::string& samples) {
        driver->launch({"-e", ball, "--backend", "cpu"});
        driver->click("Export");
        driver->enter("Width value", width);
        driver->enter("Samples value", samples);
        driver->click("Export picture…");
    };
    start_export("700", "64");
    driver->click("New folder");
    driver->enter("folder name", "lesson");
    driver->click("Make folder");
    answer_dialog("ball.png");
    EXPECT_EQ(driver->quit(), 0);
    EXPECT_EQ(decode_png(read_file(driver->home() / "lesson/ball.png")).width, 700);

    start_export("2000", "4096");
    answer_dialog("huge.png");
    driver->wait_until("the time left", [&] { return driver->value("progress").ends_with(" left"); });
    driver->press("ctrl+q");
    driver->click("Keep working");
    driver->wait_for("control Keep working", "");
    EXPECT_THAT(driver->value("progress"), HasSubstr("Exporting"));
    driver->press("ctrl+q");
    driver->click("Quit now");
    EXPECT_EQ(driver->wait_for_end(), 0);
    EXPECT_THAT(driver->home().names(), Not(testing::Contains(HasSubstr("huge"))));
}

TEST_F(Window, WorkSurvivesAKill) {
    driver->launch({"-e", ball});
    type_formula("x^2+y^2+z^2=9");
    driver->wait_until("the draft", [&] { return driver->value("drafted") == "true"; });
    driver->viewer().kill_outright();

    driver->launch({});
    EXPECT_EQ(driver->value("formula"), "x^2+y^2+z^2=9");
    EXPECT_EQ(driver->value("following"), "true");
}

class Kiosk : public Window {
protected:
    void add_scene(const std::string& name, const std::string& title) const {
        std::filesystem::create_directories(driver->home() / "gallery");
        driver->home().write("gallery/" + name + ".toml",
                             "title = '" + title + "'\ndescription = 'Round.'\n[[surface]]\nequation = '" + ball + "'");
    }
    void launch() const {
        driver->launch({"--kiosk"});
        driver->wait_until("fullscreen", [&] { return driver->picture().height > 500; });
    }
};

TEST_F(Kiosk, AVisitWithThePointerAlone) {
    for (const std::string name : {"A", "B", "C", "D", "E", "F", "G", "H"}) add_scene(name, "Ball " + name);
    launch();
    EXPECT_EQ(driver->value("title"), "Ball A");
    const Image first = driver->picture();
    EXPECT_FALSE(shows("Ball H"));
    driver->swipe_up("Ball C", 300);
    driver->point_at("Ball H");
    EXPECT_EQ(driver->value("title"), "Ball A");  // A drag chooses nothing.
    driver->click("Ball H");
    driver->wait_for("title", "Ball H");

    driver->drag("slider Zoom", 0.2, 0.4);
    driver->wait_until("a zoom", [&] { return number("zoom") > 1.5; });
    EXPECT_GT(coverage(driver->picture()), 1.3 * coverage(first));

    driver->click("Formula");
    for (const char* key : {"Clear", "x", "^2", "+", "y", "^2", "="}) driver->click(key);
    driver->wait_for("formula", "x^2+y^2=");
    driver->settle();
    EXPECT_NE(driver->value("placard"), "");
    EXPECT_EQ(driver->value("placard"), driver->value("mistake"));
    for (const char* key : {"a", "7", "Delete", "z"}) driver->click(key);
    driver->wait_for("formula", "x^2+y^2=az");
    driver->drag("slider a", 0.75, 1.1);
    driver->wait_for("parameter a", "2");
    EXPECT_GT(coverage(driver->picture()), 0.05);
    EXPECT_EQ(driver->value("cut off"), "");

    driver->click("Start again");
    driver->wait_for("title", "Ball A");
    EXPECT_TRUE(driver->picture() == first);
    for (const char* control : {"Formula", "Undo", "Undo", "1"}) driver->click(control);
    driver->wait_for("formula", ball + "1");
}

TEST_F(Kiosk, OffersNoFilesAndNoWayOut) {
    add_scene("a", "Ball");
    launch();
    for (const char* keys : {"ctrl+o", "ctrl+s", "ctrl+e", "ctrl+q", "ctrl+5", "F11", "Escape"}) driver->press(keys);
    driver->type("0");  // A keyboard may still type.
    driver->wait_for("formula", ball + "0");
    EXPECT_GT(driver->picture().height, 500);
    for (const char* control : {"File", "Export", "file name", "Help"}) EXPECT_FALSE(shows(control)) << control;
}

// The fonts are loaded anew, for the new size.
TEST_F(Kiosk, FollowsAScreenThatIsTurnedUpright) {
    add_scene("a", "Ball");
    launch();
    driver->resize(420, 640);
    driver->click("Formula");
    driver->click("0");
    driver->wait_for("formula", ball + "0");
    EXPECT_EQ(driver->picture().width, 420);
    EXPECT_TRUE(shows_whole(driver->picture()));
    EXPECT_EQ(driver->value("cut off"), "");
}

// A character that the fonts lack is drawn as the same stand-in, whatever it is.
TEST_F(Kiosk, TitlesShowInOtherScripts) {
    const std::vector<Words> scripts{{"el", "Κύβος", "Κώνος"}, {"ru", "Шар", "Куб"}, {"zh-cn", "球面", "曲线"}};
    for (const Words& script : scripts) {
        const std::string fonts = driver->home() / "fonts";
        Process{{"fc-list", ":lang=" + script[0]}, {}, "/", fonts}.wait();
        if (read_file(fonts).empty()) GTEST_SKIP() << "needs fc-list, and a font for " << script[0];
        add_scene("a", script[1]);
        add_scene("b", script[2]);
        launch();
        const Image first = driver->look_at("title");
        driver->click(script[2]);
        driver->wait_for("title", script[2]);
        EXPECT_FALSE(driver->look_at("title") == first) << script[0];
    }
}

TEST_F(Window, TuningShowsTheWorkingDegreeAndCopiesAutotunesResults) {
    driver->launch({"-e", ball});
    driver->resize(800, 640);
    driver->click("Tuning");
    driver->point_at("Working degree");
    const double covered = coverage(driver->picture());
    EXPECT_GT(number("working degree"), 1);
    driver->enter("Block width value", "7");
    driver->enter("Working degree value", "3");
    driver->wait_for("working degree", "3");
    const bool has_blocks = driver->errors().find("drawing with CUDA") != std::string::npos;
    EXPECT_EQ(driver->value("block").starts_with("7x"), has_blocks);
    EXPECT_NEAR(coverage(driver->picture()), covered, 1e-3);
    EXPECT_THAT(driver->value("history"), HasSubstr(" ms"));

    driver->click("Autotune");
    driver->wait_until("the heat map", [&] { return !driver->value("value All automatic, best").empty(); });
    EXPECT_EQ(driver->value("cut off"), "");
    driver->click("Copy as text");
    driver->press("ctrl+l");
    driver->press("ctrl+v");
    driver->wait_until("the text",
                       [&] { return driver->value("formula").find("working degree") != std::string::npos; });
}

}  // namespace
}  // namespace zeroset::test
