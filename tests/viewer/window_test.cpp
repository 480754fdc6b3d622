#include <sys/stat.h>

#include <chrono>
#include <sstream>
#include <thread>

#include "app/formats/load.hpp"
#include "tests/viewer/window_fixture.hpp"

namespace zeroset::test {
namespace {

using testing::HasSubstr;

TEST_F(Window, TypeAFormulaMakeAMistakeMoveASliderUndoSaveAndExport) {
    driver->launch({"-e", ball});
    EXPECT_THAT(driver->errors(), HasSubstr("presenting by " + driver->value("presenting")));
    driver->drag("picture", 0.4, 0.5);  // From here on the frame stays.
    const double ball_coverage = coverage(driver->picture());

    type_formula("x^4+y^4+z^4-a/16");
    EXPECT_EQ(driver->value("degree"), "4");
    EXPECT_EQ(driver->value("parameter a"), "1");
    const Image cube = driver->picture();
    EXPECT_GT(coverage(cube), 0.02);
    EXPECT_LT(coverage(cube), 0.6 * ball_coverage);

    driver->type(")");
    driver->wait_until("a mistake", [&] { return !driver->value("mistake").empty(); });
    driver->press("BackSpace");
    driver->wait_for("mistake", "");

    driver->drag("a", 0.6, 1.1);
    driver->wait_for("parameter a", "2");
    EXPECT_GT(coverage(driver->picture()), 1.3 * coverage(cube));
    driver->press("ctrl+z");
    driver->wait_for("parameter a", "1");
    EXPECT_TRUE(driver->picture() == cube);
    driver->click("Redo");
    driver->wait_for("parameter a", "2");

    driver->press("ctrl+s");
    answer_dialog("cube");
    driver->wait_for("unsaved", "false");
    const Scene saved = load_file(driver->home() / "cube.toml").scene;
    EXPECT_EQ(saved.surfaces.at(0).equation.text, "x^4+y^4+z^4-a/16");
    EXPECT_EQ(saved.parameters.at(0).value, 2);

    driver->click("Export");
    driver->enter("Width value", "90");
    driver->enter("Height value", "70");
    driver->click("Transparent background");
    driver->click("Export picture…");
    answer_dialog("cube.png");
    wait_for_file("cube.png");
    const Image exported = decode_png(read_file(driver->home() / "cube.png"));
    EXPECT_EQ(exported.width, 90);
    EXPECT_EQ(exported.height, 70);
    EXPECT_EQ(exported.at(0, 0) >> 24, 0U);
    EXPECT_EQ(exported.at(45, 35) >> 24, 255U);
    EXPECT_EQ(load_file(driver->home() / "cube.png").scene, saved);
    EXPECT_EQ(driver->quit(), 0);
}

TEST_F(Window, AFlatCurveGetsALabelAndBecomesAJpeg) {
    driver->launch({"--flat", "-e", "y^2 = x^2 (x - 1)"});
    driver->click("Points");
    driver->wait_for("singular points", "1");
    const Image plain = driver->picture();
    driver->click("Labels");
    driver->click("Add by clicking");
    driver->click("picture", 0.45);
    driver->wait_for("marked points", "1");
    driver->wait_until("a label", [&] { return coverage(driver->picture()) > coverage(plain); });
    driver->press("ctrl+e");
    answer_dialog("curve.jpg");
    wait_for_file("curve.jpg");
    EXPECT_THAT(read_file(driver->home() / "curve.jpg"), testing::StartsWith("\xFF\xD8\xFF"));
}

TEST_F(Window, AFractionBesideASliderStaysExact) {
    driver->launch({"-e", "(x^2+y^2+z^2-1)^2 = 3a-1", "--radius", "2"});
    driver->enter("a value", "1/3");
    driver->wait_for("parameter a", "1/3");
    EXPECT_GT(coverage(driver->picture()), 0.02);
    driver->press("ctrl+s");
    answer_dialog("third");
    driver->wait_for("unsaved", "false");
    EXPECT_EQ(load_file(driver->home() / "third.toml").scene.parameters.at(0).exact, "1/3");
    driver->drag("a", 0.6, 1.1);
    driver->wait_for("parameter a", "2");
}

TEST_F(Window, ThePointsPanelSearchesEverywhere) {
    driver->launch({"-e", "x*y*z = 1"});
    driver->click("Points");
    driver->wait_for("singular points", "0");
    driver->click("Search everywhere");
    driver->wait_for("singular points at infinity", "3");
}

TEST_F(Window, ResizeThenRest) {
    driver->launch({"-e", ball});
    const Image small = driver->picture();
    driver->resize(801, 553);
    driver->wait_for("size", std::to_string(small.width + 81) + "x" + std::to_string(small.height + 73));
    const Image large = driver->picture();
    EXPECT_NEAR(coverage(large) * large.width / large.height, coverage(small) * small.width / small.height, 0.02);

    // Idleness takes time to see. A load on the machine can only lower what is measured.
    const std::string pictures = driver->value("pictures");
    const double before = driver->viewer().cpu_seconds();
    std::this_thread::sleep_for(std::chrono::seconds{2});
    EXPECT_LT(driver->viewer().cpu_seconds() - before, 0.3);
    EXPECT_EQ(driver->value("pictures"), pictures);
}

TEST_F(Window, TheMouseTurnsPansZoomsAndReadsCoordinates) {
    driver->launch({"-e", "x^2+4*y^2+9*z^2-1"});
    const Image first = driver->picture();
    driver->point_at("picture");
    driver->wait_until("coordinates", [&] { return !driver->value("hover").empty(); });
    Vec3 p{0};
    std::istringstream{driver->value("hover")} >> p.x >> p.y >> p.z;
    EXPECT_NEAR(p.x * p.x + 4 * p.y * p.y + 9 * p.z * p.z, 1, 1e-4);

    driver->drag("picture", 0.3, 0.5);
    driver->wait_until("a turn", [&] { return driver->picture() != first; });
    driver->drag("picture", 0.05, 0.95, "3");
    driver->wait_for("empty", "true");
    driver->click("Reset view");
    driver->wait_until("the first view", [&] { return driver->picture() == first; });
    driver->point_at("picture");
    driver->xdotool({"click", "--repeat", "2", "4"});
    driver->wait_for("zoom", "1.44");
    EXPECT_GT(coverage(driver->picture()), 1.5 * coverage(first));
}

TEST_F(Window, TheGalleryPastingAndWorkThatSurvivesClosing) {
    ASSERT_EQ(mkdir((driver->home() / "gallery").c_str(), 0700), 0);
    driver->home().write("gallery/cone.toml", "title = '%s ## cone'\n[[surface]]\nequation = 'x*y-z^2'");
    driver->launch({"-e", "z"});
    driver->click("Gallery");
    driver->click("%s ## cone");
    driver->wait_for("title", "%s ## cone");

    const std::string far_ball = "(x - 50)^2 + y^2 + z^2 - 1 + 0*x + 0*y + 0*z";  // Long enough to wrap.
    type_formula("x");
    driver->drag("picture", 0.4, 0.5);  // Or the frame would follow.
    type_formula(far_ball);
    driver->wait_for("empty", "true");
    for (const char* keys : {"ctrl+a", "ctrl+x", "ctrl+v"}) driver->press(keys);
    driver->wait_until("framing",
                       [&] { return driver->value("empty") == "false" && driver->value("settled") == "true"; });
    EXPECT_GT(coverage(driver->picture()), 0.2);
    EXPECT_EQ(driver->quit(), 0);

    driver->launch({});
    EXPECT_EQ(driver->value("formula"), far_ball);
    EXPECT_EQ(driver->value("unsaved"), "true");
}

TEST_F(Window, ExportsAnAnimationAndAsksBeforeReplacingAFile) {
    driver->home().write("turn-0000.png", "old");
    driver->launch({"-e", "x^2+4*y^2+z^2-1"});
    driver->resize(720, 640);
    driver->wait_until("the new size", [&] { return driver->picture().height > 400; });
    driver->click("Export");
    driver->enter("Width value", "40");
    driver->enter("Frames value", "4");
    driver->click("Export animation…");
    answer_dialog("turn.png");
    driver->point_at("Replace");
    EXPECT_EQ(read_file(driver->home() / "turn-0000.png"), "old");
    driver->click("Replace");
    wait_for_file("turn-0003.png");
    driver->settle();
    EXPECT_FALSE(decode_png(read_file(driver->home() / "turn-0000.png")) ==
                 decode_png(read_file(driver->home() / "turn-0001.png")));
}

TEST_F(Window, ExportsASheetAndAWallAndCancelsAMesh) {
    driver->launch({"-e", ball});
    driver->click("Export");
    driver->click("Mesh");
    driver->click("Export mesh…");
    answer_dialog("ball.stl");  // Refused, so the dialog stays.
    answer_dialog("ball.obj");
    driver->wait_until("the sheet", [&] { return driver->value("mesh").ends_with("1 piece, 0 rims, Euler number 2"); });
    EXPECT_THAT(read_file(driver->home() / "ball.obj"), HasSubstr("\nvn "));
    EXPECT_THAT(driver->home().names(), testing::Not(testing::Contains(HasSubstr(".stl"))));

    driver->click("Wall");
    driver->enter("Size value", "20");
    driver->click("Fill cavities");
    driver->click("Export mesh…");
    answer_dialog("ball");
    driver->wait_until("the wall", [&] { return driver->value("mesh").ends_with("1 sealed cavity filled"); });
    EXPECT_THAT(driver->value("mesh"), HasSubstr("size 20"));
    EXPECT_EQ(driver->value("cut off"), "");
    const std::string printed = read_file(driver->home() / "ball.stl");

    driver->enter("Size value", "600");
    driver->click("Export mesh…");
    answer_dialog("ball.stl");
    driver->click("Replace");
    driver->wait_until("progress", [&] { return driver->value("progress").starts_with("Exporting"); });
    driver->click("Cancel");
    driver->wait_for("progress", "");
    EXPECT_EQ(read_file(driver->home() / "ball.stl"), printed);
}

TEST_F(Window, KeysKeepTheirModifiersWhenManyArriveInOneFrame) {
    driver->launch({"-e", ball});
    driver->click("Look");  // The formula is reached from another panel.
    driver->xdotool({"key", "--delay", "0", "ctrl+l", "x", "y", "z", "ctrl+a", "x", "plus", "y", "shift+Left", "z"});
    driver->wait_for("formula", "x+z");
}

TEST_F(Window, SpellsOutTheSignsThatNoFontHas) {
    driver->set_variable("FONTCONFIG_FILE", driver->home().write("no-fonts.conf", "<fontconfig/>"));
    driver->launch({"-e", "x^14 - y"});
    EXPECT_EQ(driver->value("understood"), "x^14 - y = 0");
    EXPECT_GT(coverage(driver->picture()), 0.1);
}

class Wayland : public testing::Test {
protected:
    void SetUp() override {
        if (!ZEROSET_HAS_WAYLAND || !is_installed("weston")) GTEST_SKIP() << "needs Weston, and GLFW 3.4 with Wayland";
        driver = std::make_unique<Driver>(Desktop::wayland);
    }

    void write_scene(const std::string& equation) const {
        driver->home().write("scene.toml", "[[surface]]\nequation = '" + equation + "'");
    }

    // The viewer finds out that it is covered when it next has something to show: here, a change to its file.
    void wait_until_covered() {
        driver->wait_until("the window to be covered", [&] {
            formula += "+x";
            write_scene(formula);
            driver->wait_for("formula", formula);
            return driver->value("visible") == "false";
        });
    }

    std::unique_ptr<Driver> driver;
    std::string formula = "z";
};

TEST_F(Wayland, TheWindowBearsItsNameAndTakesKeysAndTheMouse) {
    driver->set_variable("WAYLAND_DEBUG", "client");
    driver->launch({"-e", ball});
    EXPECT_THAT(driver->errors(), HasSubstr(R"(set_app_id("zeroset"))"));
    driver->press("ctrl+l");
    driver->type("x^2+4*y^2+9*z^2-1");
    driver->wait_for("formula", "x^2+4*y^2+9*z^2-1");
    const Image first = driver->picture();
    EXPECT_GT(coverage(first), 0.05);
    driver->drag("picture", 0.3, 0.6);
    driver->wait_until("a turn", [&] { return std::abs(coverage(driver->picture()) - coverage(first)) > 0.01; });
}

TEST_F(Wayland, ACoveredWindowWaitsToBeSeenAndCanBeEnded) {
    write_scene(formula);
    driver->launch({"scene.toml"});
    Process first_cover = driver->launch_another();
    wait_until_covered();
    const std::string pictures = driver->value("pictures");
    first_cover.ask_to_end();
    driver->wait_for("visible", "true");
    driver->wait_until("a new picture", [&] { return driver->value("pictures") != pictures; });

    const Process second_cover = driver->launch_another();
    wait_until_covered();
    driver->viewer().ask_to_end();
    driver->wait_until("the viewer to end", [&] { return !driver->viewer().running(); });
    EXPECT_EQ(driver->viewer().wait(), 0);
}

TEST(NoWindow, TheViewerSaysWhatIsMissingAndRefusesBadInputFirst) {
    const TemporaryFolder folder;
    const Words environment{"HOME=" + folder.path()};
    EXPECT_EQ((Process{{ZEROSET_PROGRAM, "-e", "x"}, environment, "/", folder / "log"}.wait()), 1);
    EXPECT_THAT(read_file(folder / "log"), HasSubstr("no display"));
    EXPECT_EQ((Process{{ZEROSET_PROGRAM, "-e", "x+)"}, environment, "/", folder / "log"}.wait()), 2);
}

}  // namespace
}  // namespace zeroset::test
