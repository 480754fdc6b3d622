#include <sys/stat.h>

#include <filesystem>

#include "tests/cli/program.hpp"

namespace zeroset::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string drawn_ball = "width = 40; height = 30; surface = x^2 + y^2 + z^2 - 49; draw_surface;\n";

std::string saving(const std::string& name, const std::string& format = "") {
    return (format.empty() ? "" : "color_file_format = " + format + "; ") + "filename = \"" + name +
           "\"; save_color_image;\n";
}

class Surf : public CommandLine {
protected:
    Outcome surf(const std::string& script, Words flags = {}, long most_file_bytes = 0) const {
        flags.emplace_back("-");
        return run(flags, {.input = script, .most_file_bytes = most_file_bytes, .program = ZEROSET_STAND_INS "/surf"});
    }
    std::string bytes(const std::string& name) const { return read_file(folder / name); }
};

TEST_F(Surf, WritesEachPictureAsItWasWhenSaved) {
    const std::string script = drawn_ball + saving("a.png") + saving("b", "ppm") + saving("c.png", "jpg") +
                               "surface = x^2 + y^2 + z^2 - 4; draw_surface;" + saving("d.xxx", "png");
    const Outcome outcome = surf(script, {"--quiet", "-n"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out + outcome.err, "");
    EXPECT_THAT(folder.names(), ElementsAre("a.png", "b", "c.png", "d.png"));
    EXPECT_THAT(bytes("c.png"), StartsWith("\xFF\xD8\xFF"));

    const Image large = image("a.png");
    std::string ppm = "P6\n40 30\n255\n";
    for (const std::uint32_t& pixel : large.pixels) ppm.append(reinterpret_cast<const char*>(&pixel), 3);
    EXPECT_EQ(bytes("b"), ppm);
    EXPECT_NE(large.at(26, 15), large.at(0, 0));
    EXPECT_EQ(image("d.png").at(26, 15), large.at(0, 0));

    EXPECT_EQ(surf(script).status, 0) << "its own pictures may be replaced";
    EXPECT_EQ(surf(drawn_ball + saving("e", "jpg"), {"--enable-auto-extension"}).status, 0);
    EXPECT_TRUE(std::filesystem::exists(folder / "e.jpg"));
}

TEST_F(Surf, ReplacesNothingButPictures) {
    folder.write("notes.jpg", "P6 is a room");
    folder.write("empty", "");
    std::filesystem::create_symlink("notes.jpg", folder / "link.jpg");
    std::filesystem::create_directory(folder / "folder.jpg");
    ASSERT_EQ(mkfifo((folder / "pipe.jpg").c_str(), 0600), 0);
    const Words before = folder.names();
    for (const std::string& name : before) {
        const Outcome outcome = surf(drawn_ball + saving("first.jpg") + saving(name, "jpg"));
        EXPECT_EQ(outcome.status, 2) << name;
        EXPECT_THAT(outcome.err, HasSubstr("not replaced"));
    }
    EXPECT_EQ(folder.names(), before);
    EXPECT_EQ(bytes("notes.jpg"), "P6 is a room");

    folder.write("reserved.jpg", "");
    folder.write("old", "P6\n# a comment\n1 1\n255\nabc");
    EXPECT_EQ(surf(drawn_ball + saving("reserved.jpg") + saving("old", "ppm")).status, 0);
}

TEST_F(Surf, RunsNoCommandAndSaysWhatItLeavesOut) {
    const Outcome outcome = surf(drawn_ball + "system \"touch a\";" + saving("|cat > b", "ppm") +
                                 "filename = \"c\"; save_dithered_image; clear_screen;" + saving("d.png"));
    for (const char* cause : {"never runs a command", "is not run", "dithered", "nothing has been drawn"}) {
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_THAT(surf(drawn_ball + saving("a.ras")).err, HasSubstr("set color_file_format"));
    EXPECT_THAT(surf(drawn_ball + "save_color_image;").err, HasSubstr("set 'filename'"));
    EXPECT_THAT(surf(drawn_ball, {"--fast"}).err, HasSubstr("surf --help"));
    EXPECT_THAT(folder.names(), ElementsAre());
}

TEST_F(Surf, KeepsTheOldPictureOnAFullDisk) {
    for (const char* name : {"a.jpg", "a.ppm", "a.png"}) {
        ASSERT_EQ(surf(drawn_ball + saving(name)).status, 0);
        const std::string old = bytes(name);
        EXPECT_EQ(surf(drawn_ball + "width = 600; height = 600; draw_surface;" + saving(name), {}, 5000).status, 1);
        EXPECT_EQ(bytes(name), old);
    }
    EXPECT_THAT(folder.names(), ElementsAre("a.jpg", "a.png", "a.ppm"));
}

TEST_F(Surf, AloneWritesWhatAScriptNames) {
    folder.write("a.pic", drawn_ball + saving("b.png"));
    succeed({"render", "a.pic", "-o", "a.png"});
    EXPECT_THAT(run({"a.pic"}, {.program = ZEROSET_STAND_INS "/surfer"}).err,
                ::testing::ContainsRegex("display|viewer"));
    EXPECT_THAT(folder.names(), ElementsAre("a.pic", "a.png"));
}

// Singular shows the picture with mimeopen, for which a script stands in that keeps it.
TEST_F(Surf, ServesSingularsPlot) {
    if (!is_installed("Singular") || !is_installed("ffmpeg")) GTEST_SKIP() << "this needs Singular and ffmpeg";
    const TemporaryFolder programs;
    std::filesystem::permissions(programs.write("mimeopen", "#!/bin/sh\nffmpeg -v error -y -i \"$1\" shown.png\n"),
                                 std::filesystem::perms::owner_all);
    const ScopedEnvironment path("PATH", ZEROSET_STAND_INS ":" + programs.path() + ":" + std::getenv("PATH"));
    const auto shown = [&](const std::string& commands) {
        std::filesystem::remove(folder / "shown.png");
        const Outcome outcome =
            succeed({"Singular", "-q"}, {.input = "LIB \"surf.lib\";" + commands + "quit;", .program = "/usr/bin/env"});
        EXPECT_THAT(outcome.out, ::testing::Not(HasSubstr("?")));
        return image("shown.png");
    };
    const auto is_white = [](std::uint32_t pixel) { return (pixel & 0xf0f0f0) == 0xf0f0f0; };

    // The picture is 500 pixels wide, and 20 units.
    const Image sphere = shown("ring r = 0, (a, b, c), dp; plot(1/2*a2 + 1/2*b2 + 1/2*c2 - 8);");
    EXPECT_FALSE(is_white(sphere.at(340, 250)));
    EXPECT_TRUE(is_white(sphere.at(360, 250)));
    const Image circle = shown("ring r = 0, (u, v), dp; plot(u2 + v2 - 16);");
    EXPECT_TRUE(is_white(circle.at(250, 250)));
    EXPECT_FALSE(is_white(circle.at(349, 250)));
    EXPECT_TRUE(is_white(circle.at(360, 250)));
}

}  // namespace
}  // namespace zeroset::test
